package route

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file notes the directives that a walk does not carry out: settings, which can change an
// answer, and opaque ones, which can do anything. known.RoleOf tells which is which.

// A setting is the directives of one name that are in force in a block.
type setting struct {
	Value
	scope known.Scope
	// script holds its variables, which are expanded for each request.
	script string
}

// newSetting spells directives in one way. It returns false if they say what nginx does without them.
func (r *Router) newSetting(name string, sources []*directive.Directive) (setting, bool) {
	role := known.RoleOf(name)
	s := setting{Value: Value{Label: name, Sources: sources, IsSetting: true}, scope: role.Scope}
	if len(sources) == 1 && role.Default != nil && normalArguments(sources[0]) == normalArguments(&directive.Directive{Name: name, Args: role.Default}) {
		return s, false
	}
	for _, d := range sources {
		if zone := r.zones[strings.TrimPrefix(d.Arg(0), "zone=")]; zone != nil {
			s.Sources = append(slices.Clip(s.Sources), zone)
		}
	}
	var spelled, normal []string
	for _, source := range s.Sources {
		directive.Walk([]*directive.Directive{source}, func(d *directive.Directive) {
			if d.Form == directive.Comment {
				return
			}
			spelled, normal = append(spelled, d.String()), append(normal, d.Name+" "+normalArguments(d))
			for _, arg := range d.Args {
				if strings.Contains(arg, "$") && d.Form != directive.Code {
					s.script += arg + " "
				}
			}
		})
	}
	if name == "types" || strings.HasSuffix(name, "_hide_header") || strings.HasPrefix(name, "limit_") {
		slices.Sort(normal)
	}
	s.Text, s.Form = strings.Join(spelled, "; "), newDigest(strings.Join(normal, "\x00")).sum()
	return s, true
}

func normalArguments(d *directive.Directive) string {
	if d.Form == directive.Code {
		return strings.Join(strings.Fields(strings.Join(d.Args, " ")), " ")
	}
	if d.Name == "include" && known.StockDirective(d.Arg(0)) != "" {
		return path.Base(d.Arg(0))
	}
	args := make([]string, len(d.Args))
	for i, arg := range d.Args {
		args[i] = known.Normal(d.Name, arg)
	}
	if strings.HasSuffix(d.Name, "_types") || strings.HasSuffix(d.Name, "_protocols") || strings.HasSuffix(d.Name, "_next_upstream") {
		slices.Sort(args)
	}
	return strings.Join(args, " ")
}

// settingsIn returns those that are in force in a block.
func (r *Router) settingsIn(b *model.Block) []setting {
	type key struct{ *model.Block }
	if b == nil || b.Context == known.Main {
		return nil
	}
	return prepare(r, key{b}, func() []setting {
		nameOf := func(d *directive.Directive) string {
			if d.Name == "include" {
				return known.StockDirective(d.Arg(0))
			}
			return d.Name
		}
		own := byName(slices.DeleteFunc(slices.Clone(b.Body), func(d *directive.Directive) bool { return known.RoleOf(nameOf(d)).Effect != known.Answers }), nameOf)
		settings := r.settingsIn(b.Parent)
		if own != nil {
			settings = slices.Clone(settings)
		}
		for _, h := range own {
			settings = slices.DeleteFunc(settings, func(s setting) bool { return s.Label == h.name })
			if s, matters := r.newSetting(h.name, h.sources); matters {
				settings = append(settings, s)
			}
		}
		return settings
	})
}

// noteSettings notes those of a block that have one of some scopes.
func (w *walk) noteSettings(b *model.Block, scopes ...known.Scope) {
	if w.trace == nil {
		return
	}
	for _, s := range w.settingsIn(b) {
		if slices.Contains(scopes, s.scope) {
			w.trace.Details = withValue(w.trace.Details, w.withInputs(s))
		}
	}
}

// withInputs returns the value of a setting for this request.
func (w *walk) withInputs(s setting) Value {
	v := s.Value
	if s.script != "" {
		v.value = w.expandAside(s.script)
		v.Form = newDigest("inputs").form(v.Form).form(v.value.form()).sum()
	}
	return v
}

// IsOpaque reports whether a directive may decide requests in a way that routes do not follow.
func IsOpaque(d *directive.Directive) bool {
	switch role := known.RoleOf(d.Name); {
	case d.Form == directive.Comment:
		return false
	case d.Name == "include":
		return !known.IsStock(d.Arg(0))
	case role.Effect == known.Followed: // a flag that is not filled in may be either way
		return model.HasPlaceholder(d.Arg(0)) && slices.ContainsFunc(known.Directives(d.Name), func(entry known.Directive) bool {
			return entry.Value == known.Flag || entry.Value == known.Enum
		})
	default:
		return role.Effect == known.Anything
	}
}

// IsCode reports whether a directive runs code, or includes a file that is unread.
func IsCode(d *directive.Directive) bool {
	return IsOpaque(d) && (d.Form == directive.Code || strings.Contains(d.Name, "_by_lua") ||
		slices.Contains([]string{"include", "js_content", "js_set", "js_access", "perl", "perl_set"}, d.Name))
}

// opaqueIn returns the opaque directives of a block and of those around it.
func (r *Router) opaqueIn(b *model.Block) []setting {
	type key struct{ *model.Block }
	if b == nil || b.Context == known.Main {
		return nil
	}
	return prepare(r, key{b}, func() []setting {
		list := r.opaqueAmong(b.Body, slices.Clip(r.opaqueIn(b.Parent)))
		for i := 0; i < len(list) && b.Context == known.HTTP; i++ {
			list[i].IsOuter = true
		}
		return list
	})
}

func (r *Router) opaqueAmong(body []*directive.Directive, list []setting) []setting {
	opaque := slices.DeleteFunc(slices.Clone(body), func(d *directive.Directive) bool { return !IsOpaque(d) })
	for _, h := range byName(opaque, func(d *directive.Directive) string { return d.Name }) {
		s, _ := r.newSetting(h.name, h.sources)
		// What a module defines, it does not read. A later line also overrides an earlier one.
		s.script = r.withoutModuleVariables(s.script)
		if i := slices.IndexFunc(list, func(outer setting) bool { return outer.Label == h.name }); i >= 0 {
			s.Form = newDigest("within").form(list[i].Form).form(s.Form).sum()
		}
		list = append(list, s)
	}
	return list
}

func (r *Router) withoutModuleVariables(script string) (rest string) {
	for piece := range model.Pieces(script) {
		if d := r.definitions[piece.Variable]; piece.Variable != "" && (d == nil || !IsOpaque(d) || r.assigned[piece.Variable]) {
			rest += "${" + piece.Variable + "} "
		}
	}
	return rest
}

func (w *walk) noteOpaque(b *model.Block) {
	if w.trace != nil {
		for _, s := range w.opaqueIn(b) {
			w.trace.Opaque = withValue(w.trace.Opaque, w.withInputs(s))
		}
	}
}

// restsOn notes that a guard works in a way that is not followed, and that d has a say in.
func (w *walk) restsOn(guard, label string, value text, d *directive.Directive) {
	if w.trace != nil {
		v := Value{Label: label, Text: value.text, Sources: []*directive.Directive{d}, Guard: guard, value: value}
		v.Form = newDigest(label).form(value.form()).sum()
		w.trace.Opaque = withValue(w.trace.Opaque, v)
	}
}

// restsOnEach is restsOn for a guard, and for those of its settings that are in force in b.
func (w *walk) restsOnEach(guard *directive.Directive, b *model.Block, names ...string) {
	w.restsOn(guard.Name, guard.Name, certain(""), guard)
	for _, name := range names {
		if d := b.Effective(name); d != nil && d.Arg(0) != "off" {
			w.restsOn(guard.Name, name, certain(normalArguments(d)), d)
		}
	}
}

// DefaultsOf returns the form of what a socket and its default server decide for every request to it.
func (r *Router) DefaultsOf(socket *model.Socket) Form {
	return prepare(r, struct{ defaults *model.Socket }{socket}, func() Form {
		server, d := socket.Default().Server, newDigest("defaults")
		for _, s := range slices.Concat(r.settingsIn(server), r.namesOn(socket).options) {
			if s.scope == known.OnConnection || s.Label == "ssl_protocols" {
				d = d.form(s.Form)
			}
		}
		for _, holds := range []bool{socket.SpeaksTLS(), server.Is("merge_slashes", "off")} {
			d = d.word(strconv.FormatBool(holds))
		}
		return d.sum()
	})
}
