package nginxgen

import (
	"io/fs"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/check"
	"github.com/nginxgen/nginxgen/internal/conf"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/lint"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/route"
	"github.com/nginxgen/nginxgen/internal/rule"
)

// A Conf is an existing configuration in nginx's own syntax.
type Conf struct {
	// Source is an nginx.conf, a file that one includes, or the output of nginx -T.
	Source Source
	// FS is where every path is read from. If nil, it is the machine's own files.
	FS fs.FS
	// Root is a directory that holds a copy of the files that absolute includes name.
	Root string
	// NginxVersion is the version to check against. If empty, any will do.
	NginxVersion string
	// Strict makes every warning an error.
	Strict bool
}

// CheckConf runs the checks and the lint rules on an existing configuration,
// following its includes. It returns the warnings.
func CheckConf(c Conf) (diag.List, error) {
	var r report.Report
	if root := c.load(&r); root != nil {
		runRules(rule.Subject{Root: root, Version: c.NginxVersion, Open: root.Context != known.Main}, &r)
	}
	return verdict(&r, c.Strict)
}

// open returns the main file of c, or nil if it has reported why not.
func (c Conf) open(r *report.Report) (*conf.Reader, []*directive.Directive) {
	reader := &conf.Reader{FS: Input{FS: c.FS}.fs(), Root: c.Root, Report: r}
	if file := c.Source.read(reader.FS, r); file != nil {
		return reader, reader.Open(file)
	}
	return reader, nil
}

// load returns all of c that can be seen, or nil if it has reported why not.
func (c Conf) load(r *report.Report) *model.Block {
	reader, body := c.open(r)
	body = reader.Expand(body, func(include *directive.Directive) {
		if !rule.IsStock(include.Args[0]) {
			r.Warnf(report.UnreadableFile, include.Pos, "%q cannot be read, so whatever it holds is left out", include.Args[0]).
				Hint("If this is a copy of the configuration, give its top directory with --root.")
		}
	})
	if r.Errors() > 0 {
		return nil
	}
	return model.Build(body, model.ContextOf(body))
}

func runRules(s rule.Subject, r *report.Report) { rule.Run(s, r, check.Rules(), lint.Rules()) }

// check runs the rules on what nginx will load.
func (r *Result) check(mistakes *report.Report) {
	s := rule.Subject{Root: r.model(), Version: r.version, Open: r.userGlob, External: map[rule.Name]bool{}}
	for _, e := range param.Value(r.settings.External).Pairs() {
		for _, name := range e.Value.Texts() {
			if kind := rule.NameKind(e.Key.Text); kind == rule.Variables || kind == rule.Upstreams {
				name = strings.ToLower(strings.TrimPrefix(name, "$"))
			}
			s.External[rule.Name{Kind: rule.NameKind(e.Key.Text), Name: name}] = true
		}
	}
	if !r.fragments {
		before := mistakes.Errors()
		runRules(s, mistakes)
		if expectations := param.Value(r.settings.Expect).List(); len(expectations) > 0 && mistakes.Errors() == before {
			route.New(s.Root, r.secrets).Expect(expectations, mistakes)
		}
		return
	}
	var found report.Report
	runRules(s, &found)
	mistakes.MergeAsWarnings(&found)
}

// model returns the blocks that nginx will load.
func (r *Result) model() *model.Block {
	if r.fragments {
		return model.Build(r.loaded, r.fragmentContext)
	}
	return model.Build(r.loaded, known.Main)
}

// contextOfKind returns where the blocks of a kind of declaration stand.
func contextOfKind(kind string, blocks []*directive.Directive) known.Context {
	switch kind {
	case "nginx":
		return known.Main
	case "location":
		return known.Server
	case "member":
		return known.Upstream
	case "streamhost":
		return known.Stream
	case "mailhost":
		return known.Mail
	case "snippet":
		return model.ContextOf(blocks)
	}
	return known.HTTP
}
