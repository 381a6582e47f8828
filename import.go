package nginxgen

import (
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/importer"
	"github.com/nginxgen/nginxgen/internal/lower"
	"github.com/nginxgen/nginxgen/internal/report"
)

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
	var mistakes report.Report
	var result *importer.Result
	if reader, body := c.open(&mistakes); mistakes.Errors() == 0 {
		result = importer.Import(body, reader, directivesOf, &mistakes)
	}
	warnings, err := verdict(&mistakes, c.Strict)
	if err != nil {
		return nil, err
	}
	return &Imported{YAML: []byte(result.YAML), Directives: result.Total, Typed: result.Typed, Warnings: warnings}, nil
}

// directivesOf compiles YAML to one tree, in which the user's own includes stay.
func directivesOf(yaml string) ([]*directive.Directive, error) {
	result, err := Compile(Input{Sources: []Source{FromBytes("(the YAML)", []byte(yaml))}, NoCheck: true})
	if err != nil {
		return nil, err
	}
	return directive.Expand(result.tree.File(lower.MainFile).Body, func(include *directive.Directive) ([]directive.Included, bool) {
		return result.tree.Matching(include.Args[0]), include.Pos.Known()
	}, &report.Report{}), nil
}
