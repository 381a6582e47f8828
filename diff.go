package nginxgen

import (
	"context"
	"errors"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/routing"
)

// A Side is what [Diff] compares: an [Input] or a [Conf].
type Side interface{ side() compile.Side }

func (in Input) side() compile.Side { return compile.Side{Input: new(in.internal())} }

func (c Conf) side() compile.Side { return compile.Side{Conf: new(c.internal())} }

// A Comparison is what a change does.
type Comparison struct {
	// Changes has one item for each group of hosts that change alike. It is empty if none does.
	Changes []routing.Difference `json:"changes"`
	// Hosts counts those of a fleet that were compared, and Failed names the others.
	Hosts    int       `json:"hosts,omitempty"`
	Failed   []string  `json:"failed,omitempty"`
	Warnings diag.List `json:"-"`
}

// Diff returns the directives and the requests that differ between two configurations. It runs
// no checks, and shows no secret.
//
// If after is a fleet, as it is when its Facts are a directory, each host is compared with itself.
// A Conf is then a directory with an entry for each host. Where some hosts fail, Diff returns
// what the others show, together with the error.
func Diff(ctx context.Context, before, after Side) (*Comparison, error) {
	if before == nil || after == nil {
		return nil, errors.New("a diff needs two sides")
	}
	found, err := compile.Diff(ctx, before.side(), after.side())
	return (*Comparison)(found), err
}
