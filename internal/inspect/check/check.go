// Package check finds what nginx would refuse to load. It must never refuse what
// nginx loads: where a rule cannot be sure, it warns or says nothing.
package check

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

// Rules returns every check. Each file holds those for one subject.
func Rules() []rule.Rule {
	rules := slices.Concat(directiveRules(), argumentRules(), locationRules(), rewriteRules(), listenRules(),
		serverRules(), upstreamRules(), proxyRules(), zoneRules(), logRules(), variableRules(), tableRules(),
		pathRules(), refererRules(), threadRules(), conflictRules())
	for i := range rules {
		rules[i].Severity = diag.Error
	}
	return rules
}
