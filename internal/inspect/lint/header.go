package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func headerRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "dropped-headers",
		Reason:    "A block with any add_header or proxy_set_header of its own inherits none of that kind. A header that only reports may be lost, and so may Strict-Transport-Security in a regex location for files.",
		Bad:       rule.Server("add_header: {X-Frame-Options: DENY}\nlocations:\n  /static/:\n    location_cfg_append: [add_header Cache-Control public]"),
		Good:      rule.Server("add_header: {X-Frame-Options: DENY}\nlocations:\n  /static/:\n    add_header: {Cache-Control: public}"),
		Names:     []string{"add_header", "proxy_set_header"},
		Directive: droppedHeaders,
	}, {
		Code:   "multiline-header",
		Reason: "A line break in a header is obsolete in HTTP/1.1 and forbidden in HTTP/2, so some clients drop the whole answer.",
		Bad:    rule.Server("add_header:\n  Content-Security-Policy: |\n    default-src 'self';\n    img-src *"),
		Good:   rule.Server("add_header:\n  Content-Security-Policy: >-\n    default-src 'self';\n    img-src *"),
		Names:  []string{"add_header", "proxy_set_header", rule.Invalid},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			isHeader := d.Name == "add_header" || d.Name == "proxy_set_header" || d.Name == "more_set_headers"
			if isHeader && slices.ContainsFunc(d.Args, func(arg string) bool { return strings.Contains(arg, "\n") }) {
				c.Reportf(b, d, "this header holds a line break").Hint("Put it on one line. In YAML, >- joins lines.")
			}
		},
	}}
}

func droppedHeaders(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d != b.Find(d.Name) || b.Find("include") != nil {
		return
	}
	outer := b.Parent.Setter(d.Name)
	if outer == nil || d.Name == "add_header" && b.Effective("add_header_inherit").Arg(0) == "merge" {
		return
	}
	if b.Name == "if" && b.Find("return").Arg(0) == "204" { // a preflight's answer has no content to guard
		return
	}
	if d.Name == "add_header" && !c.Declared && servesNoPage(b) || repeatsInOrder(b, outer, d.Name) || isForOutsider(b, d.Name) || replacesUpstreams(b, d.Name) {
		return
	}
	own := map[string]bool{}
	for header := range b.All(d.Name) {
		own[strings.ToLower(header.Arg(0))] = true
	}
	var lost []string
	var written *directive.Directive
	for inherited := range outer.All(d.Name) {
		if name := inherited.Arg(0); !own[strings.ToLower(name)] && !slices.Contains(lost, name) && !isAlwaysEmpty(inherited, b) && !isDispensable(inherited, b) {
			lost = append(lost, name)
			if written == nil && inherited.Pos.Known() {
				written = inherited
			}
		}
		if len(lost) == mostNamed {
			break
		}
	}
	tell := func(whose string) *report.Entry {
		e := c.Reportf(b, d, "since this block has its own %s, it loses %s", d.Name, quoted(lost)+whose).Hint("Repeat them here.")
		if written != nil {
			e.Also(written.Pos, "%q is set here", written.Arg(0))
		}
		return e
	}
	// In a configuration of someone's own, the blocks that lose the same headers have one cause.
	type loss string
	type reported struct{}
	switch isFirst := false; {
	case written != nil && c.Declared:
		tell("")
	case written != nil:
		if first := rule.Remember(c, loss(quoted(lost)), func() *report.Entry { isFirst = true; return tell("") }); !isFirst {
			first.Also(d.Pos, "so does this block")
		}
	case lost != nil && !own["host"]: // a list that sets Host is meant to replace the defaults
		rule.Remember(c, reported{}, func() *report.Entry { return tell(", the defaults of nginx::proxy_set_header; so may other blocks") })
	}
}

var (
	extensions  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(\(?[?:\w|]+\)?)\$?$`) })
	pageSuffix  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)htm|php|asp|jsp|cgi`) })
	assetFolder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\^?/(\.well-known|assets|static|_next/static|css|js|fonts|images|img)(/|$)`)
	})
)

// servesNoPage reports whether b answers only with what no browser shows as a page, where headers for pages do nothing.
func servesNoPage(b *model.Block) bool {
	if b.Context != known.Location {
		return b.Find("return") != nil
	}
	names := extensions().FindStringSubmatch(b.Match.Pattern)
	return b.Find("return") != nil || assetFolder().MatchString(b.Match.Pattern) || names != nil && !pageSuffix().MatchString(names[1])
}

// isDispensable reports whether losing a header in b does no harm. One that only reports guards
// nothing, and a browser remembers Strict-Transport-Security from the page that asks for a font.
func isDispensable(header *directive.Directive, b *model.Block) bool {
	name := strings.ToLower(header.Arg(0))
	return strings.HasSuffix(name, "-report-only") || header.Name == "add_header" && strings.HasPrefix(header.Arg(1), "$upstream_") && strings.HasPrefix(name, "x-") ||
		name == "strict-transport-security" && b.Match.Kind == model.Regex && b.Find("proxy_pass") == nil
}

// isForOutsider reports whether b proxies to a URL from a variable and sets its Host. Headers
// for one's own application are not meant for such a server.
func isForOutsider(b *model.Block, name string) bool {
	if name != "proxy_set_header" || !strings.HasPrefix(b.Find("proxy_pass").Arg(0), "$") {
		return false
	}
	host := sentHeader(b, "Host").Arg(1)
	return host != "" && !strings.HasPrefix(host, "$host") && host != "$http_host"
}

// replacesUpstreams reports whether each header that b adds takes the place of one from its upstream.
// The upstream then sets the headers of these answers.
func replacesUpstreams(b *model.Block, name string) bool {
	if name != "add_header" || b.Find("proxy_hide_header") == nil {
		return false
	}
	hidden := itemsOf(b, "proxy_hide_header")
	return !slices.ContainsFunc(itemsOf(b, name), func(header string) bool { return !slices.Contains(hidden, header) })
}

// repeatsInOrder reports whether b has each header of outer, in the same order. That is usual, and cheap to see.
func repeatsInOrder(b, outer *model.Block, name string) bool {
	rest := b.Body
	for inherited := range outer.All(name) {
		i := slices.IndexFunc(rest, func(d *directive.Directive) bool { return d.Name == name && d.Arg(0) == inherited.Arg(0) })
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
}

// isAlwaysEmpty reports whether a header would have no value in b, and so be left out of the answer anyway.
func isAlwaysEmpty(header *directive.Directive, b *model.Block) bool {
	value := header.Arg(1)
	isOfUpstream := strings.HasPrefix(value, "$upstream_") && !strings.ContainsAny(value[1:], "$ ")
	passes := slices.ContainsFunc(b.Body, func(d *directive.Directive) bool { return strings.HasSuffix(d.Name, "_pass") })
	return header.Name == "add_header" && (value == "" || isOfUpstream && b.Context == known.Location && !passes)
}

const mostNamed = 20

func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(list, ", ")
}
