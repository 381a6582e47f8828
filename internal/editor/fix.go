package editor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

// Fixed is the outcome of [Fix].
type Fixed struct {
	Files []File
	// Made are the edits in Files. Withheld are those that are certain, but might open a request.
	Made, Withheld []diag.Fix
}

// A File is the text of one, before and after its fixes.
type File struct{ Path, Old, New string }

// Fix returns a side's files with the edits that are certain. One fix may let the checks get as far as another.
func Fix(ctx context.Context, side nginxgen.Side) (fixed Fixed) {
	const mostRounds = 5
	f := fixer{ctx: ctx, side: side, texts: map[string]string{}}
	olds := map[string]string{}
	for range mostRounds {
		f.found = compile(ctx, f.reading(f.texts)).Diagnostics
		for _, d := range f.found {
			if name := pathOf(d.File); (d.Fix != nil || d.Code == report.UnknownParameter) && olds[name] == "" {
				if data, err := os.ReadFile(name); err == nil && utf8.Valid(data) {
					olds[name], f.texts[name] = string(data), string(data)
				}
			}
		}
		chosen, withheld := f.choose()
		fixed.Withheld = withheld
		if chosen == nil {
			break
		}
		f.texts = f.edited(chosen, false)
		for _, d := range chosen {
			fixed.Made = append(fixed.Made, *d.Fix)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(olds)) {
		if f.texts[name] != olds[name] {
			fixed.Files = append(fixed.Files, File{name, olds[name], f.texts[name]})
		}
	}
	return fixed
}

// pathOf gives a file one name, however it was reached.
func pathOf(name string) string {
	absolute, _ := filepath.Abs(name) // a file with no path is not read
	target, _ := filepath.EvalSymlinks(absolute)
	return target
}

type fixer struct {
	ctx  context.Context
	side nginxgen.Side
	// texts holds the files that have a mistake, as they now are, and found those mistakes.
	texts map[string]string
	found diag.List
}

func (f fixer) reading(texts map[string]string) nginxgen.Side {
	return reading(f.side, fsutil.Overlay{Texts: texts}, true)
}

// choose tries all the certain fixes at once, and otherwise one after another.
func (f fixer) choose() (chosen []diag.Diagnostic, withheld []diag.Fix) {
	certain := slices.DeleteFunc(slices.Clone(f.found), func(d diag.Diagnostic) bool {
		return d.Fix == nil || !d.Fix.Certain || f.texts[pathOf(d.Fix.File)] == ""
	})
	certain = slices.CompactFunc(certain, func(a, b diag.Diagnostic) bool { return *a.Fix == *b.Fix })
	if len(certain) == 0 {
		return nil, nil
	}
	if f.isSafe(certain) && !f.repeats(certain) {
		return certain, nil
	}
	for _, d := range certain {
		switch with := append(slices.Clip(chosen), d); {
		case f.repeats(with):
		case f.isSafe(with):
			chosen = with
		default:
			withheld = append(withheld, *d.Fix)
		}
	}
	return chosen, withheld
}

// repeats reports whether fixes would give a key or a directive that is there already.
func (f fixer) repeats(fixes []diag.Diagnostic) bool {
	count := func(list diag.List) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool { return d.Code != report.Repeated && d.Code != "duplicate-directive" }))
	}
	return count(compile(f.ctx, f.reading(f.edited(fixes, false))).Diagnostics) > count(f.found)
}

// isSafe reports whether fixes open no request that is closed while the misspelt words do nothing. Where other
// mistakes keep the two from being compared, each fix must be of a word that cannot let anyone in.
func (f fixer) isSafe(fixes []diag.Diagnostic) bool {
	found, err := nginxgen.Diff(f.ctx, f.reading(f.edited(nil, true)), f.reading(f.edited(fixes, true)))
	if err != nil {
		return !slices.ContainsFunc(fixes, func(d diag.Diagnostic) bool { return d.Code != report.OldName && mayOpen(d) })
	}
	return !slices.ContainsFunc(found.Changes, func(change routing.Difference) bool { return change.Fails(routing.Opened) })
}

func mayOpen(d diag.Diagnostic) bool {
	name := d.Fix.Text
	if d.Code == report.UnknownParameter {
		kind := cmp.Or(decode.Kind(d.Kind), decode.Kind(source.Class))
		name = cmp.Or(directiveOf(kind.Spec(strings.TrimPrefix(name, kind.Prefix()))), name)
	}
	effect := known.RoleOf(name).Effect
	return effect == known.Followed || effect == known.Anything
}

// edited returns the texts with some fixes made. With neutralizes, every other misspelt word becomes one that does nothing.
func (f fixer) edited(fixes []diag.Diagnostic, neutralizes bool) map[string]string {
	edits := map[string]map[diag.Position]diag.Fix{}
	add := func(fix diag.Fix) {
		name := pathOf(fix.File)
		if edits[name] == nil {
			edits[name] = map[diag.Position]diag.Fix{}
		}
		edits[name][diag.Position{Line: fix.Line, Column: fix.Column}] = fix
	}
	for i, d := range f.found {
		switch {
		case !neutralizes || d.EndLine != d.Line && d.Fix == nil:
		case d.Code == report.UnknownParameter:
			word, at := "audit", d.Range // Puppet allows that on every resource
			if d.Fix != nil {
				at = d.Fix.Range
			}
			if strings.Contains(d.Title, "nginx::") {
				word = fmt.Sprint("unread::key", i)
			}
			add(diag.Fix{Range: at, Text: word})
		case d.Code == "unknown-directive" && d.Fix != nil:
			add(diag.Fix{Range: d.Fix.Range, Text: "log_not_found"})
		}
	}
	for _, d := range fixes {
		add(*d.Fix)
	}
	texts := maps.Clone(f.texts)
	for name, text := range f.texts {
		texts[name] = apply(text, slices.Collect(maps.Values(edits[name])))
	}
	return texts
}

// apply makes edits that each stay within a line, and changes no other byte.
func apply(text string, edits []diag.Fix) string {
	body, _ := strings.CutPrefix(text, byteOrderMark)
	lines := strings.Split(body, "\n")
	slices.SortFunc(edits, func(a, b diag.Fix) int { return b.Column - a.Column })
	for _, e := range edits {
		if e.Line < 1 || e.Line > len(lines) {
			continue
		}
		if line := []rune(lines[e.Line-1]); e.EndLine == e.Line && 1 <= e.Column && e.Column <= e.EndColumn && e.EndColumn <= len(line)+1 {
			lines[e.Line-1] = string(line[:e.Column-1]) + e.Text + string(line[e.EndColumn-1:])
		}
	}
	return text[:len(text)-len(body)] + strings.Join(lines, "\n")
}

const byteOrderMark = "\ufeff"
