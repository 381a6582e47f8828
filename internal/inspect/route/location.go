package route

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
)

// fromServer runs the server's rewrites, then finds a location. An internal
// redirect starts here again.
func (w *walk) fromServer() routing.Outcome {
	w.block, w.admitted = w.server, false
	w.noteOpaque()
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
		return w.undecided(unsure.Directive, arguments(unsure.Directive)+", "+unmatchable)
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
	w.noteOpaque()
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
	locations := slices.DeleteFunc(slices.Clone(parent.Blocks), func(b *model.Block) bool {
		// nginx never looks at a prefix location that is nested in a regex location.
		return b.Context != known.Location || b.Match.Kind == model.Named || b.Match.Kind != model.Regex && parent.InRegex()
	})
	path, hasRegex := w.uri, slices.ContainsFunc(locations, func(b *model.Block) bool { return b.Match.Kind == model.Regex })
	w.ask(path, questionKey{directive: parent.Directive}, func() *question { return pathQuestion(locations, hasRegex) })
	best, result := w.searchPaths(locations)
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
	case result != open:
		skipped = arguments(w.block.Directive) + " ends the search"
	case best != nil && best.Match.Kind == model.FinalPrefix:
		skipped = "^~ stops the search for a regex"
	}
	for _, b := range locations {
		if b.Match.Kind != model.Regex {
			continue
		}
		if skipped != "" {
			w.lost(b, len(locations), "not tried, since "+skipped)
			continue
		}
		switch matched, decided := w.match(b.Match, w.uri); {
		case !decided:
			w.block = b
			return undecided
		case !matched:
			w.lost(b, len(locations), "does not match")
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
	if hasRegex && result == open {
		w.ask(path, questionKey{directive: parent.Directive, about: "all prefixes"}, func() *question { return pathQuestion(locations, false) })
	}
	return result
}

// PatternOf returns the regex for the paths that a location matches.
func PatternOf(m model.Match) pcre.Pattern {
	switch m.Kind {
	case model.Regex:
		return pcre.Pattern{Text: m.Pattern, Caseless: m.Caseless}
	case model.Exact:
		return exactly(m.Pattern, false)
	}
	return pcre.Pattern{Text: "^" + regexp.QuoteMeta(m.Pattern)}
}

// pathQuestion returns all that searchPaths asks of a path. With beforeRegexes, it asks only what
// decides which regexes are tried: an exact path or a ^~ stops them, and a prefix may nest its own.
func pathQuestion(locations []*model.Block, beforeRegexes bool) *question {
	decisive := map[string]bool{}
	for _, b := range locations {
		nests := slices.ContainsFunc(b.Blocks, func(inner *model.Block) bool { return inner.Context == known.Location })
		if b.Match.Kind == model.FinalPrefix || b.Match.IsPrefix() && nests {
			decisive[b.Match.Pattern] = true
		}
	}
	var patterns []pcre.Pattern
	for _, b := range locations {
		m := b.Match
		if m.Kind == model.Regex {
			continue
		}
		// Beside ^~ /a/, a plain /a/b/ matters too, since it lets regexes be tried again.
		matters := !beforeRegexes || m.Kind == model.Exact
		for end := range len(m.Pattern) + 1 {
			matters = matters || decisive[m.Pattern[:end]]
		}
		if matters {
			patterns = append(patterns, PatternOf(m))
		}
		if bare, slashed := strings.CutSuffix(m.Pattern, "/"); slashed && passOf(b) != nil {
			patterns = append(patterns, exactly(bare, false))
		}
	}
	return newQuestion(patterns...)
}

// searchPaths picks among the exact paths and the prefixes.
func (w *walk) searchPaths(locations []*model.Block) (*model.Block, found) {
	var exact, longest, slashed *model.Block
	redirects := false
	for _, b := range locations {
		switch m := b.Match; {
		case m.Kind == model.Regex:
		case m.Kind == model.Exact && m.Pattern == w.uri.text:
			exact = b
		case m.IsPrefix() && strings.HasPrefix(w.uri.text, m.Pattern) && (longest == nil || len(m.Pattern) > len(longest.Match.Pattern)):
			longest = b
		case m.Pattern == w.uri.text+"/":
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
	for _, b := range locations {
		switch m := b.Match; {
		case b == best || m.Kind == model.Regex:
		case m.IsPrefix() && strings.HasPrefix(w.uri.text, m.Pattern):
			w.lost(b, 0, "matches, but "+best.Match.Pattern+" is closer")
		default:
			w.lost(b, len(locations), "does not match")
		}
	}
	if best != nil {
		w.won(best, why)
	}
	return best, result
}

func (w *walk) won(b *model.Block, why string) {
	w.block = b
	w.noteUse(b.Directive)
	if w.trace == nil {
		w.took(b, b.Directive, "%s: %s", arguments(b.Directive), why)
		w.noteIncludes(b)
	}
}

// lost records a location that was passed over, unless it is one of very many, or
// this is not the first search.
func (w *walk) lost(b *model.Block, among int, why string) {
	const mostListed = 100
	if among <= mostListed && w.changes == 0 && w.trace == nil {
		w.passed(b, b.Directive, "%s: %s", arguments(b.Directive), why)
	}
}

// jump is an internal redirect, to a URI with its query or to a named location.
func (w *walk) jump(target text) routing.Outcome {
	if !strings.HasPrefix(target.text, "@") {
		return w.restart(target.cut())
	}
	if target.atoms != nil {
		w.cannotDecide("the request picks a named location")
	}
	if outcome := w.countChange(); outcome != nil {
		return *outcome
	}
	if w.uri.text == "" {
		return w.respond(500, "a named location needs a URI", w.block.Directive)
	}
	for _, b := range w.server.Blocks {
		if b.Match.Kind == model.Named && b.Match.Pattern == target.text {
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
