package route

import "github.com/nginxgen/nginxgen/internal/nginx/pcre"

// A term is an expression that makes text from a request. It is one of the types below.
type term interface {
	// operand is the text that it is made from, if any.
	operand() text
}

// An input is a whole part of the request.
type input struct{ Dimension }

// A capture is one group of a regex's match.
type capture struct {
	of    text
	regex pcre.Pattern
	group int
}

// A suffix is what follows a prefix that a test has shown a text to have.
type suffix struct {
	of     text
	prefix string
}

// A call is an operation that no automaton follows, such as spelling an address.
type call struct {
	operation operation
	of        text
}

// A respelling changes only how some bytes are written, as escaping does. Tests look through it.
type respelling struct {
	operation operation
	of        text
}

// A deferred is a variable whose value rests on tests that have not been noted yet. If both sides
// make it in the same way and only pass it on, those tests need never split the requests.
type deferred struct {
	variable string
	value    text
	// settle notes the tests. It is given the question that the value is about to be asked, or nil.
	settle func(*Question)
}

// An operation names what a call or a respelling does.
type operation string

const (
	spellAddress operation = "address"
	asSent       operation = "as sent"
	escaped      operation = "escaped"
	unescaped    operation = "unescaped"
	encoded      operation = "encoded"
	forwardedFor operation = "forwarded for"
	realPath     operation = "real path"
	packed       operation = "packed"
)

func (input) operand() text         { return text{} }
func (c *capture) operand() text    { return c.of }
func (s *suffix) operand() text     { return s.of }
func (c *call) operand() text       { return c.of }
func (r *respelling) operand() text { return r.of }
func (d *deferred) operand() text   { return d.value }

// eachTerm visits those of t, and all that they are made from.
func (t text) eachTerm(visit func(term)) {
	for _, a := range t.atoms {
		if a.term != nil {
			visit(a.term)
			a.term.operand().eachTerm(visit)
		}
	}
}
