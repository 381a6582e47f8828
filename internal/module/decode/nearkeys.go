package decode

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// WarnOfNearKeys warns of keys that would be passed over as another module's,
// though they are plainly meant for nginx.
func WarnOfNearKeys(entries []value.Entry, r *report.Report) {
	for _, e := range entries {
		key := e.Key.Text
		if strings.HasPrefix(key, "\u00a0") {
			r.Warnf(report.Syntax, e.Key.Pos, "this line is indented with no-break spaces, which YAML takes for letters").Hint("Use plain spaces.")
		}
		if strings.HasPrefix(key, "\ufeff") {
			r.Errorf(report.Syntax, e.Key.Pos, "a byte order mark stands before this key, as it does where two files were joined").Hint("Remove it.")
		}
		parts := strings.FieldsFunc(strings.ToLower(key), func(c rune) bool { return c == ':' || c == '.' })
		switch {
		case len(parts) == 1 && parts[0] == "nginx" && len(e.Value.Entries) > 0:
			parts = append(parts, e.Value.Entries[0].Key.Text) // nested, where the key must be flat
		case len(parts) == 1 && strings.HasPrefix(parts[0], "nginx_") && e.Value.Is(value.Hash):
			parts = []string{"nginx", parts[0]}
		}
		if len(parts) != 2 {
			continue
		}
		class := suggest.Within(1, parts[0], []string{"nginx", "nginxgen"})
		if class == "" {
			continue
		}
		if s := Kind(source.Kind(class)).Spec(parts[1]); s != nil && key != class+"::"+parts[1] {
			r.Warnf(report.UnknownParameter, e.Key.Pos, "the key %q is not one that the nginx class reads", key).Hint("Did you mean %s?", s.Key())
		}
	}
}
