package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An order knows where nginx cares about order. Each directive has one or more
// classes, and two blocks are the same if each class has the same directives in
// the same order.
type order struct {
	reader *conf.Reader
	// included holds the classes of each include, which are those of its contents.
	included map[string][]model.OrderGroup
}

// classes returns those of d, which stands in parent. The first is d's own.
func (o *order) classes(parent, d *directive.Directive) []model.OrderGroup {
	if d.Name == "include" && len(d.Args) == 1 {
		return o.classesOfInclude(parent, d)
	}
	if class := model.GroupOf(parent.Name, d); class != model.OtherModules || !strings.HasPrefix(d.Name, "set_") {
		return []model.OrderGroup{class}
	}
	return []model.OrderGroup{model.OtherModules, model.Rewrites}
}

func (o *order) classesOfInclude(parent, include *directive.Directive) []model.OrderGroup {
	key := parent.Name + " " + include.Args[0]
	if classes, seen := o.included[key]; seen {
		return classes
	}
	if o.included == nil {
		o.included = map[string][]model.OrderGroup{}
	}
	classes := []model.OrderGroup{model.OrderGroup("include " + include.Args[0])}
	o.included[key] = classes // for a file that includes itself
	files, found := o.reader.Files(include)
	for _, file := range files {
		for _, d := range file.Body {
			if d.Form != directive.Comment {
				classes = append(classes, o.classes(parent, d)...)
			}
		}
	}
	if !found {
		classes = append(classes, guessedClasses(parent, path.Base(include.Args[0]))...)
	}
	slices.Sort(classes[1:])
	o.included[key] = slices.Compact(classes)
	return o.included[key]
}

// guessedClasses returns what a file out of sight might hold. Unless it is one
// that comes with nginx, that is anything whose order matters.
func guessedClasses(parent *directive.Directive, file string) []model.OrderGroup {
	if name := known.StockDirective(file); name != "" {
		return []model.OrderGroup{model.OrderGroup(name)}
	}
	classes := []model.OrderGroup{"unseen files", model.Rewrites, model.AccessRules, model.Regexes, model.Balancing, "server", model.Networks, "fastcgi_param", "uwsgi_param", "error_page", "index"}
	if parent.Name == "http" || parent.Name == "stream" { // where a log format may be defined
		classes = append(classes, model.Logs)
	}
	return classes
}

// A difference is one class of one block that did not come back as it was.
type difference struct {
	block *directive.Directive
	class model.OrderGroup
	// members are the original's directives of that class.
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
	for _, class := range append(names, slices.DeleteFunc(extra, func(class model.OrderGroup) bool { return wanted[class] != nil })...) {
		if !slices.EqualFunc(wanted[class], have[class], sameHead) {
			hasInclude := slices.ContainsFunc(wanted[class], func(d *directive.Directive) bool { return d.Name == "include" })
			differences = append(differences, difference{original, class, wanted[class], hasInclude})
			continue
		}
		for i, d := range wanted[class] {
			if d.Form == directive.Block && o.classes(original, d)[0] == class {
				differences = append(differences, o.compare(d, have[class][i])...)
			}
		}
	}
	return differences
}

func (o *order) grouped(block *directive.Directive) (names []model.OrderGroup, members map[model.OrderGroup][]*directive.Directive) {
	members = map[model.OrderGroup][]*directive.Directive{}
	for _, d := range block.Body {
		// An empty events is always written, and an empty http never.
		if isComment(d) || (d.Name == "events" || d.Name == "http") && !slices.ContainsFunc(d.Body, isDirective) {
			continue
		}
		for _, class := range o.classes(block, d) {
			if members[class] == nil {
				names = append(names, class)
			}
			members[class] = append(members[class], d)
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
