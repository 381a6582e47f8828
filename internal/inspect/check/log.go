package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func logRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "unknown-log-format",
		Reason:    "A log format must be defined once, before the first log that uses it. Only http has one built in, combined.",
		Bad:       rule.Server("format_log: brief"),
		Good:      "nginx::log_format: {brief: $remote_addr $status}\n" + rule.Server("format_log: brief"),
		Names:     []string{"log_format", "access_log"},
		Directive: unknownLogFormat,
	}, {
		Code:      "invalid-log",
		Reason:    "access_log takes a path, a format and options, or off alone. error_log takes a path and a level.",
		Bad:       rule.InServer("error_log /var/log/nginx/site.log warning;"),
		Good:      rule.InServer("error_log /var/log/nginx/site.log warn;"),
		Names:     []string{"access_log", "error_log", "log_format"},
		Directive: invalidLog,
	}}
}

func unknownLogFormat(c *rule.Context, b *model.Block, d *directive.Directive) {
	type formatsOf known.Context
	formats := rule.Remember(c, formatsOf(b.Protocol()), func() map[string]*directive.Directive {
		if b.Protocol() == known.HTTP {
			return map[string]*directive.Directive{"combined": {Args: []string{"combined"}}}
		}
		return map[string]*directive.Directive{}
	})
	// nginx ignores letter case when it looks a format up, but allows two formats
	// whose names differ only in case.
	switch first := formats[strings.ToLower(d.Args[0])]; {
	case d.Name == "log_format" && first != nil && first.Args[0] == d.Args[0]:
		c.Reportf(b, d, "the log format %q is already defined", d.Args[0]).Also(first.Pos, "it is defined here")
	case d.Name == "log_format":
		formats[strings.ToLower(d.Args[0])] = d
	case len(d.Args) > 1 && d.Args[0] != "off" && formats[strings.ToLower(d.Args[1])] == nil:
		c.Undefined(b, d, rule.Undefined{
			Name: rule.Name{Kind: rule.LogFormats, Name: d.Args[1]}, What: "log format",
			Known: func() []string { return slices.Sorted(maps.Keys(formats)) },
		})
	}
}

func invalidLog(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch {
	case d.Name == "log_format":
		if escape, given := strings.CutPrefix(d.Args[1], "escape="); given && !slices.Contains([]string{"default", "json", "none"}, escape) {
			c.Reportf(b, d, "escape must be default, json or none, not %q", escape)
		}
	case d.Name == "error_log":
		levels := strings.Fields("debug info notice warn error crit alert emerg")
		for i, level := range d.Args[1:] {
			if !strings.HasPrefix(level, "debug_") && (i > 0 || !slices.Contains(levels, level)) {
				c.Reportf(b, d, "%q is not the level of this log", level).Hint("It takes one of %s.", strings.Join(levels, ", "))
			}
		}
	case d.Args[0] == "off" && len(d.Args) > 1:
		c.Reportf(b, d, "access_log off takes nothing after it")
	case len(d.Args) == 1 && d.Args[0] != "off" && b.Protocol() == known.Stream:
		c.Reportf(b, d, "a log for stream needs a format").Hint("Set nginx::stream_log_format and nginx::stream_custom_format_log.")
	case len(d.Args) > 2:
		flags("gzip gzip= if=").with(known.Size, "buffer=").with(known.Msec, "flush=").check(c, b, d, d.Args[2:])
		has := func(option string) bool {
			return slices.ContainsFunc(d.Args[2:], func(arg string) bool { return strings.HasPrefix(arg, option) })
		}
		if buffered := has("buffer=") || has("gzip"); has("flush=") && !buffered {
			c.Reportf(b, d, "flush needs a buffer to flush").Hint("Add buffer=32k.")
		} else if buffered && (hasVariable(d.Args[0]) || strings.HasPrefix(d.Args[0], "syslog:")) {
			c.Reportf(b, d, "only a file with no variable in its name can have a buffer")
		}
	}
}
