// Package lint warns of configuration that nginx loads, but that is insecure or surprising.
// People ignore a linter that raises false alarms, so a rule stays silent where it is unsure.
package lint

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

// Rules returns every lint rule. Each file holds those for one subject.
func Rules() []rule.Rule {
	rules := slices.Concat(injectionRules(), accessRules(), guardRules(), inheritanceRules(), partnerRules(), socketRules(), deadEndRules(),
		originRules(), tlsRules(), headerRules(),
		locationRules(), nameRules(), upstreamRules(), spellingRules())
	for i := range rules {
		rules[i].Severity = diag.Warning
	}
	return rules
}

// or returns the end of a hint that offers a way with parameters. Someone who writes nginx.conf has none.
func or(c *rule.Context, way string) string {
	if !c.Declared {
		return ""
	}
	return ", or " + way
}
