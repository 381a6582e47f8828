package traffic

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// Visit returns a stranger's request that reaches a server, if there is an obvious one.
func Visit(r *route.Router, server *model.Block, target string) (route.Probe, bool) {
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
			probe.Values[route.Target] = target
			if reached, _ := r.ServerFor(probe); reached == server && name != "_" {
				return probe, true
			}
		}
	}
	return route.Probe{}, false
}

// PathOf returns a short path that all the matches take and none of the others, or "" if it
// finds none.
func PathOf(all, none []model.Match) string {
	paths, _ := pcre.NewLanguage(normalPath+"$", "/")
	for i, m := range slices.Concat(all, none) {
		d, err := pcre.Classify(route.PatternOf(m))
		if err != nil {
			return ""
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
