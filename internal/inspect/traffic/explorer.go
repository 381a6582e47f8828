package traffic

import (
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// An Explorer remembers automata and splits, which most servers share with others. The zero
// Explorer is ready. It is not safe for concurrent use.
type Explorer struct {
	route.Questions
	wholes map[universe]*part
	splits int
}

// A Pool lends Explorers, so that the hosts of a fleet share their work. The zero Pool is ready.
type Pool struct{ idle sync.Pool }

// With calls use with an Explorer that nobody else has.
func (p *Pool) With(use func(*Explorer)) {
	const mostKept = 10_000
	e, isIdle := p.idle.Get().(*Explorer)
	if !isIdle {
		e = &Explorer{}
	}
	use(e)
	if e.splits+e.Size() < mostKept {
		p.idle.Put(e)
	}
}

// A part is some texts of one dimension: those of outer that answer one question alike.
type part struct {
	*pcre.Language
	outer    *part
	question *route.Question
	splits   map[*route.Question]split
	rows     map[rowSearch]int
}

func newPart(texts *pcre.Language, outer *part, q *route.Question) *part {
	return &part{texts, outer, q, map[*route.Question]split{}, map[rowSearch]int{}}
}

type split struct {
	parts []*part
	work  int
	err   error
}

func (e *Explorer) split(p *part, test route.Test) split {
	s, known := p.splits[test.Question]
	if known {
		return s
	}
	var languages []*pcre.Language
	kind := test.Dimension.Kind
	languages, s.work, s.err = p.Split(test.DFA, polisher(kind), slices.Concat(test.Examples, usualTexts(kind))...)
	for _, l := range languages {
		s.parts = append(s.parts, newPart(l, p, test.Question))
	}
	p.splits[test.Question], e.splits = s, e.splits+1
	return s
}

func (e *Explorer) textsOf(r Region, dimension route.Dimension) *part {
	if p := r.bounds[dimension]; p != nil {
		return p
	}
	if dimension == host() && r.probe.Named != "" {
		return e.hostsOf(r)
	}
	return e.whole(universe{patternOf(dimension, r), r.probe.Usual(dimension)})
}

func (e *Explorer) whole(u universe) *part {
	if e.wholes == nil {
		e.wholes = map[universe]*part{}
	}
	if e.wholes[u] == nil {
		language, _ := pcre.NewLanguage(u.pattern, u.example) // a test shows that each compiles
		e.wholes[u] = newPart(language, nil, nil)
	}
	return e.wholes[u]
}

// hostsOf returns those that the wildcard or the regex of a region matches. Most walks never test
// the host, so this is worked out only for those that do.
func (e *Explorer) hostsOf(r Region) *part {
	all, q := e.whole(universe{patternOf(host(), r), r.probe.Usual(host())}), e.Of(route.HostsOf(r.probe.Named))
	key := universe{r.probe.Named, r.probe.Of(route.Host)}
	if q.Err != nil {
		return e.whole(universe{patternOf(host(), r), key.example})
	}
	if e.wholes[key] == nil {
		e.wholes[key] = newPart(all.Within(q.DFA, key.example), all, q)
	}
	return e.wholes[key]
}
