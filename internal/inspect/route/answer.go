package route

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An Answer is an outcome in the detail that it takes to compare two.
type Answer struct {
	routing.Outcome
	Server, Location *model.Block
	// ByName is set if the server has the request's name, and is not just the default.
	ByName bool
	// IsStatic is set if it was left to the disk to answer, and IsEndless if nginx gave up on it.
	IsStatic, IsEndless bool
	// IsListing is set for the listing of a directory, and HidesListing for the 403 in place of one.
	IsListing, HidesListing bool
	// Climbs is set if the file, or the URI that the upstream gets, has a .. that the client put there.
	Climbs bool
	// Writes is set if WebDAV changes the disk.
	Writes bool
	// IsPreflight is set if the configuration itself answers an OPTIONS.
	IsPreflight bool

	// Destination is the file, the URI, the redirect or the text.
	Destination Value
	// Details are the headers in either direction, and the settings that bear on the answer.
	Details []Value
	// Opaque is what is in force and may do anything. Answers are comparable only while it stays as it is.
	Opaque []Value
	// Files is set, without Probe.Strict, to the form of what decides the answers that were left out.
	Files Form

	Tests   []Test
	Lookups []Lookup
	// UsesName is set if the walk tested a host that does not vary.
	UsesName bool
	// Lives are the dimensions that the configuration has a say in, such as $secure_link.
	Lives     []Dimension
	Undecided *Undecided

	// Used are the directives that had a say. Guard is the first that stopped the request or asked
	// for a password, and Rule the last allow or deny that held for its client.
	Used        []*directive.Directive
	Guard, Rule *directive.Directive
}

// A Value is part of an answer. Two with one Form are equal for all requests.
type Value struct {
	// Label says what it is, such as the name of a header. The destination has none.
	Label string
	// Text is how it is shown for the request that was traced, or "" if that request does not get it.
	Text string
	Form Form
	// Sources are the directives that give it.
	Sources []*directive.Directive
	// IsSetting is unset for a header. IsOuter is set for an opaque value that stands outside the server.
	IsSetting, IsOuter bool

	// Guard is set for an opaque value that only says how a check works, and names that check.
	Guard string

	value text
}

// Inputs returns what its variables hold for the request that was traced.
func (v Value) Inputs() string { return strings.TrimSpace(v.value.text) }

// Agrees reports whether two values are the same for the request that was traced.
func (v Value) Agrees(other Value) bool {
	return v.Form == other.Form || v.Text == other.Text && v.value.text == other.value.text
}

// Fields returns the names of the arguments and the cookies that v is made from.
func (v Value) Fields() (names []string) {
	v.value.eachTerm(func(t term) {
		if c, isCapture := t.(*capture); isCapture && strings.HasPrefix(c.regex.Text, "(?:^|") {
			name, _, _ := strings.Cut(c.regex.Text, "=")
			names = append(names, name[strings.LastIndexAny(name, ")*")+1:])
		}
	})
	return names
}

// IsCode reports whether v is code, or an unread file, which may make requests of its own and read any variable.
func (v Value) IsCode() bool {
	return len(v.Sources) > 0 && v.Label == v.Sources[0].Name && IsCode(v.Sources[0])
}

// Dimensions returns those that v is made from, as far as the traced request shows.
func (v Value) Dimensions() []Dimension { return v.value.dimensions() }

// Deferred returns the variables in v whose tests were not noted.
func (v Value) Deferred() (variables []string) {
	v.value.eachTerm(func(t term) {
		if d, isDeferred := t.(*deferred); isDeferred {
			variables = append(variables, d.variable)
		}
	})
	return variables
}

// SumOf returns a form that is equal for two lists with the same values, in any order.
func SumOf(values []Value) (sum Form) {
	for i := range values {
		sum = sum.plus(values[i].Form)
	}
	return sum
}

// withValue adds a value to a list, unless it is there already.
func withValue(values []Value, v Value) []Value {
	for i := range values {
		if values[i].Form == v.Form {
			return values
		}
	}
	return append(values, v)
}

// ReachesContent reports whether the client gets a file, an upstream's answer or a text of success.
func (a *Answer) ReachesContent() bool {
	switch {
	case a.Denied || a.IsPreflight:
		return false
	case a.Kind == routing.Response:
		return a.Status < 300
	case a.Kind == routing.Proxy && a.Guard != nil && !a.Password: // an error page has led it in
		return true
	}
	return (a.Kind == routing.File || a.Kind == routing.Proxy) && a.Status < 400
}

// Opens is the one definition of an opening: a request that was turned away now reaches content.
func Opens(from, to *Answer) bool {
	return to.ReachesContent() && (from.Denied || from.HidesListing && to.IsListing || to.Climbs && !from.Climbs || to.Writes && from.Status == 405)
}
