package compile

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// What a mend does is found by compiling again without it, and comparing the two.

// without compiles the same host with some mends left out. It returns nil if that fails, as it does
// where the module's own output is broken.
func (h Host) without(mends mend.Set) *Output {
	h.Module.Unmended = mends
	if result := h.Start().Build(); result.Report.Errors() == 0 {
		return result
	}
	return nil
}

// Side returns o as one side of a comparison.
func (o *Output) Side() diff.Side {
	side := diff.Side{Body: o.Loaded, Secrets: o.Secrets()}
	if o.tree == nil {
		return side
	}
	side.Files = map[string]diff.File{}
	for _, f := range o.tree.Files {
		if v := f.Verbatim; v != nil && v.Content != nil && !v.Included {
			side.Files[f.Path] = diff.File{Text: v.Text(), Pos: v.Pos}
		}
	}
	return side
}

// refuseOpenings follows requests wherever a mend has taken a risk, and refuses each that it lets in.
func (c *Compilation) refuseOpenings(result *Output) {
	var risky mend.Set
	for _, risk := range result.tree.Risks {
		risky |= mend.Only(risk.Mend)
	}
	for m := range risky.Each() {
		risks := slices.DeleteFunc(slices.Clone(result.tree.Risks), func(risk mend.Risk) bool { return risk.Mend != m })
		unmended := c.without(mend.Only(m))
		if unmended == nil {
			continue
		}
		for _, opening := range diff.Openings(narrowed(unmended.Side(), risks), narrowed(result.Side(), risks)) {
			for _, risk := range causesOf(opening, risks) {
				c.Report.Refusef(report.MendOpens, risk.Pos, "as this is written, %s gets %q, which Puppet's output keeps out", cmp.Or(opening.Client, "any client"), opening.URL).
					In(risk.Decl).Also(opening.Guard, "this is the guard").Also(opening.Location, "this answers in its place").Hint("%s", risk.Hint)
			}
		}
	}
}

// narrowed returns a side with only the servers that risks can matter to, which is quicker to search.
func narrowed(side diff.Side, risks []mend.Risk) diff.Side {
	titles := map[string]bool{}
	for _, risk := range risks {
		if risk.Server == nil {
			return side
		}
		titles[risk.Server.Title] = true
	}
	side.Body = slices.Clone(side.Body)
	for i, d := range side.Body {
		if d.Name == "http" {
			side.Body[i] = new(*d)
			side.Body[i].Body = slices.DeleteFunc(slices.Clone(d.Body), func(d *directive.Directive) bool {
				return d.Decl != nil && d.Decl.Kind == source.Server && !titles[d.Decl.Title]
			})
		}
	}
	return side
}

// causesOf returns, for each server that has an opening, the risk that is likeliest to be its cause.
func causesOf(opening diff.Opening, risks []mend.Risk) (causes []mend.Risk) {
	// A risk in the guard's own location, or in the one that now answers, starts just above it.
	distance := func(risk mend.Risk) int32 {
		nearest := int32(math.MaxInt32)
		for _, pos := range []source.Pos{opening.Guard, opening.Location} {
			if pos.Known() && risk.Pos.Known() && pos.File.Name == risk.Pos.File.Name {
				nearest = min(nearest, max(pos.Line-risk.Pos.Line, risk.Pos.Line-pos.Line))
			}
		}
		return nearest
	}
	byServer := map[*source.Decl]int{}
	for _, risk := range risks {
		switch i, seen := byServer[risk.Server]; {
		case risk.Server != nil && !opening.Servers[risk.Server]:
		case !seen:
			byServer[risk.Server], causes = len(causes), append(causes, risk)
		case distance(risk) < distance(causes[i]):
			causes[i] = risk
		}
	}
	if _, hasShared := byServer[nil]; hasShared && len(causes) > 1 {
		return slices.Delete(causes, byServer[nil], byServer[nil]+1)
	}
	return causes
}

// An editSet counts changes of directives by what they are, wherever they were written.
type editSet map[string]int

func editKey(c routing.DirectiveChange) string {
	return fmt.Sprint(c.Block, c.Within, c.Action, c.Text)
}

func editSetOf(changes []routing.DirectiveChange) editSet {
	set := editSet{}
	for _, c := range changes {
		set[editKey(c)]++
	}
	return set
}

// Migration tells which of the changes from an old side to result are mends. It returns nil if none
// is. read gives a compile's directives as the comparison has them.
func (h Host) Migration(ctx context.Context, old diff.Side, result *Output, changes []routing.DirectiveChange, read func(*Output) diff.Side) (*routing.Migration, error) {
	if len(changes) == 0 || result.mends == 0 {
		return nil, nil
	}
	asPuppet := h.without(mend.All)
	if asPuppet == nil {
		return nil, nil
	}
	mended, m := read(result), &routing.Migration{Unexplained: []routing.DirectiveChange{}}
	meant := editSetOf(diff.Directives(read(asPuppet), mended))
	for _, change := range changes {
		meant[editKey(change)]--
		if meant[editKey(change)] < 0 {
			m.Unexplained = append(m.Unexplained, change)
		}
	}
	// The old side may have some mends already. If it has none, its distance from Puppet's output says more.
	accidents := diff.Directives(old, read(asPuppet))
	hasNoMend := len(accidents) < len(m.Unexplained)
	if hasNoMend {
		m.Unexplained = append([]routing.DirectiveChange{}, accidents...)
	}
	if len(m.Unexplained) == len(changes) {
		return nil, nil
	}
	made := editSetOf(changes)
	for each := range result.mends.Each() {
		unmended := h.without(mend.Only(each))
		if unmended == nil || !slices.ContainsFunc(diff.Directives(read(unmended), mended), func(c routing.DirectiveChange) bool { return hasNoMend || made[editKey(c)] > 0 }) {
			continue
		}
		d, err := diff.Compare(ctx, read(unmended), mended, diff.Options{})
		if err != nil {
			return nil, err
		}
		m.Mends = append(m.Mends, mendOf(each, d))
	}
	return m, nil
}

// OwnSide is Side without the files of the host.
func (o *Output) OwnSide() diff.Side { return diff.Side{Body: o.whole, Secrets: o.Secrets()} }

func mendOf(m mend.Mend, d *routing.Difference) routing.Mend {
	found := routing.Mend{Name: m.String(), Directives: d.Directives}
	if i := slices.IndexFunc(d.Directives, func(c routing.DirectiveChange) bool { return c.File != "" }); i >= 0 {
		found.Position = d.Directives[i].Position
	}
	if len(d.Requests) > 0 {
		found.Request = &d.Requests[0]
	}
	return found
}
