package param

import (
	"fmt"
	"reflect"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// Entries returns a struct that was filled in from Go as the data that it stands
// for, so that it is validated like any other. at is the Go expression for the
// struct, which stands in diagnostics where a file and a line would.
func (in Instance) Entries(at string) []value.Entry {
	var entries []value.Entry
	for _, s := range in.Kind.Specs {
		if field := in.v.Field(s.field); !field.IsZero() {
			pos := source.GoField(at + "." + in.Kind.Struct.Field(s.field).Name)
			entries = append(entries, value.Entry{Key: value.NewString(s.Key(), pos), Value: in.data(s, field, pos)})
		}
	}
	return entries
}

func (in Instance) data(s *Spec, field reflect.Value, pos source.Pos) *value.Value {
	switch {
	case s.Of == nil:
		return placed(in.Value(s), pos)
	case !s.IsCollection():
		return value.NewHash(Instance{s.Of, field.Elem()}.Entries(pos.File.Name), pos)
	}
	entries := make([]value.Entry, field.Len())
	for i := range entries {
		item := in.Item(s, i)
		title := item.v.Field(s.Of.title).String()
		at := source.GoField(fmt.Sprintf("%s[%d: %q]", pos.File.Name, i, title))
		entries[i] = value.Entry{Key: value.NewString(title, at), Value: value.NewHash(item.Entries(at.File.Name), at)}
	}
	return value.NewHash(entries, pos)
}

// placed returns a copy of v with every part of it at pos.
func placed(v *value.Value, pos source.Pos) *value.Value {
	copied := &value.Value{Kind: v.Kind, Text: v.Text, Pos: pos}
	for _, item := range v.Items {
		copied.Items = append(copied.Items, placed(item, pos))
	}
	for _, e := range v.Entries {
		copied.Entries = append(copied.Entries, value.Entry{Key: placed(e.Key, pos), Value: placed(e.Value, pos)})
	}
	return copied
}
