package nginxgen

import (
	"context"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
)

// A Host is one host of a fleet, compiled.
type Host struct {
	// Name is that of its file of facts, without the extension.
	Name string
	// Result is nil if the host has a mistake.
	Result *Result
	// Skipped is set if the host's classes do not include nginx. Its Result has no files.
	Skipped bool
	// FleetSize is the number of hosts in all.
	FleetSize int
}

// CompileFleet compiles in once for each YAML or JSON file of facts in factsDir,
// in parallel, reading each other file once. It passes every host to each, from
// several goroutines at a time, and keeps no result. The hosts collect each other's
// exported resources. factsDir may be empty if in has a directory of catalogs among its
// sources, or one as its ENC.
//
// A host that fails, or for which each returns an error, does not stop the others.
// The warnings, or on any failure the error, list each mistake once, with the
// hosts that it affects.
func CompileFleet(ctx context.Context, in Input, factsDir string, each func(Host) error) (diag.List, error) {
	return compile.Load(in.internal()).Fleet(ctx, factsDir, func(h compile.Host) error {
		return each(Host{Name: h.Name, Result: resultOf(h.Output), Skipped: h.Output != nil && h.Output.Skipped, FleetSize: h.FleetSize})
	})
}
