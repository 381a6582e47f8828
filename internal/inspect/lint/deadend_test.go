package lint_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestDeadEnds(t *testing.T) {
	const app = `location @app {` + toApp + `} `
	rt.Warnings(t, rt.Cases{
		"missing-location": {
			rt.Location(`try_files $uri @app;`),
			rt.Server(`error_page 404 = @ap;` + app),
			rt.HTTP(rt.Site(`server_name a.example; try_files $uri @app;`) + rt.Site(`server_name b.example;`+app)),
		},
		"wrong-fallback": {
			rt.Location(`try_files $uri index.html;`),
			rt.Location(`try_files $uri index.php?$args;`),
			rt.Server(`location /blog/ { alias /srv/blog/; try_files $uri /blog/index.php?$args; }`),
		},
		"endless-loop": {
			rt.Location(`rewrite ^ /index.php last;`),
			rt.Location(`return 302 /login;`),
			rt.Server(`location /a/ { rewrite ^/a/(.*)$ /a/b/$1; }`),
			rt.Server(`return 301 http://$host:18080$request_uri;`),
			rt.HTTP(`server { listen 443 ssl; return 301 https://$host$request_uri;` + certificate + `}`),
		},
		"impossible-name": {
			rt.Server(`server_name example.com:8080;`),
			rt.Server(`server_name https://example.com;`),
			rt.Server(`server_name example.com/shop;`),
			rt.Server(`server_name bücher.example;`),
			rt.Server("server_name example.com\u200b;"),
			rt.Server(`server_name example.com.;`),
		},
		"query-in-path": {
			rt.Server(`location = /old.php?page=1 { return 410; }`),
			rt.Server(`location /search? { return 410; }`),
			rt.Server(`location ~ ^/old\.php\?page=\d+ { return 410; }`),
			rt.Server(`rewrite ^/old\.php\?page=1$ /new permanent;`),
		},
		rt.Silent: {
			rt.Server(`location / { try_files $uri @app; }` + app),
			rt.Location(`try_files $uri @$arg_to;`),
			rt.HTTP(`error_page 404 = @app;` + rt.Site(app)),

			rt.Location(`try_files index.html =404;`),
			rt.Location(`try_files $uri $uri/ /index.php?$args;`),
			rt.Server(`location /blog/ { alias /srv/blog/; try_files $uri /blog/index.html; }`),
			rt.Server(`location /blog/ { alias /srv/blog/; try_files $uri /blog//blog/index.php?$args; }`),
			rt.Server(`location /blog/ { root /srv; try_files $uri /blog/index.php?$args; }`),

			rt.Location(`rewrite ^ /index.php break;`),
			rt.Server(`rewrite ^ /index.php last;`),
			rt.Server(`location / { rewrite ^ /index.php last; }` + phpToApp),
			rt.Server(`location / { return 302 /login; } location = /login {}`),
			rt.Server(`return 301 https://$host$request_uri;`),
			rt.Location(`if ($cookie_seen = "") { add_header Set-Cookie seen=1; return 302 $request_uri; }`),

			rt.Server(`server_name xn--bcher-kva.example .example.com [::1] _ "";`),
			rt.Server(`server_name ~^(?:www\.)?example\.com$;`),

			rt.Server(`location ~ ^/pages?/ { return 410; }`),
			rt.Server(`location ~ \.css(\?v=\d+)?$ { expires 1h; }`),
			rt.Server(`rewrite ^/old$ /new?page=1 permanent;`),
		},
	})
}

func TestEndlessLoopNamesARequest(t *testing.T) {
	rt.Messages(t, "endless-loop", map[string]string{
		rt.Server(`server_name example.com; location / { return 302 /login; }`):         `"http://example.com:18080/login" is redirected to itself`,
		rt.Server(`server_name example.com; location / { rewrite ^ /index.php last; }`): `"http://example.com:18080/" is rewritten without end, so nginx answers 500`,
	})
}
