package ptype

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// Matches reports whether v is of type t by Puppet's own, strict rules.
func (t *Type) Matches(v *value.Value) bool {
	switch t.Base {
	case Any:
		return true
	case Alias:
		return t.Param(0).Matches(v)
	case Optional:
		return v.Is(value.Null) || t.Param(0).Matches(v)
	case NotUndef:
		return !v.Is(value.Null) && t.Param(0).Matches(v)
	case Variant:
		return slices.ContainsFunc(t.Params, func(choice *Type) bool { return choice.Matches(v) })
	case Undef:
		return v.Is(value.Null)
	case Data:
		return v.Find(func(node *value.Value) bool { return node.Kind > value.Hash }) == nil
	case Scalar:
		return v.IsScalar() || v.Is(value.Regexp)
	case ScalarData:
		return v.IsScalar()
	case Regexp:
		return v.Is(value.Regexp)
	case Boolean:
		return v.Is(value.Bool)
	case Integer:
		return v.Is(value.Int) && t.holds(decimal(v))
	case Float:
		return v.Is(value.Float) && t.holdsFloat(v.Float())
	case Numeric:
		return (v.Is(value.Int) || v.Is(value.Float)) && t.holdsFloat(v.Float())
	case String:
		return v.Is(value.String) && t.holds(int64(utf8.RuneCountInString(v.Text)))
	case Enum:
		return v.Is(value.String) && slices.Contains(t.Choices, v.Text)
	case Pattern:
		return v.Is(value.String) && t.matches(v.Text)
	case Collection:
		return (v.Is(value.Array) || v.Is(value.Hash)) && t.holds(int64(len(v.Items)+len(v.Entries)))
	case Array, Tuple:
		return v.Is(value.Array) && t.holds(int64(len(v.Items))) && t.matchesItems(v.Items)
	}
	return v.Is(value.Hash) && t.holds(int64(len(v.Entries))) && t.missingKey(v) == "" && t.matchesEntries(v.Entries)
}

// decimal returns an integer as nginx would read it, where 010 is ten.
func decimal(v *value.Value) int64 {
	if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return n
	}
	return v.Int()
}

func (t *Type) holds(n int64) bool { return t.Min <= n && n <= t.Max }

func (t *Type) holdsFloat(f float64) bool {
	return (t.Min == -Unbounded || float64(t.Min) <= f) && (t.Max == Unbounded || f <= float64(t.Max))
}

// item returns the type of item i. A Tuple's last type repeats.
func (t *Type) item(i int) *Type { return t.Param(max(min(i, len(t.Params)-1), 0)) }

// entry returns the type of the value at key, or nil if t has no such key.
func (t *Type) entry(key string) *Type {
	if t.Base == Hash {
		return t.Param(1)
	}
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Key == key }); i >= 0 {
		return t.Fields[i].Type
	}
	return nil
}

func (t *Type) matchesItems(items []*value.Value) bool {
	for i, item := range items {
		if len(t.Params) > 0 && !t.item(i).Matches(item) {
			return false
		}
	}
	return true
}

func (t *Type) matchesEntries(entries []value.Entry) bool {
	if t.Base == Hash && len(t.Params) == 0 {
		return true
	}
	for _, e := range entries {
		if of := t.entry(e.Key.Text); of == nil || !of.Matches(e.Value) || !t.Param(0).Matches(e.Key) {
			return false
		}
	}
	return true
}

func (t *Type) missingKey(v *value.Value) string {
	for _, f := range t.Fields {
		if !f.Optional && v.Get(f.Key) == nil {
			return f.Key
		}
	}
	return ""
}
