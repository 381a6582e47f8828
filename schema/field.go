package schema

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// titleKey is the parameter by which a declaration that stands alone gives its title.
const titleKey = "name"

// A field is one of a struct, as data has it.
type field struct {
	index []int
	// name is the field's in Go, key its parameter's, and oldKey the one that it once had.
	name, key, oldKey string
	// isRequired is set for a plain field that is written even when it is empty.
	isRequired bool
	// takesOn is set if true means on, though the field is no Switch.
	takesOn bool
}

func hasTitle(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Name == "Title"
}

// fieldTables spares reading every tag for each declaration.
var fieldTables = sync.OnceValue(func() map[reflect.Type][]field {
	tables := map[reflect.Type][]field{}
	for _, example := range []any{
		Config{}, Settings{}, Server{}, Location{}, Upstream{}, Member{}, Map{}, Geo{}, Snippet{}, StreamHost{}, MailHost{},
		External{}, Expectation{}, mapping{},
	} {
		tables[reflect.TypeOf(example)] = readFields(reflect.TypeOf(example))
	}
	return tables
})

func fieldsOf(t reflect.Type) []field { return fieldTables()[t] }

func readFields(t reflect.Type) (fields []field) {
	prefix := map[reflect.Type]string{reflect.TypeFor[Config](): "nginx::", reflect.TypeFor[Settings](): "nginxgen::"}[t]
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("param"), ",")
		own := field{index: f.Index, name: f.Name, key: prefix + name, isRequired: options == "required" && f.Type.Kind() == reflect.String}
		if old := f.Tag.Get("old"); old != "" {
			own.oldKey = prefix + old
		}
		own.takesOn = strings.Contains(f.Tag.Get("type"), "'on'") || strings.Contains(f.Tag.Get("nginx"), "onoff")
		switch f.Name {
		case "Settings":
			for _, setting := range readFields(f.Type) {
				setting.index, setting.name = slices.Concat(f.Index, setting.index), f.Name+"."+setting.name
				fields = append(fields, setting)
			}
			continue
		case "Title":
			own.key = titleKey
		}
		fields = append(fields, own)
	}
	return fields
}
