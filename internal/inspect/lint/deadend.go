package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// deadEndRules are about ways that never arrive.
func deadEndRules() []rule.Rule {
	const root, www = "www_root: /srv/www\n", "  www.example.com: {www_root: /srv/www}\n"
	return []rule.Rule{{
		Code:      "missing-location",
		Reason:    "nginx looks a named location up only when a request needs it, and answers 500 if its server has none.",
		Bad:       rule.Server(root + "try_files: [$uri, '@app']"),
		Good:      rule.Server(root + "try_files: [$uri, '@app']\nlocations:\n  '@app': {proxy: 'http://127.0.0.1:3000'}"),
		Names:     []string{"try_files", "error_page"},
		Directive: missingLocation,
	}, {
		Code:      "wrong-fallback",
		Reason:    "The last item of try_files is a URI and no file, so it needs its slash. If it has a variable, nginx also takes the prefix of an alias off it.",
		Bad:       rule.Server(root + "try_files: [$uri, index.html]"),
		Good:      rule.Server(root + "try_files: [$uri, /index.html]"),
		Names:     []string{"try_files"},
		Directive: wrongFallback,
	}, {
		Code:      "endless-loop",
		Reason:    "nginx answers 500 once it has rewritten a request ten times, and a browser gives up on a redirect to itself.",
		Bad:       rule.Server("return: 301 http://example.com$request_uri") + www,
		Good:      rule.Server("return: 301 http://www.example.com$request_uri") + www,
		Names:     []string{"rewrite", "return", "map"},
		Directive: endlessLoop,
	}, {
		Code:      "impossible-name",
		Reason:    "nginx compares a server's names with the Host header without its port, and clients send names in ASCII, with xn-- for other letters.",
		Bad:       rule.Server("server_name: ['example.com:8080']"),
		Good:      rule.Server("server_name: [example.com]\nlisten_port: 8080"),
		Names:     []string{"server_name"},
		Directive: impossibleName,
	}, {
		Code:      "query-in-path",
		Reason:    "Locations, rewrites and $uri see only the path of a request, decoded, and never its query.",
		Bad:       rule.InServer("location = /old.php?page=1 { return 301 /new; }"),
		Good:      rule.InServer("location = /old.php { if ($arg_page = 1) { return 301 /new; } }"),
		Names:     []string{"location", "rewrite", "map"},
		Directive: queryInPath,
	}}
}

func missingLocation(c *rule.Context, b *model.Block, d *directive.Directive) {
	name := d.Last()
	if !strings.HasPrefix(name, "@") || strings.Contains(name, "$") {
		return
	}
	server := b.Enclosing(known.Server)
	if server == nil || server.Parent == nil || hasUnreadInclude(server) {
		return
	}
	type named *model.Block
	names := rule.Remember(c, named(server), func() (names []string) {
		for _, location := range server.Blocks {
			if location.Match.Kind == model.Named {
				names = append(names, location.Match.Pattern)
			}
		}
		return slices.Sorted(slices.Values(names))
	})
	if _, found := slices.BinarySearch(names, name); !found {
		c.Reportf(b, d, "this server has no location %q, so nginx answers 500", name).Suggest(name, names[:min(len(names), mostNamed)])
	}
}

func wrongFallback(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch last := d.Last(); {
	case last == "", len(d.Args) > 2 && strings.HasPrefix(d.Args[len(d.Args)-2], "="): // a semicolon is missing
	case isLetter(last[0]) && !model.IsURL(last):
		c.Reportf(b, d, "the last item is a URI, and %q does not start with /", last).Hint("Write %q.", "/"+last)
	case last[0] == '/' && strings.Contains(last, "$"):
		aliased := b.Setter("root", "alias")
		if aliased == nil || aliased.Find("alias") == nil || !aliased.Match.IsPrefix() || aliased.Match.Pattern == "/" {
			return
		}
		// The prefix twice is the known way round this.
		if rest, found := strings.CutPrefix(last, aliased.Match.Pattern); found && !strings.HasPrefix(rest, aliased.Match.Pattern) {
			c.Reportf(b, d, "under this alias, nginx takes %q off the last item, and goes on with %q", aliased.Match.Pattern, rest).
				Hint("Fall back on a named location that rewrites, or use root.")
		}
	}
}

// mayComeBack reports whether a rewrite or a redirect might lead to itself, at a first glance.
func mayComeBack(b *model.Block, d *directive.Directive, to string) bool {
	if d.Name == "rewrite" && !model.IsURL(to) && d.Last() != "redirect" && d.Last() != "permanent" {
		return b.Context == known.Location && d.Last() != "break"
	}
	if model.IsURL(to) {
		target, server := model.ParseTarget(to), b.Enclosing(known.Server)
		host, _, _ := strings.Cut(target.Host, "$")
		if names := server.Find("server_name"); host != "" && (names == nil || !slices.Contains(names.Args, host)) || target.Scheme == "https" && !server.UsesTLS() {
			return false
		}
		to = target.URI
	}
	start, _, _ := strings.Cut(to, "$")
	return agree(start, literalStart(b.Match)) && (d.Name != "rewrite" || agree(start, literalStart(model.Match{Kind: model.Regex, Pattern: d.Args[0]})))
}

func endlessLoop(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "map" {
		loopInTable(c, b, d)
		return
	}
	to := d.Arg(1)
	if d.Name == "return" && !strings.HasPrefix(d.Args[0], "30") {
		to = d.Args[0]
	}
	// What stands in an if may rest on a cookie that the redirect itself sets.
	if b.Context&(known.Server|known.Location) == 0 || b.Enclosing(known.Server) == nil || d.Name == "return" && to == d.Args[0] && !model.IsURL(to) || !mayComeBack(b, d, to) {
		return
	}
	type tried *model.Block
	const mostTried = 50 // in one block, which may have thousands of rewrites
	count := rule.Remember(c, tried(b), func() *int { return new(0) })
	*count++
	if *count > mostTried {
		c.CutShort(b, "loops")
		return
	}
	path := pathIn(c, b)
	if d.Name == "rewrite" {
		matches := []model.Match{{Kind: model.Regex, Pattern: d.Args[0]}}
		if b.Context == known.Location && b.Match.Kind != model.Named {
			matches = append(matches, b.Match)
		}
		path = pathOf(c, b, matches, nil)
	}
	url, answers := visit(c, b, path)
	if len(answers) == 1 && answers[0].Redirect != url && answers[0].Redirect != "" { // it may be the next request that loops
		url, answers = visit(c, b, model.ParseTarget(answers[0].Redirect).URI)
	}
	all := func(holds func(*route.Answer) bool) bool {
		return answers != nil && !slices.ContainsFunc(answers, func(a *route.Answer) bool { return !holds(a) || !slices.Contains(a.Used, d) })
	}
	if all(func(a *route.Answer) bool { return a.IsEndless }) {
		c.Reportf(b, d, "%q is rewritten without end, so nginx answers 500", url).Hint("To see the way, run nginxgen route with this URL.")
	} else if all(func(a *route.Answer) bool { return a.Redirect == url }) {
		c.Reportf(b, d, "%q is redirected to itself", url)
	}
}

func impossibleName(c *rule.Context, b *model.Block, d *directive.Directive) {
	for _, name := range d.Args {
		var why string
		switch {
		case b.Context != known.Server || name == "" || name[0] == '~' || name[0] == '[':
		case strings.Contains(name, "/"):
			why = "a name has no scheme and no path"
		case strings.Contains(name, ":"):
			why = "nginx compares names without a port"
		case strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }):
			why = "it has a character outside ASCII, perhaps an invisible one"
		case len(name) > 1 && strings.HasSuffix(name, "."):
			why = "nginx takes a last dot off the request's name"
		}
		if why != "" {
			c.Reportf(b, d, "no request has the name %+q: %s", name, why)
		}
	}
}

func queryInPath(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "map" {
		impossibleKeys(c, b, d)
		return
	}
	m := model.Match{Kind: model.Regex, Pattern: d.Args[0]}
	if d.Name == "location" {
		m = model.LocationMatch(d.Args)
	}
	// In a regex, only a name and = after the \? show that a query is meant, and not tolerated.
	_, query, found := strings.Cut(m.Pattern, "?")
	if m.Kind == model.Regex {
		_, query, found = strings.Cut(m.Pattern, `\?`)
		name, _, hasValue := strings.Cut(query, "=")
		found = found && hasValue && !strings.ContainsAny(name, "()[]|") && !strings.Contains(m.Pattern, `(\?`) && !strings.Contains(m.Pattern, `(?:\?`)
	}
	if found && m.Kind != model.Named {
		c.Reportf(b, d, "this never sees the query, so it matches no request for %q", "?"+query).Hint("Match the path alone, and test $arg_NAME with an if or a map.")
	}
}
