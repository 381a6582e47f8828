package route

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// IsOpaque reports whether a directive may decide requests in a way that routes do not follow.
func IsOpaque(d *directive.Directive) bool {
	switch d.Name {
	case "include", "set_real_ip_from", "real_ip_header", "real_ip_recursive", "ssl_verify_client", "ssl_client_certificate", "auth_jwt",
		"auth_request_set", "valid_referers", "secure_link", "secure_link_md5", "secure_link_secret", "proxy_intercept_errors",
		"fastcgi_intercept_errors", "uwsgi_intercept_errors", "fastcgi_split_path_info", "fastcgi_index", "merge_slashes", "disable_symlinks",
		"default_type", "charset", "proxy_redirect", "proxy_cookie_domain", "proxy_cookie_path", "proxy_cookie_flags", "proxy_pass_header",
		"proxy_pass_request_headers", "proxy_pass_request_body", "proxy_set_body", "sub_filter", "ssi", "add_before_body", "add_after_body",
		"add_trailer", "random_index", "mirror", "underscores_in_headers", "ignore_invalid_headers":
		return true
	}
	return d.Form == directive.Code || d.Form == directive.Statement && (isScript(d) || len(known.Directives(d.Name)) == 0)
}

func isScript(d *directive.Directive) bool {
	phase, _, inLua := strings.Cut(d.Name, "_by_lua")
	return inLua && slices.Contains([]string{"server_rewrite", "rewrite", "access", "content"}, phase) || d.Name == "js_content" || d.Name == "perl"
}

type opaque struct {
	*directive.Directive
	spelled string
}

// noteOpaque notes such directives of the current block and those around it.
func (w *walk) noteOpaque() {
	for b := w.block; w.trace != nil && b != nil && b.Context != known.Main; b = b.Parent {
		found, seen := w.opaque[b]
		if !seen {
			for _, d := range b.Body {
				if IsOpaque(d) {
					found = append(found, opaque{d, d.Name + " " + strings.Join(strings.Fields(strings.Join(d.Args, " ")), " ")})
				}
			}
			w.opaque[b] = found
		}
		for _, d := range found {
			w.addOpaque(d.spelled)
			if isScript(d.Directive) {
				w.cannotDecide(d.Name + " runs code")
			} else if d.Name == "include" && !known.IsStock(d.Arg(0)) && b.Context != known.HTTP {
				w.cannotDecide("it includes a file that is unread")
			}
		}
	}
}

func (w *walk) addOpaque(spelled string) {
	if w.trace != nil && !slices.Contains(w.trace.Opaque, spelled) {
		w.trace.Opaque = append(w.trace.Opaque, spelled)
	}
}

// Ignores reports whether a directive is sure to have no part in any answer. Such are limits,
// logs, caches, compression and the parameters of TLS.
func Ignores(d *directive.Directive) bool {
	ends := []string{"_timeout", "_size", "_buffers", "_buffering", "_path", "_log", "_zone"}
	starts := []string{
		"gzip", "ssl_", "keepalive_", "limit_req", "limit_conn", "limit_rate", "log_", "open_", "proxy_cache", "fastcgi_cache",
		"sendfile", "tcp_", "resolver", "server_tokens",
	}
	isSuch := slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(d.Name, end) }) ||
		slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(d.Name, start) })
	return isSuch && !IsOpaque(d) && d.Name != "ssl_reject_handshake"
}
