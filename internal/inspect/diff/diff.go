// Package diff compares two configurations: their directives, and what they do to requests.
//
// It starts from the edits. Within an HTTP server, walks carry out the directives that routing follows
// and note all others that are in force, so comparing the walks of each class of requests accounts for
// those edits. account.go deals with the ones that no walk meets.
package diff

import (
	"context"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Side is one configuration, with its includes read.
type Side struct {
	Body    []*directive.Directive
	Secrets *report.Secrets
	// Files are those that come with it and are not in nginx's syntax, by path within conf_dir. It is nil if they are not known.
	Files map[string]File
}

// A comparison is two sides, and the edits that lead from the first to the second.
type comparison struct {
	// secrets and roots are those of the side before, and then of the side after. A third
	// set of secrets holds the places that are only likely to have one.
	secrets traffic.Secrets
	roots   [2]*model.Block
	edits   []edit
	// twins gives each old server the new one that has just the same directives, and formers gives
	// each new server the old one that it stands for.
	twins   map[*directive.Directive]*directive.Directive
	formers map[*model.Block]*model.Block
	// causes and reach are set once requests are compared.
	causes causes
	reach  reach
	// namesakes counts the servers of each name, on the side that has more.
	namesakes map[string]int
}

const before, after = 0, 1

// Options say how to compare. The zero Options are ready.
type Options struct {
	// Shared lets several comparisons share their work. It may be nil.
	Shared *Shared
	// Without turns shortcuts off, for the test which shows that they lose nothing.
	Without Shortcuts
}

// Shared is what the hosts of a fleet have in common. The zero value is ready, and it is safe for concurrent use.
type Shared struct {
	explorers traffic.Pool
	// witnesses holds those of each shape of server.
	witnesses sync.Map
}

// Shortcuts is a set of the ways in which a comparison saves work.
type Shortcuts uint8

const (
	// Skipping leaves out the servers that no edit reaches.
	Skipping Shortcuts = 1 << iota
	// Replaying searches only one of the servers that have one shape.
	Replaying
	// Sampling tries only some rows of a long table.
	Sampling
	// Deferring puts off the tests behind a variable until its value matters.
	Deferring
)

// Compare returns how the second side differs from the first. It shows no secret of either.
// It fails only if ctx ends.
func Compare(ctx context.Context, from, to Side, options Options) (*routing.Difference, error) {
	d := &routing.Difference{Hosts: []string{}, Directives: []routing.DirectiveChange{}, Requests: []routing.RequestChange{}, Undecided: []routing.UndecidedBlock{}, Unjudged: []string{}}
	d.Undecided = append(d.Undecided, changedFiles(from, to)...)
	c := newComparison(from, to)
	if c == nil {
		return d, nil
	}
	d.Directives = append(d.Directives, c.directiveChanges()...)
	found := c.compareRequests(ctx, options)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d.Unjudged = append(d.Unjudged, c.account(found)...)
	d.Requests, d.Undecided = append(d.Requests, c.requestChanges(found)...), append(d.Undecided, c.undecidedBlocks(found)...)
	return d, nil
}

// newComparison finds the edits between two sides. It returns nil if they are plainly the same.
func newComparison(from, to Side) *comparison {
	if sameBody(from.Body, to.Body) {
		return nil
	}
	c := &comparison{secrets: traffic.Secrets{from.Secrets, to.Secrets}, roots: rootsOf(from.Body, to.Body)}
	c.twins, c.formers = map[*directive.Directive]*directive.Directive{}, map[*model.Block]*model.Block{}
	c.countNamesakes()
	c.compareBlocks(c.roots[before], c.roots[after])
	c.secrets = append(c.secrets, c.likelySecrets())
	return c
}

// rootsOf returns the blocks to compare. Against a file of servers, only the servers, upstreams
// and variables of a whole configuration count.
func rootsOf(from, to []*directive.Directive) (roots [2]*model.Block) {
	bodies, contexts := [2][]*directive.Directive{from, to}, [2]known.Context{model.ContextOf(from), model.ContextOf(to)}
	for side, body := range bodies {
		context, other := contexts[side], contexts[1-side]
		switch {
		case len(statementsOf(body)) == 0:
			context = other
		case context == known.Main && other == known.HTTP && len(statementsOf(bodies[1-side])) > 0:
			body, context = sitesOf(model.Build(body, context), bodies[1-side]), other
		}
		roots[side] = model.Build(body, context)
	}
	return roots
}

func sitesOf(root *model.Block, file []*directive.Directive) (body []*directive.Directive) {
	named := map[string]bool{"server": true, "upstream": true, "map": true, "geo": true, "split_clients": true}
	for _, d := range file {
		named[d.Name] = true
	}
	for http := range root.Each(known.HTTP) {
		for _, d := range http.Body {
			if named[d.Name] {
				body = append(body, d)
			}
		}
	}
	return body
}
