// Package traffic splits all requests into classes that some configurations treat alike.
//
// It traces one request, and notes each test that the walk puts to it. Automata then split
// the requests by those tests. The part that holds the traced request is a class, and each
// other part is explored in the same way, from an example of its own. A long table is not
// split row by row: sample.go says how it is covered.
package traffic

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// A Class is a region whose requests all take the same walks, unless Undecided is set, or a row of
// a long table takes them.
type Class struct {
	Region
	Cases []route.Case
	// Undecided is the first test that could not be followed.
	Undecided *route.Undecided
}

// Answers yields those of every case.
func (c *Class) Answers() iter.Seq[*route.Answer] {
	return func(yield func(*route.Answer) bool) {
		for _, each := range c.Cases {
			for _, answer := range each.Answers {
				if !yield(answer) {
					return
				}
			}
		}
	}
}

// UsesName reports whether any walk of the class tests the host.
func (c *Class) UsesName() bool {
	for answer := range c.Answers() {
		if answer.UsesName || slices.ContainsFunc(answer.Tests, func(t route.Test) bool { return t.Dimension.Kind == route.Host }) {
			return true
		}
	}
	return false
}

// A Verdict is what the visitor of a class makes of it.
type Verdict uint8

const (
	// Same means that some of its cases are answered alike by all routers.
	Same Verdict = iota
	// Differs means that none is.
	Differs
	// Unique means that it stands for no other row of a table.
	Unique
	// Again means that the visitor has set its Region to be traced more closely.
	Again
)

// A search explores one region.
type search struct {
	*Explorer
	ctx     context.Context
	routers []*route.Router
	visit   func(*Class) Verdict
	// spent is charged alike whatever is in the cache, so that a result does not depend on what was
	// explored before. paid holds the questions whose automata have been charged for.
	spent int
	paid  map[*route.Question]bool
	// agreed holds the parts whose texts all answer a question alike, as those of any part of them will.
	agreed map[agreement]bool
	// ended holds the groups whose requests are known to end at their row, when they come to it in some way.
	ended map[visit]bool
	// stopped is set once the visitor has been told that the budget is spent.
	stopped bool
}

type agreement struct {
	*part
	*route.Question
}

func (e *Explorer) newSearch() *search {
	return &search{Explorer: e, paid: map[*route.Question]bool{}, agreed: map[agreement]bool{}, ended: map[visit]bool{}}
}

const (
	fullBudget    = 100_000_000
	costOfTrace   = 500
	costOfStep    = 4
	costOfFailure = fullBudget / 8
)

// Explore visits the classes of a region. If that is too much work, the last is undecided. It
// stops early if ctx ends.
func (e *Explorer) Explore(ctx context.Context, whole Region, routers []*route.Router, visit func(*Class) Verdict) {
	s := e.newSearch()
	s.ctx, s.routers, s.visit = ctx, routers, visit
	s.explore(whole, nil)
}

// explore visits the classes of a region, or if there is a trial, only those that its row takes.
func (s *search) explore(whole Region, t *trial) {
	for pending := []Region{whole}; len(pending) > 0 && !s.stopped && s.ctx.Err() == nil; {
		c, others := s.classify(pending[0])
		pending = append(pending[1:], others...)
		if t != nil && c.Undecided == nil && !t.isTakenIn(c) {
			continue
		}
		verdict := s.visit(c)
		if verdict == Again && !s.stopped {
			pending = append(pending, c.Region)
			continue
		}
		if t != nil {
			t.add(c, verdict, &s.Questions)
		}
		pending = append(pending, s.sampleTables(c)...)
	}
}

// classify returns the class of a region's own example, and the regions that are left.
func (s *search) classify(region Region) (c *Class, others []Region) {
	c = &Class{Region: region}
	var complete bool
	c.Cases, complete = s.Trace(c.Probe(), s.routers...)
	for answer := range c.Answers() {
		for _, test := range answer.Tests {
			if s.spent > fullBudget {
				break
			}
			rest, err := s.narrow(&c.Region, test)
			others = append(others, rest...)
			if err != nil && c.Undecided == nil {
				c.Undecided = &route.Undecided{Block: test.Block, Reason: route.ReasonOf(err)}
			}
		}
		s.spent += costOfTrace / len(s.routers) * (1 + len(answer.Lookups))
	}
	server := c.Cases[0].Answers[len(s.routers)-1].Server
	if s.spent > fullBudget {
		c.Undecided, s.stopped = cmp.Or(c.Undecided, &route.Undecided{Block: server, Reason: "it has too many kinds of request to follow"}), true
	} else if !complete {
		c.Undecided = &route.Undecided{Block: server, Reason: "it depends on too many files"}
	}
	return c, others
}

// narrow leaves in r the requests that answer a test as its probe does, and returns the rest.
func (s *search) narrow(r *Region, test route.Test) (others []Region, err error) {
	whole := s.textsOf(*r, test.Dimension)
	for p := whole; p != nil; p = p.outer {
		if p.question == test.Question || s.agreed[agreement{p, test.Question}] {
			return nil, nil
		}
	}
	split := s.split(whole, test)
	if !s.paid[test.Question] {
		s.spent, s.paid[test.Question] = s.spent+costOfStep*test.Work, true
	}
	s.spent += split.work
	if errors.Is(split.err, pcre.ErrTooComplex) {
		s.spent += costOfFailure
	}
	if len(split.parts) < 2 {
		s.agreed[agreement{whole, test.Question}] = split.err == nil
		return nil, split.err
	}
	for _, p := range split.parts[1:] {
		others = append(others, r.with(test.Dimension, p))
	}
	*r = r.with(test.Dimension, split.parts[0])
	return others, nil
}
