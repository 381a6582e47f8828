package traffic

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// others returns a text of p that a pattern does not match, as it does p's example, or nil if
// there is none. Where that is too hard to tell, it returns the example.
func others(p *part, pattern string) []string {
	d, err := pcre.Classify(pcre.Pattern{Text: pattern})
	var parts []*pcre.Language
	if err == nil {
		parts, _, err = p.Split(d, strings.Clone)
	}
	switch {
	case err != nil:
		return []string{p.Example}
	case len(parts) > 1:
		return []string{parts[1].Example}
	}
	return nil
}

// HasOnePath reports whether the requests of r differ only in other things than their path.
func (e *Explorer) HasOnePath(r Region) bool {
	targets := e.textsOf(r, route.Target)
	path, _, _ := strings.Cut(targets.Example, "?")
	return others(targets, "^"+regexp.QuoteMeta(path)+`(\?|$)`) == nil
}

// Variations returns other requests of a region, which differ from its own in one of the
// dimensions.
func (e *Explorer) Variations(r Region, dimensions []route.Dimension) (probes []route.Probe) {
	for _, dimension := range dimensions {
		texts := e.textsOf(r, dimension)
		path, query, hasQuery := strings.Cut(texts.Example, "?")
		if hasQuery {
			query = "?" + query
		}
		candidates := []string{path + "a" + query, path + "a/b" + query, path + query + "?a=1", path + query + "&a=1", "/a" + path + query}
		for _, text := range slices.Concat(candidates, usualTexts(dimension), others(texts, "^"+regexp.QuoteMeta(texts.Example)+"$")) {
			if text != texts.Example && texts.Has(text) {
				probes = append(probes, r.Probe())
				probes[len(probes)-1].Values[dimension] = text
			}
		}
		if dimension == route.Target {
			probes = append(probes, r.Probe())
			probes[len(probes)-1].DoubledSlash = true
		}
	}
	return probes
}
