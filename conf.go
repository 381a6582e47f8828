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
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Conf is an existing configuration in nginx's own syntax.
type Conf struct {
	// Source is an nginx.conf, a file that one includes, a copy of its directory, the output
	// of nginx -T, or a catalog, of which the text that Puppet rendered is read.
	Source Source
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
	body = reader.Expand(body, func(include *directive.Directive) { c.warnOfUnread(reader, include) })
	result, err := conclude(compile.Parsed(body, c.NginxVersion, r), !c.NoCheck, c.Strict)
	return result, reader, err
}

// mainFile returns that of c, or nil if it has reported why not.
func (c Conf) mainFile(r *report.Report) (*conf.Reader, []*directive.Directive) {
	compile.Allow(c.Allow, r)
	c.FS = orOS(c.FS)
	if dir := c.Source.name; c.Source.isDir(c.FS) {
		c.Root, c.Source = cmp.Or(c.Root, dir), FromFile(cmp.Or(conf.MainFileIn(c.FS, dir), path.Join(dir, lower.MainFile)))
	}
	reader := &conf.Reader{FS: c.FS, Root: c.Root, MayBeCopy: c.mayBeCopy, Report: r}
	file := c.Source.read(c.FS, r)
	if file == nil {
		return reader, nil
	}
	if data := catalog.WithoutLog(file); strings.HasPrefix(strings.TrimLeft(data.Text, "[ \t\r\n"), "{") || project.IsData(file.Name) {
		return c.openCatalog(data, r)
	}
	body := reader.Open(file)
	if c.Source.isPath() || c.Root != "" {
		reader.Orient(body)
	}
	return reader, body
}

func (c Conf) warnOfUnread(reader *conf.Reader, include *directive.Directive) {
	name := include.Args[0]
	reader.WarnOfUnread(include)
	if known.IsStock(name) || reader.Unread(include) != nil {
		return
	}
	e := reader.Report.Warnf(report.UnreadableFile, include.Pos, "%q cannot be read, so whatever it holds is left out", name)
	e.Propose(path.Base(name), reader.Near(include))
	if c.Root == "" {
		e.Hint("If this is a copy of the configuration, give its top directory with --root.")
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
