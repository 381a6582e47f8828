package lower

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// MainFiles returns those that are the host's own under nginxgen::manage_main_file: false.
func MainFiles() []string { return []string{MainFile, "mime.types"} }

// leaveMainFile moves what the user gave for the http block to a file of its own, and
// warns of whatever else they gave for the main file.
func (l *lowerer) leaveMainFile() {
	l.tree.ForeignMain = true
	for i, dir := range l.tree.Dirs {
		l.tree.Dirs[i].Keep = dir.Keep || !dir.Declared
	}
	isGiven := func(d *directive.Directive) bool { return d.Pos.Known() && d.Form != directive.Comment }
	var settings []*directive.Directive
	var unused func(body []*directive.Directive)
	unused = func(body []*directive.Directive) {
		for _, d := range body {
			switch {
			case d.Name == "http":
				settings = slices.DeleteFunc(slices.Clone(d.Body), func(d *directive.Directive) bool { return !d.Pos.Known() })
			case isGiven(d):
				l.report.Warnf(report.NoEffect, d.Pos, "this has no effect, since the main file is not nginxgen's").
					Hint("Put it in the host's nginx.conf, or remove nginxgen::manage_main_file.")
			default:
				unused(d.Body)
			}
		}
	}
	for _, f := range l.tree.Files {
		if f.Verbatim == nil && slices.Contains(MainFiles(), f.Path) {
			unused(f.Body)
		}
	}
	if !slices.ContainsFunc(settings, isGiven) {
		return
	}
	// Its name sorts first, since a log format must be read before the servers that use it.
	if where, ok := l.claimPath("conf.d", "00-http-settings.conf"); ok {
		l.tree.HTTPSettings = &File{Path: where, Body: settings, Access: l.globalAccess(), Decl: &source.Decl{Kind: source.Class, Pos: settings[0].Pos}}
	}
}
