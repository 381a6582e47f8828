package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestUpstreams(t *testing.T) {
	const app = "upstream app1 { server 127.0.0.1:13000; }\n"
	rt.Errors(t, rt.Cases{
		"invalid-upstream": {
			rt.HTTP(app + app),
			rt.HTTP(`upstream a { keepalive 8; }`),
			rt.HTTP(`upstream a { zone a 1m; server 127.0.0.1:13000 backup; }`),
			rt.HTTP(`upstream a { ip_hash; server 127.0.0.1:13000; server 127.0.0.1:13001 backup; }`),
			rt.HTTP(`upstream a { server 127.0.0.1:13000 weight=0; }`),
			rt.HTTP(`upstream a { server 127.0.0.1:13000 max_fail=1; }`),
			rt.Stream(`upstream a { server 127.0.0.1; }`),
			rt.HTTP(`resolver 127.0.0.1; upstream a { server localhost:13000 resolve; }`),
			rt.HTTP(`upstream a { zone a 1m; server localhost:13000 resolve; }`),
			rt.HTTP(`upstream a { zone a 1m; server localhost service=http; }`),
			rt.HTTP(`resolver 127.0.0.1; upstream a { zone a 1m; server localhost:13000 service=http resolve; }`),
		},
		"invalid-pass": {
			rt.Location(`proxy_pass 127.0.0.1:13000;`),
			rt.Location(`fastcgi_pass http://127.0.0.1:19000;`),
			rt.Location(`if ($arg_a) { proxy_pass http://127.0.0.1:13000/a; }`),
			rt.HTTP(app + rt.Site(`location / { proxy_pass http://app1:8080; }`)),
			rt.HTTP(app + rt.Site(`location / { proxy_pass http://app1:80; }`)),
			rt.HTTP(rt.Site(`location / { proxy_pass https://app1:443; }`) + app),
			rt.HTTP(rt.Site(`location / { proxy_pass http://app1; }`) + app + rt.Site(`location / { proxy_pass http://app1:80; }`)),
		},
		"unknown-upstream": {
			rt.Location(`fastcgi_pass php;`),
			rt.Server(`location /b { fastcgi_pass 127.0.0.1; } location /a { proxy_pass http://127.0.0.1:13000; }`),
			rt.Stream(`server { listen 127.0.0.1:18081; proxy_pass db; }`),
		},
		rt.Silent: {
			rt.Server(`location /a { proxy_pass http://127.0.0.1:13000; } location /b { fastcgi_pass 127.0.0.1; }`),
			rt.Location(`uwsgi_pass unix:///run/app.sock;`),
			rt.Location(`fastcgi_pass unix:///run/php.sock;`),
			rt.Location(`proxy_pass http://unix:app.sock:/a;`),
			rt.Server(`location ~ ^/(a) { proxy_pass http://127.0.0.1:13000/$1; }`),
			rt.HTTP(`upstream a { server 127.0.0.1:13000; server 127.0.0.1:13001 backup; ip_hash; }`),
			rt.HTTP(rt.Site(`location / { proxy_pass http://APP1; }`) + app),
			rt.HTTP(app + rt.Site(`location / { proxy_pass http://app2; }`)),
			rt.HTTP(rt.Site(`location /a { proxy_pass http://app1; } location /b { proxy_pass http://app1:80; }`) + app),
		},
	})
}

func TestResolveLoadsWithAZoneAndAResolver(t *testing.T) {
	for _, text := range []string{
		`upstream a { zone a 1m; server app.example.com resolve; } resolver 127.0.0.1;`,
		`upstream a { resolver 127.0.0.1; server app.example.com service=http resolve; zone a 1m; }`,
		`upstream a { server 127.0.0.1:13000 resolve; }`,
	} {
		assert.Empty(t, rt.Check(t, rt.HTTP(text), "1.31.1"), text)
	}
	assert.Empty(t, rt.Check(t, `upstream a { zone a 1m; server app.example.com resolve; }`, ""), "nginx.conf may hold the resolver")
}
