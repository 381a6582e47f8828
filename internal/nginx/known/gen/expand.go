package main

import "regexp"

// expansions says which arguments a setter compiles, in those releases where it
// compiles any. An argument that may be a regex is left out, as "$" ends a line there.
var expansions = []struct {
	setter    *regexp.Regexp
	arguments string
}{
	{regexp.MustCompile(`_set_complex_value(_size|_zero)?_slot$`), "0"},
	{regexp.MustCompile(`_(pass|cache|cache_key|store|bind|bind_set_slot)$`), "0"},
	{regexp.MustCompile(`_(map_block|split_clients_block|upstream_hash|limit_(conn|req)_zone)$`), "0"},
	{regexp.MustCompile(`_(core_root|core_set_aio|auth_basic_user_file|stream_return)$`), "0"},
	{regexp.MustCompile(`_image_filter_(jpeg_quality|webp_quality|sharpen)$`), "0"},
	{regexp.MustCompile(`_(set_predicate_slot|try_files|index_set_index|rewrite_return)$`), "0+"},
	{regexp.MustCompile(`_(headers_expires|disable_symlinks|ssl_alpn_set_slot)$`), "0+"},
	{regexp.MustCompile(`_log_set_log$`), "0,2+"},
	{regexp.MustCompile(`_(rewrite|rewrite_set|stream_set|auth_request_set|headers_add|sub_filter|xslt_param)$`), "1"},
	{regexp.MustCompile(`_proxy_(redirect|cookie_domain|cookie_path)$`), "1"},
	{regexp.MustCompile(`_(log_set_format|core_error_page|proxy_cookie_flags|image_filter)$`), "1+"},
}

// lateExpansions are compiled when blocks are merged, not by the setter. A
// value in the http block that no server inherits is never compiled.
var lateExpansions = map[string]string{
	"fastcgi_param":    "1",
	"grpc_set_header":  "1",
	"proxy_set_body":   "0",
	"proxy_set_header": "1",
	"scgi_param":       "1",
	"uwsgi_param":      "1",
}

func expandedArguments(setter string) string {
	for _, e := range expansions {
		if e.setter.MatchString(setter) {
			return e.arguments
		}
	}
	return ""
}
