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

// A draft is the parameters that one block is becoming.
type draft struct {
	*importer
	kind  *param.Kind
	block *directive.Directive
	// serves picks the parameters that write into this block, where a kind has several.
	serves func(*param.Spec) bool

	params map[string]*value.Value
	// homes holds the parameter, and the node within it, that each directive went to.
	homes map[*directive.Directive]home
	// trailing are the comments that no directive follows.
	trailing []string
	// keys holds the keys that each hash has.
	keys map[[2]string]bool
}

type home struct {
	name string
	node *value.Value
}

func (im *importer) draft(kind *param.Kind, block *directive.Directive) *draft {
	return &draft{importer: im, kind: kind, block: block, params: map[string]*value.Value{}, homes: map[*directive.Directive]home{}, keys: map[[2]string]bool{}}
}

// free reports whether d has no home yet, and may have a typed one.
func (s *draft) free(d *directive.Directive) bool {
	if _, placed := s.homes[d]; placed || isComment(d) || s.allText {
		return false
	}
	c := s.caution[s.block]
	if own := s.caution[d]; own != nil && own.whole {
		return false
	}
	return c == nil || !c.whole && !(c.includes && d.Name == "include") &&
		!slices.ContainsFunc(s.order.classes(s.block, d), func(class model.OrderGroup) bool { return c.classes[class] })
}

// set makes d the whole of a parameter.
func (s *draft) set(name string, v *value.Value, d *directive.Directive) {
	s.params[name], s.homes[d] = v, home{name: name}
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
	s.homes[d], s.typed[d] = home{name, e.Key}, true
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
	s.homes[d], s.typed[d] = home{spec.Name, e.Value}, true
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
	s.homes[d], s.typed[d] = home{spec.Name, item}, true
	return true
}

// fill gives each free statement to a parameter that would write it. Parameters
// that others need go first, and includes last.
func (s *draft) fill(fits func(*param.Spec, *directive.Directive) bool) {
	const rounds = 3
	for round := range rounds {
		given := s.params
		if round == 0 { // or of one parameter's directives, those after what it needs would come first
			given = maps.Clone(given)
		}
		valueOf := func(sibling *param.Spec) *value.Value { return given[sibling.Name] }
		s.offer(func(d *directive.Directive) {
			for _, spec := range s.kind.Writing(d.Name) {
				due := round == rounds-1 || !slices.ContainsFunc(spec.Needs, func(n param.Need) bool { return n.Negated }) && d.Name != "include"
				if due && d.Form == directive.Statement && (s.serves == nil || s.serves(spec)) && spec.NeedsAreMet(valueOf) && fits(spec, d) && s.add(spec, d) {
					return
				}
			}
		})
	}
}

// offer calls place for each free directive, except where it would split a class
// around some text: text can go before the typed directives or after, but not between.
func (s *draft) offer(place func(*directive.Directive)) {
	const begun, ended = 1, 2
	runs := map[model.OrderGroup]int{}
	for _, d := range s.block.Body {
		if isComment(d) {
			continue
		}
		classes := s.order.classes(s.block, d)
		if s.free(d) && runs[classes[0]] != ended {
			place(d)
		}
		_, placed := s.homes[d]
		for _, class := range classes {
			if placed && runs[class] == 0 {
				runs[class] = begun
			} else if !placed && runs[class] == begun {
				runs[class] = ended
			}
		}
	}
}

func anyFit(*param.Spec, *directive.Directive) bool { return true }

// entries returns the parameters, in the order of the directives that they came
// from. What is left over goes, as text, into the parameter early or late.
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
		if h, placed := s.homes[d]; placed {
			if h.name == "ssl_cert" { // no directive stands for ssl, which belongs with it
				list("ssl")
			}
			if list(h.name); h.node == nil || h.node == entries[len(entries)-1].Value {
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

// leaveAsText puts each directive without a home after the typed parameters,
// unless it must precede one of them, or other text that does.
func (s *draft) leaveAsText(early, late string) {
	destinations := make([]string, len(s.block.Body))
	ahead := map[model.OrderGroup]bool{}
	for i, d := range slices.Backward(s.block.Body) {
		if isComment(d) {
			continue
		}
		classes := s.order.classes(s.block, d)
		if _, placed := s.homes[d]; !placed {
			destinations[i] = late
			if !slices.ContainsFunc(classes, func(class model.OrderGroup) bool { return ahead[class] }) {
				continue
			}
			destinations[i] = early
		}
		for _, class := range classes {
			ahead[class] = true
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
		s.params[name].Items, s.homes[d] = append(s.params[name].Items, line), home{name, line}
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
