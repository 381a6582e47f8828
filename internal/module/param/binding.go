package param

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// A Binding is the value that a parameter has in one or more declarations.
type Binding struct {
	Spec  *Spec
	Value *value.Value
	// Key is where the user named the parameter, or the one that it defaults to.
	Key  *value.Value
	Rank Rank
	// IsBorrowed is set if Key names another parameter, of the server or of the class.
	IsBorrowed bool
	// Directives is the value of a directive parameter, whatever form it had.
	Directives *Variant
}

// A Variant is the parts of a directive parameter, with what was learnt in reading them.
type Variant struct {
	Parts []part.Part
	// Mistakes were found in the value. They count only if it is written.
	Mistakes report.Report
	// Unsorted is where the written order was kept, though Puppet's would mean something else.
	Unsorted source.Pos
}

// A Rank says how directly a declaration got a value.
type Rank uint8

const (
	// Builtin is the parameter's default.
	Builtin Rank = iota
	// ResourceDefault is a manifest's default for a type of resource.
	ResourceDefault
	// Given is the declaration's own value, or its collection's default.
	Given
)

// A Field is a Bound of any type.
type Field interface {
	IsSet() bool
	binding() *Binding
}

// BindingOf returns what f holds, or nil if it is absent.
func BindingOf(f Field) *Binding { return f.binding() }

// Value returns f's value as it was written, or nil.
func Value(f Field) *value.Value {
	if b := f.binding(); b != nil {
		return b.Value
	}
	return nil
}

// Pos returns where f's value was written.
func Pos(f Field) source.Pos {
	if v := Value(f); v != nil {
		return v.Pos
	}
	return source.Pos{}
}

// IsGiven reports whether the user gave f to its declaration, even as undef.
func IsGiven(f Field) bool {
	b := f.binding()
	return b != nil && b.Rank == Given
}

// IsDefault reports whether f has its built-in default.
func IsDefault(f Field) bool {
	b := f.binding()
	return b == nil || b.Rank == Builtin
}

// Declared is embedded in the struct of each kind, to say where it came from.
type Declared struct{ decl *source.Decl }

func (d *Declared) declared() *Declared { return d }

// A Declaration is a pointer to the struct of any kind.
type Declaration interface{ declared() *Declared }

// Decl returns the name and position of a decoded declaration.
func Decl(d Declaration) *source.Decl { return d.declared().decl }
