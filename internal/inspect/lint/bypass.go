package lint

import (
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file finds the locations that take requests from a guarded one.

// barrier returns the directive with which a location itself stops strangers, or nil.
func barrier(b *model.Block) *directive.Directive {
	for _, d := range b.Body {
		switch d.Name {
		case "deny":
			if d.Arg(0) == "all" {
				return d
			}
		case "auth_basic", "auth_request":
			if d.Arg(0) != "off" {
				return d
			}
		case "return":
			if status := d.Arg(0); status == "403" || status == "404" || status == "444" {
				return d
			}
		}
	}
	return nil
}

// admitsSome reports whether a guarded location lets anyone in.
func admitsSome(b *model.Block) bool {
	return b.Find("allow") != nil || strings.HasPrefix(barrier(b).Name, "auth_")
}

// saysWhoMayEnter reports whether a location has a word of its own on access, even if that is "all".
func saysWhoMayEnter(b *model.Block) bool {
	return slices.ContainsFunc(b.Body, func(d *directive.Directive) bool {
		return d.Name == "allow" || d.Name == "deny" || d.Name == "internal" || strings.HasPrefix(d.Name, "auth_")
	})
}

// isImplied reports whether b is the location / that a server's parameters stand for.
func isImplied(b *model.Block) bool { return b.Decl.IsImplied() }

// origin returns the upstream or the directory that a location answers from, or "" if it has none of its own.
func origin(b *model.Block) string {
	for ; b.Context == known.Location; b = b.Parent {
		for _, d := range b.Body {
			switch {
			case strings.HasSuffix(d.Name, "_pass"):
				return model.ParseTarget(d.Arg(0)).Host
			case d.Name == "alias" || d.Name == "stub_status":
				return d.String()
			}
		}
	}
	return ""
}

func bypassedGuards(c *rule.Context, server *model.Block) {
	const mostCompared = 200_000 // pairs of locations in one server
	compared := 0
	for guarded := range server.Each(known.Location) {
		guard := barrier(guarded)
		if guard == nil || guarded.Match.Kind == model.Exact || guarded.Match.Kind == model.Named || isImplied(guarded) && guard.Name == "deny" {
			continue
		}
		if compared >= mostCompared {
			c.CutShort(server, "requests that get past a guard")
			return
		}
		if guarded.Match.Kind == model.Regex && reportPathInfo(c, guarded, guard) {
			continue
		}
		for b := guarded; b != server; b = b.Parent {
			rivals := rivalsIn(c, b.Parent, guarded.Match)
			compared += len(rivals)
			if reportBypass(c, guarded, guard, b, rivals) {
				break
			}
		}
	}
}

// rivalsIn returns, as they are written, the prefixes and regexes of a block whose literal start agrees with that of a match.
func rivalsIn(c *rule.Context, parent *model.Block, match model.Match) (rivals []*model.Block) {
	type index struct {
		// places holds those in parent.Blocks for each start, and starts its keys in order.
		places map[string][]int
		starts []string
	}
	type indexOf *model.Block
	all := rule.Remember(c, indexOf(parent), func() index {
		places := map[string][]int{}
		for i, b := range parent.Blocks {
			if b.Context == known.Location && (b.Match.Kind == model.Regex || b.Match.IsPrefix()) {
				start := strings.ToLower(literalStart(b.Match))
				places[start] = append(places[start], i)
			}
		}
		return index{places, slices.Sorted(maps.Keys(places))}
	})
	own := strings.ToLower(literalStart(match))
	var places []int
	for length := range len(own) {
		places = append(places, all.places[own[:length]]...)
	}
	for i, _ := slices.BinarySearch(all.starts, own); i < len(all.starts) && strings.HasPrefix(all.starts[i], own); i++ {
		places = append(places, all.places[all.starts[i]]...)
	}
	slices.Sort(places)
	for _, i := range places {
		rivals = append(rivals, parent.Blocks[i])
	}
	return rivals
}

// reportPathInfo reports a ban on scripts that ends at their extension, where the location that runs them takes more after it.
func reportPathInfo(c *rule.Context, guarded *model.Block, guard *directive.Directive) bool {
	if !strings.HasSuffix(guarded.Match.Pattern, "$") || !strings.Contains(guarded.Match.Pattern, `\.`) {
		return false
	}
	for _, handler := range guarded.Parent.Blocks {
		if handler.Match.Kind != model.Regex || handler.Find("fastcgi_pass") == nil || handler == guarded || !mayOverlap(c, guarded.Match, handler.Match) {
			continue
		}
		script := pathOf(c, guarded, []model.Match{guarded.Match, handler.Match}, nil)
		_, banned := visit(c, guarded, script)
		url, answers := visit(c, guarded, script+"/a")
		if !slices.ContainsFunc(banned, isOpen) && slices.ContainsFunc(answers, func(a *route.Answer) bool { return isOpen(a) && a.Location == handler }) {
			c.Reportf(guarded, guard, "%q gets past this %s, and %q runs the script", url, guard.Name, handler.String()).
				Also(handler.Where(handler.Directive), "that location is here").RefuseIf(c.AreDeclared(guard)).Hint("End this regex in (/|$), in place of $.")
			return true
		}
	}
	return false
}

// reportBypass reports the first of the rivals of b that takes requests from guarded, which is b or within it.
func reportBypass(c *rule.Context, guarded *model.Block, guard *directive.Directive, b *model.Block, rivals []*model.Block) bool {
	var earlier []model.Match
	isBefore := true
	for _, rival := range rivals {
		isBefore = isBefore && rival != b
		if rival == b {
			continue
		}
		if mayBypass(c, guarded, b, rival, isBefore) {
			path := rival.Match.Pattern
			if rival.Match.Kind == model.Regex {
				path = pathOf(c, guarded, []model.Match{rival.Match, guarded.Match}, earlier)
			} else if strings.HasSuffix(path, "/") {
				path += "a"
			}
			url, answers := visitFrom(c, guarded, path, insiderOf(rival))
			if slices.ContainsFunc(answers, func(a *route.Answer) bool {
				return isOpen(a) && slices.Contains(a.Used, rival.Directive) && !slices.Contains(a.Used, guard)
			}) && (guard.Name != "deny" || !admits(guarded, insiderOf(rival))) {
				c.Reportf(guarded, guard, "%q gets past this %s, since %q takes it", url, guard.Name, rival.String()).
					Also(rival.Where(rival.Directive), "that location is here").
					RefuseIf(c.AreDeclared(guard) && rival.Match.Kind == model.Regex).Hint("%s", adviceOnBypass(guarded, rival))
				return true
			}
		}
		if rival.Match.Kind == model.Regex {
			earlier = append(earlier, rival.Match)
		}
	}
	return false
}

// insiderOf returns an address that the rules in force in b allow by name, or "" for any stranger.
func insiderOf(b *model.Block) string {
	if rules := b.Setter("allow", "deny"); rules != nil {
		if network, named := model.ParseNetwork(rules.Find("allow").Arg(0)); named {
			return network.Addr().String()
		}
	}
	return ""
}

func adviceOnBypass(guarded, rival *model.Block) string {
	switch {
	case rival.Match.Kind != model.Regex:
		return "Guard that location too. If it is meant to be open, say so there: allow all, or auth_basic off."
	case guarded.Match.Kind == model.Regex:
		return "Put this location before that one. If that one is meant to be open, say so there with allow all."
	case guarded.Match.Pattern == "/":
		return "Guard that location too, or move the guard up to the server."
	case rival.Find("fastcgi_pass") != nil:
		return "Put ^~ before this prefix, and nest a copy of that location in it. Without the copy, scripts here are served as files."
	}
	return "Put ^~ before this prefix, and nest in it any regex that it needs."
}

// mayBypass reports whether rival can take requests that whoever guarded a location meant to stop.
func mayBypass(c *rule.Context, guarded, b, rival *model.Block, isBefore bool) bool {
	own, other := guarded.Match, rival.Match
	start := literalStart(other)
	switch {
	case own.Kind == model.Regex:
		// One for an extension or for dotfiles is often meant to come last. One for a directory is not.
		isForDirectory := len(literalStart(own)) > 1 || strings.HasPrefix(own.Pattern, "^/(") || strings.HasPrefix(own.Pattern, "/(") || len(own.Pattern) > 1 && own.Pattern[0] == '/' && isLetter(own.Pattern[1])
		if b != guarded || !isBefore || other.Kind != model.Regex || !isForDirectory || len(start) > 1 || strings.HasPrefix(other.Pattern, "^/(") {
			return false
		}
	case other.Kind != model.Regex:
		// Beside a ban, or beside a guard of /, a longer prefix is the usual way to make an exception.
		if !other.IsPrefix() || own.Pattern == "/" || !strings.HasPrefix(other.Pattern, strings.TrimSuffix(own.Pattern, "/")+"/") || !admitsSome(guarded) {
			return false
		}
	// A regex that spells out the prefix is meant as an exception, as is any beside a ban of /.
	case b.Match.Kind != model.Prefix, own.Pattern == "/" && (!admitsSome(guarded) || len(start) > 1), own.Pattern != "/" && strings.Contains(other.Pattern, strings.Trim(own.Pattern, "/")):
		return false
	}
	// What is guarded stays safe if the rival answers from somewhere else.
	if from := origin(guarded); from != "" && from != origin(rival) || saysWhoMayEnter(rival) {
		return false
	}
	if roots := [2]*directive.Directive{guarded.Effective("root"), rival.Effective("root")}; origin(rival) == "" && roots[0].Arg(0) != roots[1].Arg(0) {
		return false
	}
	return mayOverlap(c, own, other)
}

// admits reports whether a location's own rules name a client as allowed.
func admits(b *model.Block, client string) bool {
	address, _ := netip.ParseAddr(client)
	for allow := range b.All("allow") {
		if network, _ := model.ParseNetwork(allow.Arg(0)); network.Contains(address) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func guardOnlyAtRoot(c *rule.Context, server *model.Block) {
	i := slices.IndexFunc(server.Blocks, isImplied)
	if i < 0 || server.Blocks[i].Find("allow") == nil || model.FirstDeny(server.Body) != nil {
		return
	}
	root := server.Blocks[i]
	if guard := barrier(root); guard != nil && guard.Name == "deny" {
		for _, other := range server.Blocks {
			if other.Context != known.Location || saysWhoMayEnter(other) {
				continue
			}
			if url, answers := visit(c, other, pathIn(c, other)); slices.ContainsFunc(answers, isOpen) {
				c.Reportf(root, guard, "this guards only the location /, so any client gets %q", url).Also(other.Pos, "its location is here").
					Hint("To guard the whole server, put the rules in server_cfg_prepend. If that location is meant to be open, give it location_allow: [all].")
				return
			}
		}
	}
}
