package ptype

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A Mismatch is the innermost part of a value that is not of its type.
type Mismatch struct {
	Value *value.Value
	Type  *Type
	// Problem is set where the value is a hash with the wrong keys.
	Problem string
}

// Coerce returns v as a value of type t. It is Matches with one more rule: a
// scalar means what it spells, so '80' is a port, a bare off is a word, and one
// item stands for a list of one.
func (t *Type) Coerce(v *value.Value) (*value.Value, *Mismatch) {
	if t.Matches(v) {
		return v, nil
	}
	if t.Exact {
		return nil, &Mismatch{Value: v, Type: t}
	}
	var coerced *value.Value
	var mismatch *Mismatch
	switch t.Base {
	case Alias, Optional, NotUndef:
		coerced, mismatch = t.Param(0).Coerce(v)
		if mismatch != nil && mismatch.Value == v && mismatch.Problem == "" && t.Base == Alias {
			mismatch.Type = t
		}
	case Variant:
		coerced, mismatch = t.coerceToVariant(v)
	case Array, Tuple:
		coerced, mismatch = t.coerceItems(v)
	case Hash, Struct:
		coerced, mismatch = t.coerceEntries(v)
	default:
		coerced = t.respell(v)
	}
	if mismatch == nil && (coerced == nil || !t.Matches(coerced)) {
		mismatch = &Mismatch{Value: v, Type: t}
	}
	if mismatch != nil {
		return nil, mismatch
	}
	return coerced, nil
}

// respell returns the scalar of t's kind that v spells, or nil.
func (t *Type) respell(v *value.Value) *value.Value {
	if !v.IsScalar() {
		return nil
	}
	truth, isBool := value.ParseBool(v.Text)
	switch t.Base {
	case Boolean:
		if isBool {
			return v.As(value.Bool, v.Text)
		}
	case Integer:
		if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
			return v.As(value.Int, strconv.FormatInt(n, 10))
		}
	case Enum:
		if i := slices.IndexFunc(t.Choices, func(choice string) bool { return strings.EqualFold(choice, v.Text) }); i >= 0 {
			return v.As(value.String, t.Choices[i])
		}
		if isBool {
			return v.As(value.String, OnOff(truth))
		}
	case String, Pattern:
		if !v.IsFalse() { // which the module once read as unset
			return v.As(value.String, v.Text)
		}
	}
	return nil
}

// OnOff returns nginx's word for a truth.
func OnOff(truth bool) string {
	if truth {
		return "on"
	}
	return "off"
}

func (t *Type) coerceToVariant(v *value.Value) (*value.Value, *Mismatch) {
	var inner *Mismatch
	for _, choice := range t.Params {
		coerced, mismatch := choice.Coerce(v)
		if mismatch == nil {
			return coerced, nil
		}
		if mismatch.Value != v || mismatch.Problem != "" {
			inner = mismatch // v has this choice's shape, so the fault is within
		}
	}
	return nil, inner
}

func (t *Type) coerceItems(v *value.Value) (*value.Value, *Mismatch) {
	if !v.Is(value.Array) && (!v.IsScalar() || v.IsFalse()) {
		return nil, nil
	}
	items := slices.Clone(v.List())
	for i, item := range items {
		var mismatch *Mismatch
		items[i], mismatch = t.item(i).Coerce(item)
		if mismatch != nil {
			return nil, mismatch
		}
	}
	return value.NewArray(items, v.Pos), nil
}

func (t *Type) coerceEntries(v *value.Value) (*value.Value, *Mismatch) {
	if v.Is(value.Array) && len(v.Items) == 0 {
		return value.NewHash(nil, v.Pos), nil
	}
	if !v.Is(value.Hash) {
		return nil, nil
	}
	entries := slices.Clone(v.Entries)
	for i, e := range entries {
		of := t.entry(e.Key.Text)
		if of == nil {
			return nil, &Mismatch{e.Key, t, "has no key " + strconv.Quote(e.Key.Text)}
		}
		var mismatch *Mismatch
		entries[i].Key, mismatch = t.Param(0).Coerce(asWord(e.Key))
		if mismatch != nil {
			return nil, mismatch
		}
		entries[i].Value, mismatch = of.Coerce(e.Value)
		if mismatch != nil && e.Value.IsFalse() {
			entries[i].Value, mismatch = of.Coerce(asWord(e.Value))
		}
		if mismatch != nil {
			return nil, mismatch
		}
	}
	if key := t.missingKey(v); key != "" {
		return nil, &Mismatch{v, t, "needs the key " + key}
	}
	return value.NewHash(entries, v.Pos), nil
}

// asWord returns false as a word: within a hash it cannot mean unset.
func asWord(v *value.Value) *value.Value {
	if v.IsFalse() {
		return v.As(value.String, v.Text)
	}
	return v
}
