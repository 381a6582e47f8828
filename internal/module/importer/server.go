package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func (im *importer) server(block *directive.Directive) *declaration {
	if len(block.Args) > 0 {
		return nil
	}
	s := im.draft(decode.Kind(source.Server), block)
	hasTLS := block.Find("ssl_certificate") != nil
	for listen := range block.All("listen") {
		hasTLS = hasTLS || slices.Contains(listen.Args, "ssl")
	}
	if hasTLS {
		s.params["ssl"] = yes()
	}
	s.locations()
	s.fill(anyFit)
	for _, name := range []string{"ssl_cert", "ssl_key"} {
		if hasTLS { // false writes none, so they come from http or from directives left as text
			s.params[name] = cmp.Or(s.params[name], value.NewBool(false, source.Pos{}))
		}
	}
	// With neither given, a server would have port 80 and its title as its name.
	for _, name := range []string{"listen", "server_name"} {
		s.params[name] = cmp.Or(s.params[name], array())
	}
	title := im.unique("nginx_servers", serverTitle(block), hasTLS)
	entries := s.entries("server_cfg_prepend", "server_cfg_append")
	entries = slices.DeleteFunc(entries, func(e value.Entry) bool {
		return e.Key.Text == "server_name" && e.Value.Text == title && im.comments[e.Key] == nil
	})
	return &declaration{title, entries, s.trailing}
}

// serverTitle returns a server's first name that will do as a title.
func serverTitle(block *directive.Directive) string {
	for d := range block.All("server_name") {
		for _, name := range d.Args {
			name = strings.Trim(name, "*.")
			if name != "_" && isFileName(name) && !strings.ContainsAny(name, "~$*") {
				return name
			}
		}
	}
	return "default"
}

// unique returns a title that the collection does not have yet.
func (im *importer) unique(collection, title string, hasTLS bool) string {
	taken := func(title string) bool { return im.titles[collection+" "+title] }
	if !taken(title) {
		return title
	}
	if hasTLS && !taken(title+"-tls") {
		return title + "-tls"
	}
	n := max(im.numbers[title], 2)
	for taken(fmt.Sprint(title, "-", n)) {
		n++
	}
	im.numbers[title] = n
	return fmt.Sprint(title, "-", n)
}

// locations gives the locations within a server or a location to its collection.
func (s *draft) locations() {
	s.offer(func(d *directive.Directive) {
		if d.Name != "location" || d.Form != directive.Block || model.LocationMatch(d.Args).Kind == model.Malformed {
			return
		}
		title := strings.TrimSpace(strings.Join(d.Args[:len(d.Args)-1], "") + " " + word(d.Last()))
		if !s.keys[[2]string{"locations", title}] {
			s.declare("locations", s.location(title, d), d)
		}
	})
}

func (im *importer) location(title string, block *directive.Directive) *declaration {
	s := im.draft(decode.Kind(source.Location), block)
	s.locations()
	var denied bool
	s.fill(func(spec *param.Spec, d *directive.Directive) bool {
		switch spec.Name {
		case "www_root": // the module refuses it beside proxy
			return block.Find("proxy_pass") == nil
		case "location_allow": // it is written before location_deny
			return !denied
		case "location_deny":
			denied = true
		case "fastcgi_params", "uwsgi_params":
			return strings.Contains(d.Arg(0), strings.TrimSuffix(spec.Name, "_params"))
		case "include":
			return !strings.HasSuffix(known.StockDirective(d.Arg(0)), "_param")
		}
		return true
	})
	entries := s.entries("location_cfg_prepend", "location_cfg_append")
	return &declaration{title, entries, s.trailing}
}

func (im *importer) streamHost(block *directive.Directive) *declaration {
	s := im.draft(decode.Kind(source.StreamHost), block)
	s.fill(anyFit)
	if s.params["listen"] == nil || len(block.Args) > 0 {
		return nil
	}
	entries := s.entries("raw_prepend", "raw_append")
	if len(entries) < 2 { // too few parameters for a useful declaration, so it stays text
		return nil
	}
	address, _ := model.ParseAddress(block.Find("listen").Arg(0), true)
	return &declaration{im.unique("nginx_streamhosts", "port-"+cmp.Or(address.Port, "socket"), false), entries, s.trailing}
}
