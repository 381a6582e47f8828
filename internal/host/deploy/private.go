package deploy

import (
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// This file decides which of the files in place may hold a secret that the input does not have.

const readByOthers, searchedByOthers = 0o004, 0o001

// noteSecrets fills in wasSecret, while the files are still as they were. The first release did not
// record every secret, and its record is one without Loaded.
func (p *Plan) noteSecrets() {
	p.wasSecret = map[string]bool{}
	for _, c := range p.Changes {
		_, isOurs := p.before.Files[c.Path]
		if c.Old != nil && c.Old.Link == "" && (slices.Contains(p.before.Secret, c.Path) || isOurs && p.before.Loaded == nil || p.isPrivate(p.dir.Abs(c.Path))) {
			p.wasSecret[c.Path] = true
		}
	}
}

// isPrivate reports whether other users cannot read the file at an absolute path.
func (p *Plan) isPrivate(name string) bool {
	info, err := os.Stat(name)
	if err != nil || runtime.GOOS == "windows" {
		return false
	}
	for dir := path.Dir(name); strings.HasPrefix(dir, p.dir.Path+"/"); dir = path.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.Mode()&searchedByOthers == 0 {
			return true
		}
	}
	return info.Mode()&readByOthers == 0
}

// hidePrivate makes a secret of each directive that nginx reads from a private file of someone else's.
func (p *Plan) hidePrivate(body []*directive.Directive, wasRead func(name string) bool, secrets *report.Secrets) {
	isPrivate := map[*source.File]bool{nil: false}
	directive.Walk(body, func(d *directive.Directive) {
		file := d.Pos.File
		if _, seen := isPrivate[file]; !seen {
			isPrivate[file] = path.IsAbs(file.Name) && p.isPrivate(file.Name) && p.planned(file.Name) == nil && wasRead(file.Name)
		}
		if isPrivate[file] {
			secrets.UsedAt(d.Pos)
		}
	})
}

// Served returns what nginx reads now, and the places in it that may hold a secret. Those are
// the directives that are to go from a file which may hold any.
func (p *Plan) Served() (body []*directive.Directive, secrets *report.Secrets) {
	body, _ = p.served()
	secrets, stays, isSecret := &report.Secrets{}, map[string]bool{}, map[string]bool{}
	for _, c := range p.Changes {
		// A site is read through its link, which has the same name.
		isSecret[path.Base(c.Path)] = isSecret[path.Base(c.Path)] || p.wasSecret[c.Path]
	}
	directive.Walk(p.Loaded, func(d *directive.Directive) { stays[d.String()] = true })
	directive.Walk(body, func(d *directive.Directive) {
		if d.Pos.Known() && !stays[d.String()] && isSecret[path.Base(d.Pos.File.Name)] {
			secrets.UsedAt(d.Pos)
		}
	})
	p.hidePrivate(body, func(name string) bool { return !isSecret[path.Base(name)] }, secrets)
	return body, secrets
}
