package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// proxyRules check that the settings for a proxied server agree with each other.
func proxyRules() []rule.Rule {
	var bufferNames []string
	for _, module := range bufferedModules() {
		bufferNames = append(bufferNames, bufferSettings(module)...)
	}
	return []rule.Rule{{
		Code:      "wrong-buffers",
		Reason:    "proxy_busy_buffers_size must hold the largest buffer, and leave one of proxy_buffers free. Unless it is set, it is twice the largest. The sizes for temporary files must hold that buffer too. FastCGI, uWSGI and SCGI are alike.",
		Bad:       rule.InLocation("proxy_buffer_size 128k;\nproxy_buffers 8 16k;"),
		Good:      rule.InLocation("proxy_buffer_size 128k;\nproxy_buffers 4 128k;"),
		Names:     bufferNames,
		Directive: wrongBuffers,
	}, {
		Code:      "incomplete-proxy",
		Reason:    "To check a proxied server's certificate nginx needs an authority, and to show its own, a key. proxy_redirect default needs a proxy_pass before it, with no variable.",
		Bad:       rule.InLocation("proxy_pass https://127.0.0.1:3443;\nproxy_ssl_verify on;"),
		Good:      rule.InLocation("proxy_pass https://127.0.0.1:3443;\nproxy_ssl_verify on;\nproxy_ssl_trusted_certificate /etc/ssl/ca.crt;"),
		Names:     []string{"proxy_pass", "grpc_pass", "uwsgi_pass", "proxy_redirect"},
		Directive: incompleteProxy,
	}}
}

func bufferedModules() []string { return []string{"proxy", "fastcgi", "uwsgi", "scgi"} }

func bufferSettings(module string) []string {
	return []string{module + "_buffers", module + "_buffer_size", module + "_busy_buffers_size", module + "_temp_file_write_size", module + "_max_temp_file_size"}
}

func wrongBuffers(c *rule.Context, b *model.Block, d *directive.Directive) {
	type buffersOf struct {
		block  *model.Block
		module string
	}
	module, _, _ := strings.Cut(d.Name, "_")
	if _, again := rule.First(c, buffersOf{b, module}, d); again || b.Protocol() != known.HTTP {
		return
	}
	// nginx does not check these settings in http itself, only in each server that inherits them.
	judged := []*model.Block{b}
	if b.Context == known.HTTP {
		settings := bufferSettings(module)
		judged = slices.DeleteFunc(slices.Collect(b.Each(known.Server)), func(server *model.Block) bool { return server.Setter(settings...) == server })
	}
	const usualPage, largestPage = 4 << 10, 64 << 10
	if len(judged) == 0 {
		return
	}
	misfit := misfitBuffer(judged[0], module, usualPage)
	if misfit == "" {
		return
	}
	report := c.Missingf
	for page := usualPage; page <= largestPage; page *= 2 {
		if misfitBuffer(judged[0], module, page) == "" {
			report = c.Warnf
		}
	}
	if misfit != module+"_busy_buffers_size" {
		report(b, d, "%s is less than the largest buffer", misfit).Also(judged[0].Effective(misfit).Pos, "it is given here").
			Hint("It must be at least %[1]s_buffer_size, and the size of one of %[1]s_buffers.", module)
		return
	}
	report(b, d, "%[1]s_buffer_size, %[1]s_buffers and %[1]s_busy_buffers_size do not fit together", module).
		Hint("The busy size must be at least the largest buffer, and at most all %s_buffers but one. Its default is twice the largest.", module)
}

// misfitBuffer returns the setting that does not fit the buffers of b, or "". It takes
// the size of a page of memory, since their defaults depend on it.
func misfitBuffer(b *model.Block, module string, page int) string {
	size := func(text string, usual int) int {
		if known.Accepts(known.Size, text) {
			return int(known.Bytes(text))
		}
		return usual
	}
	buffers := b.Effective(module + "_buffers")
	count, err := strconv.Atoi(buffers.Arg(0))
	if err != nil {
		count = 8
	}
	each := size(buffers.Arg(1), page)
	largest := max(each, size(b.Effective(module+"_buffer_size").Arg(0), page))
	busy := size(b.Effective(module+"_busy_buffers_size").Arg(0), 2*largest)
	if busy < largest || busy > (count-1)*each {
		return module + "_busy_buffers_size"
	}
	if name := module + "_temp_file_write_size"; size(b.Effective(name).Arg(0), largest) < largest {
		return name
	}
	if most := size(b.Effective(module+"_max_temp_file_size").Arg(0), 0); 0 < most && most < largest {
		return module + "_max_temp_file_size"
	}
	return ""
}

func incompleteProxy(c *rule.Context, b *model.Block, d *directive.Directive) {
	if d.Name == "proxy_redirect" {
		defaultRedirect(c, b, d)
		return
	}
	module := strings.TrimSuffix(d.Name, "_pass")
	secure := map[string]string{"proxy": "https://", "grpc": "grpcs://", "uwsgi": "suwsgi://"}[module]
	if b.Context != known.Location || !strings.HasPrefix(d.Args[0], secure) {
		return
	}
	if verify := b.Effective(module + "_ssl_verify"); among(verify.Arg(0), "on") && b.Setter(module+"_ssl_trusted_certificate") == nil {
		c.Missingf(b, verify, "%[1]s_ssl_verify needs a %[1]s_ssl_trusted_certificate", module)
	}
	if certificate := b.Effective(module + "_ssl_certificate"); certificate.Arg(0) != "" && b.Setter(module+"_ssl_certificate_key") == nil {
		c.Missingf(b, certificate, "this certificate has no %s_ssl_certificate_key", module)
	}
}

func defaultRedirect(c *rule.Context, b *model.Block, d *directive.Directive) {
	if len(d.Args) != 1 || d.Args[0] != "default" {
		return
	}
	switch pass := b.Find("proxy_pass"); {
	case b.Find("proxy_redirect").Arg(0) == "off": // older versions then ignore the rest
	case pass == nil || slices.Index(b.Body, d) < slices.Index(b.Body, pass):
		c.Missingf(b, d, "proxy_redirect default needs a proxy_pass before it, in the same block")
	case hasVariable(pass.Arg(0)):
		c.Reportf(b, d, "proxy_redirect default cannot follow a proxy_pass with a variable").Also(pass.Pos, "proxy_pass is given here")
	}
}
