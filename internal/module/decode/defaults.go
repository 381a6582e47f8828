package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/source"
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
		switch def := d.defaultOf(s); def.From {
		case param.FromLiteral:
			proto.Bind(s, d.builtin(s, def.Value(nil)))
		case param.FromFacts:
			proto.Bind(s, &param.Binding{Spec: s, Value: d.byFacts.defaults[def.Name]})
		case param.FromClass:
			if from := d.class.Binding(d.class.Kind.Spec(def.Name)); from != nil && def.Text == "" {
				proto.Bind(s, &param.Binding{Spec: s, Value: from.Value, Key: from.Key, IsBorrowed: true})
			} else if from != nil {
				proto.Bind(s, d.builtin(s, def.Value(from.Value)))
			}
		case param.FromTitle, param.FromSibling:
			proto.dependent = append(proto.dependent, s)
		}
	}
	return proto
}

// defaultOf returns the default of s under the setting nginxgen::defaults.
func (d *decoder) defaultOf(s *param.Spec) param.Default {
	switch {
	case s.Of != nil, s.Ignored, d.site.Bare && s.Unasked:
		return param.Default{}
	case d.site.Mends.Has(mend.SafeValues) && s.Safe.From != param.NoDefault:
		return s.Safe
	}
	if tag := d.site.Release.Default(s.Kind.Name, s.Name); tag != "" {
		return param.ParseDefault(tag)
	}
	return s.Default
}

// tls13 is the first version of nginx that has TLS 1.3.
const tls13 = "1.13.0"

// fitSafeValues leaves TLS 1.3 out of the class's default where nginx lacks it.
func (d *decoder) fitSafeValues() {
	protocols := d.class.Kind.Spec("ssl_protocols")
	isOld := d.site.VersionKnown && known.CompareVersions(d.site.NginxVersion.Get(), tls13) < 0
	if isOld && d.site.Mends.Has(mend.SafeValues) && !param.Pos(d.site.SSLProtocols).Known() {
		d.class.Bind(protocols, d.builtin(protocols, value.NewString("TLSv1.2", source.Pos{})))
	}
}

// builtin returns a default's text as a value of its parameter's type.
func (d *decoder) builtin(s *param.Spec, v *value.Value) *param.Binding {
	if coerced, mismatch := s.Type.Coerce(v); mismatch == nil {
		v = coerced
	}
	return &param.Binding{Spec: s, Value: v, Directives: d.variant(s, v)}
}

// fillDependents gives the defaults that differ between declarations.
func (d *decoder) fillDependents(in param.Instance, decl *source.Decl, proto *prototype) {
	for _, s := range proto.dependent {
		if b := in.Binding(s); b != nil && !b.Value.Is(value.Null) {
			continue
		}
		v := value.NewString(decl.Title, decl.Pos)
		if s.Default.From == param.FromSibling {
			v = s.Default.Value(in.Value(in.Kind.Spec(s.Default.Name)))
		}
		in.Bind(s, &param.Binding{Spec: s, Value: v})
	}
}

// orDefault returns b, or for undef the default. That still counts as given, so
// that it cancels what the declaration would inherit.
func (p *prototype) orDefault(b *param.Binding) *param.Binding {
	if def := p.Binding(b.Spec); def != nil && b.Value.Is(value.Null) {
		cancelled := *def
		cancelled.Rank = b.Rank
		return &cancelled
	}
	return b
}

// isIdle reports whether a value asks for nothing, so that it cannot be in vain.
func (p *prototype) isIdle(b *param.Binding) bool {
	v := b.Value
	if v.Truthy() && v.Text == "off" {
		usual := p.Binding(b.Spec)
		return usual != nil && usual.Value.Truthy() && usual.Value.Text == "off"
	}
	return !v.Truthy() || v.Text == "" && len(v.Items)+len(v.Entries) == 0
}
