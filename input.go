package nginxgen

import (
	"io/fs"

	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/schema"
)

// An Input is all that a compile depends on. Every field is optional.
type Input struct {
	// Sources are data files, manifests and compiled catalogs. Data acts as levels
	// of Hiera, the first highest, above those of the Hiera field.
	Sources []Source
	// FS is where every path is read from. If nil, it is the machine's own files.
	FS fs.FS

	// Hiera is the path of a hiera.yaml.
	Hiera string
	// Facts is the output of facter or of puppet facts, or a file of Puppet's
	// fact cache. With no facts, the result is for Debian and nginx 1.22.1.
	Facts Source
	// FactValues are single facts, by dotted name, over those of Facts.
	FactValues map[string]string
	// Environment is Puppet's; the default is production.
	Environment string
	// Node is the host's certname; the default is its FQDN.
	Node string

	// ModulePath lists the directories of the user's own Puppet modules.
	ModulePath []string
	// Classes are included after the manifests have run.
	Classes []string
	// Functions are more functions for manifests to call, by name.
	Functions map[string]Function

	// Templates is a directory of templates that override the built-in ones.
	Templates string
	// ConfDir overrides the parameter conf_dir.
	ConfDir string
	// Only is KIND or KIND/TITLE. It makes the result just those blocks, as
	// fragments: a location needs no server, and what the checks find is a warning.
	Only string
	// NoCheck skips the checks for what nginx would refuse, and the lint rules.
	NoCheck bool
	// Strict makes every warning an error.
	Strict bool
}

func (in Input) fs() fs.FS {
	if in.FS == nil {
		return source.OS{}
	}
	return in.FS
}

// A Function computes a value for a manifest. It must depend on its arguments
// alone, and be safe for concurrent use. Arguments and results are nil, bool,
// int64, float64, string, []any or map[string]any; a result may also be an int
// or a []string.
type Function func(args ...any) (any, error)

// A Source is one input. The zero Source is none.
type Source struct {
	name   string
	data   []byte
	held   bool // in data, and not in a file
	config *schema.Config
}

// FromFile returns the file at a path. Its extension says what it is: .pp is a
// manifest, and any other is YAML or JSON.
func FromFile(path string) Source { return Source{name: path} }

// FromBytes returns a file that is already in memory. Its name is used as
// [FromFile] uses a path, and in diagnostics.
func FromBytes(name string, data []byte) Source { return Source{name: name, data: data, held: true} }

// FromConfig returns declarations made in Go. They are validated as data is, but
// their text is not interpolated.
func FromConfig(config schema.Config) Source { return Source{name: "schema.Config", config: &config} }

func (s Source) isZero() bool { return s.name == "" && !s.held }

// read returns the text of s, or nil if it has reported why not.
func (s Source) read(fsys fs.FS, r *report.Report) *source.File {
	var file *source.File
	var err error
	if s.held {
		file, err = source.New(s.name, s.data)
	} else {
		file, err = source.Read(fsys, s.name)
	}
	if err != nil {
		r.Unreadable(source.Pos{}, s.name, err)
	}
	return file
}
