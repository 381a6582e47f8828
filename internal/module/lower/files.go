package lower

import (
	"path"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/puppet/filemode"
)

// file takes what has been written as the file of the declaration being lowered.
// It reports whether the file could have that name.
func (l *lowerer) file(dir, name string, access Access) bool {
	body := l.out.Finish()
	where, ok := l.claimPath(dir, name)
	if ok {
		l.tree.Files = append(l.tree.Files, &File{Path: where, Body: body, Access: access, Decl: l.decl})
	}
	return ok
}

func (l *lowerer) claimPath(dir, name string) (string, bool) {
	if problem := unfitName(name); problem != "" {
		l.report.Errorf(report.Path, l.decl.Pos, "the title of %s cannot name a file, since it %s", l.decl, problem)
		return "", false
	}
	where := path.Join(dir, visible(name))
	if other := l.owners[where]; other != nil {
		l.report.Errorf(report.Path, l.decl.Pos, "%s would be written to %q, as another declaration is", l.decl, where).
			Also(other.Pos, "%s is declared here", other)
		return "", false
	}
	l.owners[where] = l.decl
	return where, true
}

func unfitName(name string) string {
	const longest = 255
	switch {
	case strings.Contains(name, "/"), strings.Contains(name, `..\`):
		return "holds a slash"
	case strings.ContainsFunc(name, unicode.IsControl):
		return "holds a control character"
	case len(name) > longest:
		return "is too long"
	}
	return ""
}

// visible keeps the file of a title such as .example.com within reach of a glob.
func visible(name string) string {
	if strings.HasPrefix(name, ".") {
		return "_" + name
	}
	return name
}

// absent notes the files that the declaration being lowered must not have.
func (l *lowerer) absent(name string, dirs ...string) {
	for _, dir := range dirs {
		if dir != "" && unfitName(name) == "" {
			l.tree.Absent = append(l.tree.Absent, path.Join(dir, visible(name)))
		}
	}
}

// A serverDirs is where the files of one kind of server go: in a directory, and if
// there is a second, linked from there.
type serverDirs struct{ available, enabled string }

func (l *lowerer) serverDirs(linked, confd string) serverDirs {
	if l.site.ConfDOnly.Get() {
		return serverDirs{available: confd}
	}
	return serverDirs{linked + "-available", linked + "-enabled"}
}

func (l *lowerer) serverFile(s serverDirs, name string, access Access) {
	if !l.file(s.available, name, access) || s.enabled == "" {
		return
	}
	if link, ok := l.claimPath(s.enabled, name); ok {
		l.tree.Files = append(l.tree.Files, &File{Path: link, Link: path.Join(s.available, visible(name)), Access: access, Decl: l.decl})
	}
}

func pointers[T any](items []T) []*T {
	list := make([]*T, len(items))
	for i := range items {
		list[i] = &items[i]
	}
	return list
}

func (l *lowerer) access(owner, group, mode param.Bound[string]) Access {
	bits, err := filemode.Parse(mode.Get())
	if err != nil {
		l.report.Errorf(report.InvalidValue, param.Pos(mode), "%v", err).In(l.decl)
	}
	return Access{owner.Get(), group.Get(), bits, param.Pos(mode).Known()}
}

func (l *lowerer) globalAccess() Access {
	return l.access(l.site.GlobalOwner, l.site.GlobalGroup, l.site.GlobalMode)
}

func (l *lowerer) rootAccess() Access {
	return l.access(param.Fixed("root"), l.site.RootGroup, l.site.GlobalMode)
}

// directories lists the directories that the module manages.
func (l *lowerer) directories() {
	c := &l.site.Config
	add := func(like Dir, purge bool, paths ...string) {
		for _, where := range paths {
			like.Path, like.Purge = l.tree.Relative(where), purge
			l.tree.Dirs = append(l.tree.Dirs, like)
		}
	}
	dir := func(owner, group, mode param.Bound[string]) Dir {
		return Dir{Access: l.access(owner, group, mode), OwnerGiven: !param.IsDefault(owner), GroupGiven: !param.IsDefault(group)}
	}
	global := dir(c.GlobalOwner, c.GlobalGroup, c.GlobalMode)
	purgeConfD, purgeServers := c.ConfDPurge.Get(), c.ServerPurge.Get()
	add(global, purgeConfD && (purgeServers || !c.ConfDOnly.Get()), "conf.d", "conf.stream.d")
	add(global, purgeConfD, "conf.mail.d")
	if c.ManageSnippetsDir.Get() {
		add(global, false, c.SnippetsDir.Get())
	}
	if !c.ConfDOnly.Get() {
		sites := dir(c.SitesAvailableOwner, c.SitesAvailableGroup, c.SitesAvailableMode)
		add(sites, purgeServers, "sites-available", "sites-enabled", "streams-enabled")
		add(sites, false, "streams-available")
	}
	if !l.Bare || !param.IsDefault(c.LogDir) {
		logs := dir(c.LogUser, c.LogGroup, c.LogMode)
		logs.Path, logs.Keep = c.LogDir.Get(), !c.ManageLogDir.Get()
		l.tree.Dirs = append(l.tree.Dirs, logs)
	}
	private := Dir{Access: Access{Owner: c.DaemonUser.Get(), Group: c.GlobalGroup.Get(), Mode: 0o700}, OwnerGiven: !param.IsDefault(c.DaemonUser)}
	for _, f := range []param.Field{c.ClientBodyTempPath, c.ProxyTempPath, c.FastCGICachePath, c.ProxyCachePath} {
		v := param.Value(f)
		if items := v.List(); len(items) > 0 && !v.Is(value.Hash) {
			dir, _ := cutLevels(items[0].Text)
			add(private, false, dir)
		}
		for _, e := range v.Pairs() {
			add(private, false, e.Key.Text)
		}
	}
}
