// Package report collects the diagnostics of one compile.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
)

// A Report gathers mistakes as the stages find them. The zero Report is empty.
// User text belongs in a message only through %q, so that it can be hidden if
// it is a secret.
type Report struct {
	Secrets Secrets
	// Refuses makes each refusal an error. Without it, they are warnings.
	Refuses bool

	entries []*Entry
	waivers map[waiver]bool
	// errors counts those that no waiver can drop, and waivable holds the others.
	errors   int
	waivable []*Entry
}

// An Entry is one mistake, to which its finder may add detail.
type Entry struct {
	severity diag.Severity
	code     diag.Code
	pos      source.Pos
	message  string
	// identity is the message without the declarations that it names, so that a
	// mistake in something shared is seen to be one mistake.
	identity string
	hint     string
	notes    []note
	decl     *source.Decl
	waivable bool
	refusal  bool
	// finished is set for a diagnostic that a public package returned.
	finished *diag.Diagnostic
}

type note struct {
	pos     source.Pos
	message string
}

type waiver struct {
	code  diag.Code
	title string // "" waives the code everywhere
}

// Errorf records a mistake that stops the compile.
func (r *Report) Errorf(code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	return r.Add(diag.Error, code, pos, format, args...)
}

// Warnf records a mistake that does not stop the compile.
func (r *Report) Warnf(code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	return r.Add(diag.Warning, code, pos, format, args...)
}

// Waivablef records a mistake that Puppet lets pass. It stops the compile unless it is
// waived, so the caller must go on as Puppet would.
func (r *Report) Waivablef(code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	e := r.Warnf(code, pos, format, args...)
	e.severity, e.waivable, r.waivable = diag.Error, true, append(r.waivable, e)
	return e
}

// Refusef records a fault in the declarations that leaves their meaning unclear. The stages go on
// as after a warning, since the settings that decide its severity may not have been read yet.
func (r *Report) Refusef(code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	return r.Warnf(code, pos, format, args...).RefuseIf(true)
}

// RefuseIf makes a warning a refusal, as Refusef records one, if a condition holds.
func (e *Entry) RefuseIf(condition bool) *Entry {
	e.refusal = condition
	return e
}

// Add records a mistake. The first *source.Decl among args is the declaration
// that it is in.
func (r *Report) Add(severity diag.Severity, code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	e := &Entry{severity: severity, code: code, pos: pos.Written(), message: fmt.Sprintf(format, args...)}
	e.identity = e.message
	for _, arg := range args {
		if decl, ok := arg.(*source.Decl); ok && decl != nil {
			e.In(decl)
			if pos.Known() && pos != decl.Pos {
				e.identity = strings.Replace(e.identity, decl.String(), "", 1)
			}
		}
	}
	if severity == diag.Error {
		r.errors++
	}
	r.entries = append(r.entries, e)
	return e
}

// Unreadable records that a file, named at pos if anywhere, could not be read.
func (r *Report) Unreadable(pos source.Pos, name string, err error) *Entry {
	code := UnreadableFile
	if errors.Is(err, source.ErrTooLarge) {
		code = Limit
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return r.Errorf(code, pos.Or(source.Whole(name)), "cannot read %q: %v", name, err)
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
	e.hint = strings.TrimPrefix(e.hint+"\n"+fmt.Sprintf(format, args...), "\n")
	return e
}

// Suggest hints at the candidate nearest to name, if one is near.
func (e *Entry) Suggest(name string, candidates []string) *Entry {
	return e.Propose(suggest.Closest(name, candidates))
}

// Propose hints at a name, unless it is "".
func (e *Entry) Propose(name string) *Entry {
	if name != "" {
		e.Hint("Did you mean %s?", name)
	}
	return e
}

// Also points at another place that takes part in the mistake.
func (e *Entry) Also(pos source.Pos, format string, args ...any) *Entry {
	if pos.Known() && pos != e.pos {
		e.notes = append(e.notes, note{pos.Written(), fmt.Sprintf(format, args...)})
	}
	return e
}

// Waive drops the warnings and waivable errors of a code: everywhere, or in declarations of a title.
func (r *Report) Waive(code diag.Code, title string) {
	if r.waivers == nil {
		r.waivers = map[waiver]bool{}
	}
	r.waivers[waiver{code, title}] = true
}

// Errors returns how many errors have been recorded, and not waived.
func (r *Report) Errors() int {
	n := r.errors
	for _, e := range r.waivable {
		if !r.waived(e) {
			n++
		}
	}
	return n
}

// Merge records all that other holds.
func (r *Report) Merge(other *Report) {
	r.entries = append(r.entries, other.entries...)
	r.errors, r.waivable = r.errors+other.errors, append(r.waivable, other.waivable...)
	r.Secrets.merge(&other.Secrets)
}

// MergeIn records all that other holds, as mistakes in a declaration.
func (r *Report) MergeIn(other *Report, decl *source.Decl) {
	for _, e := range other.entries {
		r.entries = append(r.entries, new(*e).In(decl))
	}
	r.errors += other.errors
}

// Include records diagnostics that are already finished.
func (r *Report) Include(list diag.List) {
	for _, d := range list {
		r.Add(d.Severity, d.Code, source.Pos{}, "%v", d).finished = &d
	}
}

// IncludeError records the diagnostics that err holds, or else err under a code.
func (r *Report) IncludeError(code diag.Code, err error) {
	if list, ok := errors.AsType[diag.List](err); ok {
		r.Include(list)
	} else if err != nil {
		r.Errorf(code, source.Pos{}, "%v", err)
	}
}

// Verdict returns the warnings or, if there is an error, all of the diagnostics as
// one. With strict, every warning is an error.
func (r *Report) Verdict(strict bool) (diag.List, error) {
	list := r.List()
	for i := range list {
		if strict {
			list[i].Severity = diag.Error
		}
	}
	if list.HasErrors() {
		return nil, list
	}
	return list, nil
}

// MergeAsWarnings records all that other holds, with its errors as warnings.
func (r *Report) MergeAsWarnings(other *Report) {
	for _, e := range other.entries {
		warning := *e
		warning.severity, warning.refusal = diag.Warning, false
		r.entries = append(r.entries, &warning)
	}
}

// List returns the diagnostics in source order, each mistake once.
func (r *Report) List() diag.List {
	type identity struct {
		code    diag.Code
		pos     diag.Position
		field   string
		message string
	}
	seen := map[identity]bool{}
	var list diag.List
	for _, e := range r.entries {
		if id := (identity{e.code, Position(e.pos), goField(e.pos), e.identity}); !seen[id] && !r.waived(e) {
			seen[id] = true
			list = append(list, r.diagnostic(e))
		}
	}
	Sort(list)
	return list
}

// Sort puts diagnostics in source order.
func Sort(list diag.List) {
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
}

func (r *Report) waived(e *Entry) bool {
	waived := r.waivers[waiver{code: e.code}]
	for decl := e.decl; decl != nil && !waived; decl = decl.Parent {
		waived = r.waivers[waiver{e.code, decl.Title}]
	}
	return waived && (e.severity == diag.Warning || e.waivable)
}

func (r *Report) diagnostic(e *Entry) diag.Diagnostic {
	if e.finished != nil {
		return *e.finished
	}
	secret := r.Secrets.At(e.pos) || slices.ContainsFunc(e.notes, func(n note) bool { return r.Secrets.At(n.pos) })
	d := diag.Diagnostic{
		Position: Position(e.pos),
		Field:    r.Secrets.Hide(goField(e.pos)),
		Severity: e.severity,
		Code:     e.code,
		Message:  r.Secrets.hideIn(e.message, secret),
		Hint:     r.Secrets.hideIn(e.hint, secret),
	}
	if e.refusal && r.Refuses {
		d.Severity = diag.Error
		d.Hint = strings.TrimPrefix(d.Hint+"\n"+r.Secrets.Hide(e.howToWaive()), "\n")
	}
	if e.pos.Known() && !r.Secrets.anywhere && !(e.pos.File.Generated && r.Secrets.Any()) {
		d.Source = r.Secrets.Hide(shortened(e.pos.File.Line(d.Line), d.Column))
	}
	for _, n := range e.notes {
		d.Notes = append(d.Notes, diag.Note{Position: Position(n.pos), Message: r.Secrets.hideIn(strings.TrimPrefix(goField(n.pos)+": "+n.message, ": "), secret)})
	}
	return d
}

func (e *Entry) howToWaive() string {
	if e.decl == nil || e.decl.Title == "" {
		return fmt.Sprintf("If it is meant, add %s to nginxgen::allow.", e.code)
	}
	decl := e.decl
	if decl.IsImplied() {
		decl = decl.Parent
	}
	return fmt.Sprintf("If it is meant, add {%s: [%q]} to nginxgen::allow.", e.code, decl.Title)
}

func goField(pos source.Pos) string {
	if pos.Known() && pos.File.FromGo {
		return pos.File.Name
	}
	return ""
}

// shortened keeps a file that is all one line out of every diagnostic about it.
func shortened(line string, column int) string {
	const longest = 4096
	switch {
	case len(line) <= longest:
		return line
	case column > longest/8:
		return ""
	}
	return strings.ToValidUTF8(line[:longest], "")
}

// Position returns pos as callers of the library see it. Where only the line
// is known, the column is that of its first word.
func Position(pos source.Pos) diag.Position {
	if !pos.Known() || pos.File.FromGo {
		return diag.Position{}
	}
	p := diag.Position{File: pos.File.Name, Line: int(pos.Line), Column: int(pos.Col)}
	if p.Line > 0 && p.Column == 0 {
		line := pos.File.Line(p.Line)
		p.Column = len(line) - len(strings.TrimLeft(line, " \t")) + 1
	}
	return p
}

// Faulty returns the outermost declaration of each error. It has nil for one that is in none.
func (r *Report) Faulty() map[*source.Decl]bool {
	faulty := map[*source.Decl]bool{}
	for _, e := range r.entries {
		if e.severity == diag.Error && !r.waived(e) {
			faulty[e.decl.Outermost()] = true
		}
	}
	return faulty
}

// MergeWhere records those of other's mistakes whose outermost declaration passes a test.
func (r *Report) MergeWhere(other *Report, keep func(*source.Decl) bool) {
	for _, e := range other.entries {
		if keep(e.decl.Outermost()) {
			if r.entries = append(r.entries, e); e.severity == diag.Error {
				r.errors++
			}
		}
	}
}
