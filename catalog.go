package nginxgen

import (
	"cmp"
	"embed"
	"path"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// openCatalog reads the files that Puppet would write from a catalog.
func (c Conf) openCatalog(file *source.File, r *report.Report) (*conf.Reader, []*directive.Directive) {
	root := value.Parse(file, r)
	dir, resources := catalog.Written(root)
	reader := &conf.Reader{FS: embed.FS{}, Dir: cmp.Or(dir, "/etc/nginx"), Report: r, Overlay: map[string][]*directive.Directive{}}
	if catalog.Read(root) == nil && r.Errors() == 0 {
		r.Errorf(report.WrongType, file.At(1, 0), "this is data, and neither a configuration for nginx nor a catalog").Hint("Give it as an input.")
	}
	finder := files.Finder{ConfDirs: []string{reader.Dir}, Modules: cmp.Or(c.modules, &manifest.Modules{Files: &hiera.Files{FS: c.FS}}), Report: &report.Report{}}
	found := finder.Find(resources)
	for _, f := range found {
		// Some are keys or passwords, which nothing includes, so mistakes in them are no matter.
		if name := path.Join(reader.Dir, f.Path); f.Ensure == files.Regular {
			body := syntax.Parse(&source.File{Name: name, Text: f.Content.Text, Generated: true}, &report.Report{})
			reader.Overlay[name] = append([]*directive.Directive{}, body...)
			if f.Content.IsSecret() {
				directive.Walk(body, func(d *directive.Directive) { r.Secrets.UsedAt(d.Pos) })
			}
		}
	}
	for _, f := range found {
		if body := reader.Overlay[fsutil.Resolve(reader.Dir, f.Target)]; f.Ensure == files.Link && body != nil {
			reader.Overlay[path.Join(reader.Dir, f.Path)] = body
		}
	}
	return reader, reader.Overlay[path.Join(reader.Dir, lower.MainFile)]
}
