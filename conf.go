package nginxgen

import (
	"io/fs"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/routing"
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
	// Strict makes every warning an error.
	Strict bool
	// Allow lists the codes to waive.
	Allow []diag.Code
}

func (c Conf) internal() compile.Conf {
	return compile.Conf{Source: c.Source.source, FS: orOS(c.FS), Root: c.Root, NginxVersion: c.NginxVersion, Strict: c.Strict, Allow: c.Allow}
}

// CheckConf runs the checks and the lint rules on an existing configuration,
// following its includes. It returns the warnings.
func CheckConf(c Conf) (diag.List, error) { return c.internal().Check() }

// RouteConf explains how an existing configuration would answer a request.
func RouteConf(c Conf, request routing.Request) (*routing.Route, diag.List, error) {
	return c.internal().Route(request)
}

// SurveyConf is [Result.Survey] for an existing configuration.
func SurveyConf(c Conf) (*routing.Survey, diag.List, error) { return c.internal().Survey() }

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
	result, warnings, err := c.internal().Import()
	if err != nil {
		return nil, err
	}
	return &Imported{YAML: []byte(result.YAML), Directives: result.Total, Typed: result.Typed, Warnings: warnings}, nil
}
