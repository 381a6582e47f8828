package diff

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A reach says which servers the edits outside them can matter to. It errs towards more.
type reach struct {
	// settings are the directives of the http block that have changed, or that use what has.
	settings map[string]*directive.Directive
	// words are the names of the variables and upstreams that may have changed, each cut at
	// its first sign.
	words map[string]bool
	// upstreams is set if any has changed, since a variable may name it.
	upstreams bool
}

func (c *comparison) reach() reach {
	r := reach{settings: map[string]*directive.Directive{}, words: map[string]bool{}}
	for _, e := range c.edits {
		outermost := e.item
		for b := e.parent; b.Parent != nil && b.Context != known.HTTP; b = b.Parent {
			outermost = item{b.Directive, b}
		}
		if e.parent.Protocol() == known.HTTP && !outermost.isServer() {
			r.add(outermost.Directive)
		}
	}
	// A map of a changed variable changes too, as does a setting that uses one.
	for size := 0; size < len(r.words); {
		size = len(r.words)
		for http := range c.roots[after].Each(known.HTTP) {
			for _, d := range http.Body {
				if d.Name != "server" && d.Name != "upstream" && d.Name != "log_format" && r.isUsedBy(d) {
					r.add(d)
				}
			}
		}
	}
	return r
}

// add takes in a directive of the http block that has changed.
func (r *reach) add(d *directive.Directive) {
	switch d.Name {
	case "upstream", "map", "geo", "split_clients":
		r.upstreams = r.upstreams || d.Name == "upstream"
		for word := range wordsOf(d.Last()) {
			r.words[word] = true
			break
		}
		model.EachVariable(d, func(name string, _ model.Definer) { r.words[name] = true })
	default:
		if !route.Ignores(d) {
			r.settings[d.Name] = d
		}
	}
}

func (r reach) isUsedBy(d *directive.Directive) bool {
	for _, arg := range d.Args {
		for word := range wordsOf(arg) {
			if r.words[word] {
				return true
			}
		}
	}
	return r.upstreams && strings.HasSuffix(d.Name, "_pass") && strings.Contains(model.ParseTarget(d.Arg(0)).Host, "$") ||
		slices.ContainsFunc(d.Body, r.isUsedBy)
}

func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') })
}

// otherProtocols returns the stream and mail servers that have changed, whose traffic is not followed.
func (c *comparison) otherProtocols() (undecided []route.Undecided) {
	for _, e := range c.edits {
		if protocol := e.parent.Protocol(); protocol == known.Stream || protocol == known.Mail {
			undecided = append(undecided, route.Undecided{Block: e.shownIn(), Reason: "only HTTP is followed"})
		}
	}
	return undecided
}

// settingsOf spells what a socket and its default server decide for every request to it.
func settingsOf(socket *model.Socket) string {
	_, proxied := socket.With("proxy_protocol")
	return fmt.Sprint(socket.SpeaksTLS(), proxied, socket.Default().Server.Effective("merge_slashes").Arg(0))
}

// areAlike reports whether an old server and a new one are sure to treat all requests alike.
func (c *comparison) areAlike(servers [2]*model.Block, r reach) bool {
	from, to := servers[before], servers[after]
	if from == nil || to == nil || c.twins[from.Directive] != to.Directive {
		return false
	}
	for name, d := range r.settings {
		// A server that has its own inherits none, though what an unknown directive does is unknown.
		if to.Find(name) == nil || route.IsOpaque(d) || name == "add_header" && to.Effective("add_header_inherit") != nil {
			return false
		}
	}
	return len(r.words) == 0 || !r.isUsedBy(to.Directive)
}
