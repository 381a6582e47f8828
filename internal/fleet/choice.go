package fleet

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// A Choice picks hosts by patterns for their names. With no pattern in Only, it starts from them all.
type Choice struct{ Only, Except []string }

func matches(pattern, host string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(host)) // Validate reports a bad pattern
	return matched
}

// Has reports whether a host is chosen.
func (c Choice) Has(host string) bool {
	picks := func(pattern string) bool { return matches(pattern, host) }
	return (len(c.Only) == 0 || slices.ContainsFunc(c.Only, picks)) && !slices.ContainsFunc(c.Except, picks)
}

// Validate reports the patterns that cannot be meant, since each would let a host go unchecked.
func (c Choice) Validate(hosts []string, r *report.Report) {
	for i, pattern := range slices.Concat(c.Only, c.Except) {
		if _, err := path.Match(pattern, ""); err != nil {
			r.Errorf(report.InvalidValue, source.Pos{}, "%q is no pattern for hosts, such as web*.example.com", pattern)
		} else if i < len(c.Only) && !slices.ContainsFunc(hosts, func(host string) bool { return matches(pattern, host) }) {
			r.Errorf(report.NoEffect, source.Pos{}, "no host matches %q", pattern).Suggest(pattern, hosts)
		}
	}
	if r.Errors() == 0 && !slices.ContainsFunc(hosts, c.Has) {
		r.Errorf(report.NoEffect, source.Pos{}, "every host is left out")
	}
}
