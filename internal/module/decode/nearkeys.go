package decode

import (
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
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
		if s := nearKey(e); s != nil {
			r.Refusef(report.UnknownParameter, e.Key.Pos, "the key %q is not one that the nginx class reads", key).In(source.Named(key, nil)).
				Propose(key, s.Key())
		}
	}
}

var collectionKeys = sync.OnceValue(func() (keys []string) {
	for _, s := range Kind(source.Class).Specs {
		if s.IsCollection() {
			keys = append(keys, s.Key())
		}
	}
	return keys
})

// nearKey returns the parameter whose key is spelled almost as that of e, or nil.
func nearKey(e value.Entry) *param.Spec {
	parts := strings.FieldsFunc(strings.ToLower(e.Key.Text), func(c rune) bool { return c == ':' || c == '.' })
	switch {
	case len(parts) == 1 && parts[0] == "nginx" && len(e.Value.Entries) > 0:
		parts = append(parts, e.Value.Entries[0].Key.Text) // nested, where the key must be flat
	case len(parts) == 1 && strings.HasPrefix(parts[0], "nginx_") && e.Value.Is(value.Hash):
		parts = []string{"nginx", parts[0]}
	}
	// A collection's key is long enough to be known by, with any two slips in it.
	if near := suggest.Within(2, e.Key.Text, collectionKeys()); near != "" && !strings.HasPrefix(e.Key.Text, "nginx::") {
		return Kind(source.Class).Spec(strings.TrimPrefix(near, "nginx::"))
	}
	if len(parts) != 2 {
		return nil
	}
	class := suggest.Within(1, parts[0], []string{"nginx", "nginxgen"})
	if class == "" || e.Key.Text == class+"::"+parts[1] {
		return nil
	}
	return Kind(source.Kind(class)).Spec(parts[1])
}

// WarnOfStrayKeys warns of keys that nothing reads, and that look like a part of the
// module's data. If code may look them up on another host, only titles count.
func WarnOfStrayKeys(entries []value.Entry, titlesOnly bool, r *report.Report) {
	for _, e := range entries {
		key := strings.ToLower(e.Key.Text)
		// A key that only carries an anchor is meant to be unread.
		if !e.Key.Pos.Known() || strings.Contains(e.Key.Pos.File.Line(int(e.Key.Pos.Line)), " &") || strings.HasPrefix(key, ".") {
			continue
		}
		stray := func() *report.Entry {
			return r.Refusef(report.UnknownParameter, e.Key.Pos, "nothing reads the key %q", e.Key.Text).In(source.Named(e.Key.Text, nil))
		}
		switch kind, meant := kindOf(e.Value), classKeyLike(key); {
		case titlesOnly && (kind == nil || !strings.ContainsAny(key, "./")):
		case nearKey(e) != nil: // WarnOfNearKeys has said so
		case meant != "" && !isWords(e.Value):
			stray().Propose(e.Key.Text, meant)
		case kind != nil:
			stray().Hint("It looks like a %s that has lost its indentation.", kind.Name)
		case (Kind(source.Server).Spec(key) != nil || Kind(source.Location).Spec(key) != nil) && followsOurs(e.Key.Pos):
			stray().Hint("It looks like a parameter that has lost its indentation.")
		}
	}
}

// isWords reports whether v is a scalar or a list of them, as another module's servers are.
func isWords(v *value.Value) bool {
	return !v.Is(value.Null) && !slices.ContainsFunc(v.List(), func(item *value.Value) bool { return item.Is(value.Hash) })
}

// followsOurs reports whether a key could have been a part of the module's data above it.
func followsOurs(pos source.Pos) bool {
	for n := int(pos.Line); n > 0; n-- {
		if line := pos.File.Line(n); strings.Contains(line, "nginx::") && !strings.HasPrefix(line, "#") {
			return true
		}
	}
	return false
}

// classKeyLike returns the key of a collection that key is a near miss for, or "".
func classKeyLike(key string) string {
	bare := func(name string) string { return strings.TrimLeft(strings.ReplaceAll(name, "nginx", ""), "_:.-") }
	for _, s := range Kind(source.Class).Specs {
		if s.IsCollection() && (suggest.Within(1, bare(key), []string{bare(s.Name)}) != "" || s.Old != "" && bare(key) == bare(s.Old)) {
			return s.Key()
		}
	}
	return ""
}

// kindOf returns the kind whose parameters are all the keys of a hash, or nil. Words that
// any module's data might have are not enough.
func kindOf(v *value.Value) *param.Kind {
	for _, kind := range []*param.Kind{Kind(source.Server), Kind(source.Location), Kind(source.Upstream)} {
		isForeign := func(e value.Entry) bool { return kind.Spec(e.Key.Text) == nil }
		isTelling := func(e value.Entry) bool {
			return !slices.Contains([]string{"ensure", "owner", "group", "mode", "ssl", "server", "priority", "location"}, e.Key.Text)
		}
		if !slices.ContainsFunc(v.Pairs(), isForeign) && slices.ContainsFunc(v.Pairs(), isTelling) {
			return kind
		}
	}
	return nil
}
