package report

import (
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/source"
)

// An Entry is one mistake, to which its finder may add detail.
type Entry struct {
	severity diag.Severity
	code     diag.Code
	pos      source.Pos
	message  Text
	hints    []Text
	notes    []note
	decl     *source.Decl
	edit     *edit
	waivable bool
	refusal  bool
	// finished is set for a diagnostic that a public package returned.
	finished *diag.Diagnostic
}

type note struct {
	pos     source.Pos
	message Text
}

// RefuseIf makes a warning a refusal, as Refusef records one, if a condition holds.
func (e *Entry) RefuseIf(condition bool) *Entry {
	e.refusal = condition
	return e
}

// In names the declaration that holds the mistake.
func (e *Entry) In(decl *source.Decl) *Entry {
	if e.decl == nil {
		e.decl = decl
	}
	for ; decl != nil && !e.pos.Known(); decl = decl.Parent {
		e.pos = decl.Pos
	}
	return e
}

// Hint adds a line that says how to mend the mistake.
func (e *Entry) Hint(format string, args ...any) *Entry {
	e.hints = append(slices.Clip(e.hints), Textf(format, args...))
	return e
}

// Suggest hints at the candidate nearest to name, if one is near.
func (e *Entry) Suggest(name string, candidates []string) *Entry {
	return e.Propose(name, suggest.Closest(name, candidates))
}

// Propose hints at what was meant in place of a name, unless that is "".
func (e *Entry) Propose(name, meant string) *Entry {
	if meant != "" {
		e.Hint("Did you mean %s?", meant).Replace(name, meant)
	}
	return e
}

// Also points at another place that takes part in the mistake.
func (e *Entry) Also(pos source.Pos, format string, args ...any) *Entry {
	if pos.Known() && pos != e.pos {
		e.notes = append(e.notes, note{pos.Written(), Textf(format, args...)})
	}
	return e
}

// sameness is equal for two entries that are one mistake. It leaves out the declarations that the
// message names, since many may share the line that is at fault.
func (e *Entry) sameness() sameness {
	message := e.message.spelled(func(arg any, _ rune, text string) string {
		if decl, isDecl := arg.(*source.Decl); isDecl && decl != nil && e.pos.Known() && e.pos != decl.Pos {
			return ""
		}
		return text
	})
	return sameness{e.code, Position(e.pos), goField(e.pos), message}
}

type sameness struct {
	code           diag.Code
	pos            diag.Position
	field, message string
}
