package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestArguments(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"wrong-argument": {
			rt.Location(`deny 192.0.2.300;`),
			rt.Location(`allow 192.0.2.0/33;`),
			rt.Location(`add_header A 1 allways;`),
			rt.Location(`gzip_comp_level 10;`),
			rt.Location(`limit_except FETCH { deny all; }`),
			rt.Location(`try_files $uri =found;`),
			rt.Location(`error_page 200 /a;`),
			rt.Location(`error_page =200 /a;`),
			rt.Location(`expires soon;`),
			rt.Location(`proxy_cache_valid 99 1m;`),
			rt.Location(`directio big;`),
			rt.Location(`aio thread;`),
			rt.Location(`limit_rate 1g;`),
			rt.Location(`proxy_bind localhost;`),
			rt.Location(`proxy_bind 127.0.0.1 opaque;`),
			rt.Location(`proxy_store_access user:w;`),
			rt.Location(`proxy_cookie_path /a;`),
			rt.Location(`disable_symlinks from=/srv;`),
			rt.Location(`open_file_cache inactive=20s;`),
			rt.Location(`resolver valid=30s;`),
			rt.Server(`ssl_session_cache shared:a;`),
			rt.Main(`worker_priority high;`),
			rt.Main(`thread_pool disks max_queue=1;`),
			rt.Mail(`starttls always;`),
		},
		rt.Silent: {
			rt.Location(`allow unix:; allow 010.0.0.1; allow ::1/128; allow 192.0.2.1/24; deny all;`),
			rt.Location(`error_page 404 = /a; error_page 500 502 =200 @b;`),
			rt.Location(`expires @15h30m;`),
			rt.Location(`expires modified -1;`),
			rt.Location(`limit_rate $arg_rate; directio 1g; aio off;`),
			rt.Location(`proxy_bind $remote_addr transparent;`),
			rt.Location(`proxy_bind ::1;`),
			rt.Location(`proxy_bind 127.0.0.1:13999;`),
			rt.Location(`proxy_cookie_path off; open_file_cache off; disable_symlinks from=/srv on;`),
			rt.Location(`resolver 127.0.0.1:53 [::1] valid=1m ipv6=off;`),
			rt.Main(`worker_priority -5; thread_pool disks threads=1;`),
		},
	})
}
