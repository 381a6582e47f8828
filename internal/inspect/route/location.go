package route

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// fromServer runs the server's rewrites, then finds a location. An internal
// redirect starts here again.
func (w *walk) fromServer() routing.Outcome {
	w.block, w.admitted = w.server, false
	w.enterBlock()
	if outcome := w.rewritePhase(); outcome != nil {
		return *outcome
	}
	return w.fromSearch()
}

func (w *walk) fromSearch() routing.Outcome {
	w.block, w.moved = w.server, false
	if !w.uri.known {
		return w.undecided(w.server.Directive, "the path "+w.uri.text)
	}
	switch result := w.search(w.server); {
	case result == undecided:
		unsure := w.block
		w.block = w.server
		return w.undecided(unsure.Directive, arguments{unsure.Directive}.String()+", "+unmatchable)
	case !w.internal && w.block.Setter("internal") != nil:
		return w.deny(404, "the location is internal", w.block.Effective("internal"))
	case result == wantsSlash:
		return w.redirect(301, certain(escape(w.block.Match.Pattern, "")).withQuery(w.args), w.block.Directive)
	}
	return w.fromLocation()
}

// fromLocation runs the location's rewrites, which may start the search again.
func (w *walk) fromLocation() routing.Outcome {
	// limit_except has none of its location's rewrites.
	if limit := w.limitExcept(); limit != nil {
		w.block = limit
	}
	w.enterBlock()
	if w.trace != nil {
		w.trace.IsStatic = false
	}
	w.handler, w.admitted = w.block, false
	if w.block != w.server {
		if outcome := w.rewritePhase(); outcome != nil {
			return *outcome
		}
	}
	if !w.moved {
		return w.content()
	}
	if outcome := w.countChange(); outcome != nil {
		return *outcome
	}
	return w.fromSearch()
}

func (w *walk) countChange() *routing.Outcome {
	const mostChanges = 10
	w.changes++
	if w.changes <= mostChanges {
		return nil
	}
	if w.trace != nil {
		w.trace.IsEndless = true
	}
	return new(w.finish(response(500, "the URI has changed more than 10 times"), w.block.Directive))
}

// found says how a search among one block's locations ended.
type found int

const (
	// open means that a prefix matched, or nothing did, so a regex in
	// an outer block may still win.
	open found = iota
	settled
	wantsSlash
	undecided
)

// search is ngx_http_core_find_location. It leaves its winner in w.block.
func (w *walk) search(parent *model.Block) found {
	if len(parent.Blocks) == 0 {
		return open
	}
	locations, path := w.locationsIn(parent), w.uri
	best, result := w.searchPaths(locations.paths, locations.count())
	w.askPaths(path, locations, best, result)
	if result == settled {
		w.uri.atoms = nil // every request of the class has this very path
	}
	if best != nil && result == open {
		result = w.search(best)
	}
	skipped := ""
	switch {
	case result == undecided:
		return undecided
	case result != open && w.story != nil:
		skipped = arguments{w.block.Directive}.String() + " ends the search"
	case result != open:
		return result
	case best != nil && best.Match.Kind == model.FinalPrefix:
		skipped = "^~ stops the search for a regex"
	}
	regexes := locations.regexes
	if long := locations.longRegexes; long != nil && w.trace != nil && skipped == "" {
		var hit *Row
		regexes = nil
		if i := w.firstMatch(long.rows, w.uri.text); i >= 0 {
			hit, regexes = long.rows[i], locations.regexes[i:]
		}
		w.trace.lookUp(w.uri, long, hit, nil)
	}
	for _, b := range regexes {
		if skipped != "" && w.story == nil {
			break
		} else if skipped != "" {
			w.lost(b, locations.count(), "not tried, since "+skipped)
			continue
		}
		switch matched, decided := w.match(b.Match, w.uri); {
		case !decided:
			w.block = b
			return undecided
		case !matched:
			w.lost(b, locations.count(), "does not match")
		default:
			why := "the first regex that matches"
			if w.block != parent {
				why += ", which beats any prefix"
			}
			w.won(b, why)
			result, skipped = settled, "an earlier regex matched"
			if w.search(b) == undecided {
				return undecided
			}
		}
	}
	// Where a regex wins, which plain prefix it has beaten makes no class of its own.
	if len(locations.regexes) > 0 && result == open {
		w.trace.askWhich(path, locations.allPaths)
	}
	return result
}

// askPaths notes what the search among the exact paths and the prefixes has asked.
func (w *walk) askPaths(path text, l *locations, best *model.Block, result found) {
	switch {
	case l.longPaths == nil:
		w.trace.askWhich(path, l.decisivePaths)
	case best == nil:
		w.trace.lookUp(path, l.longPaths, nil, nil)
	default:
		w.trace.lookUp(path, l.longPaths, l.rowOf[placed{best, result == wantsSlash}], nil)
	}
}

// searchPaths picks among the exact paths and the prefixes.
func (w *walk) searchPaths(locations []*model.Block, among int) (*model.Block, found) {
	var exact, longest, slashed *model.Block
	redirects := false
	for _, b := range locations {
		switch m := b.Match; {
		case m.Kind == model.Exact && m.Pattern == w.uri.text:
			exact = b
		case m.IsPrefix() && strings.HasPrefix(w.uri.text, m.Pattern) && (longest == nil || len(m.Pattern) > len(longest.Match.Pattern)):
			longest = b
		case len(m.Pattern) == len(w.uri.text)+1 && strings.TrimSuffix(m.Pattern, "/") == w.uri.text:
			redirects = redirects || passOf(b) != nil
			if slashed == nil || m.Kind == model.Exact {
				slashed = b
			}
		}
	}
	best, result, why := longest, open, "the longest prefix"
	switch {
	case exact != nil:
		best, result, why = exact, settled, "an exact match"
	case redirects && (longest == nil || longest.Match.Pattern != w.uri.text):
		best, result, why = slashed, wantsSlash, "it passes requests on, so nginx redirects to add the slash"
	}
	for i := 0; i < len(locations) && w.story != nil; i++ {
		switch b, m := locations[i], locations[i].Match; {
		case b == best:
		case m.IsPrefix() && strings.HasPrefix(w.uri.text, m.Pattern):
			w.lost(b, 0, "matches, but "+best.Match.Pattern+" is closer")
		default:
			w.lost(b, among, "does not match")
		}
	}
	if best != nil {
		w.won(best, why)
	}
	return best, result
}

func (w *walk) won(b *model.Block, why string) {
	w.block = b
	w.took(b, b.Directive, "%s: %s", arguments{b.Directive}, why)
	w.story.noteIncludes(b)
}

// lost records a location that was passed over, unless it is one of very many, or
// this is not the first search.
func (w *walk) lost(b *model.Block, among int, why string) {
	const mostListed = 100
	if among <= mostListed && w.changes == 0 {
		w.story.passed(b, b.Directive, "%s: %s", arguments{b.Directive}, why)
	}
}

// jump is an internal redirect, to a URI with its query or to a named location.
func (w *walk) jump(target text) routing.Outcome {
	if !strings.HasPrefix(target.text, "@") {
		return w.restart(target.cut())
	}
	named := w.locationsIn(w.server).named
	for _, b := range named {
		w.trace.askAmong(target, b.Match.Pattern)
	}
	if outcome := w.countChange(); outcome != nil {
		return *outcome
	}
	if w.uri.text == "" {
		return w.respond(500, "a named location needs a URI", w.block.Directive)
	}
	for _, b := range named {
		if b.Match.Pattern == target.text {
			w.internal, w.moved = true, false
			w.won(b, "by its name")
			return w.fromLocation()
		}
	}
	if !target.known {
		return w.undecided(w.block.Directive, "the location "+target.text)
	}
	return w.respond(500, "there is no location "+target.text, w.block.Directive)
}

// restart is an internal redirect to a URI.
func (w *walk) restart(uri, args text) routing.Outcome {
	if outcome := w.countChange(); outcome != nil {
		return *outcome
	}
	w.uri, w.args = uri, args
	w.internal, w.altered, w.moved, w.detached, w.extendsAlias = true, true, false, false, false
	return w.fromServer()
}
