package nginxgen

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file deals with the files that git ignores, which both sides of a diff share.

// hideIgnored makes a secret of what a side has from such files, since that is where keys are kept.
// Installed modules and fetched facts are ignored too, and are no secret.
func (d *differ) hideIgnored(h hostSide) {
	if d.from.repository == nil {
		return
	}
	var public []string
	if in := d.to.input; in != nil {
		public = append([]string{in.Facts.name, in.ENC, in.Peers}, in.project.Code.Modules.Path...)
	}
	private := map[string]bool{}
	for _, name := range d.from.repository.Ignored() {
		private[name] = !slices.ContainsFunc(public, func(dir string) bool { return dir != "" && isUnder(name, dir) })
		if !private[name] || !project.IsData(name) {
			continue
		}
		// A value of data may be looked up, and so turn up at another file's line.
		if file, err := fsutil.Read(d.from.repository.Worktree(), name); err == nil {
			addLongTexts(value.Parse(file, &report.Report{}), h.Secrets)
		}
	}
	if len(private) > 0 {
		directive.Walk(h.Body, func(each *directive.Directive) {
			if each.Pos.Known() && private[each.Pos.File.Name] {
				h.Secrets.UsedAt(each.Pos)
			}
		})
	}
}

func isUnder(name, dir string) bool {
	return strings.HasPrefix(path.Clean(name)+"/", path.Clean(dir)+"/")
}

// addLongTexts passes over the short ones, such as "on", which would be found all over a report.
func addLongTexts(v *value.Value, secrets *report.Secrets) {
	const long = 8
	if v == nil {
		return
	}
	if v.IsScalar() && len(v.Text) >= long {
		secrets.Add(v.Text)
	}
	for _, item := range v.Items {
		addLongTexts(item, secrets)
	}
	for _, e := range v.Entries {
		addLongTexts(e.Value, secrets)
	}
}

// unseen says what the comparison has had to pass over.
func (d *differ) unseen() []string {
	if d.from.repository == nil {
		return d.from.unseen
	}
	list := slices.Concat(d.from.unseen, d.from.repository.Unseen())
	if d.from.input == nil || d.to.input == nil {
		return list
	}
	old, now := d.from.input.project, d.to.input.project
	for name, version := range now.Pins {
		dir := now.Code.Modules.Dir(name)
		wasRead := func(file string) bool { return isUnder(file, dir) && path.Ext(file) != "" }
		if former, was := old.Pins[name]; was && former != version && name != "nginx" && dir != "" && slices.ContainsFunc(d.from.repository.Ignored(), wasRead) {
			list = append(list, fmt.Sprintf("the Puppetfile moves the module %s from %q to %q, and both sides have it as it is installed", name, former, version))
		}
	}
	return slices.Sorted(slices.Values(list))
}
