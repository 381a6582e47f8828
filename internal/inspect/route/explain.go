package route

import (
	"reflect"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/routing"
)

// mostAlternatives bounds the work, since each fork can double the number of alternatives.
const mostAlternatives = 128

// Explain returns the route that a request takes. It hides the given secrets.
func (r *Router) Explain(request routing.Request, secrets *report.Secrets) (*routing.Route, error) {
	sent, err := parseRequest(request)
	if err != nil {
		return nil, err
	}
	var walks, failing []*walk
	complete := eachWorld(mostAlternatives, func(world *world) {
		w := &walk{Router: r, request: sent, world: world, variables: map[string]text{}, story: &story{secrets: secrets}}
		world.triesFaults, w.story.Steps = world.faults == nil, []routing.Step{}
		w.story.Outcome = w.run()
		w.story.Server, w.story.Location = w.story.describe(w.server), w.story.describe(w.location())
		if world.faults == nil {
			walks = append(walks, w)
		} else if w.suffered > 0 {
			failing = append(failing, w)
		}
	})
	route := &routing.Route{Branch: walks[0].story.Branch}
	if len(walks[0].forks) > 0 {
		route = joined(walks, !complete && len(walks) == mostAlternatives)
	}
	for _, w := range failing {
		// Of a failure, only the steps that the route does not have are told.
		shared := 0
		for shared < min(len(route.Steps), len(w.story.Steps)) && route.Steps[shared] == w.story.Steps[shared] {
			shared++
		}
		route.Failures = withAlternative(route.Failures, w, shared)
	}
	return route, nil
}

// joined returns walks as their common steps, and the alternatives after them.
func joined(walks []*walk, cutShort bool) *routing.Route {
	first, parting := walks[0], walks[0].forks[0]
	route := &routing.Route{Branch: routing.Branch{
		Steps: slices.Clip(first.story.Steps[:parting.step]), Server: first.story.Server, Location: first.story.Location,
		Outcome: routing.Outcome{Kind: routing.Undecided, Text: "it depends on the live system"},
	}, Incomplete: cutShort}
	for _, w := range walks {
		route.Alternatives = withAlternative(route.Alternatives, w, parting.step)
		if cutShort || w.location() != first.location() {
			route.Location = first.story.describe(parting.location)
		}
	}
	return route
}

// withAlternative adds a walk, from one of its steps on. Those that end alike are told once.
func withAlternative(alternatives []routing.Alternative, w *walk, firstStep int) []routing.Alternative {
	conditions := slices.Clone(w.faults)
	for _, f := range w.forks {
		conditions = append(conditions, f.condition)
	}
	when, branch := w.story.hide(strings.Join(conditions, ", and ")), w.story.Branch
	branch.Steps = branch.Steps[firstStep:]
	i := slices.IndexFunc(alternatives, func(a routing.Alternative) bool {
		return reflect.DeepEqual(a.Outcome, branch.Outcome) && reflect.DeepEqual(a.Location, branch.Location)
	})
	if i < 0 {
		return append(alternatives, routing.Alternative{When: when, Branch: branch})
	}
	alternatives[i].OrWhen = append(alternatives[i].OrWhen, when)
	return alternatives
}
