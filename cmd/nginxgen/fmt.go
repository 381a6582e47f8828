package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/source"
)

type fmtCommand struct {
	Files []string `arg:"" name:"file" predictor:"file" help:"A file in nginx's own syntax, or - to format standard input to standard output."`
	Check bool     `help:"Write nothing. List the files that would change, and exit with 1 if there is any."`
	Diff  bool     `help:"Write nothing. Show what would change."`
}

func (*fmtCommand) Help() string {
	return examples("nginxgen fmt nginx.conf conf.d/*.conf", "nginxgen fmt --check --diff nginx.conf")
}

func (f *fmtCommand) Run(c *console) error {
	var mistakes report.Report
	var verdict error
	for _, name := range f.Files {
		changed, err := f.format(c, name, &mistakes)
		mistakes.IncludeError(report.Output, err)
		if changed && f.Check {
			verdict = statusFailed
		}
	}
	_, err := mistakes.Verdict(false)
	return cmp.Or(err, verdict)
}

func (f *fmtCommand) format(c *console, name string, mistakes *report.Report) (changed bool, err error) {
	if fsutil.IsDir(fsutil.OS{}, name) {
		return false, fmt.Errorf("%s is a directory; name its files, as in %s", name, filepath.Join(name, "*.conf"))
	}
	file, err := c.read(name)
	if err != nil {
		mistakes.Unreadable(source.Pos{}, name, err)
		return false, nil
	}
	if project.IsData(name) || project.IsManifest(name) {
		return false, fmt.Errorf("%s is not in nginx's own syntax, which is all that fmt takes", name)
	}
	old := cmp.Or(file.Raw, file.Text)
	switch text, ok := syntax.Format(file, mistakes); {
	case !ok:
		return false, nil
	case name == "-" && !f.Check && !f.Diff:
		return false, c.print(text)
	case text == old:
		return false, nil
	case f.Diff:
		return true, c.print(string(diff.Diff(name+".orig", []byte(old), name, []byte(text))))
	case f.Check:
		return true, c.print(phrasing.Line(name) + "\n")
	default:
		return true, fsutil.Rewrite(name, old, text)
	}
}

// read returns the text of the named file, or for - of standard input.
func (c *console) read(name string) (*source.File, error) {
	if name != "-" {
		return fsutil.Read(fsutil.OS{}, name)
	}
	data, err := fsutil.ReadAll(c.stdin)
	if err != nil {
		return nil, err
	}
	return fsutil.NewFile("<stdin>", data)
}
