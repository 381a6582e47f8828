package traffic

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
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
	targets := e.textsOf(r, target())
	path, _, _ := strings.Cut(targets.Example, "?")
	return others(targets, "^"+regexp.QuoteMeta(path)+`(\?|\z)`) == nil
}

// Variations returns other requests of a region, which differ from its own in one of the
// dimensions.
// fields are the names of the arguments and the cookies that it may pay to give a value.
func (e *Explorer) Variations(r Region, dimensions []route.Dimension, fields []string) (probes []route.Probe) {
	for _, dimension := range dimensions {
		if dimension == host() && !r.probe.HostVaries {
			continue
		}
		vary := func(d route.Dimension, text string) {
			probes = append(probes, r.Probe())
			probes[len(probes)-1].Values[d] = text
		}
		texts := e.textsOf(r, dimension)
		path, query, hasQuery := strings.Cut(texts.Example, "?")
		if hasQuery {
			query = "?" + query
		}
		candidates := []string{
			texts.Example + "a",
			path + "a" + query, path + "a/b" + query, path + query + "?a=1", path + query + "&a=1", "/a" + path + query,
			path + "a b" + query, path + "a+b&c" + query, strings.Replace(path, "/a", "/a b", 1) + query,
		}
		for _, field := range fields {
			candidates = append(candidates, path+query+"?"+field+"=a", path+query+"&"+field+"=a", field+"=a", texts.Example+"; "+field+"=a")
		}
		for _, text := range slices.Concat(candidates, usualTexts(dimension.Kind), others(texts, "^"+regexp.QuoteMeta(texts.Example)+`\z`)) {
			if text != texts.Example && texts.Has(text) {
				vary(dimension, text)
			}
		}
		if dimension == target() {
			vary(route.Dimension{Kind: route.Spelling}, route.Doubled)
			vary(route.Dimension{Kind: route.Spelling}, route.Escaped)
			if texts.Has(path + "a_b" + query) {
				vary(target(), path+"a"+route.QuestionMark+"b"+query)
			}
		}
	}
	return probes
}

// Spelled returns other requests of a region, each with a text that one of some regexes spells.
func (e *Explorer) Spelled(r Region, regexes []model.Match) (probes []route.Probe) {
	const few = 8
	paths := e.textsOf(r, target())
	path, _, _ := strings.Cut(paths.Example, "?")
	for _, m := range regexes {
		for _, example := range pcre.Examples(route.PatternOf(m).Text, few) {
			for _, text := range []string{example, "/a" + example, path + example, path + "a" + example} {
				if paths.Has(text) {
					probes = append(probes, r.Probe())
					probes[len(probes)-1].Values[target()] = text
				}
			}
		}
	}
	return probes
}
