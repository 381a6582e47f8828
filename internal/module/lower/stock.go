package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

func (l *lowerer) mimeTypesFile() {
	b := l.use(l.site.MIMETypes)
	if b == nil {
		return
	}
	types := l.distinct(b.Spec, b.Value.Entries)
	if l.site.MIMETypesPreserveDefaults.Get() {
		usual := decode.DefaultMIMETypes(l.release).Entries
		if l.Mends.Has(mend.MediaTypes) {
			types = withUsualExtensions(types, usual)
		}
		types = value.Overlay(usual, types)
	}
	l.out.Begin(source.Pos{}, "types")
	for _, e := range types {
		l.add(e.Key.Pos, syntax.Word(e.Key.Text), l.appendWords(nil, b.Spec, e.Value)...)
	}
	l.out.End()
	l.file("", "mime.types", l.globalAccess())
}

// withUsualExtensions returns the given types, each with those of its usual extensions that the user
// has not given to any type.
func withUsualExtensions(given, usual []value.Entry) []value.Entry {
	taken := map[string]bool{}
	for _, e := range given {
		for extension := range strings.FieldsSeq(e.Value.Text) {
			taken[extension] = true
		}
	}
	merged := slices.Clone(given)
	for i, e := range given {
		kept := slices.DeleteFunc(strings.Fields(value.Last(usual, e.Key.Text).String()), func(extension string) bool { return taken[extension] })
		merged[i].Value = e.Value.As(value.String, strings.Join(append(kept, e.Value.Text), " "))
	}
	return merged
}

// A gateway is a protocol whose standard parameters the module writes to a file.
type gateway struct{ file, directive, params string }

const (
	requestParams = "QUERY_STRING $query_string, REQUEST_METHOD $request_method, CONTENT_TYPE $content_type, CONTENT_LENGTH $content_length, "
	schemeParams  = "DOCUMENT_ROOT $document_root, SERVER_PROTOCOL $server_protocol, REQUEST_SCHEME $scheme, HTTPS $https if_not_empty, "
	clientParams  = "REMOTE_ADDR $remote_addr, REMOTE_PORT $remote_port, "
	serverParams  = "SERVER_PORT $server_port, SERVER_NAME $server_name"
)

func fastCGIGateway() gateway {
	return gateway{"fastcgi.conf", "fastcgi_param", "SCRIPT_FILENAME $document_root$fastcgi_script_name, " + requestParams +
		"SCRIPT_NAME $fastcgi_script_name, REQUEST_URI $request_uri, DOCUMENT_URI $document_uri, " + schemeParams +
		"GATEWAY_INTERFACE CGI/1.1, SERVER_SOFTWARE nginx/$nginx_version, " + clientParams +
		"SERVER_ADDR $server_addr, " + serverParams + ", REDIRECT_STATUS 200"}
}

func uwsgiGateway() gateway {
	return gateway{"uwsgi_params", "uwsgi_param", requestParams +
		"REQUEST_URI $request_uri, PATH_INFO $document_uri, " + schemeParams + clientParams + serverParams}
}

// useGateway notes that the file of a gateway's parameters is needed, if a
// declaration both uses the gateway and names that file.
func (l *lowerer) useGateway(g gateway, pass, params param.Bound[string]) {
	if pass.IsSet() && !l.Bare && params.Get() == l.site.ConfDir.Get()+"/"+g.file {
		l.gateways[g] = true
	}
}

func (l *lowerer) gatewayFiles() {
	c := &l.site.Config
	if isOwnTemplate(c.ConfTemplate) {
		l.report.Warnf(report.NoEffect, param.Pos(c.ConfTemplate), "nginx::conf_template has no effect, since the module takes no notice of it").
			Hint("Use directive parameters, or --templates with a copy from `nginxgen templates DIR`.")
	}
	templates := []param.Bound[string]{c.FastCGIConfTemplate, c.UWSGIParamsTemplate}
	for i, g := range []gateway{fastCGIGateway(), uwsgiGateway()} {
		if !l.gateways[g] || l.owners[g.file] != nil { // the module gives way to the user's own
			continue
		}
		if name := param.Value(templates[i]); isOwnTemplate(templates[i]) {
			access := l.globalAccess()
			l.declared(files.Holding(files.File{Path: g.file, Pos: name.Pos, Owner: access.Owner, Group: access.Group, Mode: access.Mode, ModeGiven: access.ModeGiven}, l.Template(name)))
			continue
		}
		for line := range strings.SplitSeq(g.params, ", ") {
			l.addDefault(g.directive, strings.Fields(line)...)
		}
		if g == fastCGIGateway() && l.Mends.Has(mend.NoHTTPProxy) {
			l.addDefault(g.directive, "HTTP_PROXY", "")
		}
		l.file("", g.file, l.globalAccess())
	}
}

func isOwnTemplate(name param.Bound[string]) bool {
	return name.IsSet() && name.Get() != param.BindingOf(name).Spec.Default.Text
}
