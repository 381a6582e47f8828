package nginxgen

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/importer"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Conf is an existing configuration in nginx's own syntax.
type Conf struct {
	// Source is an nginx.conf, a file that one includes, a copy of its directory, the output
	// of nginx -T, or a catalog, of which the text that Puppet rendered is read.
	// Several files of servers may be joined with [Unite], or given as their directory.
	Source Source
	// Settings are data files with nginxgen::expect and nginxgen::allow.
	Settings []Source
	// Env fills in the placeholders of a template for envsubst, such as ${PORT}. Any other stays unknown.
	Env map[string]string
	// MapPaths gives the files or directories here that stand for those which includes name.
	MapPaths map[string]string
	// FS is where every path is read from. If nil, it is the machine's own files.
	FS fs.FS
	// Root is a directory that holds a copy of the files that absolute includes name.
	Root string
	// NginxVersion is the version to check against. If empty, any will do.
	NginxVersion string
	// NoCheck skips the checks for what nginx would refuse, and the lint rules.
	NoCheck bool
	// Strict makes every warning an error.
	Strict bool
	// Allow lists the codes to waive.
	Allow []diag.Code

	// modules are where a catalog's files have their sources, if that is known.
	modules *manifest.Modules
	// mayBeCopy keeps absolute includes from reading this machine's files, where the copy has its own.
	mayBeCopy bool
}

// ParseConf reads an existing configuration, with its comments and positions, and checks it as
// [Compile] does. The files that it includes stand in place of their includes.
func ParseConf(c Conf) (*Result, error) {
	result, _, err := c.parse()
	return result, err
}

func (c Conf) parse() (*Result, *conf.Reader, error) {
	r := &report.Report{}
	reader, body := c.mainFile(r)
	var unread []*directive.Directive
	body = reader.Expand(body, func(include *directive.Directive) { unread = append(unread, include) })
	c.warnOfUnread(reader, unread)
	output := compile.Parsed(body, c.NginxVersion, r)
	if len(c.Settings) > 0 {
		c.addSettings(output)
	}
	result, err := conclude(output, !c.NoCheck, c.Strict)
	return result, reader, err
}

func (c Conf) addSettings(output *compile.Output) {
	l := load(Input{Sources: c.Settings, FS: c.FS})
	if l.project.DeclaresNginx || l.project.HasCode() {
		output.Report.Errorf(report.Conflict, source.Whole(c.Settings[0].name), "beside a configuration in nginx's own syntax, an input can hold only settings, such as nginxgen::expect")
		return
	}
	output.TakeSettings(l.host(target{}).Start().Build())
}

// mainFile returns that of c, or nil if it has reported why not.
func (c Conf) mainFile(r *report.Report) (*conf.Reader, []*directive.Directive) {
	compile.Allow(c.Allow, r)
	c.FS = orOS(c.FS)
	sources, areNamed := c.Source.files(), true
	if dir := sources[0].name; len(sources) == 1 && sources[0].isDir(c.FS) {
		c.Root, sources, areNamed = cmp.Or(c.Root, dir), nil, false
		for _, name := range conf.FilesIn(c.FS, dir) {
			sources = append(sources, FromFile(name))
		}
	}
	reader := &conf.Reader{FS: c.FS, Root: c.Root, MayBeCopy: c.mayBeCopy, Env: c.Env, Mapped: c.MapPaths, Report: r}
	if len(sources) > 1 {
		var files []*source.File
		for _, s := range sources {
			if file := s.read(c.FS, r); file != nil {
				files = append(files, file)
			}
		}
		return reader, reader.OpenSeveral(files, areNamed)
	}
	c.Source = sources[0]
	file := c.Source.read(c.FS, r)
	if file == nil {
		return reader, nil
	}
	data := catalog.WithoutLog(file)
	if rest, isJSON := strings.CutPrefix(strings.TrimLeft(data.Text, "[ \t\r\n"), "{"); isJSON && strings.IndexAny(rest, "{%#") != 0 || project.IsData(file.Name) {
		return c.openCatalog(data, r)
	}
	body := reader.Open(file)
	if c.Source.isPath() || c.Root != "" {
		reader.Orient(body)
	}
	return reader, body
}

// warnOfUnread gives one warning for all the files that are elsewhere, since they have one remedy.
func (c Conf) warnOfUnread(reader *conf.Reader, includes []*directive.Directive) {
	var elsewhere *report.Entry
	told := map[string]bool{}
	for _, include := range includes {
		name := include.Args[0]
		if told[name] {
			continue
		}
		told[name] = true
		reader.WarnOfUnread(include)
		if known.IsStock(name) || known.ComesWithDebian(name) || reader.Unread(include) != nil {
			continue
		}
		near := reader.Near(include)
		if elsewhere != nil && near == "" && !model.HasPlaceholder(name) {
			elsewhere.Also(include.Pos, "nor can %q", name)
			continue
		}
		e := reader.Report.Warnf(report.UnreadableFile, include.Pos, "%q cannot be read, so whatever it holds is left out", name).Propose(path.Base(name), near)
		if model.HasPlaceholder(name) {
			e.Hint("Fill in its placeholder with --env.")
			continue
		}
		if near == "" {
			elsewhere = e
		}
		if c.Root == "" {
			e.Hint("If this is a copy of the configuration, give its top directory with --root. To read another file in its place, use --map-path.")
		}
	}
}

// An Imported is an existing configuration as nginxgen's YAML.
type Imported struct {
	YAML []byte
	// Directives counts those inside server blocks, and Typed those of them that
	// became typed parameters. The rest are text in directive parameters.
	Directives, Typed int
	Warnings          diag.List
}

// Import returns the YAML for an existing configuration. It follows the includes
// that hold servers, upstreams or maps, and keeps the others. It compiles its own
// result, and fails unless every block holds the same directives as before, in the
// same order wherever nginx cares.
func Import(c Conf) (*Imported, error) {
	var r report.Report
	var result *importer.Result
	if reader, body := c.mainFile(&r); r.Errors() == 0 {
		result = importer.Import(body, reader, directivesOf, &r)
	}
	warnings, err := r.Verdict(c.Strict)
	if err != nil {
		return nil, err
	}
	return &Imported{YAML: []byte(result.YAML), Directives: result.Total, Typed: result.Typed, Warnings: warnings}, nil
}

func directivesOf(yaml string) ([]*directive.Directive, error) {
	result, err := Compile(Input{Sources: []Source{FromBytes("(the YAML)", []byte(yaml))}, NoCheck: true})
	if err != nil {
		return nil, err
	}
	return result.output.Own(), nil
}
