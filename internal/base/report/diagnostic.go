package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/source"
)

// diagnostic returns an entry as callers of the library see it, with its secrets hidden.
func (r *Report) diagnostic(e *Entry) diag.Diagnostic {
	if e.finished != nil {
		return *e.finished
	}
	isSecret := r.Secrets.At(e.pos) || slices.ContainsFunc(e.notes, func(n note) bool { return r.Secrets.At(n.pos) })
	hide, hints := r.Secrets.hiding(isSecret), e.hints
	d := diag.Diagnostic{Range: RangeOf(e.pos), Field: r.Secrets.Hide(goField(e.pos)), Severity: e.severity, Code: e.code, Message: e.message.spelled(hide)}
	d.Pattern, d.Values = e.message.parted(hide)
	r.nameDeclaration(&d, e.decl)
	var lines []string
	for _, hint := range hints {
		lines = append(lines, hint.spelled(hide))
	}
	if e.refusal && r.Refuses {
		d.Severity = diag.Error
		lines = append(lines, e.howToWaive().spelled(r.Secrets.hiding(false)))
	}
	d.Hint = strings.Join(lines, "\n")
	if e.pos.Known() && !r.Secrets.anywhere && !(e.pos.File.Generated && r.Secrets.Any()) {
		d.Source = r.Secrets.Hide(shortened(e.pos.File.Line(d.Line), d.Column))
	}
	if !isSecret {
		d.Fix = e.edit.fix()
	}
	for _, n := range e.notes {
		message := n.message.spelled(hide)
		if field := goField(n.pos); field != "" {
			message = r.Secrets.Hide(field) + ": " + message
		}
		d.Notes = append(d.Notes, diag.Note{Position: Position(n.pos), Message: message})
	}
	return d
}

func (r *Report) nameDeclaration(d *diag.Diagnostic, decl *source.Decl) {
	for decl != nil && (decl.IsImplied() || decl.Kind == "") {
		decl = decl.Parent
	}
	if decl != nil {
		d.Kind, d.Title = decl.Kind, r.Secrets.Hide(decl.Title)
	}
	if server := decl.Enclosing(source.Server); server != nil {
		d.Server = r.Secrets.Hide(server.Title)
	}
}

func (e *Entry) howToWaive() Text {
	if e.decl == nil || e.decl.Title == "" {
		return Textf("If it is meant, add %s to nginxgen::allow.", e.code)
	}
	decl := e.decl
	if decl.IsImplied() {
		decl = decl.Parent
	}
	return Textf("If it is meant, add {%s: [%q]} to nginxgen::allow.", e.code, decl.Title)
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

// Position returns where pos starts. Where only the line is known, the column is that of its first word.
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

// RangeOf returns pos with its end. Where that is not known, it is the end of the line.
func RangeOf(pos source.Pos) diag.Range {
	r := diag.Range{Position: Position(pos), EndLine: int(pos.EndLine), EndColumn: int(pos.EndCol)}
	if r.Line == 0 {
		return diag.Range{Position: r.Position}
	}
	if r.EndLine == 0 {
		const far = 4096 // a file may be all one line
		line := strings.TrimRight(pos.File.Line(r.Line), " \t")
		r.EndLine, r.EndColumn = r.Line, 1+utf8.RuneCountInString(line[:min(len(line), far)])
	}
	if r.EndLine == r.Line {
		r.EndColumn = max(r.EndColumn, r.Column+1)
	}
	return r
}
