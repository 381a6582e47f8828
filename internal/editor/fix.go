package editor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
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
// Unless top is "", it leaves alone the files outside that directory.
func Fix(ctx context.Context, side nginxgen.Side, top string) (fixed Fixed) {
	const mostRounds = 5
	f := fixer{ctx: ctx, side: side, texts: map[string]string{}}
	olds := map[string]string{}
	for range mostRounds {
		f.found = compile(ctx, f.reading(f.texts)).Diagnostics
		for _, d := range f.found {
			name := pathOf(d.File)
			if d.Fix == nil && d.Code != report.UnknownParameter || olds[name] != "" || top != "" && !fsutil.IsWithin(top, name) {
				continue
			}
			if data, err := os.ReadFile(name); err == nil && utf8.Valid(data) {
				olds[name], f.texts[name] = string(data), string(data)
			}
		}
		chosen, withheld := f.choose()
		fixed.Withheld = withheld
		if chosen == nil {
			break
		}
		f.texts = f.edited(fixesOf(chosen))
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

// choose tries all the certain fixes at once, and halves any group that cannot be made.
func (f fixer) choose() (chosen []diag.Diagnostic, withheld []diag.Fix) {
	certain := slices.DeleteFunc(slices.Clone(f.found), func(d diag.Diagnostic) bool {
		return d.Fix == nil || !d.Fix.Certain || f.texts[pathOf(d.Fix.File)] == "" || isAnchored(f.texts[pathOf(d.Fix.File)], *d.Fix)
	})
	var try func(group []diag.Diagnostic)
	try = func(group []diag.Diagnostic) {
		with := slices.Concat(chosen, group)
		repeats := f.repeats(with)
		switch {
		case !repeats && f.isSafe(with):
			chosen = with
		case len(group) > 1:
			try(group[:len(group)/2])
			try(group[len(group)/2:])
		case !repeats:
			withheld = append(withheld, *group[0].Fix)
		}
	}
	if len(certain) > 0 {
		try(slices.CompactFunc(certain, func(a, b diag.Diagnostic) bool { return *a.Fix == *b.Fix }))
	}
	return chosen, withheld
}

// isAnchored reports whether a fix is of a scalar that YAML may use elsewhere too, for something else.
func isAnchored(text string, fix diag.Fix) bool {
	line := (&source.File{Text: text}).Line(fix.Line)
	return strings.Contains(line, "&") && anchor().MatchString(string([]rune(line)[:min(fix.Column-1, utf8.RuneCountInString(line))]))
}

var anchor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&[\w-]+\s+["']?$`) })

// count returns how many diagnostics have one of some codes.
func count(list diag.List, codes ...diag.Code) (n int) {
	for _, d := range list {
		if slices.Contains(codes, d.Code) {
			n++
		}
	}
	return n
}

// repeats reports whether fixes would give a key or a directive that is there already.
func (f fixer) repeats(fixes []diag.Diagnostic) bool {
	codes := []diag.Code{report.Repeated, "duplicate-directive"}
	return count(compile(f.ctx, f.reading(f.edited(fixesOf(fixes)))).Diagnostics, codes...) > count(f.found, codes...)
}

// isSafe reports whether fixes open no request, and no hole that the checks know, compared with the misspelt words doing
// nothing. Where other mistakes keep the two from being compared, each fix must be of a word that cannot let anyone in.
func (f fixer) isSafe(fixes []diag.Diagnostic) bool {
	silenced := f.silencers()
	before, after := f.reading(f.edited(silenced)), f.reading(f.edited(append(silenced, fixesOf(fixes)...)))
	found, err := nginxgen.Diff(f.ctx, before, after)
	if err != nil {
		return !slices.ContainsFunc(fixes, func(d diag.Diagnostic) bool { return d.Code != report.OldName && mayOpen(d) })
	}
	holes := []diag.Code{"open-status", "open-proxy", "bypassed-guard", "alias-traversal", "proxy-traversal"}
	return !slices.ContainsFunc(found.Changes, func(change routing.Difference) bool { return change.Fails(routing.Opened) }) &&
		count(compile(f.ctx, after).Diagnostics, holes...) <= count(compile(f.ctx, before).Diagnostics, holes...)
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

func fixesOf(list []diag.Diagnostic) (fixes []diag.Fix) {
	for _, d := range list {
		fixes = append(fixes, *d.Fix)
	}
	return fixes
}

// silencers returns edits that turn each misspelt word into one that is accepted, and changes no answer.
func (f fixer) silencers() (edits []diag.Fix) {
	const (
		idleParameter = "audit"         // Puppet allows it on every resource
		idleDirective = "log_not_found" // it decides only what is logged
	)
	for i, d := range f.found {
		at := d.Range
		if d.Fix != nil {
			at = d.Fix.Range
		}
		switch {
		case d.Code == report.UnknownParameter && strings.Contains(d.Title, "nginx::"):
			edits = append(edits, diag.Fix{Range: at, Text: fmt.Sprint("unread::key", i)})
		case d.Code == report.UnknownParameter:
			edits = append(edits, diag.Fix{Range: at, Text: idleParameter})
		case d.Code == "unknown-directive" && d.Fix != nil:
			edits = append(edits, diag.Fix{Range: at, Text: idleDirective})
		}
	}
	return edits
}

// edited returns the texts with some edits made. Of two at one place, the later counts.
func (f fixer) edited(edits []diag.Fix) map[string]string {
	byFile := map[string]map[[2]int]diag.Fix{}
	for _, e := range edits {
		name := pathOf(e.File)
		if byFile[name] == nil {
			byFile[name] = map[[2]int]diag.Fix{}
		}
		byFile[name][[2]int{e.Line, e.Column}] = e
	}
	texts := map[string]string{}
	for name, text := range f.texts {
		texts[name] = apply(text, slices.Collect(maps.Values(byFile[name])))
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
