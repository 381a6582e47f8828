package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// pooled returns a configuration whose location passes to an upstream with keepalive.
func pooled(text string) string {
	return rt.HTTP(`upstream app { server 127.0.0.1:13000; keepalive 16; }` + rt.Site(`location / { proxy_pass http://app; `+text+` }`))
}

const (
	http11    = `proxy_http_version 1.1; `
	keptOpen  = http11 + `proxy_set_header Connection ""; `
	upgrade   = `proxy_set_header Upgrade $http_upgrade; `
	upgrading = upgrade + `proxy_set_header Connection upgrade; `
)

func TestKeepaliveIsUnusedOnlyInAVersionThatIsKnown(t *testing.T) {
	for _, conf := range []string{
		pooled(``), pooled(http11), pooled(`proxy_set_header Connection "";`),
		rt.HTTP(`upstream app { server 127.0.0.1:13000; keepalive 16; least_conn; }` + rt.Site(`location / { proxy_pass http://app; `+keptOpen+`}`)),
	} {
		assert.ErrorContains(t, rt.Check(t, conf, "1.22.1"), "[unused-keepalive]", conf)
		assert.Empty(t, rt.Check(t, conf, ""), conf)
	}
}

func TestTablesAndScripts(t *testing.T) {
	table := func(rows string) string {
		return rt.HTTP(`map $uri $to {` + rows + `}` + rt.Site(`if ($to) { return 301 $to; }`))
	}
	scripts := func(end string) string {
		return rt.Server(`location ~ ^/uploads/.*\.php` + end + ` { deny all; } location ~ \.php(/|$) { fastcgi_pass unix:php.sock; fastcgi_param SCRIPT_FILENAME $request_filename; }`)
	}
	rt.Warnings(t, rt.Cases{
		"endless-loop":   {table(`/a /b; /b /c; /c /b;`)},
		"query-in-path":  {table(`/a?b=1 /c;`), table(`/caf%C3%A9 /c;`)},
		"bypassed-guard": {scripts(`$`)},
		rt.Silent: {
			table(`/a /b; /b /c; /d /b;`), scripts(`(/|$)`), rt.Location(`proxy_pass http://backend;`),
			rt.Server(`add_header X-Frame-Options DENY; location ~* \.(css|js)$ { add_header Cache-Control public; }`),
		},
	})
}

func TestPartners(t *testing.T) {
	const (
		toPHP    = `fastcgi_pass unix:php.sock; `
		language = `map $http_accept_language $lang { default en; ~^(de|fr) $1; } `
	)
	rt.Warnings(t, rt.Cases{
		"incomplete-upgrade": {
			rt.Location(toApp + http11 + upgrade),
			rt.Location(toApp + upgrading),
			rt.Server(upgrade + `location / {` + toApp + `}`),
		},
		"missing-sni": {
			rt.Location(`proxy_pass https://api.example.org;`),
			rt.Location(`proxy_pass https://api.example.org:443/v1/;`),
		},
		"script-path": {
			rt.Location(toPHP),
			rt.Server(`location ~ \.php$ { include fastcgi_params; fastcgi_pass 127.0.0.1:19000; }`),
			rt.Server(`location /blog/ { alias /srv/blog/; location ~ \.php$ { include fastcgi.conf;` + toPHP + `} }`),
		},
		"missing-root": {
			rt.Server(`location / { root /srv/www; } location /css/ { expires 30d; }`),
			rt.Server(`location / { root /srv/www; } location ~ \.css$ { expires 30d; }`),
			rt.Server(`location / { root /srv/www; } location = /robots.txt { access_log off; }`),
		},
		"overwritten-capture": {
			rt.HTTP(language + rt.Site(`rewrite ^/(\w+)$ /$lang/$1 redirect;`)),
			rt.HTTP(language + rt.Site(`location ~ ^/(\w+)$ { return 302 /$lang/$1; }`)),
		},
		rt.Silent: {
			pooled(keptOpen),
			pooled(http11 + upgrading),
			rt.HTTP(`upstream app { server 127.0.0.1:13000; }` + rt.Site(`location / { proxy_pass http://app; }`)),
			rt.HTTP(`upstream app { server 127.0.0.1:13000; least_conn; keepalive 16; }` + keptOpen + rt.Site(`location / { proxy_pass http://app; }`)),

			rt.Server(http11 + upgrading + `location / {` + toApp + `}`),
			rt.Location(toApp + `proxy_set_header Upgrade "";`),

			rt.Server(`proxy_ssl_server_name on; location / { proxy_pass https://api.example.org; }`),
			rt.Location(`proxy_pass https://api.example.org; proxy_ssl_server_name off;`),
			rt.Location(`proxy_pass https://api.example.org:8443;`),
			rt.Location(`proxy_pass https://api.internal;`),
			rt.Location(`proxy_pass https://127.0.0.1;`),
			rt.Location(`proxy_pass http://api.example.org;`),

			rt.Location(toPHP + `include fastcgi.conf;`),
			rt.Server(`fastcgi_param SCRIPT_FILENAME $request_filename; location / {` + toPHP + `}`),
			rt.Server(`location /blog/ { alias /srv/blog/; fastcgi_param SCRIPT_FILENAME $request_filename;` + toPHP + `}`),
			rt.Location(`include fastcgi_params; fastcgi_pass unix:perl.sock;`),

			rt.Server(`root /srv/www; location / { root /srv/app; } location /css/ { expires 30d; }`),
			rt.Server(`location / { root /srv/www; location /css/ { expires 30d; } }`),
			rt.Server(`location / { root /srv/www; } location /css/ { alias /srv/css/; } location /api/ {` + toApp + `}`),
			rt.Server(`location / { root /srv/www; } location /private/ { deny all; } location = /50x.html {}`),

			rt.HTTP(language + rt.Site(`rewrite ^/(?<page>\w+)$ /$lang/$page redirect;`)),
			rt.HTTP(language + rt.Site(`rewrite ^/(\w+)$ /$1/$lang redirect;`)),
			rt.HTTP(`map $http_accept_language $lang { default en; de de; }` + rt.Site(`rewrite ^/(\w+)$ /$lang/$1 redirect;`)),
		},
	})
}

func TestNewerNginxCanStillBeToldToCloseConnections(t *testing.T) {
	for _, conf := range []string{
		pooled(`proxy_http_version 1.0;`), pooled(`proxy_set_header Connection close;`),
		rt.Location(toApp + upgrading + `proxy_http_version 1.0;`),
		rt.Location(toApp + `proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection keep-alive;`),
	} {
		assert.Len(t, rt.Check(t, conf, "1.29.7"), 1, conf)
	}
}

func TestUpgradeHeadersMayBeMeantForOneLocation(t *testing.T) {
	assert.Empty(t, rt.Check(t, rt.Server(upgrading+`location / { `+toApp+`} location /ws { proxy_http_version 1.1; `+toApp+`}`), ""))
}

func TestNewerNginxNeedsNoHelpToKeepConnections(t *testing.T) {
	for _, conf := range []string{pooled(``), rt.Location(toApp + upgrading)} {
		assert.Len(t, rt.Check(t, conf, "1.29.6"), 1, conf)
		assert.Empty(t, rt.Check(t, conf, "1.29.7"), conf)
	}
}
