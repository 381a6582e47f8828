package route

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

// A world is one state of the live system: what is on its disk, and what goes wrong in it. Walks
// find out which states matter by asking about them.
type world struct {
	// choices are the answers to give at the first forks. At any later one, the fact holds.
	choices []bool
	forks   []fork
	// disk holds what each path cannot be, given the forks so far.
	disk map[string]fileKind

	faults []string
	// possible are the further faults that a walk would treat specially, if triesFaults is set.
	possible    []string
	triesFaults bool
}

// A fork is a point where the route depends on the live system, such as on whether a file
// exists. Its fact names that question, and is not a Puppet fact.
type fork struct {
	fact  string
	holds bool
	// condition says in words what was assumed. It is "" if the fork is on guess instead.
	condition string
	guess     model.Match
	step      int
	location  *model.Block
}

// eachWorld visits every world that the visits themselves ask for, and those without a fault first.
// It reports false if there are more than most.
func eachWorld(most int, visit func(*world)) (complete bool) {
	const mostAtOnce = 3 // two checks that fail, and then the page for that
	scenarios := [][]string{nil}
	for i := 0; i < len(scenarios); i++ {
		faults, tried := scenarios[i], []string(nil)
		for choices := []bool{}; choices != nil; most-- {
			if most == 0 {
				return false
			}
			w := &world{choices: choices, faults: faults}
			visit(w)
			for _, fault := range w.possible {
				if len(faults) < mostAtOnce && !slices.Contains(tried, fault) {
					tried, scenarios = append(tried, fault), append(scenarios, append(slices.Clip(faults), fault))
				}
			}
			choices = w.nextChoices()
		}
	}
	return true
}

// nextChoices returns the choices of the world after this one, or nil.
func (w *world) nextChoices() []bool {
	for i, f := range slices.Backward(w.forks) {
		if f.holds {
			next := make([]bool, i+1)
			for j := range i {
				next[j] = w.forks[j].holds
			}
			return next
		}
	}
	return nil
}

// decide returns whether the fact of a fork holds. denial is its condition if it does not.
func (w *world) decide(f fork, denial string) bool {
	if i := slices.IndexFunc(w.forks, func(other fork) bool { return other.fact == f.fact }); i >= 0 {
		return w.forks[i].holds
	}
	f.holds = len(w.forks) >= len(w.choices) || w.choices[len(w.forks)]
	if !f.holds {
		f.condition = denial
	}
	w.forks = append(w.forks, f)
	return f.holds
}

// assume returns whether a fact holds on this walk. claim is the text to show if it does, and
// denial the text if it does not.
func (w *walk) assume(fact, claim, denial string) bool {
	return w.decide(fork{fact: fact, condition: claim, step: w.story.length(), location: w.location()}, denial)
}

// guess returns the result of a test that no automaton follows: in one world what it gives for this
// request, and in another the opposite. Both sides get the same for the same test of the same text.
func (w *walk) guess(m model.Match, subject text, actual bool) bool {
	fact := newDigest(PatternOf(m).Text).form(subject.form()).sum()
	if m.Caseless {
		fact = newDigest("caseless").form(fact).sum()
	}
	return w.decide(fork{fact: string(fact[:]), guess: m}, "") == actual
}

// suffers reports whether a fault happens on this walk. If it matters, another walk will have it.
func (w *walk) suffers(fault string, matters bool) bool {
	if slices.Contains(w.faults, fault) {
		w.suffered++
		return true
	}
	// Only a fault that follows from those so far is added to them.
	if matters && w.triesFaults && w.suffered >= len(w.faults) {
		w.possible = append(w.possible, fault)
	}
	return false
}
