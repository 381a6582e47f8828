package param

import (
	"reflect"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/source"
)

// A Kind is a sort of declaration, with its parameters.
type Kind struct {
	Name source.Kind
	// Struct is the kind's in package bound.
	Struct reflect.Type
	Specs  []*Spec
	// Extras are the Specs that are Extra.
	Extras []*Spec

	byName map[string]*Spec // old names too
	// byDirective holds the parameters that write each directive.
	byDirective map[string][]*Spec
	// hasTitle is set if the struct's first field is one.
	hasTitle bool
}

// Kinds returns every kind, given the struct of the main class in package bound. That class comes
// first, and nginxgen's own settings last. It panics on a malformed tag, which no input can cause.
func Kinds(class reflect.Type) []*Kind {
	reader := kindReader{byStruct: map[reflect.Type]*Kind{}, types: map[string]*ptype.Type{}}
	reader.kind(reflect.TypeFor[schema.Config](), class)
	settings, _ := class.FieldByName("Settings")
	reader.kind(reflect.TypeFor[schema.Settings](), settings.Type)
	return reader.kinds
}

type kindReader struct {
	kinds    []*Kind
	byStruct map[reflect.Type]*Kind
	types    map[string]*ptype.Type
}

func kindOf(structName string) source.Kind {
	switch structName {
	case "Config":
		return source.Class
	case "Settings":
		return source.Settings
	}
	return source.Kind(strings.ToLower(structName))
}

// kind reads the tags of t, whose fields are in the same order as those of bound.
func (r *kindReader) kind(t, bound reflect.Type) *Kind {
	if k := r.byStruct[t]; k != nil {
		return k
	}
	k := &Kind{Name: kindOf(t.Name()), Struct: bound, hasTitle: t.Field(0).Name == "Title", byName: make(map[string]*Spec, t.NumField()), byDirective: map[string][]*Spec{}}
	r.byStruct[t], r.kinds = k, append(r.kinds, k)
	var tag tags
	for field := range t.Fields() {
		tag.read(field.Tag)
		if tag.Get("param") == "" {
			continue
		}
		s := newSpec(k, field.Index[0], tag, r.types)
		k.Specs, k.byName[s.Name] = append(k.Specs, s), s
		if s.Directive != "" {
			k.byDirective[s.Directive] = append(k.byDirective[s.Directive], s)
		}
		if s.Extra {
			k.Extras = append(k.Extras, s)
		}
		if s.Old != "" {
			k.byName[s.Old] = s
		}
		if field.Type.Kind() != reflect.Struct {
			s.Of = r.kind(field.Type.Elem(), bound.Field(s.field).Type.Elem())
		}
	}
	for _, s := range k.Specs {
		if s.Of != nil {
			s.Defaults = k.byName[t.Field(s.field).Tag.Get("defaults")]
		}
		if s.Implied != "" {
			s.follow(k.byName["locations"].Of.byName[s.Implied])
		}
	}
	return k
}

// Spec returns the parameter that has, or once had, a name; or nil.
func (k *Kind) Spec(name string) *Spec { return k.byName[name] }

// Writing returns the parameters that become the named directive.
func (k *Kind) Writing(directive string) []*Spec { return k.byDirective[directive] }

// Names returns today's name of each parameter.
func (k *Kind) Names() []string {
	names := make([]string, len(k.Specs))
	for i, s := range k.Specs {
		names[i] = s.Name
	}
	return names
}

// Prefix returns what goes before a parameter's name in data: "nginx::" for the
// main class, and nothing for a kind that has titles.
func (k *Kind) Prefix() string {
	if k.hasTitle {
		return ""
	}
	return string(k.Name) + "::"
}

// An Instance is a struct of some kind, whose fields are reached by their Specs.
type Instance struct {
	Kind *Kind
	v    reflect.Value
}

// New returns a struct of kind k with every parameter absent.
func (k *Kind) New() Instance { return Instance{k, reflect.New(k.Struct).Elem()} }

// Instance returns d, which must be of kind k.
func (k *Kind) Instance(d Declaration) Instance { return Instance{k, reflect.ValueOf(d).Elem()} }

// Reset makes in a copy of prototype that stands for decl.
func (in Instance) Reset(prototype Instance, decl *source.Decl) {
	in.v.Set(prototype.v)
	in.Declaration().declared().decl = decl
	if in.Kind.hasTitle {
		in.v.Field(0).SetString(decl.Title)
	}
}

// Declaration returns a pointer to the struct.
func (in Instance) Declaration() Declaration { return in.v.Addr().Interface().(Declaration) }

// Field returns a parameter that is a Bound.
func (in Instance) Field(s *Spec) Field { return in.v.Field(s.field).Addr().Interface().(Field) }

// Binding returns the value of a parameter that is a Bound, or nil.
func (in Instance) Binding(s *Spec) *Binding {
	if in.v.Field(s.field).Field(0).IsNil() { // most are absent, and this is far cheaper than Field
		return nil
	}
	return in.Field(s).binding()
}

// Value returns what a parameter that is a Bound holds, or nil.
func (in Instance) Value(s *Spec) *value.Value { return Value(in.Field(s)) }

// Bind sets the value of a parameter that is a Bound.
func (in Instance) Bind(s *Spec, b *Binding) {
	in.v.Field(s.field).Addr().Interface().(interface{ bind(*Binding) }).bind(b)
}

// Extend adds n declarations to a collection, and returns the index of the first.
func (in Instance) Extend(s *Spec, n int) int {
	list := in.v.Field(s.field)
	list.Grow(n)
	list.SetLen(list.Len() + n)
	return list.Len() - n
}

// Grow makes room for n more declarations in a collection. They are large, and so costly to move.
func (in Instance) Grow(s *Spec, n int) { in.v.Field(s.field).Grow(n) }

// Item returns one declaration of a collection.
func (in Instance) Item(s *Spec, i int) Instance { return Instance{s.Of, in.v.Field(s.field).Index(i)} }
