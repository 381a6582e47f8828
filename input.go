package nginxgen

import (
	"context"
	"io/fs"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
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
	// Repo is the directory of a control repository. It gives the main manifests, the
	// module path, the hierarchy and the release of the module, under the other fields.
	Repo string
	// MapPaths gives the directories here that stand for those on the Puppet server.
	MapPaths map[string]string
	// ENC is the path of a node classifier's YAML, or of a directory with one for each host.
	ENC string
	// Peers is a directory with the facts of the hosts whose exported resources are collected.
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
	// TemplatesFS, if set, is where Templates is read from, such as an embed.FS. An
	// empty Templates is then its top directory.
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

func (in Input) internal() compile.Input {
	converted := compile.Input{
		FS: orOS(in.FS), Hiera: in.Hiera, Facts: in.Facts.source, FactValues: in.FactValues, Environment: in.Environment, Node: in.Node,
		Repo: in.Repo, MapPaths: in.MapPaths, ENC: in.ENC, Peers: in.Peers, Root: in.Root, Getenv: in.Getenv, PlaceholderSecrets: in.PlaceholderSecrets, Allow: in.Allow,
		ModulePath: in.ModulePath, Classes: in.Classes, Functions: map[string]function.Func{},
		TemplatesFS: in.TemplatesFS, Templates: in.Templates, ConfDir: in.ConfDir, Only: in.Only, Defaults: in.Defaults, NoCheck: in.NoCheck, Strict: in.Strict,
	}
	for _, s := range in.Sources {
		converted.Sources = append(converted.Sources, s.source)
	}
	for name, f := range in.Functions {
		converted.Functions[name] = function.FromGo(f)
	}
	return converted
}

func orOS(fsys fs.FS) fs.FS {
	if fsys == nil {
		return source.OS{}
	}
	return fsys
}

// A Function computes a value for a manifest. It must depend on its arguments
// alone, and be safe for concurrent use. Arguments and results are nil, bool,
// int64, float64, string, []any or map[string]any; a result may also be an int
// or a []string.
type Function func(args ...any) (any, error)

// A Source is one input. The zero Source is none.
type Source struct{ source compile.Source }

// FromFile returns the file at a path. Its extension says what it is: .pp is a
// manifest, and any other is YAML or JSON. A directory stands for all such files
// within it, as [Unite] joins them, and a directory of catalogs is a fleet.
func FromFile(path string) Source { return Source{compile.Source{Name: path}} }

// FromBytes returns a file that is already in memory. Its name is used as
// [FromFile] uses a path, and in diagnostics.
func FromBytes(name string, data []byte) Source {
	return Source{compile.Source{Name: name, Data: data, InMemory: true}}
}

// FromConfig returns declarations made in Go. They are validated as data is, but
// their text is not interpolated.
func FromConfig(config schema.Config) Source {
	return Source{compile.Source{Name: "schema.Config", Config: &config}}
}

// Unite returns sources as peers, none above another. Their collections, such as
// servers, are joined, and a title or a setting that two of them give is an error.
func Unite(sources ...Source) Source {
	united := compile.Source{Name: "(united sources)", United: []compile.Source{}}
	for _, s := range sources {
		united.United = append(united.United, s.source)
	}
	return Source{united}
}

// LocalFacts returns the facts of this machine as YAML, for [FromBytes]: its
// system, network and processors, and the version of the nginx at a path. With an
// empty path, nginx is looked for in the usual places.
func LocalFacts(ctx context.Context, nginx string) []byte { return compile.LocalFacts(ctx, nginx).Data }
