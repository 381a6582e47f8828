package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestInjection(t *testing.T) {
	rt.Warnings(t, rt.Cases{
		"alias-traversal": {
			rt.Server(`location /a { alias /srv/a/; }`),
			rt.Server(`location ^~/a { alias /srv/a/; }`),
		},
		"open-proxy": {
			rt.Location(`proxy_pass http://$http_x_host;`),
			rt.Location(`set $to $arg_to; proxy_pass $to;`),
			rt.Server(`location ~ ^/to/(.+)$ { proxy_pass http://$1; }`),
		},
		"response-splitting": {
			rt.Location(`return 302 https://example.com$uri;`),
			rt.Location(`set $path $document_uri; add_header A $path;`),
			rt.Server(`location ~ ^/([^/]+)/ { add_header A $1; }`),
			rt.Location(`proxy_pass http://127.0.0.1:13000$uri;`),
		},
		"host-spoofing": {
			rt.HTTP(`server { listen 127.0.0.1:18080 default_server; return 444; }` + rt.Site(`server_name a.test; proxy_set_header host $http_host;`)),
			rt.Location(`proxy_set_header X-Forwarded-Host $arg_host;`),
		},
		"slow-regex": {
			rt.Server(`location ~ ^/(a+)+$ {}`),
		},
		rt.Silent: {
			rt.Location(`proxy_set_header Host $http_host;`),
			rt.Server(`location /a/ { alias /srv/a/; } location /b { alias /srv/b; } location = /c { alias /srv/c/; }`),
			rt.Location(`internal; proxy_pass http://$arg_to;`),
			rt.Location(`proxy_pass http://127.0.0.1:13000/$arg_path;`),
			rt.Server(`location ~ ^/(\d+)$ { proxy_pass http://127.0.0.1:$1; }`),
			rt.Location(`return 200 $uri;`),
			rt.Server(`location /blog/ { rewrite ^ /index.php?q=$uri last; }`),
			rt.Server(`location ~ ^/(\w+)/ { return 302 /$1; }`),
			rt.Location(`proxy_set_header Host $host; proxy_set_header X-Seen $http_host;`),
			rt.Server(`location ~ ^/(\w+/)+$ {}`),
		},
	})
}
