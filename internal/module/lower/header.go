package lower

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// headers writes add_header, and reports whether that gave any.
func (e *emitter) headers(f param.Field) (wrote bool) {
	b := e.use(f)
	if b == nil {
		return false
	}
	header := func(pos source.Pos, args ...string) {
		e.add(pos, "add_header", args...)
		wrote = true
	}
	forms.WarnOfRepeatedKeys(b.Value.Entries, e.decl, e.report)
	for _, entry := range e.byKey(b.Value.Entries) {
		name := entry.Key.Text
		if entry.Value.Is(value.Null) {
			e.report.Warnf(report.NoEffect, entry.Key.Pos, "the header %q has no value, so it is left out", name).In(e.decl).
				Hint("Put a value in quotes if it starts with #, or holds a comma within { }.")
		}
		if entry.Value.IsFalse() {
			e.report.Warnf(report.NoEffect, entry.Value.Pos, "false leaves the header %q out, as it does in Puppet", name).In(e.decl).
				Hint("To send the word, write 'false'.")
			if e.Mends.Has(mend.HeadersAdd) && e.decl.Kind == source.Location { // nginx sends no empty header
				header(entry.Key.Pos, name, "")
			}
			continue
		}
		for _, item := range entry.Value.List() {
			if !item.Is(value.Hash) {
				for _, text := range e.scalars(b.Spec, item) {
					header(entry.Key.Pos, append([]string{name}, e.headerValue(text)...)...)
				}
			}
			for _, flagged := range item.Entries {
				args := []string{name}
				if flagged.Key.Text != "" {
					args = append(args, flagged.Key.Text)
				}
				for _, flag := range e.scalars(b.Spec, flagged.Value) {
					args = e.appendWords(args, b.Spec, flag)
				}
				header(flagged.Key.Pos, args...)
			}
		}
	}
	return wrote
}

// headerValue returns the arguments that follow a header's name.
func (e *emitter) headerValue(text *value.Value) []string {
	rest, endsInAlways := strings.CutSuffix(text.Text, " always")
	if endsInAlways && e.Mends.Has(mend.AlwaysFlag) {
		return []string{syntax.Word(strings.TrimSpace(rest)), "always"}
	}
	if endsInAlways {
		e.report.Warnf(report.HeaderAlways, text.Pos, "always is sent as part of this header's value").In(e.decl).
			Hint("To send the header with errors too, write {%q: always}.", syntax.Word(rest))
	}
	return []string{text.Text}
}
