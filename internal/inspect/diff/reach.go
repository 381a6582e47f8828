package diff

import (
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
	// namesUpstreams is set if any request picks its upstream by a variable, and usesNumberedCaptures
	// if any directive may read what a server's name has captured.
	namesUpstreams, usesNumberedCaptures bool
	// testsClients is set if any directive may tell clients apart by their address.
	testsClients bool
	// matched holds the variables that a regex may be tried on.
	matched map[string]bool
}

func (c *comparison) findReach() reach {
	r := reach{settings: map[string]*directive.Directive{}, words: map[string]bool{}, matched: map[string]bool{}}
	for _, root := range c.roots {
		directive.Walk(root.Body, func(d *directive.Directive) {
			if d.Name == "map" || d.Name == "set" || d.Name == "if" && strings.Contains(d.Arg(1), "~") {
				for piece := range model.Pieces(strings.Join(d.Args, " ")) {
					r.matched[strings.Replace(piece.Variable, "query_string", "args", 1)] = true
				}
			}
			r.testsClients = r.testsClients || model.IsAccessRule(d) || d.Name == "geo" || d.Name == "set_real_ip_from" ||
				(d.Name == "if" || d.Name == "map" || d.Name == "set") && strings.Contains(d.String(), "remote_addr")
			r.namesUpstreams = r.namesUpstreams || picksUpstream(d)
			r.usesNumberedCaptures = r.usesNumberedCaptures || d.Name != "rewrite" && slices.ContainsFunc(d.Args, hasNumberedCapture)
		})
	}
	for _, e := range c.edits {
		if outermost := e.outermost(); e.parent.Protocol() == known.HTTP && !outermost.isServer() {
			r.add(outermost.Directive)
		}
	}
	r.spread(c.roots[after])
	return r
}

// spread takes in what rests on a changed variable: a map of it, or a setting that uses it.
func (r *reach) spread(root *model.Block) {
	for size := 0; size < len(r.words); {
		size = len(r.words)
		for http := range root.Each(known.HTTP) {
			for _, d := range http.Body {
				if d.Name != "server" && d.Name != "upstream" && d.Name != "log_format" && r.isUsedBy(d) {
					r.add(d)
				}
			}
		}
	}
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
		if known.RoleOf(d.Name).Effect != known.Silent {
			r.settings[d.Name] = d
		}
	}
}

func picksUpstream(d *directive.Directive) bool {
	if !strings.HasSuffix(d.Name, "_pass") {
		return false
	}
	fixed, _, hasVariable := strings.Cut(d.Arg(0), "$")
	target := model.ParseTarget(fixed)
	return hasVariable && (target.Scheme == "" || target.URI == "")
}

func hasNumberedCapture(arg string) bool {
	for i := 0; i+1 < len(arg); i++ {
		if arg[i] == '$' && '1' <= arg[i+1] && arg[i+1] <= '9' {
			return true
		}
	}
	return false
}

func (r reach) isUsedBy(d *directive.Directive) bool {
	if len(r.words) == 0 {
		return false
	}
	for _, arg := range d.Args {
		for word := range wordsOf(arg) {
			if r.words[word] {
				return true
			}
		}
	}
	return r.upstreams && picksUpstream(d) || slices.ContainsFunc(d.Body, r.isUsedBy)
}

func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') })
}

// areAlike reports whether an old server and a new one are sure to treat all requests alike.
func (c *comparison) areAlike(servers [2]*model.Block) bool {
	from, to, r := servers[before], servers[after], c.reach
	if from == nil || to == nil || c.twins[from.Directive] != to.Directive {
		return false
	}
	for name, d := range r.settings {
		// A server that has its own inherits none, though what an unknown directive does is unknown.
		if to.Find(name) == nil || route.IsOpaque(d) || name == "add_header" && to.Effective("add_header_inherit") != nil {
			return false
		}
	}
	return !r.isUsedBy(to.Directive)
}
