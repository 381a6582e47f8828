package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file names blocks and spells directives, with their secrets hidden.

func serverName(b *model.Block) string {
	if b.Context != known.Server {
		return b.Find("listen").Arg(0)
	}
	return cmp.Or(b.Find("server_name").Arg(0), `""`)
}

func (c *comparison) countNamesakes() {
	c.namesakes = map[string]int{}
	for _, root := range c.roots {
		counts := map[string]int{}
		for server := range root.Each(known.Server) {
			name := serverName(server)
			counts[name]++
			c.namesakes[name] = max(c.namesakes[name], counts[name])
		}
	}
}

// place returns the name of the outermost block around b that says more than http does, and
// those of the blocks within that.
func (c *comparison) place(b *model.Block) (block string, within []string) {
	const protocols = known.HTTP | known.Stream | known.Mail
	for b != nil && b.Parent != nil && b.Parent.Parent != nil && b.Parent.Context&protocols == 0 {
		within, b = slices.Insert(within, 0, c.head(b.Directive)), b.Parent
	}
	switch {
	case b == nil || b.Context == known.HTTP:
		return "http", within
	case b.Parent == nil:
		return "main", within
	case b.Context&(known.StreamServer|known.MailServer) != 0:
		return c.secrets.Hide(b.Parent.Name + " server " + serverName(b)), within
	case b.Context != known.Server:
		return c.head(b.Directive), within
	case c.secrets.In(b.Find("server_name")):
		return "server " + report.Hidden, within
	case c.namesakes[serverName(b)] > 1:
		return c.secrets.Hide("server " + serverName(b) + " on " + strings.TrimPrefix(cmp.Or(b.Find("listen").Arg(0), "80"), "*:")), within
	}
	return c.secrets.Hide("server " + serverName(b)), within
}

// head returns a directive's name and arguments, or as much of that as is no secret.
func (c *comparison) head(d *directive.Directive) string {
	switch {
	case !c.secrets.In(d):
		return d.String()
	case isEntry(d): // the key of a map may be the secret
		return report.Hidden
	}
	return d.Name + " " + report.Hidden
}

func isEntry(d *directive.Directive) bool { return len(known.Directives(d.Name)) == 0 }

// spell returns a directive on one line, with all that is within it.
func (c *comparison) spell(d *directive.Directive) string {
	text := c.head(d)
	switch {
	case d.Form == directive.Statement || d.Form == directive.Code && c.secrets.In(d):
		return text + ";"
	case d.Form == directive.Code:
		return text + " { " + strings.Join(strings.Fields(d.Last()), " ") + " }"
	}
	parts := []string{text, "{"}
	for _, inner := range statementsOf(d.Body) {
		parts = append(parts, c.spell(inner))
	}
	return strings.Join(append(parts, "}"), " ")
}

// likelySecrets returns the edits of a side without secrets that take the place of one. Such a
// side may be plain text, as the output of nginx -T is.
func (c *comparison) likelySecrets() *report.Secrets {
	likely, names := &report.Secrets{}, map[string]bool{}
	each := func(visit func(e edit, d *directive.Directive, name string)) {
		for _, e := range c.edits {
			directive.Walk([]*directive.Directive{e.Directive}, func(d *directive.Directive) {
				if isEntry(d) {
					visit(e, d, "an entry")
				} else {
					visit(e, d, d.Name)
				}
			})
		}
	}
	if c.secrets[before].Any() == c.secrets[after].Any() {
		return likely
	}
	each(func(_ edit, d *directive.Directive, name string) { names[name] = names[name] || c.secrets.In(d) })
	each(func(e edit, d *directive.Directive, name string) {
		if names[name] && !c.secrets[e.side()].Any() {
			likely.UsedAt(d.Pos)
		}
	})
	return likely
}

func (c *comparison) directiveChanges() (changes []routing.DirectiveChange) {
	for _, e := range c.edits {
		change := routing.DirectiveChange{Action: e.action, Text: c.spell(e.Directive), Position: report.Position(e.parent.Where(e.Directive))}
		change.Block, change.Within = c.place(e.shownIn())
		if e.action == routing.Reordered && e.block != nil {
			change.Text = c.head(e.Directive)
		}
		changes = append(changes, change)
	}
	return changes
}

// shownIn returns the block under which an edit is listed. That is the new side's where there
// is one, since its name may have changed.
func (e edit) shownIn() *model.Block {
	switch {
	case e.block != nil && e.parent.Context&(known.HTTP|known.Stream|known.Mail) != 0:
		return e.block
	case e.action == routing.Removed:
		return cmp.Or(e.counterpart, e.parent)
	}
	return e.parent
}

func (c *comparison) undecidedBlock(u route.Undecided) routing.UndecidedBlock {
	described := routing.UndecidedBlock{Reason: c.secrets.Hide(u.Reason)}
	described.Block, described.Within = c.place(u.Block)
	if u.Block != nil {
		described.Position = report.Position(u.Block.Where(u.Block.Directive))
	}
	return described
}
