package param

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A Pair is one key of a hash. Its value is Pairs if there are any, else Value.
type Pair struct {
	Key, Value string
	Pairs      Pairs
}

// Pairs is a hash that keeps its order, and may repeat a key.
type Pairs []Pair

// Data are the Go types that a parameter can have.
type Data interface {
	string | bool | int | []string | []int | Pairs | []Pairs
}

// An Opt is a parameter in one of three states: absent, which is the zero Opt;
// undef; or set.
type Opt[T Data] struct{ bound *Binding }

// Set returns an Opt that holds data.
func Set[T Data](data T) Opt[T] { return Opt[T]{&Binding{Value: encode(data), Rank: Given}} }

// Undef returns an Opt that cancels what the parameter would inherit.
func Undef[T Data]() Opt[T] { return Opt[T]{&Binding{Value: &value.Value{}, Rank: Given}} }

// IsSet reports whether o holds data.
func (o Opt[T]) IsSet() bool { return o.bound != nil && !o.bound.Value.Is(value.Null) }

// Get returns the data that o holds, or else T's zero value.
func (o Opt[T]) Get() (data T) {
	if !o.IsSet() {
		return data
	}
	v := o.bound.Value
	switch data := any(&data).(type) {
	case *string:
		*data = v.Text
	case *bool:
		*data = v.Truthy()
	case *int:
		*data, _ = strconv.Atoi(v.Text)
	case *[]string:
		*data = v.Texts()
	case *[]int:
		for _, item := range v.List() {
			n, _ := strconv.Atoi(item.Text)
			*data = append(*data, n)
		}
	case *Pairs:
		*data = pairsOf(v)
	case *[]Pairs:
		for _, item := range v.List() {
			*data = append(*data, pairsOf(item))
		}
	}
	return data
}

// String returns the data as fmt prints it, or else "absent" or "undef".
func (o Opt[T]) String() string {
	switch {
	case o.bound == nil:
		return "absent"
	case !o.IsSet():
		return "undef"
	}
	return fmt.Sprint(o.Get())
}

// MarshalJSON returns the data, or null if there is none. The structs of package
// schema leave an absent Opt out, so that null always means undef.
func (o Opt[T]) MarshalJSON() ([]byte, error) {
	if !o.IsSet() {
		return []byte("null"), nil
	}
	if data, err := json.Marshal(o.Get()); string(data) != "null" {
		return data, err
	}
	return []byte("[]"), nil // an empty list is data too
}

// UnmarshalJSON sets o to the data, or to undef for null.
func (o *Opt[T]) UnmarshalJSON(text []byte) error {
	var data *T
	if err := json.Unmarshal(text, &data); err != nil {
		return err
	}
	if *o = Undef[T](); data != nil {
		*o = Set(*data)
	}
	return nil
}

func (o Opt[T]) binding() *Binding { return o.bound }
func (o *Opt[T]) bind(b *Binding)  { o.bound = b }

func pairsOf(v *value.Value) Pairs {
	var pairs Pairs
	for _, e := range v.Entries {
		pairs = append(pairs, Pair{e.Key.Text, e.Value.Text, pairsOf(e.Value)})
	}
	return pairs
}

func encode[T Data](data T) *value.Value {
	switch data := any(data).(type) {
	case bool:
		return value.NewBool(data, source.Pos{})
	case int:
		return value.NewInt(int64(data), source.Pos{})
	case []string:
		return encodeAll(data)
	case []int:
		return encodeAll(data)
	case []Pairs:
		return encodeAll(data)
	case Pairs:
		hash := value.NewHash(nil, source.Pos{})
		for _, pair := range data {
			v := encode(pair.Value)
			if len(pair.Pairs) > 0 {
				v = encode(pair.Pairs)
			}
			hash.Entries = append(hash.Entries, value.Entry{Key: encode(pair.Key), Value: v})
		}
		return hash
	}
	return value.NewString(any(data).(string), source.Pos{})
}

func encodeAll[T Data](items []T) *value.Value {
	array := value.NewArray(nil, source.Pos{})
	for _, item := range items {
		array.Items = append(array.Items, encode(item))
	}
	return array
}
