// Package diag describes the mistakes that nginxgen finds, and prints them.
package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// A Severity says whether a diagnostic stops the compile.
type Severity string

// An error stops the compile; a warning does not.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Code names a kind of mistake, such as "unknown-parameter". Codes are stable.
type Code string

// A Position is a place in an input. Lines and columns count from 1, and are 0
// where unknown. File is empty for a value that was given from Go.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns file:line:column, or as much of it as is known.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Range is some text of an input. Its end is just past its last character. Columns count characters.
type Range struct {
	Position
	EndLine   int `json:"end_line,omitempty"`
	EndColumn int `json:"end_column,omitempty"`
}

// A Fix is an edit that mends a mistake: Text takes the place of what is in Range.
type Fix struct {
	Range
	Text string `json:"text"`
	// Certain is set if nothing else can have been meant.
	Certain bool `json:"certain,omitempty"`
}

func (f Fix) String() string { return fmt.Sprintf("%s: %q", f.Position, f.Text) }

// A Diagnostic is one mistake, at the place where the user wrote it.
type Diagnostic struct {
	Range
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	// Pattern is Message with "…" for each value that it quotes, and Values are those.
	Pattern string   `json:"-"`
	Values  []string `json:"values,omitempty"`
	// Kind and Title are those of the declaration that holds the mistake. Server is the title of
	// the server that this is, or is within.
	Kind   source.Kind `json:"kind,omitempty"`
	Title  string      `json:"title,omitempty"`
	Server string      `json:"server,omitempty"`
	// Field names the value at fault if it was given from Go, with the index and the
	// title of each declaration: Config.Servers[0: "example.com"].ListenPort.
	Field string `json:"field,omitempty"`
	// Hint says how to mend the mistake.
	Hint string `json:"hint,omitempty"`
	// Fix is set where that is one edit.
	Fix *Fix `json:"fix,omitempty"`
	// Source is the text of the line at Position.
	Source string `json:"source,omitempty"`
	// Notes point at other places that are involved in the mistake.
	Notes []Note `json:"notes,omitempty"`
	// Hosts names the affected hosts, when many are compiled together.
	Hosts []string `json:"hosts,omitempty"`
}

// A Note is another place that is involved in a mistake.
type Note struct {
	Position
	Message string `json:"message"`
}

func (n Note) String() string { return prefix(n.Position) + printable(n.Message) }

// Error returns the diagnostic's first line.
func (d Diagnostic) Error() string {
	return fmt.Sprintf("%s%s: %s [%s]", d.prefix(), d.Severity, printable(d.Message), d.Code)
}

// IsLike reports whether two diagnostics tell of the same mistake, wherever in its file that now is.
func (d Diagnostic) IsLike(other Diagnostic) bool {
	return d.Code == other.Code && d.File == other.File && d.Title == other.Title && d.Pattern == other.Pattern && slices.Equal(d.Values, other.Values)
}

// String returns the same as Error.
func (d Diagnostic) String() string { return d.Error() }

// A List is the diagnostics of one run, in source order. As an error it holds
// at least one of severity Error, and errors.As finds the List or that first
// Diagnostic.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Error returns the first line of each diagnostic.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the diagnostics of severity Error.
func (l List) Unwrap() []error {
	var errs []error
	for _, d := range l {
		if d.Severity == Error {
			errs = append(errs, d)
		}
	}
	return errs
}
