package mend

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// IsACME reports whether a location is that of a certificate authority's challenge, which anyone
// must be able to fetch.
func IsACME(m model.Match) bool {
	path := strings.ReplaceAll(m.Pattern, `\`, "")
	return strings.Contains(path, ".well-known/acme-challenge") && !strings.Contains(path, "(?!") || strings.Trim(path, "^/") == ".well-known"
}

// NarrowDeniesFirst returns access rules by their size, if a deny would otherwise never act.
func NarrowDeniesFirst(rules []*directive.Directive) []*directive.Directive {
	allowed := model.EarlierRules{}
	for _, rule := range rules {
		if rule.Name == "allow" {
			allowed.Add(rule)
		} else if wider := allowed.Covering(rule); wider != nil && rule.Arg(0) != "all" {
			return model.NarrowestFirst(rules)
		}
	}
	return rules
}

// Followed returns a block's own access rules and then those of more that can still act.
func Followed(own, more []*directive.Directive) []*directive.Directive {
	earlier := model.EarlierRules{}
	for _, rule := range own {
		earlier.Add(rule)
	}
	return append(slices.Clone(own), slices.DeleteFunc(slices.Clone(more), func(rule *directive.Directive) bool { return !earlier.Add(rule) })...)
}

func (s *scope) isACME() bool { return IsACME(model.LocationMatch(s.block.Args)) }

// spreadRules makes a server's access rules hold in its locations. They go in the server block, so
// that they also reach the locations of nginx text and of included files.
func (s *scope) spreadRules(server Server) {
	if !s.Mends.Has(GuardsReach) || model.FirstDeny(server.Rules) == nil || !s.hasWayPastRoot() {
		return
	}
	above := s.inForce(accessRules)
	rules := model.BothOf(server.Rules, above)
	// In the server block, the rules would be needed as well as the password that stands in for them.
	// So the locations that ask for that password are left to it.
	passwordStandsIn := server.SatisfyAny && (s.isOn("auth_basic") || s.isOn("auth_request"))
	if !passwordStandsIn {
		s.remove(model.IsAccessRule)
		s.insertAfter(s.lastIndex(func(d *directive.Directive) bool { return d.Name == "server_name" || d.Name == "listen" }), rules...)
	}
	s.finish()
	for _, d := range s.block.Body {
		if isLocation(d) {
			switch location := s.within(d); {
			case location.own(accessRules) != nil:
			case location.isACME() && !passwordStandsIn:
				location.insertBefore(0, Followed(above, []*directive.Directive{syntax.Statement(d.Pos, "allow", "all")})...)
			case !location.isACME() && passwordStandsIn && location.hasOwnPassword():
				location.insertBefore(0, rules...)
			}
		}
	}
	if satisfy := s.findSatisfyAny(s.block.Body); satisfy != nil {
		s.noteRisk(GuardsReach, satisfy.Pos)
	} else if s.setting("satisfy") == "any" {
		s.noteRisk(GuardsReach, s.inForce("satisfy")[0].Pos)
	}
}

// hasWayPastRoot reports whether a server might answer a request without the rules of its location /.
func (s *scope) hasWayPastRoot() bool {
	hasRoot := false
	for _, d := range s.block.Body {
		switch {
		case d.Decl.IsImplied():
			hasRoot = true
		case d.Name == "include", d.Name == "return":
			return true
		case isLocation(d) && model.RuleForAll(d.Body) == nil && !s.within(d).isACME():
			return true
		}
	}
	return !hasRoot
}

func (s *scope) hasOwnPassword() bool {
	return s.own("auth_basic") != nil || s.own("auth_basic_user_file") != nil || s.own("auth_request") != nil
}

const satisfyHint = "Give that location its own location_allow and location_deny, or set its location_satisfy to all."

// findSatisfyAny returns a satisfy any, outside the implied location, under which an address from
// above would skip a password.
func (s *scope) findSatisfyAny(body []*directive.Directive) *directive.Directive {
	for _, d := range body {
		within := d.Body
		switch {
		case d.Name == "satisfy" && d.Arg(0) == "any":
			return d
		case d.Decl.IsImplied():
			continue
		case d.Name == "include":
			within = slices.DeleteFunc(slices.Clone(s.Included(d)), func(d *directive.Directive) bool { return d.Name == "include" })
		}
		if found := s.findSatisfyAny(within); found != nil {
			return found
		}
	}
	return nil
}

func (s *scope) noteRisk(m Mend, pos source.Pos) {
	risk := Risk{Mend: m, Pos: pos, Hint: satisfyHint}
	for at := s; at != nil; at = at.outer {
		if decl := at.block.Decl; decl != nil && risk.Decl == nil {
			risk.Decl = decl
		}
		if at.block.Name == "server" {
			risk.Server = at.block.Decl
		}
	}
	s.Risks = append(s.Risks, risk)
}

// addInheritedRules lets the rules from above decide for the clients that a location's deny does not name.
func (s *scope) addInheritedRules() {
	if !s.Mends.Has(DenyAdds) || s.declared("deny") < 0 || s.isACME() {
		return
	}
	own, above := s.own(accessRules), s.outer.inForce(accessRules)
	if model.RuleForAll(own) != nil || model.FirstDeny(above) == nil {
		return
	}
	s.insertAfter(s.lastIndex(model.IsAccessRule), Followed(own, above)[len(own):]...)
	if s.setting("satisfy") == "any" {
		s.noteRisk(DenyAdds, own[0].Pos)
	}
}
