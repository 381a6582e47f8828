package nginxgen

import (
	"io/fs"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Result is one host's configuration.
type Result struct {
	Warnings diag.List

	output *compile.Output
}

func resultOf(output *compile.Output) *Result {
	if output == nil {
		return nil
	}
	return &Result{Warnings: output.Warnings, output: output}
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

// Directives returns what [Result.Text] lays out, as a tree that the caller may change.
func (r *Result) Directives() []*directive.Directive { return r.output.Directives() }

// Files returns the tree that Puppet's module would write, sorted by path.
func (r *Result) Files() ([]File, error) {
	written, err := r.output.Files()
	var files []File
	for _, f := range written {
		files = append(files, File(f))
	}
	return files, err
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
	return r.output.Route(request)
}

// Survey lists the classes of request that the configuration tells apart: who can reach what.
func (r *Result) Survey() *routing.Survey { return r.output.Survey() }
