package traffic

import (
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// An Explorer remembers automata and splits, which most servers share with others. It is not
// safe for concurrent use.
type Explorer struct {
	automata   map[route.TestKey]automaton
	wholes     map[universe]*part
	precedents map[string]*Precedent
	// size counts the splits and the precedents.
	size int
}

type automaton struct {
	*pcre.DFA
	err error
}

// A Pool lends Explorers, so that the hosts of a fleet share their work. The zero Pool is ready.
type Pool struct{ idle sync.Pool }

// With calls use with an Explorer that nobody else has.
func (p *Pool) With(use func(*Explorer)) {
	const mostKept = 5000
	e, _ := p.idle.Get().(*Explorer)
	if e == nil {
		e = &Explorer{automata: map[route.TestKey]automaton{}, wholes: map[universe]*part{}, precedents: map[string]*Precedent{}}
	}
	use(e)
	if e.size < mostKept {
		p.idle.Put(e)
	}
}

// A part is some texts of one dimension: those of outer that answer one test alike.
type part struct {
	*pcre.Language
	outer  *part
	key    route.TestKey
	splits map[route.TestKey]split
}

type split struct {
	parts []*part
	work  int
	err   error
}

func (p *part) isSplitBy(key route.TestKey) bool {
	return p != nil && (p.key == key || p.outer.isSplitBy(key))
}

func (e *Explorer) split(p *part, test route.Test) split {
	s, known := p.splits[test.Key]
	if known {
		return s
	}
	a, known := e.automata[test.Key]
	if !known {
		a.DFA, a.err = test.Automaton()
		e.automata[test.Key] = a
	}
	var languages []*pcre.Language
	if s.err = a.err; s.err == nil {
		languages, s.work, s.err = p.Split(a.DFA, polisher(test.Dimension), slices.Concat(test.Examples(), usualTexts(test.Dimension))...)
	}
	for _, l := range languages {
		s.parts = append(s.parts, &part{l, p, test.Key, map[route.TestKey]split{}})
	}
	p.splits[test.Key], e.size = s, e.size+1
	return s
}

func (e *Explorer) textsOf(r Region, dimension route.Dimension) *part {
	if p := r.bounds[dimension]; p != nil {
		return p
	}
	u := universeOf(dimension, r.probe)
	if e.wholes[u] == nil {
		language, _ := pcre.NewLanguage(u.pattern, u.example) // a test shows that each compiles
		e.wholes[u] = &part{Language: language, splits: map[route.TestKey]split{}}
	}
	return e.wholes[u]
}
