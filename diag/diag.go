// Package diag describes the mistakes that nginxgen finds, and prints them.
package diag

import (
	"fmt"
	"slices"
	"strings"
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

// A Diagnostic is one mistake, at the place where the user wrote it.
type Diagnostic struct {
	Position
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	// Field names the value at fault if it was given from Go, with the index and the
	// title of each declaration: Config.Servers[0: "example.com"].ListenPort.
	Field string `json:"field,omitempty"`
	// Hint says how to mend the mistake.
	Hint string `json:"hint,omitempty"`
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

// Error returns the diagnostic's first line.
func (d Diagnostic) Error() string {
	return fmt.Sprintf("%s%s: %s [%s]", d.prefix(), d.Severity, printable(d.Message), d.Code)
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
