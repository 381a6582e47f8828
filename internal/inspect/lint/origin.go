package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func originRules() []rule.Rule {
	cors := func(regex string) string {
		return rule.InHTTP("map $http_origin $trusted {\n  " + regex + " $http_origin;\n}")
	}
	return []rule.Rule{{
		Code:      "loose-origin",
		Reason:    "A regex for trusted origins or referers also matches other people's domains, unless it is anchored at both ends and its dots are escaped.",
		Bad:       cors(`~^https://example\.com`),
		Good:      cors(`~^https://example\.com$`),
		Names:     []string{"if", "map", "valid_referers"},
		Directive: looseOrigin,
	}, {
		Code:   "referer-none",
		Reason: "Any page can make a browser send no referer, so none lets every site through.",
		Bad:    rule.InLocation("valid_referers none server_names;"),
		Good:   rule.InLocation("valid_referers server_names;"),
		Names:  []string{"valid_referers"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if slices.Contains(d.Args, "none") {
				c.Reportf(b, d, "any site can pass this check, by sending no referer").Hint("Remove none if the check guards anything.")
			}
		},
	}}
}

func looseOrigin(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "valid_referers" {
		model.EachRegex(b, d, func(_ *directive.Directive, m model.Match) {
			// nginx matches these against what follows the scheme.
			if foreign := foreignURLMatching(m, "", true); foreign != "" {
				c.Reportf(b, d, "the regex %q also matches %q", m.Pattern, foreign).Hint(`Give the plain name, or start with ^, escape each dot, and end the host with /.`)
			}
		})
		return
	}
	if !strings.HasSuffix(d.Args[0], "$http_origin") && !strings.HasSuffix(d.Args[0], "$http_referer") {
		return
	}
	header := strings.TrimPrefix(d.Args[0], "(")
	// A list of referers to turn away does no harm by matching too much.
	if condition, _ := model.ParseCondition(d.Args); header == "$http_referer" && !condition.Negated && (d.Name == "map" || d.Find("return").Arg(0) >= "400") {
		return
	}
	model.EachRegex(b, d, func(holder *directive.Directive, m model.Match) {
		if foreign := foreignURLMatching(m, "https://", header == "$http_referer"); foreign != "" {
			c.Reportf(b, holder, "this regex also matches %q", foreign).Hint(`Start it with ^https://, escape each dot, and end the host with $ or /.`)
		}
	})
}

// foreignURLMatching returns a URL on someone else's domain that the regex matches, or "".
func foreignURLMatching(m model.Match, usualScheme string, hasPath bool) string {
	re, err := pcre.Compile(m.Pattern, m.Caseless)
	if err != nil {
		return ""
	}
	matches := func(text string) bool {
		match, _ := re.Match(text)
		return match != nil
	}
	const enough = 16
	for _, example := range pcre.Examples(m.Pattern, enough) {
		target := model.ParseTarget(example)
		scheme, labels := usualScheme, strings.Split(strings.TrimPrefix(target.Host, "."), ".")
		if target.Scheme != "" {
			scheme = target.Scheme + "://"
		}
		if len(labels) < 2 || matches(scheme+"attacker.test"+target.URI) { // it names no domain, or means to match all
			continue
		}
		host, domain := strings.Join(labels, "."), strings.Join(labels[len(labels)-2:], ".")
		strangers := []string{scheme + host + ".attacker.test" + target.URI, scheme + "attacker" + domain + target.URI}
		if len(labels) > 2 {
			strangers = append(strangers, scheme+strings.Join(labels[:len(labels)-2], ".")+"x"+domain+target.URI)
		}
		if hasPath {
			strangers = append(strangers, usualScheme+"attacker.test/"+scheme+host+target.URI)
		}
		if i := slices.IndexFunc(strangers, matches); i >= 0 {
			return strangers[i]
		}
	}
	return ""
}
