// Package report collects the diagnostics of one compile.
package report

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/source"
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

type waiver struct {
	code diag.Code
	// With neither a title nor a file, it waives the code everywhere.
	title, file string
	line        int32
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

// Add records a mistake. The first *source.Decl among args is the declaration
// that it is in.
func (r *Report) Add(severity diag.Severity, code diag.Code, pos source.Pos, format string, args ...any) *Entry {
	e := &Entry{severity: severity, code: code, pos: pos.Written(), message: Textf(format, args...)}
	for _, arg := range args {
		if decl, ok := arg.(*source.Decl); ok {
			e.In(decl)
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
	if errors.Is(err, fsutil.ErrTooLarge) {
		code = Limit
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return r.Errorf(code, pos.Or(source.Whole(name)), "cannot read %q: %v", name, err)
}

// Waive drops the warnings and waivable errors of a code: everywhere, or in declarations of a title.
func (r *Report) Waive(code diag.Code, title string) { r.addWaiver(waiver{code: code, title: title}) }

// WaiveAt drops them on one line.
func (r *Report) WaiveAt(code diag.Code, pos source.Pos) {
	if pos.Known() {
		r.addWaiver(waiver{code: code, file: pos.File.Name, line: pos.Line})
	}
}

// WaiveLike drops all that another report does.
func (r *Report) WaiveLike(other *Report) {
	for w := range other.waivers {
		r.addWaiver(w)
	}
}

func (r *Report) addWaiver(w waiver) {
	if r.waivers == nil {
		r.waivers = map[waiver]bool{}
	}
	r.waivers[w] = true
}

// Fresh returns an empty report with r's secrets, waivers and strictness.
func (r *Report) Fresh() *Report {
	fresh := &Report{Refuses: r.Refuses, waivers: maps.Clone(r.waivers)}
	fresh.Secrets.merge(&r.Secrets)
	return fresh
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

// ListOf returns the diagnostics of an error. One that has none becomes a diagnostic itself.
func ListOf(err error) diag.List {
	var r Report
	r.IncludeError(Output, err)
	return r.List()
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
	seen := map[sameness]bool{}
	var list diag.List
	for _, e := range r.entries {
		if r.waived(e) {
			continue
		}
		if id := e.sameness(); !seen[id] {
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
	waived := r.waivers[waiver{code: e.code}] || e.pos.Known() && r.waivers[waiver{code: e.code, file: e.pos.File.Name, line: e.pos.Line}]
	for decl := e.decl; decl != nil && !waived; decl = decl.Parent {
		waived = r.waivers[waiver{code: e.code, title: decl.Title}]
	}
	return waived && (e.severity == diag.Warning || e.waivable)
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
			r.entries = append(r.entries, e)
			if e.severity == diag.Error {
				r.errors++
			}
		}
	}
}
