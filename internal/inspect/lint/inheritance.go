package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func inheritanceRules() []rule.Rule {
	const proxy = "proxy: http://127.0.0.1:3000\n"
	return []rule.Rule{{
		Code:      "dropped-settings",
		Reason:    "nginx inherits a list, such as that of error_page, fastcgi_param or limit_req, only into a block that has no item of its own.",
		Bad:       rule.InServer("proxy_hide_header X-Powered-By;\nlocation /a/ { proxy_hide_header X-Debug; }"),
		Good:      rule.InServer("proxy_hide_header X-Powered-By;\nlocation /a/ { proxy_hide_header X-Powered-By; proxy_hide_header X-Debug; }"),
		Names:     model.InheritedLists(),
		Directive: droppedSettings,
	}, {
		Code:      "dropped-types",
		Reason:    "A types block replaces all inherited types, so every other file is sent as the default type.",
		Bad:       rule.InServer("types { text/javascript mjs; }"),
		Good:      "nginx::mime_types_preserve_defaults: true\nnginx::mime_types: {text/javascript: mjs}\n",
		Names:     []string{"types"},
		Directive: droppedTypes,
	}, {
		Code:   "overriding-default",
		Reason: "Puppet's defaults are written into each location, where they beat what the server or the http block sets.",
		Bad:    rule.AsPuppet + rule.Server(proxy+"server_cfg_append: [proxy_read_timeout 600s]"),
		Good:   rule.Server(proxy + "proxy_read_timeout: 600s"),
		In:     known.Server,
		Block:  overridingDefaults,
	}, {
		Code:      "repeated-header",
		Reason:    "A second proxy_set_header of one name does not replace the first. nginx sends both, and many upstreams refuse that.",
		Bad:       rule.Server(proxy + "proxy_set_header: [Host $host]\nlocation_cfg_append: [proxy_set_header Host app.example.org]"),
		Good:      rule.Server(proxy + "proxy_add_header: {Host: app.example.org}"),
		Names:     []string{"proxy_set_header", "grpc_set_header", "add_header"},
		Directive: repeatedHeader,
	}, {
		Code:   "cancelled-log",
		Reason: "access_log off cancels every other access_log of its block, wherever it stands.",
		Bad:    rule.InLocation("access_log off;\naccess_log /var/log/nginx/site.log;"),
		Good:   rule.InLocation("access_log /var/log/nginx/site.log;"),
		Names:  []string{"access_log"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if d.Args[0] != "off" {
				return
			}
			for other := range b.All("access_log") {
				if other.Arg(0) != "off" && other.Pos.Known() {
					c.Reportf(b, other, "this log stays empty, since its block has access_log off").Also(d.Pos, "access_log off is here")
				}
			}
		},
	}}
}

// itemsOf returns what the directives of a list in b are about: statuses, zones or names.
func itemsOf(b *model.Block, name string) (items []string) {
	for d := range b.All(name) {
		switch zone, hasZone := model.Option(d, "zone"); {
		case name == "error_page":
			items = append(items, slices.DeleteFunc(slices.Clone(d.Args[:max(len(d.Args)-1, 0)]), func(arg string) bool { return strings.HasPrefix(arg, "=") })...)
		case hasZone:
			items = append(items, zone)
		default:
			items = append(items, d.Arg(0))
		}
	}
	return items
}

func droppedSettings(c *rule.Context, b *model.Block, d *directive.Directive) {
	outer := b.Parent.Setter(d.Name)
	if outer == nil || d != b.Find(d.Name) || d.Arg(0) == "off" {
		return
	}
	// A page that only leads on to a named location is a jump, and that location inherits the pages.
	if d.Name == "error_page" && strings.HasPrefix(d.Last(), "@") || slices.ContainsFunc(b.Body, func(include *directive.Directive) bool {
		return include.Name == "include" && cmp.Or(known.StockDirective(include.Arg(0)), d.Name) == d.Name
	}) {
		return
	}
	type list struct {
		block *model.Block
		name  string
	}
	own := map[string]bool{}
	for _, item := range itemsOf(b, d.Name) {
		own[strings.ToLower(item)] = true
	}
	var lost []string
	for _, item := range rule.Remember(c, list{outer, d.Name}, func() []string { return itemsOf(outer, d.Name) }) {
		if !own[strings.ToLower(item)] {
			lost = append(lost, item)
			if len(lost) == mostNamed {
				break
			}
		}
	}
	if lost != nil {
		c.Reportf(b, d, "since this block has its own %s, it loses that for %s", d.Name, quoted(lost)).
			Also(outer.Find(d.Name).Pos, "the inherited list starts here").Hint("Repeat them here.")
	}
}

func droppedTypes(c *rule.Context, b *model.Block, d *directive.Directive) {
	// A regex or an exact path may well serve nothing but the listed types.
	if b.Context == known.HTTP || b.Context == known.Location && (!b.Match.IsPrefix() || b.Match.Pattern != "/") || b.Find("include") != nil || d != b.Find("types") {
		return
	}
	listed := 0
	for types := range b.All("types") {
		if types.Find("text/html") != nil && types.Find("text/css") != nil {
			return
		}
		listed += len(types.Body)
	}
	if listed > 0 {
		c.Reportf(b, d, "these types replace all inherited ones, such as those of HTML and CSS").Hint("Add include mime.types; beside them, or move them to the http block.")
	}
}

func overridingDefaults(c *rule.Context, server *model.Block) {
	for _, name := range []string{"index", "proxy_read_timeout", "proxy_connect_timeout", "proxy_send_timeout", "proxy_redirect"} {
		written := server.Effective(name)
		if written == nil || !written.Pos.Known() {
			continue
		}
		for b := range server.Each(known.Location) {
			// An index matters only where a directory can be asked for.
			d := b.Find(name)
			if d == nil || d.Pos.Known() || name == "index" && (!b.Match.IsPrefix() || b.Find("return") != nil || barrier(b) != nil && !admitsSome(b)) ||
				slices.Equal(d.Args[:min(len(d.Args), len(written.Args))], written.Args) {
				continue
			}
			parameter := strings.Replace(name, "index", "index_files", 1)
			c.Reportf(server, written, "this does not reach %q, where the module's default %q beats it", b.String(), d.String()).
				Also(b.Pos, "that location is here").Hint("Set %s on the location.", parameter)
			break
		}
	}
}

func repeatedHeader(c *rule.Context, b *model.Block, d *directive.Directive) {
	const mostCompared = 100
	if !d.Pos.Known() || d.Args[1] == "" { // defaults do not repeat each other
		return
	}
	// Most headers of an answer are lists. Browsers reject a second one of these.
	if d.Name == "add_header" && !slices.Contains([]string{"access-control-allow-origin", "access-control-allow-credentials", "x-frame-options", "content-type", "content-disposition", "strict-transport-security"}, strings.ToLower(d.Args[0])) {
		return
	}
	compared, isBefore := 0, true
	for other := range b.All(d.Name) {
		isBefore = isBefore && other != d
		if compared > mostCompared {
			return
		}
		compared++
		// Of two variables, one may always be empty, and is then left out.
		if other == d || !isBefore && other.Pos.Known() || !strings.EqualFold(other.Arg(0), d.Args[0]) || other.Arg(1) == "" || d.Name == "add_header" && strings.Contains(d.Args[1]+other.Arg(1), "$") {
			continue
		}
		if e := c.Reportf(b, d, "%q is set twice in this block, so nginx sends it twice", d.Args[0]); other.Pos.Known() {
			e.Also(other.Pos, "it is first set here")
		} else {
			e.Hint("The other is a default of the module. proxy_add_header replaces a default of the same name.")
		}
		return
	}
}
