package schema

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// This file turns Go values into the data that they stand for, which a compile then validates like
// any other. Each part of it has its Go expression as its position.

// An encodable is a type whose data does not follow from its Go kind.
type encodable interface {
	encode(at source.Pos) *value.Value
}

// encode returns the data of a declaration or a parameter.
func encode(v any) value.Document {
	reflected := reflect.ValueOf(v)
	name, _, _ := strings.Cut(reflected.Type().Name(), "[")
	return value.Document{Root: encodeValue(reflected, source.GoField(name))}
}

func encodeValue(v reflect.Value, at source.Pos) *value.Value {
	if own, ok := reflect.TypeAssert[encodable](v); ok {
		return own.encode(at)
	}
	switch v.Kind() {
	case reflect.Bool:
		return value.NewBool(v.Bool(), at)
	case reflect.Int:
		return value.NewInt(v.Int(), at)
	case reflect.Pointer:
		return encodeValue(v.Elem(), at)
	case reflect.Struct:
		return value.NewHash(encodeFields(v, at, true), at)
	case reflect.Slice:
		if hasTitle(v.Type().Elem()) {
			return encodeDeclarations(v, at)
		}
		items := make([]*value.Value, v.Len())
		for i := range items {
			items[i] = encodeValue(v.Index(i), source.GoField(fmt.Sprintf("%s[%d]", at.File.Name, i)))
		}
		return value.NewArray(items, at)
	}
	return value.NewString(v.String(), at)
}

// encodeDeclarations returns a hash of them, by title.
func encodeDeclarations(list reflect.Value, at source.Pos) *value.Value {
	entries := make([]value.Entry, list.Len())
	for i := range entries {
		title := list.Index(i).Field(0).String()
		pos := source.GoField(fmt.Sprintf("%s[%d: %q]", at.File.Name, i, title))
		entries[i] = value.Entry{Key: value.NewString(title, pos), Value: value.NewHash(encodeFields(list.Index(i), pos, false), pos)}
	}
	return value.NewHash(entries, at)
}

// encodeFields returns an entry for each that is given. A title is among them only if it is no key.
func encodeFields(v reflect.Value, at source.Pos, withTitle bool) (entries []value.Entry) {
	for _, f := range fieldsOf(v.Type()) {
		field := v.FieldByIndex(f.index)
		if isAbsent(field) && !f.isRequired || f.key == titleKey && !withTitle {
			continue
		}
		pos := source.GoField(at.File.Name + "." + f.name)
		entries = append(entries, value.Entry{Key: value.NewString(f.key, pos), Value: encodeValue(field, pos)})
	}
	return entries
}

func isAbsent(field reflect.Value) bool {
	if field.IsZero() {
		return true
	}
	variant, isVariant := reflect.TypeAssert[Variant](field)
	return isVariant && variant.IsZero() // it may have only a limit
}

// hidden marks each scalar of new data as a secret, but for its keys.
func hidden(v *value.Value) *value.Value {
	for _, item := range v.Items {
		hidden(item)
	}
	for _, e := range v.Entries {
		hidden(e.Value)
	}
	if v.IsScalar() {
		v.Taint = &value.Taint{Secret: true}
	}
	return v
}
