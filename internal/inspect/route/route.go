// Package route follows a request through a configuration, phase by phase, as nginx would.
//
// One walk serves two ends. [Router.Explain] tells its steps for one request. [Questions.Trace]
// notes what the walk depends on, so that its answer stands for all requests that are like it.
package route

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Router routes requests to one configuration. It is safe for concurrent use.
type Router struct {
	options Options
	sockets []*model.Socket
	// definitions holds the map, geo, split_clients or other module's directive behind each variable.
	definitions map[string]*directive.Directive
	// assigned holds the variables that set or a regex can give a value.
	assigned map[string]bool
	// zones holds the directive that defines each zone of a limit or a cache.
	upstreams, zones map[string]*directive.Directive
	// prepared holds what has been worked out about blocks, regexes and sockets.
	prepared sync.Map
}

// Options are for a Router whose traces are compared with another's. The zero Options take no shortcut.
type Options struct {
	// IsEdited reports whether the other side lacks a directive, or has other things within it.
	IsEdited func(*directive.Directive) bool
	// Shape returns the same for directives that differ only in words which no request can tell apart.
	Shape func(*directive.Directive) string
	// Regexes lets routers share theirs. It may be nil.
	Regexes *Regexes
	// TableFactor multiplies the length from which a table is long. Only tests set it.
	TableFactor int
	// Eager has no variable's tests deferred. Only tests set it.
	Eager bool
}

// New returns a Router for the servers within root.
func New(root *model.Block, options Options) *Router {
	if options.IsEdited == nil {
		options.IsEdited = func(*directive.Directive) bool { return false }
		options.Shape = func(d *directive.Directive) string { return fmt.Sprintf("%p", d) }
	}
	options.TableFactor, options.Regexes = cmp.Or(options.TableFactor, 1), cmp.Or(options.Regexes, &Regexes{})
	r := &Router{
		options: options, definitions: map[string]*directive.Directive{}, assigned: map[string]bool{},
		upstreams: map[string]*directive.Directive{}, zones: map[string]*directive.Directive{},
	}
	r.sockets = slices.DeleteFunc(root.Sockets(), func(s *model.Socket) bool { return s.Protocol != known.HTTP || s.UDP })
	for b := range root.Each(model.AnyHTTP) {
		if b.Context == known.Upstream {
			r.upstreams[strings.ToLower(b.Arg(0))] = b.Directive
		}
		for _, d := range b.Body {
			r.index(b, d)
		}
	}
	return r
}

func (r *Router) index(b *model.Block, d *directive.Directive) {
	if zone, _, defines := model.ZoneOf(d); defines && b.Context == known.HTTP {
		r.zones[zone] = d
	}
	model.EachVariable(d, func(name string, by model.Definer) {
		switch {
		case by == model.ByTable, by == model.ByModule && r.definitions[name] == nil && !known.Variable(known.HTTP, name):
			r.definitions[name] = d
		case by != model.ByModule:
			r.assigned[name] = true
		}
	})
}

// Sockets returns those that take HTTP over a connection. The result must not be changed.
func (r *Router) Sockets() []*model.Socket { return r.sockets }

// prepare returns what build makes of a key, and builds it only once. Each kind of thing has a type of key.
func prepare[K comparable, V any](r *Router, key K, build func() V) V {
	return parallel.Once(&r.prepared, key, build)
}
