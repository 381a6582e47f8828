package nginxgen

import (
	"io/fs"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Result is one host's configuration, from [Compile] or from [ParseConf].
type Result struct {
	Warnings diag.List

	output *compile.Output
}

// A File is one file, or symbolic link, of a configuration.
type File struct {
	// Path is relative to conf_dir, or absolute for a file outside it.
	Path string
	Text string
	// Link, if set, is the target of a symbolic link, relative to its directory.
	Link         string
	Mode         fs.FileMode
	Owner, Group string
}

// Text returns one self-contained nginx.conf, in which the generated files stand
// in place of the includes that would read them. With [Input.Only] it returns
// just those blocks.
func (r *Result) Text() (string, error) { return r.output.Text() }

// NginxVersion returns the version that the input or the facts give, or "" if they give none.
func (r *Result) NginxVersion() string { return r.output.Version() }

// Directives returns what [Result.Text] lays out, as a tree that the caller may change.
func (r *Result) Directives() []*directive.Directive { return r.output.Directives() }

// WithDirectives returns a result that has a copy of body in place of r's directives, and r's
// secrets and waivers. It runs no checks. It fails if body is malformed, as it is if it holds a nil.
func (r *Result) WithDirectives(body []*directive.Directive) (*Result, error) {
	output, err := r.output.With(body)
	if err != nil {
		return nil, err
	}
	return &Result{output: output}, nil
}

// Check runs the checks for what nginx would refuse, and the lint rules. It returns the warnings.
func (r *Result) Check() (diag.List, error) {
	mistakes := r.output.Report.Fresh()
	r.output.Check(mistakes)
	return mistakes.Verdict(false)
}

// Files returns the tree of a compiled result, laid out as Puppet's module does and sorted by path.
// One that was parsed or changed has only its text.
func (r *Result) Files() ([]File, error) {
	written, err := r.output.Written()
	if err != nil {
		return nil, err
	}
	files := make([]File, len(written))
	for i, f := range written {
		entry, err := r.output.Entry(f)
		if err != nil {
			return nil, err
		}
		files[i] = File{Path: f.Path, Text: string(entry.Data), Link: entry.Link, Mode: f.Mode, Owner: f.Owner, Group: f.Group}
	}
	return files, nil
}

// WriteDir writes the files to dir, which stands for conf_dir, and returns what
// that changed. It leaves unchanged files untouched, removes only files that it
// wrote earlier, and keeps a copy of any other file that it replaces.
func (r *Result) WriteDir(dir string) ([]Change, error) {
	changes, err := r.output.WriteDir(dir)
	if changes == nil && err != nil {
		return nil, err
	}
	return changesOf(changes), err
}

// Route explains how the configuration would answer a request.
func (r *Result) Route(request routing.Request) (*routing.Route, error) {
	return route.New(r.output.Model(), route.Options{}).Explain(request, r.output.Secrets())
}

// Survey lists the classes of request that the configuration tells apart: who can reach what.
func (r *Result) Survey() *routing.Survey {
	return traffic.Survey(r.output.Model(), r.output.Secrets())
}
