package traffic

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// Visit returns a stranger's request that reaches a server, if there is an obvious one.
func Visit(r *route.Router, server *model.Block, path string) (route.Probe, bool) {
	names := []string{""}
	if d := server.Find("server_name"); d != nil {
		names = slices.Concat(d.Args, names)
	}
	for _, socket := range server.Sockets() {
		for _, name := range names {
			scheme := "http"
			if socket.SpeaksTLS() {
				scheme = "https"
			}
			probe := regionAt(socket.Address, scheme, strings.ReplaceAll(model.NameKeys(name)[0], "*", "a")).probe
			probe.Values[target()], probe.HostVaries = path, false
			if r.Arrival(probe).Server == server && name != "_" {
				return probe, true
			}
		}
	}
	return route.Probe{}, false
}

// PathOf returns a short path that all the matches take and none of the others, or "" if it
// finds none.
func PathOf(all, none []model.Match) string {
	paths, _ := pcre.NewLanguage(strings.Replace(normalPath, "[^/?]", `[^/?[:cntrl:]]`, 1)+`\z`, "/")
	for i, m := range slices.Concat(all, none) {
		d, err := pcre.Classify(route.PatternOf(m))
		if err != nil {
			return spelledPath(all, none)
		}
		parts, _, _ := paths.Split(d, polisher(route.Target))
		j := slices.IndexFunc(parts, func(p *pcre.Language) bool { return (d.Label(p.Example) != 0) == (i < len(all)) })
		if j < 0 {
			return ""
		}
		paths = parts[j]
	}
	return paths.Example
}

// spelledPath is PathOf where a regex has no automaton, as with a lookbehind. It tries what the
// patterns spell, alone and in pairs.
func spelledPath(all, none []model.Match) string {
	const few = 8
	var spelled []string
	for _, m := range slices.Backward(all) {
		spelled = append(spelled, pcre.Examples(route.PatternOf(m).Text, few)...)
	}
	var regexes []*pcre.Regexp
	for _, m := range slices.Concat(all, none) {
		re, err := pcre.Compile(route.PatternOf(m).Text, m.Caseless)
		if err != nil {
			return ""
		}
		regexes = append(regexes, re)
	}
	fits := func(path string) bool {
		for i, re := range regexes {
			if match, err := re.Match(path); err != nil || (match != nil) != (i < len(all)) {
				return false
			}
		}
		return true
	}
	for _, end := range append([]string{""}, spelled...) {
		for _, start := range spelled {
			if path := "/" + strings.TrimPrefix(start+end, "/"); fits(path) {
				return path
			}
		}
	}
	return ""
}
