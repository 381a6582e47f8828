package served

import (
	"testing"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// Some rules make more claims about nginx than their examples show. The good side follows the rule's advice.
func TestNginxShowsOtherFormsOfAFault(t *testing.T) {
	inServer := func(bad, good string) [2]string { return [2]string{rule.InServer(bad), rule.InServer(good)} }
	pool := func(settings string) string {
		return rule.InHTTP("upstream app { server 127.0.0.1:3000; "+settings+" }") +
			rule.Server("proxy: http://app\nproxy_http_version: '1.1'\nproxy_add_header: {Connection: ''}")
	}
	const (
		password  = `auth_basic Staff; auth_basic_user_file staff; `
		upgrading = `proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; `
		http11    = `proxy_http_version 1.1; `
		php       = `location ~ \.php$ { proxy_pass http://127.0.0.1:3000; } `
		admin     = `location ~ ^/admin/ { deny all; } `
		socket    = `location /ws { proxy_pass http://127.0.0.1:3000; proxy_set_header Host $host; ` + upgrading
		script    = `location /blog/ { alias /srv/www/; include fastcgi_params; fastcgi_pass unix:/run/php.sock; fastcgi_param SCRIPT_FILENAME `
	)
	version, backends := rt.NewNginx(t).Version, startMocks(t)
	for code, d := range map[diag.Code]demonstration{
		"bypassed-guard": {
			examples: inServer(php+admin, admin+php),
			look:     get(request{target: "/admin/users.php"}),
			bad:      "200 app got /admin/users.php", good: "403",
		},
		"half-password": {
			examples: inServer(`auth_basic_user_file staff;`, password),
			look:     get(request{}),
			bad:      "200 welcome", good: "401",
		},
		"unused-keepalive": {
			examples: [2]string{pool("keepalive 16; least_conn;"), pool("least_conn; keepalive 16;")},
			look:     connections,
			bad:      "two connections", good: "one connection", mendedIn: "1.29.7",
		},
		"incomplete-upgrade": {
			examples: inServer(socket+`}`, socket+http11+`}`),
			edit:     []string{"nginx::nginx_servers:", "nginx::proxy_set_header: []\nnginx::nginx_servers:"},
			look:     get(request{target: "/ws", header: "Upgrade: websocket\r\nConnection: upgrade"}),
			bad:      "200 app got /ws", good: "101", mendedIn: "1.29.7",
		},
		"script-path": {
			examples: inServer(script+`$document_root$fastcgi_script_name; }`, script+`$request_filename; }`),
			look:     get(request{target: "/blog/index.php"}),
			bad:      "200 PHP runs www//blog/index.php", good: "200 PHP runs www/index.php",
		},
		"wrong-fallback": {
			examples: inServer(
				php+`location /blog/ { alias /srv/www/; try_files $uri /blog/index.php?$args; }`,
				php+`location /blog/ { alias /srv/www/; try_files $uri @blog; } location @blog { rewrite ^ /blog/index.php last; }`),
			look: get(request{target: "/blog/missing"}),
			bad:  "400", good: "200 app got /blog/index.php",
		},
		"endless-loop": {
			examples: [2]string{rule.InLocation(`rewrite ^ /index.html last;`), rule.InLocation(`rewrite ^ /index.html break;`)},
			look:     get(request{}),
			bad:      "500", good: "200 welcome",
		},
	} {
		t.Run(string(code), func(t *testing.T) { d.run(t, rule.Rule{Code: code}, version, backends) })
	}
}
