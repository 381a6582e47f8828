package schema

import (
	"fmt"
	"reflect"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Data are the Go types that a parameter can have.
type Data interface {
	~string | ~bool | int | []string | []int | Pairs | CachePaths | Mappings | External | []Waiver | []Expectation
}

// An Opt is a parameter. The zero Opt is absent, and takes what it inherits or else its default.
// [Set] or [Secret] gives it data, and [Undef] or [False] says that it has none.
// Two that hold the same are equal, by == where T allows that.
type Opt[T Data] struct {
	data  T
	state state
}

type state uint8

const (
	absent state = iota
	undef
	isFalse
	set
	secret
)

// Set returns an Opt that holds a copy of data.
func Set[T Data](data T) Opt[T] { return Opt[T]{cloned(data), set} }

// List returns an Opt that holds the items.
func List(items ...string) Opt[[]string] { return Set(items) }

// Secret is [Set] for data that no diagnostic, plan or diff may show. Of [Pairs], it hides the
// values. A file that holds a secret cannot be read by other users.
func Secret[T Data](data T) Opt[T] { return Opt[T]{cloned(data), secret} }

// Undef returns an Opt that cancels what the parameter would inherit, as ~ does in YAML.
func Undef[T Data]() Opt[T] { return Opt[T]{state: undef} }

// False returns an Opt that is false in YAML. Where a parameter takes that in place of a
// value, as pid does, it writes nothing. For any other it is the same as [Undef].
func False[T Data]() Opt[T] { return Opt[T]{state: isFalse} }

// IsSet reports whether o holds data.
func (o Opt[T]) IsSet() bool { return o.state >= set }

// IsZero reports whether o is absent.
func (o Opt[T]) IsZero() bool { return o.state == absent }

// Get returns a copy of the data that o holds, or else T's zero value.
func (o Opt[T]) Get() T { return cloned(o.data) }

// String returns the data as fmt prints it, or else absent, undef, false or [secret].
func (o Opt[T]) String() string {
	if o.state == set {
		return fmt.Sprint(o.data)
	}
	return [...]string{absent: "absent", undef: "undef", isFalse: "false", secret: report.Hidden}[o.state]
}

// GoString keeps a secret from %#v too.
func (o Opt[T]) GoString() string { return o.String() }

// MarshalJSON implements json.Marshaler. An Opt without data is null.
func (o Opt[T]) MarshalJSON() ([]byte, error) { return encode(o).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (o Opt[T]) MarshalYAML() (any, error) { return encode(o), nil }

// UnmarshalJSON implements json.Unmarshaler. It reads null as undef.
func (o *Opt[T]) UnmarshalJSON(data []byte) error { return fromJSON(data, o) }

// UnmarshalYAML reads from go.yaml.in/yaml/v4.
func (o *Opt[T]) UnmarshalYAML(read func(any) error) error { return fromYAML(read, o) }

func (o Opt[T]) encode(at source.Pos) *value.Value {
	switch o.state {
	case isFalse:
		return value.NewBool(false, at)
	case set:
		return encodeValue(reflect.ValueOf(o.data), at)
	case secret:
		return hidden(encodeValue(reflect.ValueOf(o.data), at))
	}
	return &value.Value{Pos: at}
}

func (o *Opt[T]) decode(v *value.Value, d decoder) {
	*o = Opt[T]{state: set}
	switch data := reflect.ValueOf(&o.data).Elem(); {
	case v.Is(value.Null):
		o.state = undef
	case v.IsFalse() && data.Kind() != reflect.Bool:
		o.state = isFalse
	default:
		d.value(v, data)
	}
}

// cloned returns data that shares no memory with the original. An empty slice becomes nil, so that
// it equals any other.
func cloned[T Data](data T) T {
	unshare(reflect.ValueOf(&data).Elem())
	return data
}

func unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				unshare(field)
			}
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	}
}
