// Package compile joins the stages: it reads inputs, runs each stage on the result
// of the one before, and hands the outcome to the disk. The root package is its
// public face, and documents the fields that the two share.
package compile

import (
	"io/fs"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/schema"
)

// An Input is all that a compile depends on.
type Input struct {
	Sources []Source
	FS      fs.FS
	Hiera   string

	Repo, ENC, Peers, Root string
	MapPaths               map[string]string
	Getenv                 func(string) string
	PlaceholderSecrets     bool
	Allow                  []diag.Code
	Defaults               schema.Defaults
	// isBase is set for the old side of a diff, whose faults the change may well mend.
	isBase bool

	Facts             Source
	FactValues        map[string]string
	Environment, Node string

	ModulePath, Classes []string
	Functions           map[string]function.Func

	TemplatesFS     fs.FS
	Templates       string
	ConfDir, Only   string
	NoCheck, Strict bool
}

// A Source is one input: a file, its bytes or Go structs. The zero Source is none.
type Source struct {
	Name string
	Data []byte
	// InMemory is set if the text is Data, and not in a file.
	InMemory bool
	Config   *schema.Config
	// United are the sources that this one joins as peers.
	United []Source
}

func (s Source) isZero() bool { return s.Name == "" && !s.InMemory }

// read returns the text of s, or nil if it has reported why not.
func (s Source) read(fsys fs.FS, r *report.Report) *source.File {
	var file *source.File
	var err error
	if s.InMemory {
		file, err = source.New(s.Name, s.Data)
	} else {
		file, err = source.Read(fsys, s.Name)
	}
	if err != nil {
		r.Unreadable(source.Pos{}, s.Name, err)
	}
	return file
}
