// Package value holds input data as the user wrote it: in order, with repeated
// keys, with each scalar's spelling, and with a position on every node.
// Values are never changed once built, so they may be shared freely.
package value

import (
	"math"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// A Kind is the shape of a value.
type Kind uint8

// The kinds of data, then those that only a manifest can make.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	Array
	Hash
	// Unknown stands for a value that could not be computed. Its Problem says why.
	Unknown
	Regexp
	// Type is a data type or a resource reference, as Puppet would print it.
	Type
	Default
)

func (k Kind) String() string {
	return [...]string{"Undef", "Boolean", "Integer", "Float", "String", "Array", "Hash", "Unknown", "Regexp", "Type", "Default"}[k]
}

// A Value is one node of data. A nil *Value reads as Null.
type Value struct {
	Kind Kind
	// Lines is set when the text starts on the line after Pos, and each of its
	// lines is a line of the input.
	Lines  bool
	height uint16
	inner  int32 // the weight of Items and Entries
	// Text is a scalar as it was spelled: "off", "1.10", "0640".
	Text    string
	Items   []*Value
	Entries []Entry
	Pos     source.Pos
	Taint   *Taint
}

// An Entry is one key of a hash, with its value.
type Entry struct{ Key, Value *Value }

// NewString returns a String.
func NewString(text string, pos source.Pos) *Value { return &Value{Kind: String, Text: text, Pos: pos} }

// NewInt returns an Int.
func NewInt(n int64, pos source.Pos) *Value {
	return &Value{Kind: Int, Text: strconv.FormatInt(n, 10), Pos: pos}
}

// NewBool returns a Bool.
func NewBool(b bool, pos source.Pos) *Value {
	return &Value{Kind: Bool, Text: strconv.FormatBool(b), Pos: pos}
}

// NewArray returns an Array.
func NewArray(items []*Value, pos source.Pos) *Value {
	return (&Value{Kind: Array, Items: items, Pos: pos}).measured()
}

// NewHash returns a Hash.
func NewHash(entries []Entry, pos source.Pos) *Value {
	return (&Value{Kind: Hash, Entries: entries, Pos: pos}).measured()
}

// As returns v as a scalar of another kind or spelling, from the same place.
func (v *Value) As(kind Kind, text string) *Value {
	return &Value{Kind: kind, Text: text, Pos: v.Pos, Taint: v.Taint}
}

// Is reports whether v is of the given kind.
func (v *Value) Is(kind Kind) bool { return v == nil && kind == Null || v != nil && v.Kind == kind }

// IsScalar reports whether v is a string, a number or a boolean.
func (v *Value) IsScalar() bool { return v != nil && Bool <= v.Kind && v.Kind <= String }

// Truthy reports whether Puppet takes v as true: all but undef and false are.
func (v *Value) Truthy() bool {
	if v.Is(Bool) {
		truth, _ := ParseBool(v.Text)
		return truth
	}
	return !v.Is(Null)
}

// IsFalse reports whether v is spelled false, which off and no are not.
func (v *Value) IsFalse() bool { return v.Is(Bool) && strings.EqualFold(v.Text, "false") }

// IsTrue reports whether v is spelled true, which on and yes are not.
func (v *Value) IsTrue() bool { return v.Is(Bool) && strings.EqualFold(v.Text, "true") }

// ParseBool reads the spellings that YAML 1.1, and so Hiera, takes as booleans.
func ParseBool(text string) (truth, ok bool) {
	if len(text) > len("false") {
		return false, false
	}
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Int returns the number that an Int spells. A leading zero means octal.
func (v *Value) Int() int64 {
	n, _ := strconv.ParseInt(v.Text, 0, 64)
	return n
}

// Float returns the number that an Int or a Float spells.
func (v *Value) Float() float64 {
	if v.Kind == Int {
		return float64(v.Int())
	}
	f, _ := strconv.ParseFloat(v.Text, 64)
	return f
}

// String returns the text of a scalar, and "" for anything else.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Get returns the value of a hash's key, or nil. Of repeats, the last counts.
func (v *Value) Get(key string) *Value { return Last(v.Pairs(), key) }

// Last returns the value of the last entry that has a key, or nil.
func Last(entries []Entry, key string) *Value {
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].Key.Text == key {
			return entries[i].Value
		}
	}
	return nil
}

// Dig follows keys down through hashes, and returns nil where one is missing.
func (v *Value) Dig(keys ...string) *Value {
	for _, key := range keys {
		v = v.Get(key)
	}
	return v
}

// Pairs returns the entries of a hash, and nothing for anything else.
func (v *Value) Pairs() []Entry {
	if v == nil {
		return nil
	}
	return v.Entries
}

// List returns the items of an array. Null is no items, and anything else one.
func (v *Value) List() []*Value {
	switch {
	case v.Is(Null):
		return nil
	case v.Kind == Array:
		return v.Items
	}
	return []*Value{v}
}

// Flatten returns items with every array among them, at any depth, opened.
func Flatten(items []*Value) []*Value {
	flat := make([]*Value, 0, len(items))
	for _, item := range items {
		if item.Is(Array) {
			flat = append(flat, Flatten(item.Items)...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

// Texts returns the text of each item of v.
func (v *Value) Texts() []string {
	var texts []string
	for _, item := range Flatten(v.List()) {
		texts = append(texts, item.Text)
	}
	return texts
}

// Find returns the first node of v, keys included, that match accepts.
func (v *Value) Find(match func(*Value) bool) *Value {
	if v == nil || match(v) {
		return v
	}
	for _, item := range v.Items {
		if found := item.Find(match); found != nil {
			return found
		}
	}
	for _, e := range v.Entries {
		if found := e.Key.Find(match); found != nil {
			return found
		}
		if found := e.Value.Find(match); found != nil {
			return found
		}
	}
	return nil
}

// nodeWeight is what a node counts for, beside its text, toward limit.Expansion.
const nodeWeight = 16

// Weight returns about how many bytes v would take if written out. Since values
// are shared, that can be vastly more than the memory that v takes.
func (v *Value) Weight() int {
	if v == nil {
		return 0
	}
	return nodeWeight + len(v.Text) + int(v.inner)
}

// Height returns how many levels of arrays and hashes lie under v.
func (v *Value) Height() int {
	if v == nil {
		return 0
	}
	return int(v.height)
}

// Changed returns an empty collection of v's kind, with the measures that v has once a part, if any, is
// removed and others are added. The caller gives it its parts.
func (v *Value) Changed(pos source.Pos, removed *Value, added ...*Value) *Value {
	more := NewArray(added, pos)
	inner := int(v.inner) + int(more.inner)
	if removed != nil {
		inner -= removed.Weight()
	}
	return &Value{Kind: v.Kind, Pos: pos, inner: int32(min(inner, math.MaxInt32/2)), height: max(v.height, more.height)}
}

// measured returns v, having summed up what it holds.
func (v *Value) measured() *Value {
	inner, height := 0, 0
	for _, item := range v.Items {
		inner, height = inner+item.Weight(), max(height, item.Height()+1)
	}
	for _, e := range v.Entries {
		inner, height = inner+e.Key.Weight()+e.Value.Weight(), max(height, e.Key.Height()+1, e.Value.Height()+1)
	}
	v.inner, v.height = int32(min(inner, math.MaxInt32/2)), uint16(min(height, math.MaxUint16))
	return v
}
