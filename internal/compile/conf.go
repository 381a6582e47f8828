package compile

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/module/catalog"
	"github.com/nginxgen/nginxgen/internal/module/importer"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Conf is an existing configuration in nginx's own syntax.
type Conf struct {
	Source             Source
	FS                 fs.FS
	Root, NginxVersion string
	Strict             bool
	Allow              []diag.Code
	// modules are where a catalog's files have their sources, if that is known.
	modules   *manifest.Modules
	mayBeCopy bool
}

// Check runs the checks and the lint rules, and returns the warnings.
func (c Conf) Check() (diag.List, error) {
	var r report.Report
	if root := c.load(&r); root != nil {
		isPart := root.Context != known.Main
		runRules(rule.Subject{Root: root, Version: c.NginxVersion, Open: isPart, IsPart: isPart}, &r)
	}
	return r.Verdict(c.Strict)
}

// Route explains how c would answer a request.
func (c Conf) Route(request routing.Request) (*routing.Route, diag.List, error) {
	var r report.Report
	root := c.load(&r)
	warnings, err := r.Verdict(c.Strict)
	if err != nil {
		return nil, nil, err
	}
	way, err := route.New(root, &r.Secrets).Route(request)
	return way, warnings, err
}

// Survey lists who can reach what in c.
func (c Conf) Survey() (*routing.Survey, diag.List, error) {
	var r report.Report
	root := c.load(&r)
	warnings, err := r.Verdict(c.Strict)
	if err != nil {
		return nil, nil, err
	}
	return traffic.Survey(root, &r.Secrets), warnings, nil
}

// Import returns c as YAML.
func (c Conf) Import() (*importer.Result, diag.List, error) {
	var r report.Report
	var result *importer.Result
	if reader, body := c.open(&r); r.Errors() == 0 {
		result = importer.Import(body, reader, directivesOf, &r)
	}
	warnings, err := r.Verdict(c.Strict)
	return result, warnings, err
}

// open returns the main file of c, or nil if it has reported why not.
func (c Conf) open(r *report.Report) (*conf.Reader, []*directive.Directive) {
	allow(c.Allow, r)
	if !c.Source.InMemory && source.IsDir(c.FS, c.Source.Name) {
		c.Root, c.Source.Name = cmp.Or(c.Root, c.Source.Name), cmp.Or(conf.MainFileIn(c.FS, c.Source.Name), path.Join(c.Source.Name, lower.MainFile))
	}
	reader := &conf.Reader{FS: c.FS, Root: c.Root, MayBeCopy: c.mayBeCopy, Report: r}
	switch file := c.Source.read(c.FS, r); {
	case file == nil:
		return reader, nil
	case strings.HasPrefix(strings.TrimLeft(catalog.WithoutLog(file).Text, "[ \t\r\n"), "{") || isData(file.Name):
		return c.openCatalog(catalog.WithoutLog(file), r)
	default:
		body := reader.Open(file)
		if !c.Source.InMemory || c.Root != "" {
			reader.Orient(body)
		}
		return reader, body
	}
}

// load returns all of c that can be seen, or nil if it has reported why not.
func (c Conf) load(r *report.Report) *model.Block {
	if _, body := c.read(r); r.Errors() == 0 {
		return model.Build(body, model.ContextOf(body))
	}
	return nil
}

func (c Conf) read(r *report.Report) (*conf.Reader, []*directive.Directive) {
	reader, body := c.open(r)
	return reader, reader.Expand(body, func(include *directive.Directive) {
		if reader.WarnOfUnread(include); known.IsStock(include.Args[0]) || reader.Unread(include) != nil {
			return
		}
		e := r.Warnf(report.UnreadableFile, include.Pos, "%q cannot be read, so whatever it holds is left out", include.Args[0])
		if e.Propose(reader.Near(include)); c.Root == "" {
			e.Hint("If this is a copy of the configuration, give its top directory with --root.")
		}
	})
}

// directivesOf compiles YAML to one tree, in which the user's own includes stay.
func directivesOf(yaml string) ([]*directive.Directive, error) {
	result, err := Load(Input{Sources: []Source{{Name: "(the YAML)", Data: []byte(yaml), InMemory: true}}, NoCheck: true}).Compile(Source{})
	if err != nil {
		return nil, err
	}
	return conf.Expand(result.tree.File(lower.MainFile).Body, func(include *directive.Directive) ([]conf.Included, bool) {
		files, _ := result.tree.Matching(include, &report.Report{})
		return files, include.Pos.Known()
	}, &report.Report{}), nil
}
