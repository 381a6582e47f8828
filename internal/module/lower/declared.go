package lower

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/source"
)

// This file adds the files that resources outside the module declare.

func (l *lowerer) declaredFiles() {
	for _, f := range l.Files {
		if !f.Amends {
			l.declared(f)
		}
	}
}

// amendFiles lets the user's changes take the place of what the module would write.
func (l *lowerer) amendFiles() {
	for _, f := range l.Files {
		if f.Amends {
			l.tree.Files = slices.DeleteFunc(l.tree.Files, func(own *File) bool { return own.Path == f.Path })
			delete(l.owners, f.Path)
			l.declared(f)
		}
	}
}

func (l *lowerer) declared(f files.File) {
	decl := &source.Decl{Kind: source.FileResource, Title: f.Path, Pos: f.Pos}
	file := &File{Path: f.Path, Link: f.Target, Access: Access{f.Owner, f.Group, f.Mode, f.ModeGiven}, Decl: decl}
	switch other := l.owners[f.Path]; {
	case f.Ensure == files.Directory:
		l.tree.Dirs = append(l.tree.Dirs, Dir{Path: f.Path, Access: file.Access, Purge: f.Purge, OwnerGiven: f.Owner != "", GroupGiven: f.Group != "", Declared: true})
		return
	case other != nil && f.Uncertain: // most likely it is guarded against just this
		return
	case other != nil:
		l.report.Errorf(report.Path, f.Pos, "%q is written by another declaration too", f.Path).Also(other.Pos, "%s is declared here", other)
		return
	case f.Ensure == files.Absent:
		l.tree.Absent = append(l.tree.Absent, f.Path)
	case f.Ensure == files.Unknown:
		l.tree.Unknown = append(l.tree.Unknown, f)
	default:
		if f.Ensure == files.Regular {
			// An included file is parsed, and each of its directives counts as ours do.
			l.room.Spend(len(f.Content.Text) + strings.Count(f.Content.Text, ";")*limit.DirectiveSize)
			if l.largest == nil || len(f.Content.Text) > l.largest.Weight() {
				l.largest = value.NewString(f.Content.Text, f.Pos)
			}
			file.Verbatim = &Verbatim{File: f}
			l.noteSecret(f.Content, decl)
		}
		l.tree.Files = append(l.tree.Files, file)
	}
	l.owners[f.Path] = decl
}

func (l *lowerer) noteSecret(content *value.Value, decl *source.Decl) {
	if problem := content.Problem(); problem != nil {
		problem.Report(l.report).In(decl)
	}
	if content.IsSecret() {
		l.report.Secrets.Add(content.Text)
		l.report.Secrets.UsedAt(content.Pos)
	}
}
