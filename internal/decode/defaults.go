package decode

import (
	"os"
	"strings"

	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
)

// A prototype is a declaration with nothing but defaults. Every declaration of
// its kind starts as a copy, so defaults are worked out once a compile.
type prototype struct {
	param.Instance
	// dependent are the parameters whose default comes from the title or a sibling.
	dependent []*param.Spec
	required  []*param.Spec
	ensure    *param.Spec
}

func (d *decoder) prototype(kind *param.Kind) *prototype {
	if proto := d.prototypes[kind]; proto != nil {
		return proto
	}
	proto := &prototype{Instance: kind.New(), ensure: kind.Spec("ensure")}
	d.prototypes[kind] = proto
	for _, s := range kind.Specs {
		if s.Required {
			proto.required = append(proto.required, s)
		}
		switch text := d.defaultText(s); {
		case text == "":
		case strings.HasPrefix(text, "$nginx::"):
			if from := d.class.Binding(d.class.Kind.Spec(text[len("$nginx::"):])); from != nil {
				proto.Bind(s, &param.Binding{Spec: s, Value: from.Value, Key: from.Key})
			}
		case strings.HasPrefix(text, "$host::"):
			proto.Bind(s, &param.Binding{Spec: s, Value: d.host.defaults[text[len("$host::"):]]})
		case strings.HasPrefix(text, "${nginx::"):
			proto.Bind(s, literal(s, interpolate(strings.Replace(text, "nginx::", "", 1), d.class)))
		case strings.HasPrefix(strings.TrimPrefix(text, "["), "$"):
			proto.dependent = append(proto.dependent, s)
		default:
			proto.Bind(s, literal(s, text))
		}
	}
	return proto
}

// defaultText returns the default of s under the setting nginxgen::defaults.
func (d *decoder) defaultText(s *param.Spec) string {
	mode := d.site.Settings.Defaults.Get()
	switch {
	case s.Of != nil, s.Ignored:
		return ""
	case mode == "modern" && s.Modern != "":
		return s.Modern
	case mode == "none" && writesUnasked(s):
		return ""
	}
	return s.Default
}

// writesUnasked reports whether the default of s would add a directive or an
// argument that the user did not ask for.
func writesUnasked(s *param.Spec) bool {
	switch s.Name {
	case "include_modules_enabled", "use_default_location", "mime_types", "nginx_error_log_severity", "ipv6_listen_options", "http2", "spdy":
		return true
	case "server_name", "proxy_cache_keys_zone", "fastcgi_cache_keys_zone":
		return false
	}
	return s.Directive != "" || s.Implied != "" || strings.HasSuffix(s.Needs, "_cache_path")
}

func literal(s *param.Spec, text string) *param.Binding {
	v := value.NewString(text, source.Pos{})
	if list, ok := strings.CutPrefix(text, "["); ok {
		v = value.NewArray(nil, source.Pos{})
		for item := range strings.SplitSeq(strings.TrimSuffix(list, "]"), ", ") {
			v.Items = append(v.Items, value.NewString(item, source.Pos{}))
		}
	}
	if coerced, mismatch := s.Type.Coerce(v); mismatch == nil {
		v = coerced
	}
	return &param.Binding{Spec: s, Value: v}
}

func interpolate(text string, in param.Instance) string {
	return os.Expand(text, func(name string) string { return in.Binding(in.Kind.Spec(name)).Value.Text })
}

// fillDependents gives the defaults that differ between declarations.
func (d *decoder) fillDependents(in param.Instance, decl *source.Decl, proto *prototype) {
	for _, s := range proto.dependent {
		if b := in.Binding(s); b != nil && !b.Value.Is(value.Null) {
			continue
		}
		var v *value.Value
		switch text := strings.Trim(s.Default, "[]"); {
		case text == "$name":
			v = value.NewString(decl.Title, decl.Pos)
		case strings.HasPrefix(text, "${"):
			v = value.NewString(interpolate(text, in), source.Pos{})
		default:
			if sibling := in.Binding(in.Kind.Spec(text[1:])); sibling != nil {
				v = sibling.Value
			}
		}
		in.Bind(s, &param.Binding{Spec: s, Value: v})
	}
}

// orDefault returns b, or for undef the default. That still counts as given, so
// that it cancels what the declaration would inherit.
func (p *prototype) orDefault(b *param.Binding) *param.Binding {
	if builtin := p.Binding(b.Spec); builtin != nil && b.Value.Is(value.Null) {
		cancelled := *builtin
		cancelled.Rank = b.Rank
		return &cancelled
	}
	return b
}

// isIdle reports whether b asks for nothing, so that it cannot be in vain.
func (p *prototype) isIdle(b *param.Binding) bool {
	v := b.Value
	if !v.Truthy() || v.Text == "" && len(v.Items)+len(v.Entries) == 0 {
		return true
	}
	builtin := p.Binding(b.Spec)
	return builtin != nil && builtin.Key == nil && value.Equal(builtin.Value, v)
}
