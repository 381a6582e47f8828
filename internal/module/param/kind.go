package param

import (
	"reflect"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
)

// A Kind is a sort of declaration, with its parameters.
type Kind struct {
	Name   source.Kind
	Struct reflect.Type
	Specs  []*Spec
	// Extras are the Specs that are Extra.
	Extras []*Spec

	byName map[string]*Spec // old names too
	// byDirective holds the parameters that write each directive.
	byDirective map[string][]*Spec
	title       int // the field that holds it, or 0
}

// Kinds returns the kinds of the given structs and of every struct that they
// hold, in the order met. It panics on a malformed tag, which no input can cause.
func Kinds(roots ...reflect.Type) []*Kind {
	reader := kindReader{byStruct: map[reflect.Type]*Kind{}, types: map[string]*ptype.Type{}}
	for _, root := range roots {
		reader.kind(root)
	}
	return reader.kinds
}

type kindReader struct {
	kinds    []*Kind
	byStruct map[reflect.Type]*Kind
	types    map[string]*ptype.Type
}

func (r *kindReader) kind(t reflect.Type) *Kind {
	if k := r.byStruct[t]; k != nil {
		return k
	}
	k := &Kind{Name: source.Kind(t.Field(0).Tag.Get("kind")), Struct: t, byName: make(map[string]*Spec, t.NumField()), byDirective: map[string][]*Spec{}}
	r.byStruct[t], r.kinds = k, append(r.kinds, k)
	var tag tags
	for field := range t.Fields() {
		if field.Name == "Title" {
			k.title = field.Index[0]
		}
		if tag.read(field.Tag); tag.Get("param") == "" {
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
			s.Of = r.kind(field.Type.Elem())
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
	if k.title != 0 {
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
	if in.Kind.title != 0 {
		in.v.Field(in.Kind.title).SetString(decl.Title)
	}
}

// Declaration returns a pointer to the struct.
func (in Instance) Declaration() Declaration { return in.v.Addr().Interface().(Declaration) }

// Field returns a parameter that is an Opt.
func (in Instance) Field(s *Spec) Field { return in.v.Field(s.field).Addr().Interface().(Field) }

// Binding returns the value of a parameter that is an Opt, or nil.
func (in Instance) Binding(s *Spec) *Binding {
	if in.v.Field(s.field).Field(0).IsNil() { // most are absent, and this is far cheaper than Field
		return nil
	}
	return in.Field(s).binding()
}

// Value returns what a parameter that is an Opt holds, or nil.
func (in Instance) Value(s *Spec) *value.Value { return Value(in.Field(s)) }

// Bind sets the value of a parameter that is an Opt.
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
