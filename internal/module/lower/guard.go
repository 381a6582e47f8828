package lower

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/schema/section"
)

// rules returns the access rules that a pair of parameters stands for.
func (l *lowerer) rules(allow, deny param.Field) []*directive.Directive {
	rules := slices.Concat(l.made(allow), l.made(deny))
	if l.Mends.Has(mend.NarrowDenyFirst) {
		return mend.NarrowDeniesFirst(rules)
	}
	return rules
}

// locationGuards writes the section of a location that says who may enter.
func (l *lowerer) locationGuards(p placed, s *server) {
	rules, passwords := l.rules(p.LocationAllow, p.LocationDeny), p.Location
	if defaults := l.guardDefaults(p, s); defaults != nil {
		if l.takesPassword(p, s) {
			passwords = defaults
			l.risk(mend.GuardsReach, posOf(defaults.AuthBasic, defaults.AuthRequest), "Give that location a password of its own, or auth_basic: off.")
		}
		// Under satisfy any the password alone is the stricter half, since it lets no address in unasked.
		if passwords != defaults || defaults.LocationSatisfy.Get() != "any" {
			rules = l.withDefaultRules(rules, p, defaults)
		}
	}
	l.put(p.Internal, p.MP4, p.FLV, p.LocationSatisfy, p.Expires)
	l.out.Add(rules...)
	l.put(p.AbsoluteRedirect, passwords.AuthBasic)
	l.passwordFile(passwords, passwords.AuthBasicUserFile, passwords.AuthBasicUsers)
	l.section(section.Access, passwords.AuthRequest)
}

// guardDefaults returns the locations_defaults whose guards are to reach a location, or nil.
func (l *lowerer) guardDefaults(p placed, s *server) *bound.Location {
	if s == nil || p.isNested || !l.Mends.Has(mend.GuardsReach) || mend.IsACME(p.match()) {
		return nil
	}
	return s.LocationsDefaults
}

// takesPassword reports whether a location that locations_defaults misses has no password but theirs.
func (l *lowerer) takesPassword(p placed, s *server) bool {
	defaults := s.LocationsDefaults
	hasOwn := slices.ContainsFunc([]param.Field{p.AuthBasic, p.AuthBasicUserFile, p.AuthBasicUsers, p.AuthRequest}, param.Field.IsSet)
	isNamed := defaults.AuthBasic.IsSet() && defaults.AuthBasic.Get() != "off" || defaults.AuthRequest.IsSet() && defaults.AuthRequest.Get() != "off"
	return isNamed && !hasOwn && !s.holdsInline(p) && !s.AuthBasic.IsSet() && !s.AuthRequest.IsSet()
}

// withDefaultRules returns a location's own rules, and after them what is missing of locations_defaults.
func (l *lowerer) withDefaultRules(own []*directive.Directive, p placed, defaults *bound.Location) []*directive.Directive {
	switch isInline := param.Decl(p.Location).Parent != nil && !param.Decl(p.Location).IsImplied(); {
	case model.RuleForAll(own) != nil, !defaults.LocationDeny.IsSet():
		return own
	case isInline && model.FirstDeny(own) == nil: // it has cancelled them
		return own
	case isInline:
		return mend.Followed(own, l.made(defaults.LocationDeny))
	case own != nil && model.FirstDeny(own) == nil:
		return own
	}
	l.risk(mend.GuardsReach, param.Pos(defaults.LocationDeny), "Give that location its own location_allow and location_deny.")
	return mend.Followed(own, l.rules(defaults.LocationAllow, defaults.LocationDeny))
}

// holdsInline reports whether a location is among the server's own locations, and so has their defaults.
func (s *server) holdsInline(p placed) bool {
	decl := param.Decl(p.Location)
	return decl.Parent == param.Decl(s.Server) && !decl.IsImplied()
}

// serverRules returns the rules that are to hold in all of one side's locations.
func (l *lowerer) serverRules(s *server, on side) []*directive.Directive {
	if !l.Mends.Has(mend.GuardsReach) || on == plain && s.tlsOnly && len(s.locations[plain]) == 0 {
		return nil
	}
	implied := l.site.Implied[param.Decl(s.Server)]
	rules := l.rules(implied.LocationAllow, implied.LocationDeny)
	if len(rules) == 1 && rules[0].String() == "deny all" {
		l.warnOfClosedLocations(s.locations[on], rules[0])
	}
	// Rules that keep nobody out are written only in the implied location, where the checks see them.
	isUnwritten := !s.impliesLocation() || s.replacesImplied(on)
	if isUnwritten && len(rules) > 0 && model.FirstDeny(rules) == nil && model.RuleForAll(rules) == nil {
		l.report.Refusef(report.NoEffect, rules[0].Pos, "no deny follows this allow, so everyone is let in").In(param.Decl(s.Server)).Hint("Add location_deny: [all].")
	}
	return rules
}

// warnOfClosedLocations warns where a deny all that may be meant for / alone shuts everyone out.
func (l *lowerer) warnOfClosedLocations(locations []placed, rule *directive.Directive) {
	for _, p := range locations {
		if len(p.LocationAllow.Get())+len(p.LocationDeny.Get()) == 0 && !p.Return.IsSet() && !mend.IsACME(p.match()) {
			l.report.Warnf(report.NoEffect, p.pos(), "nobody can reach %s, since its server denies all", param.Decl(p.Location)).
				Also(rule.Pos, "the rule is here").Hint("To open it, give it location_allow: [all].")
		}
	}
}
