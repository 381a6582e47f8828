package main

import (
	"regexp"
	"strings"
)

// A setter is what we can tell from the body of a directive's C function.
type setter struct {
	once     bool   // it starts by refusing a value that is already set
	compiles bool   // it compiles variables in some argument
	delegate string // the setter that it calls first, if any
}

var (
	firstCondition = regexp.MustCompile(`\n    if \(([^{]*)\{\s*([^;]*);`)
	delegation     = regexp.MustCompile(`\n    rv = (\w+)\(cf, cmd, conf\);`)
	compilation    = regexp.MustCompile(`_compile_complex_value\(|_script_compile\(|_log_compile_format\(|_rewrite_value\(`)
)

func parseSetter(body string) setter {
	s := setter{compiles: compilation.MatchString(body)}
	if call := delegation.FindStringSubmatch(body); call != nil {
		s.delegate = call[1]
	}
	// A test with "==" refuses a repeat only after a certain value, such as "off".
	if test := firstCondition.FindStringSubmatch(body); test != nil {
		s.once = test[2] == `return "is duplicate"` && !strings.Contains(test[1], "==")
	}
	return s
}

// onceOverrides corrects parseSetter where a body misleads it.
var onceOverrides = map[string]bool{
	"ngx_http_core_root": true,  // its test also tells root from alias
	"ngx_http_perl":      true,  // it words the refusal differently
	"ngx_set_priority":   false, // a priority of 0 counts as unset
	"ngx_set_user":       false, // it sets nothing unless nginx runs as root
}

var valueKinds = map[string]string{
	"ngx_conf_set_bitmask_slot": "bitmask",
	"ngx_conf_set_bufs_slot":    "bufs",
	"ngx_conf_set_enum_slot":    "enum",
	"ngx_conf_set_flag_slot":    "flag",
	"ngx_conf_set_msec_slot":    "msec",
	"ngx_conf_set_num_slot":     "number",
	"ngx_conf_set_off_slot":     "offset",
	"ngx_conf_set_sec_slot":     "seconds",
	"ngx_conf_set_size_slot":    "size",
}
