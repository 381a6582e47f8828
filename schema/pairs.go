package schema

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Pairs is a hash that keeps its order, and may repeat a key.
type Pairs []Pair

// A Pair is one key of a hash. Its value is the first of its other fields that is set.
type Pair struct {
	Key string
	// Pairs is a hash, and Values an array.
	Pairs  Pairs
	Values []string
	// False is the value false, by which a header is left out.
	False bool
	Value string
}

// CachePaths gives each cache's directory, with its zone and any options as the value. A lone
// directory may have no value, and then takes the zone from the parameters beside it.
type CachePaths Pairs

// Mappings are the results of a [Map], by key.
type Mappings struct {
	Pairs Pairs
	// Ordered writes them as they are here. Otherwise only keys whose order matters keep it.
	Ordered bool
}

func (p Pairs) encode(at source.Pos) *value.Value {
	entries := make([]value.Entry, len(p))
	for i, pair := range p {
		pos := source.GoField(fmt.Sprintf("%s[%d]", at.File.Name, i))
		entries[i] = value.Entry{Key: value.NewString(pair.Key, pos), Value: pair.encodeValue(pos)}
	}
	return value.NewHash(entries, at)
}

func (p Pair) encodeValue(at source.Pos) *value.Value {
	switch {
	case len(p.Pairs) > 0:
		return p.Pairs.encode(at)
	case len(p.Values) > 0:
		return encodeValue(reflect.ValueOf(p.Values), at)
	case p.False:
		return value.NewBool(false, at)
	}
	return value.NewString(p.Value, at)
}

func (p *Pairs) decode(v *value.Value, d decoder) {
	for _, e := range d.entries(v) {
		items := value.Flatten(e.Value.List())
		if len(items) > 1 && !slices.ContainsFunc(items, func(item *value.Value) bool { return !item.IsScalar() }) {
			*p = append(*p, Pair{Key: e.Key.Text, Values: e.Value.Texts()})
			continue
		}
		for _, item := range items {
			pair := Pair{Key: e.Key.Text, False: item.IsFalse()}
			if !pair.False {
				pair.Value = item.Text
			}
			if item.Is(value.Hash) {
				pair.Pairs.decode(item, d)
			}
			*p = append(*p, pair)
		}
	}
}

func (c CachePaths) encode(at source.Pos) *value.Value {
	if len(c) == 1 && c[0].Value == "" {
		return value.NewString(c[0].Key, at)
	}
	return Pairs(c).encode(at)
}

func (c *CachePaths) decode(v *value.Value, d decoder) {
	if v.IsScalar() {
		*c = CachePaths{{Key: v.Text}}
	} else {
		(*Pairs)(c).decode(v, d)
	}
}

// A mapping is an item of Mappings that are ordered.
type mapping struct {
	Key   string `param:"key,required"`
	Value string `param:"value,required"`
}

func (m Mappings) encode(at source.Pos) *value.Value {
	if !m.Ordered {
		return m.Pairs.encode(at)
	}
	items := make([]mapping, len(m.Pairs))
	for i, pair := range m.Pairs {
		items[i] = mapping{pair.Key, pair.Value}
	}
	return encodeValue(reflect.ValueOf(items), at)
}

func (m *Mappings) decode(v *value.Value, d decoder) {
	m.Ordered = v.Is(value.Array)
	if !m.Ordered {
		m.Pairs.decode(v, d)
		return
	}
	var items []mapping
	d.value(v, reflect.ValueOf(&items).Elem())
	for _, item := range items {
		m.Pairs = append(m.Pairs, Pair{Key: item.Key, Value: item.Value})
	}
}
