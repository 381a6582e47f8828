package nginxgen

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/machine"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/source"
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
	// Repo is the directory of a control repository. It gives the main manifests, the
	// module path, the hierarchy and the release of the module, under the other fields.
	Repo string
	// MapPaths gives the directories here that stand for those on the Puppet server.
	MapPaths map[string]string
	// ENC is the path of a node classifier's YAML, or of a directory with one for each host.
	ENC string
	// Peers is the path of a fleet's facts, whose hosts' exported resources are collected.
	Peers string

	// Root is a directory that holds a copy of the host's files. Those that nginx would
	// include beside nginxgen's own are read from it, for the checks and for routes.
	Root string

	// Getenv gives the environment variable that hiera.yaml names for a private key, as
	// os.Getenv does. If nil, none is set.
	Getenv func(name string) string
	// PlaceholderSecrets puts stand-ins where decrypted values would be, so that no key is
	// needed. [Apply] refuses such an input.
	PlaceholderSecrets bool
	// Facts is the output of facter or of puppet facts, or a file of Puppet's fact cache. A
	// directory of those is a fleet, and so is PuppetDB's answer to the query inventory {}.
	// With no facts, the result is for Debian and nginx 1.22.1.
	Facts Source
	// Hosts, if any, choose among those of a fleet, and SkipHosts leave some out. Each is a pattern
	// as for [path.Match]. A host that is left out still exports its resources.
	Hosts, SkipHosts []string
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

	// TemplatesFS holds, at its top, templates that override the built-in ones. It may be an
	// embed.FS, or a [TemplateDir].
	TemplatesFS fs.FS
	// ConfDir overrides the parameter conf_dir.
	ConfDir string
	// Only is KIND or KIND/TITLE. It makes the result just those blocks, as
	// fragments: a location needs no server, and what the checks find is a warning.
	Only string
	// Defaults overrides the setting nginxgen::defaults.
	Defaults schema.Defaults
	// NoCheck skips the checks for what nginx would refuse, and the lint rules.
	NoCheck bool
	// Strict makes every warning an error.
	Strict bool
	// Allow lists the codes to waive, as nginxgen::allow does.
	Allow []diag.Code
}

// IsFleet reports whether in stands for many hosts, and nothing picks one of them. It does if its
// Facts are a directory or PuppetDB's inventory, or else if its ENC is, or one of its sources is a directory of catalogs.
func (in Input) IsFleet() bool {
	fsys := orOS(in.FS)
	holdsCatalogs := func(s Source) bool { return s.isDir(fsys) && project.HoldsCatalogs(fsys, s.name) }
	return in.Facts.isDir(fsys) || in.Node == "" && in.Facts.inventory(fsys) != nil || in.Facts.isZero() && in.Node == "" && (FromFile(in.ENC).isDir(fsys) || slices.ContainsFunc(in.Sources, holdsCatalogs))
}

// A TemplateDir is the path of a directory of templates, which a compile reads from [Input.FS] like
// any other path.
type TemplateDir string

// Open implements fs.FS, for the machine's own files.
func (d TemplateDir) Open(name string) (fs.File, error) { return os.DirFS(string(d)).Open(name) }

func orOS(fsys fs.FS) fs.FS {
	if fsys == nil {
		return fsutil.OS{}
	}
	return fsys
}

// A Function computes a value for a manifest. It must depend on its arguments
// alone, and be safe for concurrent use. Arguments and results are nil, bool,
// int64, float64, string, []any or map[string]any; a result may also be an int
// or a []string.
type Function func(args ...any) (any, error)

// A Source is one input. The zero Source is none.
type Source struct {
	name string
	// data is the text if isInMemory is set.
	data       []byte
	isInMemory bool
	config     *schema.Config
	united     []Source
}

func (s Source) isZero() bool { return s.name == "" && !s.isInMemory }

func (s Source) isPath() bool { return s.name != "" && !s.isInMemory }

// files returns the sources that s unites, or else s.
func (s Source) files() []Source {
	if s.united != nil {
		return slices.Clip(s.united)
	}
	return []Source{s}
}

func (s Source) isDir(fsys fs.FS) bool { return s.isPath() && fsutil.IsDir(fsys, s.name) }

// inventory returns the text of s if that is PuppetDB's list of hosts, and otherwise nil.
func (s Source) inventory(fsys fs.FS) *source.File {
	if s.isPath() {
		if info, err := fs.Stat(fsys, s.name); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
			return nil
		}
	}
	if s.isZero() {
		return nil
	}
	if file := s.read(fsys, &report.Report{}); file != nil && facts.IsInventory(file) {
		return file
	}
	return nil
}

// read returns the text of s, or nil if it has reported why not.
func (s Source) read(fsys fs.FS, r *report.Report) *source.File {
	if !s.isInMemory {
		return project.Open(fsys, s.name, r)
	}
	file, err := fsutil.NewFile(s.name, s.data)
	if err != nil {
		r.Unreadable(source.Pos{}, s.name, err)
	}
	return file
}

// FromFile returns the file at a path. Its extension says what it is: .pp is a
// manifest, and any other is YAML or JSON. A directory stands for all such files
// within it, as [Unite] joins them, and a directory of catalogs is a fleet.
func FromFile(path string) Source { return Source{name: path} }

// FromBytes returns a file that is already in memory. Its name is used as
// [FromFile] uses a path, and in diagnostics.
func FromBytes(name string, data []byte) Source {
	return Source{name: name, data: data, isInMemory: true}
}

// FromConfig returns declarations made in Go. They are validated as data is, but
// their text is not interpolated.
func FromConfig(config schema.Config) Source {
	return Source{name: "schema.Config", isInMemory: true, config: &config}
}

// Unite returns sources as peers, none above another. Their collections, such as
// servers, are joined, and a title or a setting that two of them give is an error.
func Unite(sources ...Source) Source {
	return Source{name: "(united sources)", isInMemory: true, united: append([]Source{}, sources...)}
}

// LocalFacts returns the facts of this machine as YAML, for [FromBytes]: its
// system, network and processors, and the version of the nginx at a path. With an
// empty path, nginx is looked for in the usual places.
func LocalFacts(ctx context.Context, nginx string) []byte {
	text, _ := value.YAML(machine.Facts(ctx, nginx), value.Comments{}) // scalars in hashes can always be written
	return text
}
