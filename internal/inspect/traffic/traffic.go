// Package traffic splits all requests into classes that some configurations treat alike.
//
// It traces one request, and notes each test that the walk puts to it. Automata then split
// the requests by those tests. The part that holds the traced request is a class, and each
// other part is explored in the same way, from an example of its own.
package traffic

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// A Region is a set of requests to one listener.
type Region struct {
	probe route.Probe
	// bounds holds the texts of each dimension that a test has split. Any other may be anything.
	bounds map[route.Dimension]*part
	// budget is shared with the region that it was split from.
	budget *budget
}

// Probe returns the request that stands for r.
func (r Region) Probe() route.Probe {
	probe := r.probe
	probe.Values = maps.Clone(probe.Values)
	for dimension, p := range r.bounds {
		probe.Values[dimension] = p.Example
	}
	return probe
}

// Bounds reports whether r holds only some values of a dimension.
func (r Region) Bounds(dimension route.Dimension) bool { return r.bounds[dimension] != nil }

// Strict returns r, to be explored as route.Probe.Strict says.
func (r Region) Strict() Region {
	r.probe.Strict = true
	return r
}

func (r Region) with(dimension route.Dimension, p *part) Region {
	bounds := map[route.Dimension]*part{}
	maps.Copy(bounds, r.bounds)
	bounds[dimension], r.bounds = p, bounds
	return r
}

// A Class is a region whose requests all take the same walks, unless Undecided is set.
type Class struct {
	Region
	Cases []route.Case
	// Undecided is the first test that could not be followed.
	Undecided *route.Undecided
}

// A budget bounds the work on one region. It is charged alike whatever is in the cache, so
// that a result does not depend on what was explored before.
type budget struct {
	spent int
	// built holds the tests whose automata have been paid for.
	built map[route.TestKey]bool
}

func (b *budget) isSpent() bool { return b.spent > fullBudget }

const (
	fullBudget    = 20_000_000
	costOfTrace   = 500
	costOfStep    = 4
	costOfFailure = fullBudget / 8
)

// Classes yields those of a region. If the budget runs out, the last is undecided.
func (e *Explorer) Classes(whole Region, routers ...*route.Router) iter.Seq[Class] {
	return e.explore(whole, routers, func(route.Test) bool { return true })
}

func (e *Explorer) explore(whole Region, routers []*route.Router, matters func(route.Test) bool) iter.Seq[Class] {
	return func(yield func(Class) bool) {
		whole.budget = cmp.Or(whole.budget, &budget{built: map[route.TestKey]bool{}})
		for pending := []Region{whole}; len(pending) > 0; {
			c := Class{Region: pending[0]}
			var complete bool
			c.Cases, complete = route.Trace(c.Probe(), routers...)
			pending = pending[1:]
			for test := range c.tests() {
				if c.budget.isSpent() || !matters(test) {
					continue
				}
				others, err := e.narrow(&c.Region, test)
				pending = append(pending, others...)
				if err != nil && c.Undecided == nil {
					c.Undecided = &route.Undecided{Block: test.Block, Reason: reasonOf(err)}
				}
			}
			c.budget.spent += costOfTrace * len(c.Cases)
			if len(c.Cases) == 0 { // no client could send it
				continue
			}
			if last := c.Cases[0].Answers[len(routers)-1]; c.budget.isSpent() {
				c.Undecided, pending = cmp.Or(c.Undecided, &route.Undecided{Block: last.Server, Reason: "it has too many kinds of request to follow"}), nil
			} else if !complete {
				c.Undecided = &route.Undecided{Block: last.Server, Reason: "it depends on too many files"}
			}
			if !yield(c) {
				return
			}
		}
	}
}

func reasonOf(err error) string {
	if errors.Is(err, pcre.ErrTooComplex) {
		return "its regexes are too complex to compare"
	}
	return "no automaton can follow one of its tests, as with a back-reference or reordered captures"
}

// Asks reports whether any walk of the class tests a dimension.
func (c *Class) Asks(dimension route.Dimension) bool {
	for test := range c.tests() {
		if test.Dimension == dimension {
			return true
		}
	}
	return false
}

func (c *Class) tests() iter.Seq[route.Test] {
	return func(yield func(route.Test) bool) {
		for _, each := range c.Cases {
			for _, answer := range each.Answers {
				if slices.ContainsFunc(answer.Tests, func(t route.Test) bool { return !yield(t) }) {
					return
				}
			}
		}
	}
}

// narrow leaves in r the requests that answer a test as its probe does, and returns the rest.
func (e *Explorer) narrow(r *Region, test route.Test) (others []Region, err error) {
	whole := e.textsOf(*r, test.Dimension)
	if whole.isSplitBy(test.Key) {
		return nil, nil
	}
	s := e.split(whole, test)
	if a := e.automata[test.Key]; a.err == nil && !r.budget.built[test.Key] {
		r.budget.spent, r.budget.built[test.Key] = r.budget.spent+costOfStep*a.Work, true
	}
	r.budget.spent += s.work
	if errors.Is(s.err, pcre.ErrTooComplex) {
		r.budget.spent += costOfFailure
	}
	if len(s.parts) < 2 {
		return nil, s.err
	}
	for _, p := range s.parts[1:] {
		others = append(others, r.with(test.Dimension, p))
	}
	*r = r.with(test.Dimension, s.parts[0])
	return others, nil
}
