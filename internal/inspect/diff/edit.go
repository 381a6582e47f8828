package diff

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An edit is a directive that only one side has, or has in that place.
type edit struct {
	item
	action routing.Action
	// parent is the block that holds it, and counterpart that block on the other side.
	parent, counterpart *model.Block
	// former is the directive on the old side, for one that is reordered.
	former *directive.Directive
}

func (e edit) side() int {
	if e.action == routing.Removed {
		return before
	}
	return after
}

// An item is a directive of a block. Its block is nil unless it is one itself.
type item struct {
	*directive.Directive
	block *model.Block
}

func itemsOf(b *model.Block) []item {
	items, blocks := make([]item, 0, len(b.Body)), b.Blocks
	for _, d := range b.Body {
		if d.Form == directive.Block && len(blocks) > 0 {
			items, blocks = append(items, item{d, blocks[0]}), blocks[1:]
		} else if d.Form == directive.Block { // within another module's block
			items = append(items, item{d, &model.Block{Directive: d, Parent: b}})
		} else if d.Form != directive.Comment {
			items = append(items, item{Directive: d})
		}
	}
	return items
}

func statementsOf(body []*directive.Directive) []*directive.Directive {
	isComment := func(d *directive.Directive) bool { return d.Form == directive.Comment }
	if !slices.ContainsFunc(body, isComment) {
		return body
	}
	return slices.DeleteFunc(slices.Clone(body), isComment)
}

// sameBody is the quick answer, for directives that kept their spelling and their order.
func sameBody(a, b []*directive.Directive) bool {
	return slices.EqualFunc(statementsOf(a), statementsOf(b), func(a, b *directive.Directive) bool {
		return a == b || a.Name == b.Name && a.Form == b.Form && slices.Equal(a.Args, b.Args) && sameBody(a.Body, b.Body)
	})
}

// compareBlocks notes the edits within two blocks that stand for each other.
func (c *comparison) compareBlocks(from, to *model.Block) {
	count := len(c.edits)
	// Each server needs its twin, so the blocks around servers are always gone through.
	if from.Context&(known.Main|known.HTTP) != 0 || !sameBody(from.Body, to.Body) {
		c.compareItems(from, to)
	}
	if from.Context == known.Server {
		c.formers[to] = from
	}
	if from.Context == known.Server && len(c.edits) == count {
		c.twins[from.Directive] = to.Directive
	}
}

func (c *comparison) compareItems(from, to *model.Block) {
	olds, news := itemsOf(from), itemsOf(to)
	origins := pair(olds, news)
	kept := make([]bool, len(olds))
	for _, origin := range origins {
		if origin >= 0 {
			kept[origin] = true
		}
	}
	for i, old := range olds {
		if !kept[i] {
			c.note(edit{old, routing.Removed, from, to, nil})
		}
	}
	moved := reordered(to, news, origins)
	for i, it := range news {
		if origins[i] < 0 {
			c.note(edit{it, routing.Added, to, from, nil})
			continue
		}
		if moved[i] {
			c.note(edit{it, routing.Reordered, to, from, olds[origins[i]].Directive})
		}
		if it.block != nil {
			c.compareBlocks(olds[origins[i]].block, it.block)
		}
	}
}

// note records an edit. A block of servers is taken apart, so that each is named.
func (c *comparison) note(e edit) {
	if e.block == nil || e.block.Context&(known.HTTP|known.Stream|known.Mail|known.Events) == 0 {
		c.edits = append(c.edits, e)
		return
	}
	for _, it := range itemsOf(e.block) {
		c.note(edit{it, e.action, e.block, nil, nil})
	}
}

// pair returns, for each new item, the index of the old one that it stands for, or -1. Each
// pass takes a looser view of what makes a server the same.
func pair(olds, news []item) (origins []int) {
	origins, taken := slices.Repeat([]int{-1}, len(news)), make([]bool, len(olds))
	for pass := range serverViews {
		waiting := map[string][]int{}
		for i, it := range olds {
			if !taken[i] && (pass == 0 || it.isServer()) {
				key := it.key(pass)
				waiting[key] = append(waiting[key], i)
			}
		}
		for i, it := range news {
			if origins[i] >= 0 || pass > 0 && !it.isServer() {
				continue
			}
			if key := it.key(pass); len(waiting[key]) > 0 && key != "" {
				origins[i], waiting[key] = waiting[key][0], waiting[key][1:]
				taken[origins[i]] = true
			}
		}
	}
	return origins
}

func (it item) isServer() bool {
	return it.block != nil && it.block.Context&(known.Server|known.StreamServer|known.MailServer) != 0
}

const serverViews = 5

// key is equal for two items that mean the same, apart from what is within them.
func (it item) key(view int) string {
	if !it.isServer() {
		return meaning(it.Directive)
	}
	all := func(name string) (list []string) {
		for d := range it.All(name) {
			list = append(list, meaning(d))
		}
		return slices.Sorted(slices.Values(list))
	}
	switch name := serverName(it.block); {
	case view == 0:
		return fmt.Sprint("server", all("server_name"), all("listen"))
	case view == 1:
		return fmt.Sprint(name, it.block.UsesTLS())
	case view == 2:
		return name
	case view == 3 && it.Decl != nil:
		return it.Decl.Title
	case view == 4 && it.block.Context != known.Server: // it has no name, and may have moved to another address
		return fmt.Sprint(all("proxy_pass"))
	}
	return ""
}

// meaning spells a directive's head in one way, of the several that nginx takes.
func meaning(d *directive.Directive) string {
	args := d.Args
	switch {
	case d.Form == directive.Code:
		return d.String() + " {" + strings.Join(strings.Fields(d.Last()), " ")
	case len(args) == 0:
	case d.Name == "location" && model.LocationMatch(args).Kind != model.Malformed:
		args = []string{fmt.Sprint(model.LocationMatch(args))}
	case d.Name == "if":
		if condition, err := model.ParseCondition(args); err == nil {
			args = []string{fmt.Sprintf("%#v", condition)}
		}
	case d.Name == "listen":
		if address, err := model.ParseAddress(args[0], true); err == nil {
			args = append(slices.Sorted(slices.Values(args[1:])), address.Host, cmp.Or(address.Port, "80"))
			if i := slices.Index(args, "default"); i >= 0 {
				args[i] = "default_server"
			}
		}
	case d.Name == "include" && known.StockDirective(args[0]) != "":
		args = []string{path.Base(args[0])}
	}
	return d.Name + string(rune(d.Form)) + strings.Join(args, "\x00")
}

// reordered marks the new items that have passed one with which their order matters.
func reordered(b *model.Block, news []item, origins []int) map[int]bool {
	var ordered []int
	for i, it := range news {
		if origins[i] >= 0 && model.IsOrdered(b.Directive, it.Directive) {
			ordered = append(ordered, i)
		}
	}
	if slices.IsSortedFunc(ordered, func(i, j int) int { return origins[i] - origins[j] }) {
		return nil
	}
	if b.Name == "geo" && b.Find("delete") == nil { // a long list may have been sorted, and only repeats can clash
		repeats := map[netip.Prefix]int{}
		for _, i := range ordered {
			repeats[model.NetworkOf(news[i].Directive)]++
		}
		ordered = slices.DeleteFunc(ordered, func(i int) bool { return repeats[model.NetworkOf(news[i].Directive)] == 1 })
	}
	// Those that moved furthest are blamed first, so that one move is one edit.
	byOrigin, distance := slices.SortedFunc(slices.Values(ordered), func(i, j int) int { return origins[i] - origins[j] }), map[int]int{}
	for place, i := range byOrigin {
		now, _ := slices.BinarySearch(ordered, i)
		distance[i] = max(now-place, place-now)
	}
	slices.SortStableFunc(ordered, func(i, j int) int { return distance[j] - distance[i] })
	moved := map[int]bool{}
	for _, i := range ordered {
		moved[i] = slices.ContainsFunc(ordered, func(j int) bool {
			return !moved[j] && (i < j) != (origins[i] < origins[j]) && model.SwapMatters(b.Name, news[i].Directive, news[j].Directive)
		})
	}
	return moved
}
