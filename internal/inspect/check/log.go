package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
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
		if later := formatDefinitions(c, b)[d.Args[1]]; later != nil {
			lateLogFormat(c, b, d, later)
			return
		}
		c.Undefined(b, d, rule.Undefined{
			Name: rule.Name{Kind: rule.LogFormats, Name: d.Args[1]}, What: "log format",
			Known: func() []string { return slices.Sorted(maps.Keys(formats)) },
		})
	}
}

// formatDefinitions returns every log_format of b's protocol, by name.
func formatDefinitions(c *rule.Context, b *model.Block) map[string]*directive.Directive {
	type definitionsOf known.Context
	return rule.Remember(c, definitionsOf(b.Protocol()), func() map[string]*directive.Directive {
		found := map[string]*directive.Directive{}
		if top := b.Enclosing(b.Protocol()); top != nil {
			for d := range top.All("log_format") {
				found[d.Arg(0)] = d
			}
		}
		return found
	})
}

// lateLogFormat is an error whatever other files hold, since a definition there
// would make this one a duplicate.
func lateLogFormat(c *rule.Context, b *model.Block, log, format *directive.Directive) {
	e := c.Reportf(b, log, "nginx reads this log before the definition of its format, %q", log.Args[1]).Also(format.Pos, "it is defined here")
	if format.Pos.Known() && format.Pos.File == log.Pos.File && format.Pos.Line < log.Pos.Line {
		e.Hint("The two are not written out in this order: a hash of directives sorts by name, and each parameter has its own place.").
			Hint("Give both in one list, with log_format first.")
	} else {
		e.Hint("Put the log_format first.")
	}
}

func invalidLog(c *rule.Context, b *model.Block, d *directive.Directive) {
	if settings, isSyslog := strings.CutPrefix(d.Args[0], "syslog:"); isSyslog && d.Name != "log_format" {
		invalidSyslog(c, b, d, settings)
	}
	switch {
	case d.Name == "log_format":
		if escape, given := strings.CutPrefix(d.Args[1], "escape="); given && !slices.Contains([]string{"default", "json", "none"}, escape) {
			c.Reportf(b, d, "escape must be default, json or none, not %q", escape)
		}
	case d.Name == "error_log":
		invalidLevels(c, b, d, d.Args[1:])
	case d.Args[0] == "off" && len(d.Args) > 1:
		c.Reportf(b, d, "access_log off takes nothing after it")
	case len(d.Args) == 1 && d.Args[0] != "off" && b.Protocol() == known.Stream:
		c.Reportf(b, d, "a log for stream needs a format").Hint("Set nginx::stream_log_format and nginx::stream_custom_format_log.")
	case len(d.Args) > 2:
		invalidLogOptions(c, b, d, d.Args[2:])
	}
}

// invalidLevels allows one level, or any number of parts of nginx to debug.
func invalidLevels(c *rule.Context, b *model.Block, d *directive.Directive, given []string) {
	levels := strings.Fields("debug info notice warn error crit alert emerg")
	if len(given) == 0 || len(given) == 1 && slices.Contains(levels, given[0]) {
		return
	}
	parts := strings.Fields("debug_core debug_alloc debug_mutex debug_event debug_http debug_mail debug_mysql debug_stream")
	for _, level := range slices.Backward(given) {
		if !slices.Contains(parts, level) {
			c.Reportf(b, d, "%q is not the level of this log", level).Hint("It takes one of %s.", strings.Join(levels, ", "))
			return
		}
	}
}

func invalidLogOptions(c *rule.Context, b *model.Block, d *directive.Directive, given []string) {
	if !flags("gzip if=").with(known.Number, "gzip=").with(known.Size, "buffer=").with(known.Msec, "flush=").check(c, b, d, given) ||
		!aboveZero(c, b, d, given, "buffer=", "flush=", "gzip=") {
		return
	}
	switch buffer := bufferingOf(given); {
	case buffer.gzip > 9:
		c.Reportf(b, d, "gzip takes a level from 1 to 9, not %d", buffer.gzip)
	case buffer.size == 0 && buffer.flush != 0:
		c.Reportf(b, d, "flush needs a buffer to flush").Hint("Add buffer=32k.")
	case buffer.size == 0:
	case hasVariable(d.Args[0]) || strings.HasPrefix(d.Args[0], "syslog:"):
		c.Reportf(b, d, "only a file with no variable in its name can have a buffer")
	default:
		type logFile string
		if first, _ := rule.First(c, logFile(d.Args[0]), d); bufferingOf(first.Args[2:]) != buffer {
			c.Reportf(b, d, "%q has one buffer, and another log gives it other settings", d.Args[0]).
				Also(first.Pos, "that log is here").Hint("Give both the same buffer, flush and gzip, or give them only once.")
		}
	}
}

// A buffering is how a log is written, which all logs to one file share.
type buffering struct {
	size, gzip int
	flush      int64
}

// bufferingOf reads the options of an access_log, which must be valid.
func bufferingOf(given []string) (b buffering) {
	const sizeForGzip = 64 << 10
	for _, option := range given {
		switch name, setting, _ := strings.Cut(option, "="); name {
		case "buffer":
			b.size = int(known.Bytes(setting))
		case "flush":
			b.flush = known.Milliseconds(setting)
		case "gzip":
			b.gzip, _ = strconv.Atoi(cmp.Or(setting, "1"))
			b.size = cmp.Or(b.size, sizeForGzip)
		}
	}
	return b
}
