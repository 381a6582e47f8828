package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// account doubts each edit that the walks cannot vouch for. It returns the names of the edited
// settings that change no answer.
func (c *comparison) account(fs *findings) (unjudged []string) {
	shown, silent := map[cause]bool{}, map[string]bool{}
	for t := range fs.told {
		shown[t.cause] = true
	}
	a := accounts{comparison: c, code: map[*model.Block]*directive.Directive{}}
	isWhole := len(c.roots[before].Body) == 0 || len(c.roots[after].Body) == 0 // a host that comes or goes has no other side to doubt
	for _, e := range c.edits {
		number := c.causes.of[e.Directive]
		// A setting of TLS that no request gets may still decide whether nginx starts.
		if e.isSilent() || known.RoleOf(e.Name).Scope == known.OnTLS && e.parent.Protocol() == known.HTTP && !shown[number] {
			silent[e.Name] = true
		} else if reason, mayOpen := a.doubtAbout(e, shown[number]); reason != "" && !isWhole {
			fs.addDoubt(&doubt{Undecided: route.Undecided{Block: e.shownIn(), Reason: reason}, mayOpen: mayOpen, causes: a.ifAccepted(number)})
		}
	}
	return slices.Sorted(maps.Keys(silent))
}

type accounts struct {
	*comparison
	// code holds, for each block that has been asked about, the first code within or around it, or nil.
	code map[*model.Block]*directive.Directive
}

// ifAccepted names a cause only if it is accepted, so that the others with one reason are told as one.
func (a accounts) ifAccepted(number cause) []cause {
	if a.causes.accepted[number] {
		return []cause{number}
	}
	return nil
}

func (e edit) isSilent() bool {
	return e.parent.Context != 0 && (known.RoleOf(e.Name).Effect == known.Silent || e.Name == "include" && e.parent.Context == known.Main && known.IsStock(e.Arg(0)))
}

// holds reports whether an edit is, or has within it, a directive that passes a test.
func (e edit) holds(test func(*directive.Directive) bool) (found bool) {
	directive.Walk([]*directive.Directive{e.Directive}, func(d *directive.Directive) { found = found || d.Form != directive.Comment && test(d) })
	return found
}

// outermost returns the edit, or the block around it, that stands right within http.
func (e edit) outermost() item {
	it := e.item
	for b := e.parent; b.Parent != nil && b.Context != known.HTTP; b = b.Parent {
		it = item{b.Directive, b}
	}
	return it
}

// doubtAbout says why the walks do not settle an edit, or returns "".
func (a accounts) doubtAbout(e edit, isShown bool) (reason string, mayOpen bool) {
	top, root := e.outermost(), a.roots[e.side()]
	server := e.parent.Enclosing(known.Server)
	switch protocol := e.parent.Protocol(); {
	case protocol == known.Stream || protocol == known.Mail:
		return "only HTTP is followed", e.mayOpenUnfollowed()
	case protocol == 0:
		return "what " + e.Name + " does is not followed", e.Name != "user" && e.Name != "env"
	case root.Context&(known.Main|known.HTTP|known.Server) == 0:
		return "this file has no server, so no request can be followed", e.mayOpenUnfollowed()
	case server != nil && !slices.ContainsFunc(server.Sockets(), func(s *model.Socket) bool { return !s.UDP }):
		return "only requests over TCP are followed", e.mayOpenUnfollowed()
	case e.Name == "merge_slashes" && e.action == routing.Added && e.Arg(0) == "off":
		return "a doubled slash now gets past any location or test that names a path, and not every place for one is tried", hasGuard(root)
	case isShown || top.isServer() && server == nil:
		return "", false
	case server == nil && a.isPartial(root) && !isUsedByAServer(root, top.Directive):
		return "only servers in other files can use it", e.mayOpenUnfollowed()
	}
	// Code can read any variable, and send a request to any location or upstream.
	location := e.block.Enclosing(known.Location)
	if location == nil {
		location = e.parent.Enclosing(known.Location)
	}
	isHidden := location != nil && (location.Match.Kind == model.Named || location.Setter("internal") != nil)
	defines := top.Name == "upstream" || e.holds(definesVariable) || definesVariable(top.Directive) && server == nil
	if code := a.codeFor(cmp.Or(server, root)); code != nil && (isHidden || defines) {
		return code.Name + " may use it, and what that does is not followed", top.Name != "upstream" && e.mayOpenUnfollowed()
	}
	return "", false
}

func hasGuard(root *model.Block) (found bool) {
	directive.Walk(root.Body, func(d *directive.Directive) {
		found = found || d.Name == "deny" || d.Name == "internal" || strings.HasPrefix(d.Name, "auth_") || d.Name == "return" && strings.HasPrefix(d.Arg(0), "4")
	})
	return found
}

func definesVariable(d *directive.Directive) bool {
	return slices.Contains([]string{"set", "map", "geo", "split_clients", "auth_request_set"}, d.Name)
}

// isPartial reports whether servers may stand in files that were not read.
func (a accounts) isPartial(root *model.Block) bool {
	for http := range root.Each(known.HTTP) {
		if slices.ContainsFunc(http.Body, func(d *directive.Directive) bool { return d.Name == "include" && known.StockDirective(d.Arg(0)) == "" }) {
			return true
		}
	}
	return root.Context != known.Main
}

func isUsedByAServer(root *model.Block, d *directive.Directive) bool {
	r := reach{settings: map[string]*directive.Directive{}, words: map[string]bool{}}
	r.add(d)
	r.spread(root)
	for server := range root.Each(known.Server) {
		if len(r.settings) > 0 || r.isUsedBy(server.Directive) {
			return true
		}
	}
	return false
}

// codeFor returns some code that can run for a request to a block, or nil. SSI counts too.
func (a accounts) codeFor(b *model.Block) *directive.Directive {
	if code, asked := a.code[b]; asked {
		return code
	}
	var code *directive.Directive
	look := func(d *directive.Directive) {
		if code == nil && (route.IsCode(d) && !strings.HasPrefix(d.Name, "init_") || d.Name == "ssi" && d.Arg(0) != "off") {
			code = d
		}
	}
	directive.Walk(b.Body, look)
	if b.Parent != nil {
		for _, d := range b.Parent.Body {
			look(d)
		}
	}
	a.code[b] = code
	return code
}

// mayOpenUnfollowed reports whether an edit could let in a request, going only by what it is.
func (e edit) mayOpenUnfollowed() bool {
	switch {
	case e.isServer() && e.action != routing.Reordered: // a new site is not opened, and one that is gone is closed
		return false
	case e.Name == "listen":
		return e.action == routing.Added && widens(e)
	case e.parent.Context == 0: // a row of a table
		return true
	}
	return e.holds(func(d *directive.Directive) bool {
		switch effect := known.RoleOf(d.Name).Effect; {
		case d.Name == "deny":
			return e.action != routing.Added || e.counterpart.Setter("deny") != nil && e.counterpart.Find("deny") == nil
		case d.Name == "allow":
			return e.action != routing.Removed || e.counterpart != nil && e.counterpart.Setter("allow", "deny") != e.counterpart
		case effect == known.Followed:
			return !model.IsPass(d.Name) && !slices.Contains([]string{"upstream", "server", "add_header", "expires"}, d.Name) && !strings.HasSuffix(d.Name, "_header")
		default:
			return effect == known.Anything
		}
	})
}

// widens reports whether an added listen lets more clients connect than its server's others did.
func widens(e edit) bool {
	address, _ := model.ParseAddress(e.Arg(0), true)
	if e.counterpart == nil {
		return false
	}
	wasPublic := slices.ContainsFunc(e.counterpart.Sockets(), func(s *model.Socket) bool { return !s.IsLocal() })
	return !address.IsLocal() && !wasPublic || e.counterpart.UsesTLS() && e.counterpart.Is("ssl_verify_client", "on") && !slices.Contains(e.Args, "ssl")
}
