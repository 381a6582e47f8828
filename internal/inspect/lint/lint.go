// Package lint warns of what nginx loads but should not: holes in security, and
// surprises. Noise kills a linter, so a rule stays silent where it is unsure.
package lint

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

// Rules returns every lint rule. Each file holds those for one subject.
func Rules() []rule.Rule {
	rules := slices.Concat(injectionRules(), accessRules(), originRules(), tlsRules(), headerRules(),
		locationRules(), nameRules(), upstreamRules(), spellingRules())
	for i := range rules {
		rules[i].Severity = diag.Warning
	}
	return rules
}
