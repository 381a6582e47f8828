package mend

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A scope is a block that is being mended, with the blocks around it. Many blocks share the
// directives of defaults, so a pass changes a block's body and never a directive within it.
type scope struct {
	*Passes
	block *directive.Directive
	outer *scope
	// byName holds the block's statements once it is mended, for the blocks within to inherit.
	byName map[string][]*directive.Directive
}

// accessRules stands for allow and deny together, which nginx inherits as one list.
const accessRules = "allow"

func listOf(d *directive.Directive) string {
	if model.IsAccessRule(d) {
		return accessRules
	}
	return d.Name
}

// statements calls visit for those of the block, and of the files that it includes.
func (s *scope) statements(visit func(*directive.Directive)) {
	for _, d := range s.block.Body {
		switch {
		case d.Form != directive.Statement:
		case d.Name != "include":
			visit(d)
		default:
			for _, included := range s.Included(d) {
				if included.Form == directive.Statement {
					visit(included)
				}
			}
		}
	}
}

// own returns the block's directives of a name.
func (s *scope) own(name string) (found []*directive.Directive) {
	if s.byName != nil {
		return s.byName[name]
	}
	s.statements(func(d *directive.Directive) {
		if listOf(d) == name {
			found = append(found, d)
		}
	})
	return found
}

// finish indexes the block, since every block within it asks about it.
func (s *scope) finish() {
	byName := map[string][]*directive.Directive{}
	s.statements(func(d *directive.Directive) { byName[listOf(d)] = append(byName[listOf(d)], d) })
	s.byName = byName
}

// inForce returns the directives of a name in the nearest block, from s outward, that has any.
func (s *scope) inForce(name string) []*directive.Directive {
	for ; s != nil; s = s.outer {
		if found := s.own(name); found != nil {
			return found
		}
	}
	return nil
}

// setting returns the first argument of the directive of a name that is in force, or "".
func (s *scope) setting(name string) string {
	if found := s.inForce(name); found != nil {
		return found[0].Arg(0)
	}
	return ""
}

// isOn reports whether a directive is in force with any value but off.
func (s *scope) isOn(name string) bool {
	found := s.inForce(name)
	return found != nil && found[0].Arg(0) != "off"
}

// unreadIncludes returns the block's includes that may hold any directive.
func (s *scope) unreadIncludes() []*directive.Directive {
	return slices.DeleteFunc(slices.Clone(s.own("include")), func(d *directive.Directive) bool { return known.IsStock(d.Arg(0)) })
}

// declared returns the index of the first directive of a name that a parameter stands for, or -1.
func (s *scope) declared(name string) int {
	return slices.IndexFunc(s.block.Body, func(d *directive.Directive) bool { return d.Name == name && d.Author == source.ByParameter })
}

// replace puts some directives in place of the one at an index, and in its section.
func (s *scope) replace(i int, directives ...*directive.Directive) {
	if s.Room.Spend(len(directives) * limit.DirectiveSize) {
		s.block.Body = slices.Replace(s.block.Body, i, i+1, directives...)
		s.block.Sections = s.block.Sections.Replaced(i, len(directives))
	}
}

func (s *scope) insertBefore(i int, directives ...*directive.Directive) {
	if len(s.block.Body) == 0 {
		s.block.Body = slices.Clone(directives)
	} else if len(directives) > 0 {
		s.replace(i, append(slices.Clone(directives), s.block.Body[i])...)
	}
}

func (s *scope) insertAfter(i int, directives ...*directive.Directive) {
	if len(directives) > 0 {
		s.replace(i, append([]*directive.Directive{s.block.Body[i]}, directives...)...)
	}
}

// remove takes out each directive of the block itself that passes a test.
func (s *scope) remove(unwanted func(*directive.Directive) bool) {
	for i := len(s.block.Body) - 1; i >= 0; i-- {
		if unwanted(s.block.Body[i]) {
			s.replace(i)
		}
	}
}

// lastIndex returns the index of the last directive of the block itself that passes a test, or -1.
func (s *scope) lastIndex(test func(*directive.Directive) bool) int {
	for i, d := range slices.Backward(s.block.Body) {
		if test(d) {
			return i
		}
	}
	return -1
}

func isDefault(d *directive.Directive) bool { return d.Author == source.ByDefault }

// chosen returns directives without the defaults among them.
func chosen(directives []*directive.Directive) []*directive.Directive {
	if !slices.ContainsFunc(directives, isDefault) {
		return directives
	}
	return slices.DeleteFunc(slices.Clone(directives), isDefault)
}
