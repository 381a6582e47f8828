package check_test

import (
	"testing"

	rt "github.com/nginxgen/nginxgen/internal/test/ruletest"
)

func TestLogs(t *testing.T) {
	rt.Errors(t, rt.Cases{
		"unknown-log-format": {
			rt.HTTP(`access_log a.log brief;`),
			rt.HTTP(`access_log a.log brief; log_format brief $status;`),
			rt.HTTP(`log_format combined $status;`),
			rt.HTTP(`log_format a $status; log_format a $status;`),
			rt.Stream(`access_log a.log combined;`),
		},
		"invalid-log": {
			rt.HTTP(`error_log a.log warning;`),
			rt.HTTP(`error_log a.log warn info;`),
			rt.HTTP(`access_log off combined;`),
			rt.HTTP(`access_log a.log combined buffer=big;`),
			rt.HTTP(`access_log a.log combined flush=1s;`),
			rt.HTTP(`access_log $host.log combined buffer=4k;`),
			rt.HTTP(`log_format a escape=xml $status;`),
			rt.Stream(`access_log a.log;`),
			rt.HTTP(`error_log a.log debug_htp;`),
			rt.HTTP(`error_log a.log debug debug_http;`),
			rt.HTTP(`access_log a.log combined buffer=0;`),
			rt.HTTP(`access_log a.log combined buffer=4k flush=0s;`),
			rt.HTTP(`access_log a.log combined gzip=10;`),
			rt.HTTP(`access_log a.log combined buffer=4k; access_log a.log combined buffer=8k;`),
			rt.HTTP(`access_log a.log combined gzip; access_log a.log combined gzip flush=1s;`),
		},
		rt.Silent: {
			rt.HTTP(`log_format Brief $status; access_log a.log bRIEF;`),
			rt.HTTP(`log_format A $status; log_format a $status;`),
			rt.HTTP(`access_log a.log combined gzip flush=1s if=$arg_a;`),
			rt.HTTP(`error_log a.log debug_http debug_core;`),
			rt.HTTP(`access_log a.log combined buffer=4k; access_log a.log combined;`),
			rt.HTTP(`access_log a.log combined gzip flush=1m; access_log a.log combined buffer=64k gzip=1 flush=60;`),
		},
	})
}
