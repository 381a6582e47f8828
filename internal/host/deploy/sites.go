package deploy

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A servedName is a name on a port. For a server without a name, it is the port alone.
type servedName struct{ protocol, name, port string }

func sitesOf(body []*directive.Directive) map[servedName]bool {
	sites := map[servedName]bool{}
	for _, socket := range model.Build(body, known.Main).Sockets() {
		protocol, port := map[known.Context]string{known.Stream: "stream ", known.Mail: "mail "}[socket.Protocol], cmp.Or(socket.Port, socket.Host)
		named := map[*model.Block]bool{}
		for _, name := range socket.Names() {
			if name.Text == "" || name.Text == "_" {
				continue
			}
			for _, key := range model.NameKeys(name.Text) {
				sites[servedName{protocol, key, port}], named[name.Server] = true, true
			}
		}
		if slices.ContainsFunc(socket.Listens, func(l model.Listen) bool { return !named[l.Server] }) {
			sites[servedName{protocol, "", port}] = true
		}
	}
	return sites
}

// RemovedSites names each site that is served now and would not be, sorted. One that
// keeps another port is named with the port that it loses.
func (p *Plan) RemovedSites() (names []string) {
	if len(p.Changes) == 0 {
		return nil
	}
	after, remains := sitesOf(p.Loaded), map[string]bool{}
	for s := range after {
		remains[s.name] = true
	}
	for s := range sitesOf(flatten(p.dir, p.restored, nil, &report.Report{})) {
		switch {
		case after[s]:
		case s.name == "":
			names = append(names, "the unnamed "+s.protocol+"server on "+s.port)
		case remains[s.name]:
			names = append(names, s.name+":"+s.port)
		default:
			names = append(names, s.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
