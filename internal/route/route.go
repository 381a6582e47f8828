// Package route follows a request through a configuration, phase by phase, as
// nginx would. Where the way depends on the live system, it follows every way.
package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/internal/pcre"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/routing"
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
	regexes  map[directive.Match]*pcre.Regexp
}

// New returns a Router for the servers within root. It hides the given secrets.
func New(root *model.Block, secrets *report.Secrets) *Router {
	r := &Router{
		root: root, sockets: root.Sockets(), secrets: secrets,
		maps: map[string]*directive.Directive{}, assigned: map[string]bool{}, regexes: map[directive.Match]*pcre.Regexp{},
	}
	name := func(arg string) string { return strings.ToLower(strings.TrimPrefix(arg, "$")) }
	for b := range root.Each(model.AnyHTTP) {
		for _, d := range b.Body {
			if d.Name == "map" && b.Context == known.HTTP {
				r.maps[name(d.Last())] = d
			} else if d.Name == "set" {
				r.assigned[name(d.Arg(0))] = true
			}
			model.EachRegex(b, d, func(_ *directive.Directive, m directive.Match) {
				for _, capture := range pcre.Names(m.Pattern) {
					r.assigned[name(capture)] = true
				}
			})
		}
	}
	return r
}

// mostAlternatives keeps the answer short enough to read.
const mostAlternatives = 32

// Route returns the way that a request takes.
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
		w := &walk{Router: r, request: sent, choices: choices, variables: map[string]text{}}
		w.Outcome = w.run()
		w.Server, w.Location = w.describe(w.server), w.describe(w.block.Enclosing(known.Location))
		walks = append(walks, w)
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
		Steps: first.Steps[:parting.step], Server: first.Server, Location: first.Location,
		Outcome: routing.Outcome{Kind: routing.Undecided, Text: "it depends on the live system"},
	}}
	for _, w := range walks {
		var conditions []string
		for _, f := range w.forks {
			conditions = append(conditions, f.condition)
		}
		branch := w.Branch
		branch.Steps = branch.Steps[parting.step:]
		route.Alternatives = append(route.Alternatives, routing.Alternative{When: w.secrets.Hide(strings.Join(conditions, ", and ")), Branch: branch})
		if w.block.Enclosing(known.Location) != first.block.Enclosing(known.Location) {
			route.Location = first.describe(parting.location)
		}
	}
	if cutShort {
		route.Outcome.Text += fmt.Sprintf(", in more ways than the %d shown", mostAlternatives)
	}
	return route
}

// A walk is one way through the configuration.
type walk struct {
	*Router
	request
	routing.Branch
	choices []bool
	forks   []fork

	server *model.Block
	// block is the one whose settings are in force: a server, a location or an if.
	block *model.Block

	// uri is the normalised path, and args the query.
	uri, args text
	variables map[string]text
	captures  []text
	// internal is set once nginx itself has changed the URI, and moved while a
	// rewrite calls for a new search.
	internal, moved bool
	// detached is set when the URI no longer follows from the location's prefix.
	detached bool
	changes  int
	// status is that which an error page is being served with, or 0.
	status      int
	inErrorPage bool
	depth       int // of maps within maps
}

// A fork is a point where the way depends on a fact of the live system.
type fork struct {
	fact  string
	holds bool
	// condition says which way was taken.
	condition string
	step      int
	location  *model.Block
}

// assume returns whether a fact holds on this walk. denial is its opposite.
func (w *walk) assume(fact, denial string) bool {
	if i := slices.IndexFunc(w.forks, func(f fork) bool { return f.fact == fact }); i >= 0 {
		return w.forks[i].holds
	}
	f := fork{fact: fact, holds: true, condition: fact, step: len(w.Steps), location: w.block.Enclosing(known.Location)}
	if len(w.forks) < len(w.choices) && !w.choices[len(w.forks)] {
		f.holds, f.condition = false, denial
	}
	w.forks = append(w.forks, f)
	return f.holds
}

// exists assumes that there is, or is not, a file or a directory for a URI.
func (w *walk) exists(uri text, what string) bool {
	path := w.filePath(uri).text
	return w.assume(path+" is a "+what, path+" is no "+what)
}

// nextChoices returns the choices of the walk after this one, or nil.
func (w *walk) nextChoices() []bool {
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

func (w *walk) stepAt(b *model.Block, d *directive.Directive, kind, format string, args ...any) routing.Step {
	step := routing.Step{Kind: kind, Text: w.secrets.Hide(fmt.Sprintf(format, args...)), Position: report.Position(b.Where(d))}
	if w.secrets.At(d.Pos) {
		step.Text = report.Hidden
	}
	return step
}

// took records something that nginx does, and passed something that it does not.
func (w *walk) took(b *model.Block, d *directive.Directive, format string, args ...any) {
	w.Steps = append(w.Steps, w.stepAt(b, d, d.Name, format, args...))
}

func (w *walk) passed(b *model.Block, d *directive.Directive, format string, args ...any) {
	w.took(b, d, format, args...)
	w.Steps[len(w.Steps)-1].Passed = true
}

func arguments(d *directive.Directive) string { return string(directive.AppendArgs(nil, d.HeadArgs())) }

func (w *walk) describe(b *model.Block) *routing.Block {
	if b == nil {
		return nil
	}
	return &routing.Block{Title: w.secrets.Hide(title(b)), Position: report.Position(b.Where(b.Directive))}
}

func title(b *model.Block) string {
	switch {
	case b.Decl != nil:
		return b.Decl.Title
	case b.Context == known.Server:
		return b.Find("server_name").Arg(0)
	}
	return strings.Join(b.Args, " ")
}
