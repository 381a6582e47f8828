package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func locationRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "unsafe-if",
		Reason: "When an if in a location matches, the request stays in that if, and loses try_files and whatever any earlier if set. Only one that ends in return or rewrite is safe.",
		Bad:    rule.InLocation("try_files $uri /index.html;\nif ($arg_fresh) { expires -1; }"),
		Good:   rule.InHTTP("map $arg_fresh $lifetime { '' 1h; default -1; }") + rule.InLocation("try_files $uri /index.html;\nexpires $lifetime;"),
		In:     known.LocationIf,
		Block:  unsafeIf,
	}, {
		Code:   "unreachable-location",
		Reason: "The first regex that matches wins, and beats any prefix without ^~. A prefix with ^~ stops all regexes. Every path starts with /, and a server's return comes before any location.",
		Bad:    rule.InServer("location ~ \\.php$ { return 403; }\nlocation ~ ^/app\\.php$ { return 204; }"),
		Good:   rule.InServer("location ~ ^/app\\.php$ { return 204; }\nlocation ~ \\.php$ { return 403; }"),
		In:     known.Server | known.Location,
		Block: func(c *rule.Context, b *model.Block) {
			pathsWithoutSlash(c, b)
			locationsAfterRedirect(c, b)
			hiddenLocations(c, b)
		},
	}}
}

func unsafeIf(c *rule.Context, b *model.Block) {
	var unsafe *directive.Directive
	for _, d := range b.Body {
		switch {
		case d.Name == "return" || d.Name == "rewrite" && d.Last() != "break":
			return
		case unsafe == nil && d.Form != directive.Comment && model.GroupOf(b.Name, d) != model.Rewrites:
			unsafe = d
		}
	}
	if tries := b.Parent.Find("try_files"); tries != nil && !onlyServesFiles(b.Parent, tries) {
		if _, again := rule.First(c, tries, b.Directive); !again {
			c.Reportf(b.Parent, b.Directive, "a request that matches this if skips try_files").Also(tries.Pos, "try_files is given here").
				Hint("Use a map, or move the if to the server.")
		}
	} else if unsafe != nil && (c.Declared || unsafe.Name != "add_header" && unsafe.Name != "expires") { // dropped-headers says what those can lose
		c.Reportf(b, unsafe, "%s is unsafe within an if", unsafe.Name).Hint("Choose its value with a map, or end the if with return.")
	}
}

// onlyServesFiles reports whether a try_files asks for what nginx would do without it.
func onlyServesFiles(location *model.Block, tries *directive.Directive) bool {
	return strings.Join(tries.Args, " ") == "$uri $uri/ =404" && firstNotOff(location.Find, model.Passes()...) == nil
}

func pathsWithoutSlash(c *rule.Context, b *model.Block) {
	if b.Context != known.Server { // nginx itself requires a nested path to start with its parent's
		return
	}
	for _, location := range b.Blocks {
		m := location.Match
		if location.Context == known.Location && m.Kind != model.Regex && m.Kind != model.Named &&
			m.Pattern != "" && m.Pattern[0] != '/' && location.Find("internal") == nil {
			c.Reportf(b, location.Directive, "no request reaches this location, since %q does not start with /", m.Pattern).
				RefuseIf(c.AreDeclared(location.Directive)).Hint("A regex needs ~ and a space before it. A title is the path, unless location gives one.")
		}
	}
}

func locationsAfterRedirect(c *rule.Context, b *model.Block) {
	// Only a redirect is reported. Any other return may be meant to close the site for a while.
	redirect := b.Find("return")
	if b.Context != known.Server || !strings.HasPrefix(redirect.Arg(0), "30") || b.Find("rewrite") != nil || b.Find("if") != nil {
		return
	}
	for _, location := range b.Blocks {
		if m := location.Match; location.Context == known.Location && m.Kind != model.Named && m.Pattern != "/" {
			c.Reportf(b, location.Directive, "no request reaches this server's locations, since its return answers first").
				Also(redirect.Pos, "the return is here").RefuseIf(c.AreDeclared(location.Directive, redirect)).Hint("Move the return into the location /.")
			return
		}
	}
}

func hiddenLocations(c *rule.Context, b *model.Block) {
	if len(b.Blocks) < 2 {
		return
	}
	regexes, finals := map[string]*model.Block{}, map[string]*model.Block{}
	hidden := func(location, by *model.Block) {
		if len(location.Body) == len(by.Body) && syntax.Canonical(location.Body) == syntax.Canonical(by.Body) {
			return // the answer is the same
		}
		c.Reportf(b, location.Directive, "no request reaches this location, since %q takes them all", strings.Join(by.Args, " ")).
			Also(by.Pos, "that location is here").RefuseIf(c.AreDeclared(location.Directive, by.Directive)).Hint("Give the narrower one a lower priority, or = or ^~ if it is a path.")
	}
	for _, location := range b.Blocks {
		if location.Match.Kind == model.FinalPrefix {
			finals[location.Match.Pattern] = location
		}
	}
	prefixes := prefixesOf(b)
	for _, location := range b.Blocks {
		m := location.Match
		if m.Kind != model.Regex {
			continue
		}
		if by := widerRegex(m, regexes); by != nil {
			hidden(location, by)
		} else if by := finalPrefixOver(m, finals, prefixes); by != nil {
			hidden(location, by)
		}
		if regexes[m.Pattern] == nil && !hasAlternatives(m.Pattern) {
			regexes[m.Pattern] = location
		}
	}
	for _, location := range b.Blocks {
		// The location / is there to catch what is left, even if that is nothing.
		if m := location.Match; location.Context == known.Location && m.Kind == model.Prefix && m.Pattern != "/" && len(location.Blocks) == 0 && len(regexes) > 0 {
			if by := widerRegex(model.Match{Pattern: "^" + strings.ReplaceAll(m.Pattern, ".", `\.`)}, regexes); by != nil {
				hidden(location, by)
			}
		}
	}
}

// prefixesOf returns the sorted prefixes of the locations in b that do not stop regexes.
func prefixesOf(b *model.Block) []string {
	var prefixes []string
	for _, location := range b.Blocks {
		if location.Context == known.Location && location.Match.Kind == model.Prefix {
			prefixes = append(prefixes, location.Match.Pattern)
		}
	}
	slices.Sort(prefixes)
	return prefixes
}

// widerRegex returns an earlier regex that matches all that m does, judging by
// text alone: it matches anything, or is how m starts or ends.
func widerRegex(m model.Match, earlier map[string]*model.Block) *model.Block {
	const longest = 256
	if len(earlier) == 0 || len(m.Pattern) > longest {
		return nil
	}
	for _, anything := range []string{"/", "^/", ".*", "^.*$", "^/.*", "^/.*$", "^(.*)$", "^/(.*)$", "."} {
		if by := earlier[anything]; by != nil {
			return by
		}
	}
	if hasAlternatives(m.Pattern) {
		return nil
	}
	covers := func(part string) *model.Block {
		if by := earlier[part]; by != nil && (by.Match.Caseless || !m.Caseless) {
			return by
		}
		return nil
	}
	for i := 1; i <= len(m.Pattern); i++ {
		start, end := m.Pattern[:i], m.Pattern[i:]
		if by := covers(start); by != nil && (end == "" || !strings.ContainsAny(end[:1], "?*{")) {
			return by
		}
		if by := covers(end); by != nil && strings.HasSuffix(end, "$") && !strings.HasSuffix(start, `\`) && !strings.Contains(start, "(?i") {
			return by
		}
	}
	return nil
}

// hasAlternatives reports whether a pattern has a | outside all brackets.
func hasAlternatives(pattern string) bool {
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '|':
			if depth <= 0 {
				return true
			}
		}
	}
	return false
}

// finalPrefixOver returns a ^~ location that covers every path that the regex m
// could match. It returns nil if a longer, plain prefix exists, since nginx tries
// regexes again under that one.
func finalPrefixOver(m model.Match, finals map[string]*model.Block, prefixes []string) *model.Block {
	if len(finals) == 0 || m.Caseless {
		return nil
	}
	rest := literalStart(m)
	for i := len(rest); i > 0; i-- {
		if by := finals[rest[:i]]; by != nil {
			if j, _ := slices.BinarySearch(prefixes, rest[:i]); j == len(prefixes) || !strings.HasPrefix(prefixes[j], rest[:i]) {
				return by
			}
		}
	}
	return nil
}
