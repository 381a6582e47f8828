package main

import (
	"fmt"
	"strings"
)

const header = "nginx::names_hash_max_size: 131072\nnginx::names_hash_bucket_size: 256\n"

// site returns data for n servers, each with an upstream and ten locations.
func site(n int) string {
	const upstream = `  pool#:
    least_conn: true
    members:
      first#: {server: 127.0.0.1, port: 7001, max_fails: 2}
      second#: {server: 127.0.0.1, port: 7002, backup: true}
`
	const server = `  shop#.example.org:
    server_name: [shop#.example.org, cdn.shop#.example.org]
    proxy: http://pool#
    access_log: absent
    error_log: absent
    add_header: {X-Content-Type-Options: nosniff, X-Shop: shop#}
    locations:
      assets#:
        location: ^~ /assets/
        www_root: /srv/shop#
        expires: max
      fonts#:
        location: '~* \.(woff2?|ttf)$'
        www_root: /srv/shop#/fonts
        try_files: [$uri, =404]
      scripts#:
        location: '~ \.cgi$'
        fastcgi: 127.0.0.1:9001
        fastcgi_param: {SHOP: '#'}
      cart#:
        location: /cart/
        proxy: http://pool#
        proxy_send_timeout: 10s
        location_custom_cfg_prepend:
          if: ['($arg_debug) { return 400; }', '($cookie_shop = old#) { return 410; }']
      events#:
        location: /events/
        proxy: http://pool#
        proxy_buffering: 'off'
        proxy_http_version: '1.1'
      staff#:
        location: /staff/
        proxy: http://pool#
        location_allow: [192.0.2.0/24]
        location_deny: [all]
      files#:
        location: /files/
        location_alias: /srv/shop#/files/
        location_custom_cfg_prepend: {location: '/files/drafts { return 404; }'}
      moved#:
        location: /catalogue/
        rewrite_rules: ['^/catalogue/(.*)$ /shop#/$1 redirect']
      ready#:
        location: = /ready
        location_cfg_append: {default_type: text/plain, return: 200 shop#}
`
	return header + "nginx::nginx_upstreams:\n" + numbered(upstream, n) + "nginx::nginx_servers:\n" + numbered(server, n)
}

// manyLocations returns one server with n locations.
func manyLocations(n int) string {
	return "nginx::nginx_servers:\n  example.org:\n    locations:\n" + numbered("      /app#/: {proxy: 'http://127.0.0.1:7001', expires: 1h}\n", n)
}

// manyLines returns one directive parameter of n lines.
func manyLines(n int) string {
	return "nginx::nginx_servers:\n  example.org:\n    location_custom_cfg_prepend:\n" + numbered("      - rewrite ^/old/#$ /new/# permanent\n", n)
}

// hostSite returns n plain servers, on the address in the host's facts.
func hostSite(n int) string {
	return "nginx::nginx_servers:\n" + numbered("  site#.example.org: {listen_ip: '%{facts.networking.ip}', www_root: /srv/#}\n", n)
}

func hostFacts(i int) string {
	return fmt.Sprintf("networking: {ip: 10.0.%d.%d}\n", i/250, i%250+1)
}

// numbered returns text n times, with each # as the number of that turn.
func numbered(text string, n int) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return all.String()
}
