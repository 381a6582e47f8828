package deploy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A servedName is a name on a port. For a server without a name, it is the port alone.
type servedName struct{ protocol, name, port string }

// sitesOf returns each name with the addresses that it is served on.
func sitesOf(body []*directive.Directive) map[servedName][]model.Address {
	sites := map[servedName][]model.Address{}
	for _, socket := range model.Build(body, known.Main).Sockets() {
		protocol, port := map[known.Context]string{known.Stream: "stream ", known.Mail: "mail "}[socket.Protocol], cmp.Or(socket.Port, socket.Host)
		if socket.UDP && socket.Protocol == known.Stream {
			protocol = "UDP " + protocol
		}
		add := func(name string) {
			sites[servedName{protocol, name, port}] = append(sites[servedName{protocol, name, port}], socket.Address)
		}
		named := map[*model.Block]bool{}
		for _, name := range socket.Names() {
			if name.Text == "" || name.Text == "_" {
				continue
			}
			for _, key := range model.NameKeys(name.Text) {
				add(key)
				named[name.Server] = true
			}
		}
		if slices.ContainsFunc(socket.Listens, func(l model.Listen) bool { return !named[l.Server] }) {
			add("")
		}
	}
	return sites
}

// isCovered reports whether a connection to an address would reach any of others.
func isCovered(a model.Address, others []model.Address) bool {
	wildcard := model.Address{Host: "*", Port: a.Port}
	if strings.HasPrefix(a.Host, "[") {
		wildcard.Host = "[::]"
	}
	return slices.Contains(others, a) || slices.Contains(others, wildcard)
}

// served returns the configuration before the plan. If that is damaged, nginx still runs on
// what it read earlier, and unknown stands for the sites of each removed file that has a mistake.
func (p *Plan) served() (body []*directive.Directive, unknown []string) {
	var mistakes report.Report
	body = flatten(p.dir, p.restored, nil, &mistakes)
	if mistakes.Errors() == 0 && len(sitesOf(body)) > 0 {
		return body, nil
	}
	entries := map[string]*disk.Entry{}
	maps.Copy(entries, p.restored)
	for _, c := range p.Changes {
		if c.Path == mainFile && c.New != nil && len(sitesOf(body)) == 0 {
			entries[mainFile] = c.New
		} else if c.New == nil && c.Edited && mistakes.Errors() > 0 {
			var own report.Report
			parse(c.Path, c.Old.Data, &own)
			if own.Errors() > 0 {
				unknown = append(unknown, "any site in "+c.Path)
			}
		}
	}
	return flatten(p.dir, entries, nil, &report.Report{}), unknown
}

// RemovedSites names each site that is served now and would not be, sorted. One that
// keeps another port, or another address, is named with the one that it loses.
func (p *Plan) RemovedSites() []string {
	if len(p.Changes) == 0 {
		return nil
	}
	after, remains := sitesOf(p.Loaded), map[string]bool{}
	for s := range after {
		remains[s.name] = true
	}
	before, names := p.served()
	for s, addresses := range sitesOf(before) {
		label := cmp.Or(s.name, "the unnamed "+s.protocol+"server")
		switch {
		case after[s] != nil:
			for _, a := range addresses {
				if !isCovered(a, after[s]) {
					names = append(names, label+" on "+a.String())
				}
			}
		case s.name == "":
			names = append(names, label+" on "+s.port)
		case remains[s.name]:
			names = append(names, s.name+":"+s.port)
		default:
			names = append(names, s.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// HideSecretNames returns sites with the file in place of each name that may be a secret:
// one from a file that holds any, unless the file is named after it.
func (p *Plan) HideSecretNames(sites []string) []string {
	files := map[string]string{}
	for _, c := range p.Changes {
		if c.Old == nil || !p.wasSecret[c.Path] {
			continue
		}
		directive.Walk(parse(c.Path, c.Old.Data, &report.Report{}), func(d *directive.Directive) {
			for _, name := range d.Args {
				if d.Name == "server_name" && !strings.Contains(c.Path, strings.ToLower(name)) {
					for _, key := range model.NameKeys(name) {
						files[key] = c.Path
					}
				}
			}
		})
	}
	shown := slices.Clone(sites)
	for i, site := range sites {
		for name, file := range files {
			if rest, found := strings.CutPrefix(site, name); found && name != "" && (rest == "" || rest[0] == ':' || rest[0] == ' ') {
				shown[i] = report.Hidden + rest + " in " + file
			}
		}
	}
	return shown
}
