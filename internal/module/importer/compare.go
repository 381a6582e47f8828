package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// An order knows where nginx cares about order. Each directive is in one or more order groups,
// and two blocks are the same if each group has the same directives in the same order.
type order struct {
	reader *conf.Reader
	// included holds the order groups of each include, which are those of its contents.
	included map[string][]model.OrderGroup
}

// groups returns the order groups of d, which stands in parent. The first is d's own.
func (o *order) groups(parent, d *directive.Directive) []model.OrderGroup {
	if d.Name == "include" && len(d.Args) == 1 {
		return o.groupsOfInclude(parent, d)
	}
	if group := model.GroupOf(parent.Name, d); group != model.OtherModules || !strings.HasPrefix(d.Name, "set_") {
		return []model.OrderGroup{group}
	}
	return []model.OrderGroup{model.OtherModules, model.Rewrites}
}

func (o *order) groupsOfInclude(parent, include *directive.Directive) []model.OrderGroup {
	key := parent.Name + " " + include.Args[0]
	if groups, seen := o.included[key]; seen {
		return groups
	}
	if o.included == nil {
		o.included = map[string][]model.OrderGroup{}
	}
	groups := []model.OrderGroup{model.OrderGroup("include " + include.Args[0])}
	o.included[key] = groups // for a file that includes itself
	files, found := o.reader.Files(include)
	for _, file := range files {
		for _, d := range file.Body {
			if d.Form != directive.Comment {
				groups = append(groups, o.groups(parent, d)...)
			}
		}
	}
	// A relative glob is looked for beside the very file that was read, so no match means
	// no file. An absolute one may name a directory that only the host has.
	if !found && (path.IsAbs(include.Args[0]) || !o.reader.MatchesNothing(include)) {
		groups = append(groups, guessedGroups(parent, path.Base(include.Args[0]))...)
	}
	slices.Sort(groups[1:])
	o.included[key] = slices.Compact(groups)
	return o.included[key]
}

// guessedGroups returns the order groups that an unreadable file might hold. Unless the file
// comes with nginx, that is every group whose order matters.
func guessedGroups(parent *directive.Directive, file string) []model.OrderGroup {
	if name := known.StockDirective(file); name != "" {
		return []model.OrderGroup{model.OrderGroup(name)}
	}
	groups := []model.OrderGroup{"unseen files", model.Rewrites, model.AccessRules, model.Regexes, model.Balancing, "server", model.Networks, "fastcgi_param", "uwsgi_param", "error_page", "index"}
	if parent.Name == "http" || parent.Name == "stream" { // where a log format may be defined
		groups = append(groups, model.Logs)
	}
	return groups
}

// A difference is an order group of one block that differs between the
// original and the compiled YAML.
type difference struct {
	block *directive.Directive
	group model.OrderGroup
	// members are the original's directives in that group.
	members    []*directive.Directive
	hasInclude bool
}

func (d difference) pos() source.Pos {
	if len(d.members) > 0 {
		return d.members[0].Pos
	}
	return d.block.Pos
}

// compare returns how got differs from the block original.
func (o *order) compare(original, got *directive.Directive) (differences []difference) {
	if sameBody(original.Body, got.Body) {
		return nil
	}
	names, wanted := o.grouped(original)
	extra, have := o.grouped(got)
	for _, group := range append(names, slices.DeleteFunc(extra, func(group model.OrderGroup) bool { return wanted[group] != nil })...) {
		if !slices.EqualFunc(wanted[group], have[group], sameHead) {
			hasInclude := slices.ContainsFunc(wanted[group], func(d *directive.Directive) bool { return d.Name == "include" })
			differences = append(differences, difference{original, group, wanted[group], hasInclude})
			continue
		}
		for i, d := range wanted[group] {
			if d.Form == directive.Block && o.groups(original, d)[0] == group {
				differences = append(differences, o.compare(d, have[group][i])...)
			}
		}
	}
	return differences
}

func (o *order) grouped(block *directive.Directive) (names []model.OrderGroup, members map[model.OrderGroup][]*directive.Directive) {
	members = map[model.OrderGroup][]*directive.Directive{}
	for _, d := range block.Body {
		// Lowering always writes an empty events block and never an empty http block, so
		// neither counts as a difference.
		if isComment(d) || (d.Name == "events" || d.Name == "http") && !slices.ContainsFunc(d.Body, isDirective) {
			continue
		}
		for _, group := range o.groups(block, d) {
			if members[group] == nil {
				names = append(names, group)
			}
			members[group] = append(members[group], d)
		}
	}
	return names, members
}

func sameHead(a, b *directive.Directive) bool {
	return a.Name == b.Name && a.Form == b.Form && slices.Equal(a.Args, b.Args)
}

// sameBody is the quick answer for a block of statements that kept their order.
func sameBody(a, b []*directive.Directive) bool {
	return slices.EqualFunc(a, b, func(a, b *directive.Directive) bool { return sameHead(a, b) && a.Form != directive.Block })
}

func isComment(d *directive.Directive) bool   { return d.Form == directive.Comment }
func isDirective(d *directive.Directive) bool { return !isComment(d) }
