package diff

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

// An Opening is a request that one side turns away and the other serves.
type Opening struct {
	routing.Example
	// Guard is what turned it away, and Location the block that serves it.
	Guard, Location source.Pos
	// Servers are the declarations of those that have such a request.
	Servers map[*source.Decl]bool
}

// Openings returns the requests that the second side opens, as [Compare] would list them.
func Openings(from, to Side) (openings []Opening) {
	c := newComparison(from, to)
	if c == nil {
		return nil
	}
	for _, found := range c.compareRequests(context.Background(), Options{}).changes {
		if found.effect != routing.Opened {
			continue
		}
		opening := Opening{Example: c.requestChange(found).Example, Servers: map[*source.Decl]bool{}}
		if found.from.Guard != nil {
			opening.Guard = found.from.Guard.Pos
		}
		if b := cmp.Or(found.to.Location, found.to.Server); b != nil {
			opening.Location = b.Pos
		}
		for server := range found.servers {
			opening.Servers[server.Declaration()] = true
		}
		openings = append(openings, opening)
	}
	return sortedBy(openings, func(o Opening) string { return fmt.Sprint(o.Example, o.Guard, o.Location) })
}

// Directives returns how those of two sides differ, and follows no request.
func Directives(from, to Side) []routing.DirectiveChange {
	if c := newComparison(from, to); c != nil {
		return c.directiveChanges()
	}
	return nil
}
