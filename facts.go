package nginxgen

import (
	"context"

	"github.com/nginxgen/nginxgen/internal/facts"
	"github.com/nginxgen/nginxgen/internal/value"
)

// LocalFacts returns the facts of this machine as YAML, for [FromBytes]: its
// system, network and processors, and the version of the nginx at a path. With an
// empty path, nginx is looked for in the usual places.
func LocalFacts(ctx context.Context, nginx string) []byte {
	return []byte(value.YAMLWriter{}.Write(facts.Local(ctx, nginx)))
}
