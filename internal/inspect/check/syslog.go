package check

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// invalidSyslog checks what follows "syslog:" in the destination of a log.
func invalidSyslog(c *rule.Context, b *model.Block, d *directive.Directive, settings string) {
	seen := map[string]bool{}
	for setting := range strings.SplitSeq(settings, ",") {
		if setting == "nohostname" {
			continue
		}
		name, _, _ := strings.Cut(setting, "=")
		if takes, valid := syslogSetting(setting); !valid {
			c.Reportf(b, d, "syslog cannot have %q", setting).Hint("It takes %s.", takes)
			return
		}
		if seen[name] {
			c.Reportf(b, d, "syslog is given its %s twice", name)
		}
		seen[name] = true
	}
	if !seen["server"] {
		c.Reportf(b, d, "syslog needs server=ADDRESS")
	}
}

// syslogSetting reports whether a setting is valid, and describes those that are.
func syslogSetting(setting string) (takes string, valid bool) {
	const (
		facilities = "kern user mail daemon auth intern lpr news uucp clock authpriv ftp ntp audit alert cron local0 local1 local2 local3 local4 local5 local6 local7"
		severities = "debug info notice warn error crit alert emerg"
		longestTag = 32
	)
	name, text, hasValue := strings.Cut(setting, "=")
	oneOf := func(list string) (string, bool) {
		choices := strings.Fields(list)
		return "a " + name + " among " + strings.Join(choices, ", "), slices.Contains(choices, text)
	}
	switch {
	case !hasValue:
	case name == "server":
		_, err := model.ParseAddress(text, false)
		return "an address, with or without a port, or unix:PATH", err == nil
	case name == "facility":
		return oneOf(facilities)
	case name == "severity":
		return oneOf(severities)
	case name == "tag":
		return "a tag of up to 32 letters, digits and underscores",
			len(text) <= longestTag && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
	}
	return "server=, facility=, severity=, tag= and nohostname, joined by commas", false
}
