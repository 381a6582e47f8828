package served

import (
	"crypto/tls"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

// A cure serves one input twice, as Puppet writes it and as nginxgen does.
type cure struct {
	input        string
	look         look
	puppet, ours string // what look sees
}

// onDisk holds the mends that change no directive. The tests of package e2e that are named apply them.
var onDisk = map[mend.Mend]string{
	mend.OwnFiles:       "TestANewSiteTouchesOnlyItsOwnFiles",
	mend.PrivateSecrets: "TestASecretIsKeptFromOtherUsers",
	mend.ModesKept:      "TestAStricterModeIsKept",
}

const (
	certificate = "ssl: true\nssl_cert: /etc/ssl/site.crt\nssl_key: /etc/ssl/site.key\n"
	app         = "proxy: 'http://127.0.0.1:3000'"
	www         = "www_root: /srv/www\n"
	cache       = "nginx::proxy_cache_path: {/var/cache/nginx/pages: 'pages:1m%s'}\n"
	cached      = app + "\nproxy_cache: pages\nproxy_cache_valid: 200 1h\n"
)

var overTLS = request{to: "*:443", tls: true}

var cures = map[mend.Mend]cure{
	mend.WrittenOrder: {
		input: rule.Server(www + "locations:\n  uploads: {location: '~ ^/uploads/', location_deny: [all]}\n  php: {location: '~ \\.php$', " + app + "}"),
		look:  get(request{target: "/uploads/a.php"}), puppet: "200 app got /uploads/a.php", ours: "403",
	},
	mend.GuardsReach: {
		input:  rule.Server(www + "location_allow: [192.0.2.0/24]\nlocation_deny: [all]\nlocations: {/admin/: {}}"),
		look:   both(get(request{target: "/admin/", from: stranger}), get(request{target: "/admin/", from: employee})),
		puppet: "200 admin, 200 admin", ours: "403, 200 admin",
	},
	mend.DenyAdds: {
		input:  rule.Server(www + "server_cfg_prepend: [allow 192.0.2.0/24, deny all]\nlocations: {/admin/: {location_deny: [192.0.2.66]}}"),
		look:   both(get(request{target: "/admin/", from: stranger}), get(request{target: "/admin/", from: employee})),
		puppet: "200 admin, 200 admin", ours: "403, 200 admin",
	},
	mend.NarrowDenyFirst: {
		input:  rule.Server(www + "location_allow: [192.0.2.0/24]\nlocation_deny: [192.0.2.66, all]"),
		look:   both(get(request{from: banned}), get(request{from: employee})),
		puppet: "200 www, 200 www", ours: "403, 200 www",
	},
	mend.EveryBlock: {
		input: rule.Server(www+certificate) + "nginx::nginx_locations: {'~ \\.php$': {server: example.com, " + app + "}}",
		look:  get(request{target: "/index.php", to: "*:443", tls: true}), puppet: "200 source of PHP", ours: "200 app got /index.php",
	},
	mend.CertificateRedirect: {
		input: rule.Server(www + certificate + "ssl_client_cert: /etc/ssl/site.crt"),
		look:  get(request{to: "*:80"}), puppet: "200 www", ours: "301",
	},
	mend.WWWRedirect: {
		input: rule.Server(www + "server_name: [example.com, www.example.com]\nrewrite_non_www_to_www: true"),
		look:  header("Location", request{host: "www.example.com"}), puppet: "301 http://www.www.example.com/", ours: "200 without it",
	},
	mend.IPv6Default: {
		input: "nginx::nginx_servers:\n  a: {ipv6_enable: true, www_root: /srv/first}\n  b: {ipv6_enable: true, www_root: /srv/second, listen_options: default_server}",
		look:  get(request{to: "[::]:80"}), puppet: "200 first", ours: "200 second",
	},
	mend.IPv6MailTLS: {
		input: "nginx::mail: true\nnginx::nginx_mailhosts:\n  mail: {listen_port: 143, ssl_port: 993, protocol: imap, auth_http: '127.0.0.1:3000', ipv6_enable: true, " +
			"ssl: true, ssl_cert: /etc/ssl/site.crt, ssl_key: /etc/ssl/site.key}",
		look: negotiated("[::]:993"), puppet: "no TLS", ours: "TLS",
	},
	mend.DefaultsYield: {
		input: rule.Server("index_files: [home.html]\nserver_cfg_append: [root html]\nlocations: {/docs/: {}}"),
		look:  get(request{target: "/docs/"}), puppet: "200 docs", ours: "200 home of the docs",
	},
	mend.ProxyHeaders: {
		input:  rule.Server(app + "\nserver_cfg_append: [proxy_set_header X-Tenant shop]"),
		look:   both(header("X-Got-Tenant", request{}), header("X-Links-To", request{})),
		puppet: "200 without it, 200 example.com", ours: "200 shop, 200 example.com",
	},
	mend.CacheOptions: {
		input: fmt.Sprintf(cache, " levels=2") + rule.Server(cached),
		look:  stored("pages/??/*"), puppet: "0 pages", ours: "1 pages",
	},
	mend.MediaTypes: {
		input: "nginx::mime_types_preserve_defaults: true\nnginx::mime_types: {application/javascript: mjs}\n" + rule.Server(www),
		look:  header("Content-Type", request{target: "/app.js"}), puppet: "200 application/octet-stream", ours: "200 application/javascript",
	},
	mend.GatewayParams: {
		input: rule.Server(www + "locations: {/tools/: {location_alias: /srv/app/, fastcgi: 'unix:/run/php.sock'}}"),
		look:  get(request{target: "/tools/a.php"}), puppet: "200 PHP runs app//tools/a.php", ours: "200 PHP runs app/a.php",
	},
	mend.FileLimit: {
		input: "nginx::worker_connections: 2048\n" + rule.Server(www),
		look:  openFiles, puppet: "1024", ours: "4096",
	},
	mend.HeadersAdd: {
		input: rule.Server(www + "add_header: {X-Frame-Options: DENY}\nlocations: {/admin/: {add_header: {Cache-Control: no-store}}}"),
		look:  header("X-Frame-Options", request{target: "/admin/"}), puppet: "200 without it", ours: "200 DENY",
	},
	mend.AlwaysFlag: {
		input:  rule.Server(www + "add_header: {X-Frame-Options: DENY always}"),
		look:   both(header("X-Frame-Options", request{}), header("X-Frame-Options", request{target: "/missing"})),
		puppet: "200 DENY always, 404 without it", ours: "200 DENY, 404 DENY",
	},
	mend.SafeValues: {
		input: rule.Server(www + certificate),
		look:  handshake("example.com", tls.VersionTLS13), puppet: "refused", ours: "accepted",
	},
	mend.CacheKey: {
		input:  fmt.Sprintf(cache, "") + rule.Server(cached+"server_name: [example.com, example.org]"),
		look:   both(header("X-Links-To", request{}), header("X-Links-To", request{host: "example.org"})),
		puppet: "200 example.com, 200 example.com", ours: "200 example.com, 200 example.org",
	},
	mend.NoHTTPProxy: {
		input: rule.Server(www + "fastcgi: 'unix:/run/php.sock'"),
		look:  header("X-Got-Proxy", request{header: "Proxy: elsewhere"}), puppet: "200 elsewhere", ours: "200 without it",
	},
	mend.GRPCHTTP2: {
		input: rule.Server(certificate + "listen_port: 443\ngrpc: 'grpc://127.0.0.1:3000'"),
		look:  negotiated("*:443", "h2", "http/1.1"), puppet: "TLS http/1.1", ours: "TLS h2",
	},
	mend.VerifyClient: {
		input: rule.Server(www + certificate + "listen_port: 443\nssl_verify_client: on\nssl_trusted_cert: /etc/ssl/site.crt"),
		look:  get(overTLS), puppet: "200 www", ours: "400",
	},
	mend.AbsentMember: {
		input: "nginx::nginx_upstreams:\n  pool:\n    members:\n      a: {server: 127.0.0.1, port: 3001, ensure: absent}\n      b: {server: 127.0.0.1, port: 3000}\n" + rule.Server("proxy: http://pool"),
		look:  get(request{}), puppet: "200 beta got /", ours: "200 app got /",
	},
	mend.NoErrorLog: {
		input: rule.Server(www + "error_log: off"),
		look:  logged("off"), puppet: "logged", ours: "no file",
	},
}

func TestEveryMendHasACureOrIsOnDisk(t *testing.T) {
	covered := slices.AppendSeq(slices.Collect(maps.Keys(cures)), maps.Keys(onDisk))
	assert.ElementsMatch(t, slices.Collect(mend.All.Each()), covered)
}

func TestNginxGetsPuppetsOutputWrongAndOursRight(t *testing.T) {
	version, backends := rt.NewNginx(t).Version, startMocks(t)
	for m, c := range cures {
		require.NotEqual(t, c.puppet, c.ours, "a cure must show a difference")
		for defaults, want := range map[string]string{rule.AsPuppet: c.puppet, "": c.ours} {
			t.Run(m.String(), func(t *testing.T) {
				conf, err := compile(t, defaults+c.input, version).Text()
				require.NoError(t, err)
				assert.Equal(t, want, c.look(newSite(t, backends, conf)), conf)
			})
		}
	}
}

// negotiated sees whether an address speaks TLS, and which of some protocols it chooses.
func negotiated(address string, protocols ...string) look {
	return func(s *site) string {
		conn := tls.Client(s.dial(request{to: address}), &tls.Config{NextProtos: protocols, InsecureSkipVerify: true})
		defer conn.Close()
		if conn.Handshake() != nil {
			return "no TLS"
		}
		return strings.TrimSpace("TLS " + conn.ConnectionState().NegotiatedProtocol)
	}
}

// openFiles sees how many files the worker may have open.
func openFiles(s *site) string {
	if runtime.GOOS != "linux" {
		s.t.Skip("only Linux shows the limits of another process")
	}
	s.answer(request{})
	worker, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", s.server.PID))
	require.NoError(s.t, err)
	limits, err := os.ReadFile("/proc/" + strings.TrimSpace(string(worker)) + "/limits")
	require.NoError(s.t, err)
	_, numbers, _ := strings.Cut(string(limits), "Max open files")
	return strings.Fields(numbers)[0]
}

// stored sees how many pages a request leaves at the paths of a glob.
func stored(glob string) look {
	return func(s *site) string {
		s.answer(request{})
		s.answer(request{}) // nginx has stored one page by the time that it answers the next
		pages, err := filepath.Glob(filepath.Join(s.nginx.Dir, glob))
		require.NoError(s.t, err)
		return fmt.Sprint(len(pages), " pages")
	}
}

func TestAStreamHostIsGuardedAndLogged(t *testing.T) {
	const input = `nginx::stream: true
nginx::nginx_streamhosts:
  app: {listen_port: 5000, proxy: '127.0.0.1:3000', allow: [192.0.2.0/24], deny: [192.0.2.66, all], access_log: /var/log/nginx/app.log}`
	conf, err := compile(t, input, rt.NewNginx(t).Version).Text()
	require.NoError(t, err)
	s := newSite(t, startMocks(t), conf)
	for client, want := range map[string]string{stranger: "no answer", banned: "no answer", employee: "200 app got /"} {
		assert.Equal(t, want, get(request{from: client})(s), client)
	}
	s.server.Stop()
	logged, err := os.ReadFile(filepath.Join(s.nginx.Dir, "app.log"))
	require.NoError(t, err)
	assert.Contains(t, string(logged), stranger)
}
