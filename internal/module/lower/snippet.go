package lower

import (
	"path"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/bound"
)

func (l *lowerer) snippet(s *bound.Snippet) {
	defer l.enter(s)()
	// A title may name a subdirectory, as long as it stays within snippets_dir.
	title := sanitized(s.Title) + ".conf"
	if path.Clean("/"+title) != "/"+title {
		l.report.Errorf(report.Path, l.decl.Pos, "the title of %s would lead out of snippets_dir", l.decl)
		return
	}
	dir, name := path.Split(l.tree.Relative(path.Join(l.site.SnippetsDir.Get(), title)))
	if isAbsent(s.Ensure) {
		l.absent(name, dir)
		return
	}
	l.put(s.RawContent)
	l.file(dir, name, l.access(s.Owner, s.Group, s.Mode))
}
