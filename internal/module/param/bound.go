package param

import (
	"strconv"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Data are the Go types as which lowering reads a parameter.
type Data interface {
	string | bool | int | []string | Structured
}

// Structured stands for data that lowering reads as it was written, such as a hash.
type Structured struct{}

// A Bound is one parameter of one decoded declaration. The zero Bound is absent.
type Bound[T Data] struct{ bound *Binding }

// Fixed returns a parameter that nobody wrote, and that holds some text.
func Fixed(text string) Bound[string] {
	return Bound[string]{&Binding{Value: value.NewString(text, source.Pos{}), Rank: Given}}
}

// IsSet reports whether b holds data.
func (b Bound[T]) IsSet() bool { return b.bound != nil && !b.bound.Value.Is(value.Null) }

// Get returns the data that b holds, or else T's zero value.
func (b Bound[T]) Get() (data T) {
	if !b.IsSet() {
		return data
	}
	switch v, data := b.bound.Value, any(&data); data := data.(type) {
	case *string:
		*data = v.Text
	case *bool:
		*data = v.Truthy()
	case *int:
		*data, _ = strconv.Atoi(v.Text)
	case *[]string:
		*data = v.Texts()
	}
	return data
}

func (b Bound[T]) binding() *Binding { return b.bound }
func (b *Bound[T]) bind(to *Binding) { b.bound = to }
