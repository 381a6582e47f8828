package forms

import (
	"fmt"

	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// Changed returns a copy of a part in which each text has been through a function.
func Changed(p part.Part, change func(*source.Text)) part.Part {
	switch p := p.(type) {
	case part.Line:
		change((*source.Text)(&p))
		return p
	case part.Keyed:
		change(&p.Key)
		p.Values = AllChanged(p.Values, change)
		return p
	case part.Block:
		change(&p.Head)
		p.Body = AllChanged(p.Body, change)
		return p
	case part.Literal:
		origin := source.Text{Pos: p.Pos, Secret: p.Secret}
		change(&origin)
		p.Pos, p.Secret = origin.Pos, origin.Secret
		return p
	}
	return p
}

// AllChanged is Changed for several.
func AllChanged(parts []part.Part, change func(*source.Text)) (changed []part.Part) {
	for _, p := range parts {
		changed = append(changed, Changed(p, change))
	}
	return changed
}

// Placed returns parts with a position for each text that has none. That is the Go expression for
// its part, given that for them all.
func Placed(parts []part.Part, expression string) []part.Part {
	placed := make([]part.Part, len(parts))
	for i, p := range parts {
		pos := source.GoField(fmt.Sprintf("%s[%d]", expression, i))
		placed[i] = Changed(p, func(t *source.Text) { t.Pos = t.Pos.Or(pos) })
	}
	return placed
}
