package route

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file notes the headers that directives set, towards the client and towards the upstream.

// A header is the directives of one block that set one name, in their order.
type header struct {
	name    string
	sources []*directive.Directive
}

func byName(directives []*directive.Directive, nameOf func(*directive.Directive) string) (headers []header) {
	for _, d := range directives {
		name := nameOf(d)
		if i := slices.IndexFunc(headers, func(h header) bool { return h.name == name }); i >= 0 {
			headers[i].sources = append(headers[i].sources, d)
		} else {
			headers = append(headers, header{name, []*directive.Directive{d}})
		}
	}
	return headers
}

// noteHeader notes one, unless it is empty for every request. nginx leaves an empty one out.
func (w *walk) noteHeader(label string, value text, sources ...*directive.Directive) {
	if value.text == "" && value.atoms == nil {
		return
	}
	v := Value{Label: label, Form: newDigest(label).form(value.form()).sum(), Sources: sources, value: value}
	if value.text != "" {
		v.Text = label + ": " + value.text
	}
	w.trace.Used, w.trace.Details = append(w.trace.Used, sources...), withValue(w.trace.Details, v)
}

// valuesOf joins the values that some directives give one header.
func (w *walk) valuesOf(sources []*directive.Directive) text {
	value := certain("")
	for _, d := range sources {
		if d.Arg(1) != "" && (value.text != "" || value.atoms != nil) {
			value = join(value, certain(", "))
		}
		value = join(value, w.expand(d.Arg(1)))
	}
	return value
}

func (w *walk) noteResponseHeaders(status int) {
	type added struct {
		block *model.Block
		all   bool
	}
	all := getsAllHeaders(status)
	for _, h := range prepare(w.Router, added{w.block, all}, func() []header {
		sources := slices.DeleteFunc(w.block.AddedHeaders(), func(d *directive.Directive) bool { return !all && d.Arg(2) != "always" })
		return byName(sources, func(d *directive.Directive) string { return http.CanonicalHeaderKey(d.Arg(0)) })
	}) {
		value := w.valuesOf(h.sources)
		if h.name == "Etag" || h.name == "Last-Modified" { // each takes the place of the one before, even if it is empty
			value = w.expand(cmp.Or(h.sources[len(h.sources)-1].Arg(1), "none"))
		}
		w.noteHeader(h.name, value, h.sources...)
	}
	if d := w.block.Effective("expires"); d != nil && d.Arg(0) != "off" && all {
		value := w.expand(strings.Join(d.Args, " "))
		v := Value{Label: "Expires", Text: "Expires: " + value.text, Sources: []*directive.Directive{d}, value: value}
		v.Form = newDigest(v.Label).form(w.expand(normalArguments(d)).form()).sum()
		w.trace.Used, w.trace.Details = append(w.trace.Used, d), withValue(w.trace.Details, v)
	}
}

// noteRequestHeaders notes what a gateway sends to its upstream.
func (w *walk) noteRequestHeaders(gateway string, pass *directive.Directive) {
	type sent struct {
		block   *model.Block
		gateway string
	}
	const to = "to the upstream, "
	usual := map[string]text{}
	if gateway == "proxy" {
		usual = map[string]text{"Host": w.variable("proxy_host"), "Connection": certain("close")}
	}
	for _, h := range prepare(w.Router, sent{w.block, gateway}, func() []header {
		return byName(slices.Concat(listIn(w.block, gateway+"_set_header"), listIn(w.block, gateway+"_param")), nameOfSent)
	}) {
		delete(usual, h.name)
		first := h.sources[0]
		clients, isClients := strings.CutPrefix(h.name, "HTTP_")
		switch value := w.valuesOf(h.sources); {
		case first.Name == "include":
			clear(usual)
			w.noteStockFile(first)
		case value.text != "" || value.atoms != nil:
			w.noteHeader(to+h.name+strings.Repeat(" if not empty", min(len(first.Args)-2, 1)), value, h.sources...)
		case h.name == "Host" || h.name == "Connection":
		case isClients || strings.HasSuffix(first.Name, "_header"):
			key := strings.ReplaceAll(strings.ToLower(clients), "-", "_")
			w.noteHeader("the dropping of the client's "+headerName(key), w.headerVariable(key), h.sources...)
		default:
			w.noteHeader(to+h.name, certain(`""`), h.sources...)
		}
	}
	for _, name := range []string{"Host", "Connection"} {
		w.noteHeader(to+name, usual[name], pass)
	}
}

func nameOfSent(d *directive.Directive) string {
	if strings.HasSuffix(d.Name, "_header") {
		return http.CanonicalHeaderKey(d.Arg(0))
	}
	return d.Arg(0)
}

// listIn returns the directives of a name that are in force in b. An unread file that comes with
// nginx stands for those that it is known to hold.
func listIn(b *model.Block, name string) (list []*directive.Directive) {
	for ; b != nil && list == nil; b = b.Parent {
		list = slices.Collect(b.All(name))
		for include := range b.All("include") {
			if known.StockDirective(include.Arg(0)) == name {
				list = append(list, include)
			}
		}
	}
	return list
}

// noteStockFile notes an unread file such as fastcgi.conf, with the variables that it passes on.
func (w *walk) noteStockFile(include *directive.Directive) {
	script := "$request_uri from $remote_addr"
	if known.StockDirective(include.Arg(0)) != "proxy_set_header" {
		script = "$request_uri from $remote_addr to $server_name, as $document_root$fastcgi_script_name?$args"
	}
	w.noteHeader("to the upstream, what "+path.Base(include.Arg(0))+" sends", w.expand(script), include)
}

func headerName(key string) string { return http.CanonicalHeaderKey(strings.ReplaceAll(key, "_", "-")) }
