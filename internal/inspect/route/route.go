// Package route follows a request through a configuration, phase by phase, as
// nginx would. Where the route depends on the live system, it follows every alternative.
package route

import (
	"reflect"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Router explains requests to one configuration. It is not safe for concurrent use.
type Router struct {
	root    *model.Block
	sockets []*model.Socket
	secrets *report.Secrets
	// maps holds the block that defines each variable of a map.
	maps map[string]*directive.Directive
	// assigned holds the variables that set can give a value.
	assigned map[string]bool
	regexes  map[model.Match]*pcre.Regexp
	// tooSlow holds the matches that ran out of time, so that each does so only once.
	tooSlow map[trial]bool
	names   map[*model.Socket]*serverNames

	accessRules map[*model.Block][]*directive.Directive

	geos, upstreams map[string]*directive.Directive
	// These are for traces. has401Page is set if any error_page answers that status.
	has401Page bool
	questions  map[questionKey]*question
	opaque     map[*model.Block][]opaque
}

// forget gives r empty caches.
func (r *Router) forget() {
	r.regexes, r.tooSlow = map[model.Match]*pcre.Regexp{}, map[trial]bool{}
	r.accessRules = map[*model.Block][]*directive.Directive{}
	r.questions, r.opaque = map[questionKey]*question{}, map[*model.Block][]opaque{}
}

// New returns a Router for the servers within root. It hides the given secrets.
func New(root *model.Block, secrets *report.Secrets) *Router {
	r := &Router{
		root: root, sockets: root.Sockets(), secrets: secrets,
		maps: map[string]*directive.Directive{}, assigned: map[string]bool{},
		geos: map[string]*directive.Directive{}, upstreams: map[string]*directive.Directive{},
		names: map[*model.Socket]*serverNames{},
	}
	r.forget()
	for b := range root.Each(model.AnyHTTP) {
		if b.Context == known.Upstream {
			r.upstreams[strings.ToLower(b.Arg(0))] = b.Directive
		}
		for _, d := range b.Body {
			r.has401Page = r.has401Page || d.Name == "error_page" && slices.Contains(d.Args, "401")
			model.EachVariable(d, func(name string, by model.Definer) {
				if d.Name == "map" && by == model.ByTable && b.Context == known.HTTP {
					r.maps[name] = d
				} else if d.Name == "geo" && by == model.ByTable {
					r.geos[name] = d
				} else if by == model.BySet || by == model.ByCapture {
					r.assigned[name] = true
				}
			})
		}
	}
	return r
}

// mostAlternatives bounds the work, since each fork can double the number of alternatives.
const mostAlternatives = 128

// Route returns the route that a request takes.
func (r *Router) Route(request routing.Request) (*routing.Route, error) {
	sent, err := parseRequest(request)
	if err != nil {
		return nil, err
	}
	// Each walk replays the choices that it is given, and assumes that the fact
	// holds at any fork beyond them.
	var walks []*walk
	choices := []bool{}
	for ; choices != nil && len(walks) < mostAlternatives; choices = walks[len(walks)-1].nextChoices() {
		walks = append(walks, r.follow(sent, choices))
	}
	first := walks[0]
	if len(first.forks) == 0 {
		return &routing.Route{Branch: first.Branch}, nil
	}
	return joined(walks, choices != nil), nil
}

// joined returns walks as their common steps, and the alternatives after them.
func joined(walks []*walk, cutShort bool) *routing.Route {
	first, parting := walks[0], walks[0].forks[0]
	route := &routing.Route{Branch: routing.Branch{
		Steps: slices.Clip(first.Steps[:parting.step]), Server: first.Server, Location: first.Location,
		Outcome: routing.Outcome{Kind: routing.Undecided, Text: "it depends on the live system"},
	}, Incomplete: cutShort}
	for _, w := range walks {
		var conditions []string
		for _, f := range w.forks {
			conditions = append(conditions, f.condition)
		}
		when, branch := w.hide(strings.Join(conditions, ", and ")), w.Branch
		branch.Steps = branch.Steps[parting.step:]
		endsAlike := func(a routing.Alternative) bool {
			return reflect.DeepEqual(a.Outcome, branch.Outcome) && reflect.DeepEqual(a.Location, branch.Location)
		}
		if i := slices.IndexFunc(route.Alternatives, endsAlike); i >= 0 {
			route.Alternatives[i].OrWhen = append(route.Alternatives[i].OrWhen, when)
		} else {
			route.Alternatives = append(route.Alternatives, routing.Alternative{When: when, Branch: branch})
		}
		if cutShort || w.location() != first.location() {
			route.Location = first.describe(parting.location)
		}
	}
	return route
}
