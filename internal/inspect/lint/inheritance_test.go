package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestInheritance(t *testing.T) {
	const zones = `limit_req_zone $binary_remote_addr zone=wide:1m rate=9r/s; limit_req_zone $binary_remote_addr zone=login:1m rate=1r/s; `
	rt.Warnings(t, rt.Cases{
		"dropped-settings": {
			rt.Server(`proxy_hide_header X-Powered-By; location /a/ { proxy_hide_header X-Debug; }`),
			rt.Server(`error_page 404 500 /error.html; location /a/ { error_page 404 /missing.html; }`),
			rt.Server(`fastcgi_param A 1; location /a/ { fastcgi_param B 2; }`),
			rt.HTTP(zones + rt.Site(`limit_req zone=wide; location /login { limit_req zone=login; }`)),
		},
		"dropped-types": {
			rt.Server(`types { text/javascript mjs; }`),
			rt.Location(`types { text/html html; }`),
		},
		"repeated-header": {
			rt.Location(`proxy_set_header Host $host; proxy_set_header host app.example;`),
			rt.Location(`grpc_set_header A 1; grpc_set_header A 2;`),
			rt.Location(`add_header X-Frame-Options DENY; add_header X-Frame-Options SAMEORIGIN;`),
		},
		"cancelled-log": {
			rt.Location(`access_log off; access_log site.log;`),
			rt.Server(`access_log site.log; access_log off;`),
		},
		rt.Silent: {
			rt.Server(`proxy_hide_header X-Powered-By; location /a/ { proxy_hide_header x-powered-by; proxy_hide_header X-Debug; }`),
			rt.Server(`error_page 404 /error.html; location /a/ { error_page 404 =200 /missing.html; }`),
			rt.Server(`error_page 500 /error.html; location /a/ { error_page 404 = @app; } location @app {` + toApp + `}`),
			rt.Server(`fastcgi_param QUERY_STRING $args; location /a/ { include fastcgi_params; fastcgi_param B 2; }`),
			rt.HTTP(zones + rt.Site(`limit_req zone=wide; location /login { limit_req zone=login; limit_req burst=5 zone=wide; }`)),

			rt.HTTP(`types { text/javascript mjs; }`),
			rt.Server(`include mime.types; types { text/javascript mjs; }`),
			rt.Server(`types { text/html html; text/css css; }`),
			rt.Server(`location ~ \.mjs$ { types { text/javascript mjs; } }`),
			rt.Location(`types {} default_type application/octet-stream;`),

			rt.Location(`proxy_set_header A ""; proxy_set_header A 1;`),
			rt.Location(`add_header Link </a>; add_header Link </b>;`),
			rt.Location(`add_header X-Frame-Options $arg_a; add_header X-Frame-Options $arg_b;`),
			rt.Server(`proxy_set_header A 1; location /a/ { proxy_set_header A 2; }`),

			rt.Server(`access_log off; location /a/ { access_log site.log; }`),
			rt.Server(`access_log site.log; location /a/ { access_log off; }`),
		},
	})
}

func TestTheModulesDefaults(t *testing.T) {
	const proxy = "proxy: http://127.0.0.1:3000\n"
	for parameters, codes := range map[string][]diag.Code{
		proxy + "server_cfg_append: [proxy_read_timeout 600s]":   {"overriding-default"},
		proxy + "server_cfg_append: [proxy_connect_timeout 5s]":  {"overriding-default"},
		"index_files: [home.html]\nlocations: {/docs/: {}}":      {"overriding-default"},
		proxy + "location_cfg_append: [proxy_set_header Host a]": {"repeated-header"},

		proxy + "proxy_read_timeout: 600s":                            nil,
		proxy + "server_cfg_append: [proxy_read_timeout 90s]":         nil,
		"index_files: [index.html]\nlocations: {/docs/: {}}":          nil,
		"index_files: [home.html]\nlocations: {= /a.txt: {}}":         nil,
		"index_files: [home.html]\nlocations: {/old/: {return: 410}}": nil,
		proxy + "proxy_add_header: {Host: a}":                         nil,
	} {
		assert.Equal(t, codes, codesOf(warningsOf(t, rule.Server(parameters))), parameters)
	}
}
