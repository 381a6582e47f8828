package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestProxies(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"wrong-buffers": {
			rt.Location(`proxy_buffers 1 4k;`),
			rt.Location(`proxy_buffer_size 128k; proxy_buffers 8 16k;`),
			rt.Server(`fastcgi_buffers 8 64k; location / { fastcgi_busy_buffers_size 32k; }`),
			rt.HTTP(`proxy_buffer_size 1m;` + rt.Site(``)),
			rt.Location(`proxy_buffer_size 128k; proxy_buffers 4 256k; proxy_temp_file_write_size 128k;`),
			rt.HTTP(`proxy_max_temp_file_size 128k;` + rt.Site(`proxy_buffer_size 128k; proxy_buffers 4 256k;`)),
			rt.Location(`fastcgi_temp_file_write_size 1k;`),
		},
		"incomplete-proxy": {
			rt.Location(`proxy_pass https://127.0.0.1:13443; proxy_ssl_verify on;`),
			rt.Server(`proxy_ssl_certificate site.crt; location / { proxy_pass https://127.0.0.1:13443; }`),
			rt.Location(`proxy_redirect default; proxy_pass http://127.0.0.1:13000;`),
			rt.Location(`proxy_pass http://127.0.0.1:13000$uri; proxy_redirect default;`),
			rt.Location(`grpc_pass grpcs://127.0.0.1:13000; grpc_ssl_verify on;`),
			rt.Location(`uwsgi_pass suwsgi://127.0.0.1:13000; uwsgi_ssl_certificate site.crt;`),
		},
		rt.Silent: {
			rt.Location(`proxy_buffer_size 128k; proxy_buffers 4 256k; proxy_busy_buffers_size 256k;`),
			rt.HTTP(`proxy_buffer_size 1m;` + rt.Site(`proxy_buffers 4 1m;`)),
			rt.Location(`proxy_pass http://127.0.0.1:13000; proxy_ssl_verify on; proxy_redirect default;`),
			rt.Stream(`proxy_buffer_size 1m;`),
			rt.Location(`proxy_buffer_size 128k; proxy_buffers 4 256k; proxy_temp_file_write_size 256k; proxy_max_temp_file_size 0;`),
			rt.Location(`grpc_pass grpc://127.0.0.1:13000; grpc_ssl_verify on;`),
		},
	})
}
