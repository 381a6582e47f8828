package mend

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file keeps the module's defaults, and nginx's, from hiding what the user sets.

// proxyHeaderLists are the directives whose items each name a header.
func proxyHeaderLists() []string {
	return []string{"proxy_set_header", "proxy_hide_header", "proxy_pass_header"}
}

// yields reports whether a default gives way to a setting of the same name. Lists add to each other,
// and a guard is never dropped.
func yields(d *directive.Directive) bool {
	switch d.Name {
	case "include", "server_name", "proxy_ignore_headers", "ssl_verify_client":
		return false
	}
	return isDefault(d) && !slices.Contains(proxyHeaderLists(), d.Name)
}

func sameArgs(a, b *directive.Directive) bool { return slices.Equal(a.Args, b.Args) }

func (s *scope) yieldDefaults() {
	if !s.Mends.Has(DefaultsYield) {
		return
	}
	s.remove(func(d *directive.Directive) bool {
		if !yields(d) {
			return false
		}
		own, above := s.own(d.Name), chosen(s.outer.inForce(d.Name))
		return len(chosen(own)) > 0 || len(above) > 0 && !slices.EqualFunc(own, above, sameArgs)
	})
}

// names holds those of headers or parameters, which nginx's peers compare in any letter case.
type names map[string]bool

func namesOf(directives []*directive.Directive) names {
	n := make(names, len(directives))
	for _, d := range directives {
		n[strings.ToLower(d.Arg(0))] = true
	}
	return n
}

func (n names) has(d *directive.Directive) bool { return n[strings.ToLower(d.Arg(0))] }

// lacking returns the directives whose names are not among n.
func (n names) lacking(directives []*directive.Directive) []*directive.Directive {
	return slices.DeleteFunc(slices.Clone(directives), n.has)
}

// chosenAbove returns what the user sets of a list in the blocks around s, the nearest for each name.
func (s *scope) chosenAbove(list string) (found []*directive.Directive) {
	for outer := s.outer; outer != nil; outer = outer.outer {
		if more := chosen(outer.own(list)); len(more) > 0 {
			found = append(found, namesOf(found).lacking(more)...)
		}
	}
	return found
}

func (s *scope) mergeProxyHeaders() {
	if !s.Mends.Has(ProxyHeaders) {
		return
	}
	for _, list := range proxyHeaderLists() {
		isDefaultItem := func(d *directive.Directive) bool { return d.Name == list && isDefault(d) }
		last := s.lastIndex(isDefaultItem)
		if last < 0 {
			continue
		}
		all, above := s.own(list), s.chosenAbove(list)
		own := chosen(all)
		// What the class sets is above each location, and is also its default.
		above = slices.DeleteFunc(above, func(d *directive.Directive) bool {
			return slices.ContainsFunc(all, func(other *directive.Directive) bool { return sameArgs(d, other) })
		})
		if len(own)+len(above) == 0 {
			continue
		}
		s.insertAfter(last, namesOf(own).lacking(above)...)
		taken := namesOf(slices.Concat(own, above))
		s.remove(func(d *directive.Directive) bool { return isDefaultItem(d) && taken.has(d) })
	}
}

// keyCacheByHost writes a key that tells apart all that nginx's own does, and the host too. Both
// URIs are needed: a subrequest shares the first, and decoding makes two paths one in the second.
func (s *scope) keyCacheByHost() {
	if !s.Mends.Has(CacheKey) || !s.isOn("proxy_cache") || s.inForce("proxy_cache_key") != nil {
		return
	}
	for at := s; at != nil; at = at.outer {
		if len(at.unreadIncludes()) > 0 { // it may hold a key with a cookie in it
			return
		}
	}
	pass, cache := s.block.Body[s.declared("proxy_pass")], s.inForce("proxy_cache")[0]
	key := "$scheme://$host$request_uri $uri$is_args$args " + pass.Arg(0)
	s.insertAfter(max(s.declared("proxy_cache"), s.declared("proxy_pass")), syntax.Statement(cache.Pos, "proxy_cache_key", key))
}

// mergeGatewayParams writes the module's file of parameters out in the block, where the user replaces
// one of them. nginx has no way to take back what an include has set.
func (s *scope) mergeGatewayParams(gateway string) {
	list, pass := gateway+"_param", s.declared(gateway+"_pass")
	if !s.Mends.Has(GatewayParams) || pass < 0 {
		return
	}
	include := s.lastIndex(func(d *directive.Directive) bool {
		return d.Name == "include" && slices.ContainsFunc(s.Included(d), func(d *directive.Directive) bool { return d.Name == list && isDefault(d) })
	})
	if include < 0 {
		return
	}
	own := chosen(s.own(list))
	added := namesOf(own).lacking(s.chosenAbove(list))
	script := syntax.Statement(s.block.Body[pass].Pos, list, "SCRIPT_FILENAME", "$request_filename")
	// Where the path is split, $request_filename would hold what follows the script too.
	if gateway == "fastcgi" && s.isUnderAlias() && s.inForce("fastcgi_split_path_info") == nil && !namesOf(slices.Concat(own, added)).has(script) {
		added = append(added, script)
	}
	stock := s.Included(s.block.Body[include])
	if kept := namesOf(slices.Concat(own, added)).lacking(stock); len(kept) < len(stock) {
		s.replace(include, slices.Concat(kept, added)...)
	} else {
		s.insertAfter(include, added...)
	}
}

// isUnderAlias reports whether the nearest root or alias is an alias that stands for more than /.
func (s *scope) isUnderAlias() bool {
	for ; s != nil && s.own("root") == nil; s = s.outer {
		if s.own("alias") != nil {
			return model.LocationMatch(s.block.Args).Pattern != "/"
		}
	}
	return false
}

// clearHTTPProxy serves a location that does not include the module's file of parameters.
func (s *scope) clearHTTPProxy() {
	pass := s.declared("fastcgi_pass")
	if !s.Mends.Has(NoHTTPProxy) || pass < 0 {
		return
	}
	params := s.inForce("fastcgi_param")
	if slices.ContainsFunc(params, func(d *directive.Directive) bool { return d.Arg(0) == "HTTP_PROXY" }) {
		return
	}
	cleared := syntax.Statement(s.block.Body[pass].Pos, "fastcgi_param", "HTTP_PROXY", "")
	if s.own("fastcgi_param") != nil || s.own("include") != nil {
		s.insertAfter(pass, cleared)
	} else if params != nil { // a first parameter here hides those above
		s.insertAfter(pass, append(slices.Clone(params), cleared)...)
	}
}
