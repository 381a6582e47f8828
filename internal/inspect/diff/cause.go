package diff

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A cause numbers an edit, from 1. Edits that one line of input has made in many blocks share a number.
type cause int

type causes struct {
	// of holds each edited directive, and all within it.
	of map[*directive.Directive]cause
	// touched holds each edited directive, and the blocks around it on both sides.
	touched map[*directive.Directive]bool
	// accepted holds those that a comment lets open requests.
	accepted map[cause]bool
}

func causesOf(edits []edit) causes {
	type origin struct {
		pos  source.Pos
		head string
	}
	c := causes{map[*directive.Directive]cause{}, map[*directive.Directive]bool{}, map[cause]bool{}}
	numbers, replaced := map[origin]cause{}, replacements(edits)
	for i, e := range edits {
		// A line that takes the place of another is one cause with it.
		first := edits[cmp.Or(replaced[i], i+1)-1]
		o := origin{first.Pos, first.String()}
		numbers[o] = cmp.Or(numbers[o], cause(len(numbers)+1))
		number := numbers[o]
		c.of[e.Directive], c.touched[e.Directive], c.accepted[number] = number, true, c.accepted[number] || e.isAccepted()
		if e.former != nil {
			c.of[e.former], c.touched[e.former] = number, true
		}
		directive.Walk(e.Body, func(d *directive.Directive) {
			if d.Pos.Known() { // a default is shared with blocks that have not changed
				c.of[d] = cmp.Or(c.of[d], number)
			}
		})
		for _, b := range []*model.Block{e.parent, e.counterpart} {
			for ; b != nil; b = b.Parent {
				c.touched[b.Directive] = true
			}
		}
	}
	return c
}

// replacements gives, for each removed edit that has one, the added edit in its place, counted from 1.
// That is the only one of its name in its block.
func replacements(edits []edit) map[int]int {
	type place struct {
		block *model.Block
		name  string
	}
	added, removed := map[place][]int{}, map[place][]int{}
	for i, e := range edits {
		if e.action == routing.Added {
			added[place{e.parent, e.Name}] = append(added[place{e.parent, e.Name}], i)
		} else if e.action == routing.Removed {
			removed[place{e.counterpart, e.Name}] = append(removed[place{e.counterpart, e.Name}], i)
		}
	}
	replaced := map[int]int{}
	for p, olds := range removed {
		if len(olds) == 1 && len(added[p]) == 1 && p.name != "server" {
			replaced[olds[0]] = added[p][0] + 1
		}
	}
	return replaced
}

// among returns the causes of some directives, sorted.
func (c causes) among(lists ...[]*directive.Directive) (found []cause) {
	for _, list := range lists {
		for _, d := range list {
			if number := c.of[d]; number != 0 && !slices.Contains(found, number) {
				found = append(found, number)
			}
		}
	}
	slices.Sort(found)
	return found
}

// isAccepted reports whether the change also adds the comment "nginxgen: accept opened": on the line
// of the edit, on the line above, or within it. For a line that is gone, anywhere in its block will
// do. A comment that was there before accepts nothing, or it would accept every later change too.
func (e edit) isAccepted() bool {
	now, earlier := e.parent, e.counterpart
	if e.action == routing.Removed {
		now, earlier = earlier, now
	} else if e.action == routing.Added && (model.AcceptsOpening(e.Directive) || slices.ContainsFunc(e.Body, model.AcceptsOpening)) {
		return true
	}
	if now == nil || earlier == nil {
		return false
	}
	return slices.ContainsFunc(now.Annotated(), func(comment *directive.Directive) bool {
		if !model.AcceptsOpening(comment) || slices.ContainsFunc(earlier.Annotated(), func(d *directive.Directive) bool { return d.Comment == comment.Comment }) {
			return false
		}
		return e.action == routing.Removed || comment.Pos.File == e.Pos.File && (comment.Pos.Line == e.Pos.Line || comment.Pos.Line == e.Pos.Line-1)
	})
}
