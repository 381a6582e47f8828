package importer

import (
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A draft collects the parameters for one block, while its directives are converted.
type draft struct {
	*importer
	kind  *param.Kind
	block *directive.Directive
	// serves picks the parameters that write into this block, where a kind has several.
	serves func(*param.Spec) bool

	params map[string]*value.Value
	// placements holds the parameter, and the node within it, that each directive went to.
	placements map[*directive.Directive]placement
	// trailing are the comments that no directive follows.
	trailing []string
	// keys holds the keys that each hash has.
	keys map[[2]string]bool
}

type placement struct {
	name string
	node *value.Value
}

func (im *importer) draft(kind *param.Kind, block *directive.Directive) *draft {
	return &draft{importer: im, kind: kind, block: block, params: map[string]*value.Value{}, placements: map[*directive.Directive]placement{}, keys: map[[2]string]bool{}}
}

// free reports whether d is not placed yet, and is allowed to become a typed parameter.
func (s *draft) free(d *directive.Directive) bool {
	if _, placed := s.placements[d]; placed || isComment(d) || s.allText {
		return false
	}
	c := s.fallback[s.block]
	if own := s.fallback[d]; own != nil && own.whole {
		return false
	}
	return c == nil || !c.whole && !(c.includes && d.Name == "include") &&
		!slices.ContainsFunc(s.order.groups(s.block, d), func(group model.OrderGroup) bool { return c.groups[group] })
}

// set makes d the whole of a parameter.
func (s *draft) set(name string, v *value.Value, d *directive.Directive) {
	s.params[name], s.placements[d] = v, placement{name: name}
	s.typed[d] = true
}

// addEntry makes d one key of a parameter. It reports whether that key was free.
func (s *draft) addEntry(name string, e value.Entry, d *directive.Directive) bool {
	if s.keys[[2]string{name, e.Key.Text}] {
		return false
	}
	if s.params[name] == nil {
		s.params[name] = hash()
	}
	s.keys[[2]string{name, e.Key.Text}] = true
	s.params[name].Entries = append(s.params[name].Entries, e)
	s.placements[d], s.typed[d] = placement{name, e.Key}, true
	return true
}

// repeatEntry makes d one more value of the last key of a parameter, if it has that key.
func (s *draft) repeatEntry(spec *param.Spec, e value.Entry, d *directive.Directive) bool {
	entries := s.params[spec.Name].Entries
	last := &entries[len(entries)-1]
	if last.Key.Text != e.Key.Text || len(spec.Type.Core().Params) > 0 { // a typed hash takes no array
		return false
	}
	last.Value = array(append(last.Value.List(), e.Value)...)
	s.placements[d], s.typed[d] = placement{spec.Name, e.Value}, true
	return true
}

// add gives d to a parameter, and reports whether it fits there.
func (s *draft) add(spec *param.Spec, d *directive.Directive) bool {
	item, sofar := itemOf(spec, d), s.params[spec.Name]
	switch {
	case item == nil:
		return false
	case spec.Shape == param.Keyed:
		return s.addEntry(spec.Name, item.Entries[0], d) || s.repeatEntry(spec, item.Entries[0], d)
	case spec.Shape != param.Each && sofar == nil:
		s.set(spec.Name, item, d)
		return true
	case spec.Shape != param.Each, spec.Unique && s.keys[[2]string{spec.Name, item.Text}], sofar != nil && !takesList(spec):
		return false
	case sofar == nil:
		s.params[spec.Name] = array()
	}
	s.keys[[2]string{spec.Name, item.Text}] = true
	s.params[spec.Name].Items = append(s.params[spec.Name].Items, item)
	s.placements[d], s.typed[d] = placement{spec.Name, item}, true
	return true
}

// fill gives each free statement to a parameter that would write it. Parameters
// that others need go first, and includes last.
func (s *draft) fill(fits func(*param.Spec, *directive.Directive) bool) {
	const rounds = 3
	for round := range rounds {
		given := s.params
		if round == 0 { // use a snapshot, or a need met midway would put a parameter's later directives before its earlier ones
			given = maps.Clone(given)
		}
		valueOf := func(sibling *param.Spec) *value.Value { return given[sibling.Name] }
		s.offer(func(d *directive.Directive) {
			for _, spec := range s.kind.Writing(d.Name) {
				due := round == rounds-1 || !slices.ContainsFunc(spec.Needs, func(n param.Need) bool { return n.Negated }) && d.Name != "include"
				if due && d.Form == directive.Statement && (s.serves == nil || s.serves(spec)) && spec.Unmet(valueOf) == nil && fits(spec, d) && s.add(spec, d) {
					return
				}
			}
		})
	}
}

// offer calls place for each free directive, unless that would leave text between two
// typed directives of one order group. Text can be written before the typed directives
// or after them, but not between.
func (s *draft) offer(place func(*directive.Directive)) {
	const begun, ended = 1, 2
	runs := map[model.OrderGroup]int{}
	for _, d := range s.block.Body {
		if isComment(d) {
			continue
		}
		groups := s.order.groups(s.block, d)
		if s.free(d) && runs[groups[0]] != ended {
			place(d)
		}
		_, placed := s.placements[d]
		for _, group := range groups {
			if placed && runs[group] == 0 {
				runs[group] = begun
			} else if !placed && runs[group] == begun {
				runs[group] = ended
			}
		}
	}
}

func anyFit(*param.Spec, *directive.Directive) bool { return true }

// entries returns the parameters, in the order of the directives that they came
// from. What is left over goes, as text, into the parameter named by early or by late.
func (s *draft) entries(early, late string) []value.Entry {
	s.leaveAsText(early, late)
	var entries []value.Entry
	var pending []string
	keys := map[string]*value.Value{}
	list := func(name string) {
		if keys[name] == nil {
			v := s.params[name]
			if spec := s.kind.Spec(name); spec.Shape == param.Each && len(v.Items) == 1 && spec.Type.Core().Base != ptype.Array {
				v = v.Items[0]
			}
			keys[name] = str(s.kind.Prefix() + name)
			entries = append(entries, value.Entry{Key: keys[name], Value: v})
		}
	}
	for _, d := range s.block.Body {
		if d.Comment != "" || isComment(d) {
			pending = append(pending, d.Comment)
		}
		if h, placed := s.placements[d]; placed {
			if h.name == "ssl_cert" { // ssl has no directive of its own, so it goes beside ssl_cert
				list("ssl")
			}
			list(h.name)
			if h.node == nil || h.node == entries[len(entries)-1].Value {
				h.node = keys[h.name]
			}
			if h.name == "daemon_user" && s.params["daemon_group"] != nil {
				list("daemon_group")
			}
			s.comments[h.node], pending = append(pending, s.comments[h.node]...), nil
		}
	}
	for _, spec := range s.kind.Specs {
		if s.params[spec.Name] != nil {
			list(spec.Name)
		}
	}
	s.trailing = pending
	return entries
}

// leaveAsText puts each unplaced directive in the parameter late, which is written after the
// typed ones. It uses early if the directive must precede a typed one, or other text in early.
func (s *draft) leaveAsText(early, late string) {
	destinations := make([]string, len(s.block.Body))
	ahead := map[model.OrderGroup]bool{}
	for i, d := range slices.Backward(s.block.Body) {
		if isComment(d) {
			continue
		}
		groups := s.order.groups(s.block, d)
		if _, placed := s.placements[d]; !placed {
			destinations[i] = late
			if !slices.ContainsFunc(groups, func(group model.OrderGroup) bool { return ahead[group] }) {
				continue
			}
			destinations[i] = early
		}
		for _, group := range groups {
			ahead[group] = true
		}
	}
	for i, name := range destinations {
		if name == "" {
			continue
		}
		if s.params[name] == nil {
			s.params[name] = array()
		}
		d := s.block.Body[i]
		line := str(asText(d, s.kind.Spec(name).Quoting == param.Raw))
		s.params[name].Items, s.placements[d] = append(s.params[name].Items, line), placement{name, line}
	}
}

// asText returns a directive as an item of a directive parameter, or of a raw one.
func asText(d *directive.Directive, raw bool) string {
	const short = 80
	switch {
	case d.Form == directive.Statement && raw:
		return d.String() + ";"
	case d.Form == directive.Statement:
		return d.String()
	case len(d.Body) == 1 && d.Body[0].Form == directive.Statement && d.Body[0].Comment == "" && len(d.String())+len(d.Body[0].String()) < short:
		return d.String() + " { " + d.Body[0].String() + "; }"
	}
	text, _ := render.Builtin().Text(d) // the built-in templates cannot fail
	return text
}
