package manual

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// A Schema is a node of JSON Schema, draft 7.
type Schema struct {
	Dialect     string `json:"$schema,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Deprecation is the YAML language server's own keyword.
	Deprecation string             `json:"deprecationMessage,omitempty"`
	Hidden      bool               `json:"doNotSuggest,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	MinLength   int64              `json:"minLength,omitempty"`
	Minimum     *int64             `json:"minimum,omitempty"`
	Maximum     *int64             `json:"maximum,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	Not         *Schema            `json:"not,omitempty"`
	Const       *bool              `json:"const,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Patterned   map[string]*Schema `json:"patternProperties,omitempty"`
	Others      *Schema            `json:"additionalProperties,omitempty"`
	Definitions map[string]*Schema `json:"definitions,omitempty"`
}

// JSONSchema returns the schema of a data file. It accepts what the compiler accepts: a
// scalar of another type with the right spelling, such as '80' for a port; an
// interpolation in place of any value; and other modules' keys. Nothing is required,
// since another level of Hiera may give it.
func JSONSchema() *Schema {
	root := &Schema{
		Dialect: "http://json-schema.org/draft-07/schema#", Title: "Data for nginxgen and Puppet's nginx module",
		Type: []string{"object", "null"}, Properties: map[string]*Schema{},
		Definitions: map[string]*Schema{
			"interpolated": {Type: []string{"string"}, Pattern: `%\{|ENC\[`},
			"unset":        anyOf(ref("interpolated"), ofType("null"), &Schema{Const: new(false), Hidden: true}),
		},
	}
	for _, k := range decode.Kinds() {
		properties := root.Properties
		if k.Prefix() == "" {
			root.Definitions[string(k.Name)] = declarationSchema(k)
			properties = root.Definitions[string(k.Name)].Properties
		}
		for _, s := range k.Specs {
			properties[s.Key()] = parameterSchema(s)
			if s.Old != "" {
				properties[k.Prefix()+s.Old] = &Schema{Deprecation: "This is now called " + s.Key() + ".", Hidden: true}
			}
		}
	}
	return root
}

func ref(name string) *Schema          { return &Schema{Ref: "#/definitions/" + name} }
func ofType(names ...string) *Schema   { return &Schema{Type: names} }
func anyOf(choices ...*Schema) *Schema { return &Schema{AnyOf: choices} }
func nothing() *Schema                 { return &Schema{Not: &Schema{}} }
func orInterpolated(s *Schema) *Schema { return anyOf(s, ref("interpolated")) }

func declarationSchema(k *param.Kind) *Schema {
	s := &Schema{Type: []string{"object", "null"}, Properties: map[string]*Schema{}, Others: nothing(), Patterned: map[string]*Schema{`^<<$|%\{`: {}}}
	for _, name := range append(manifest.Metaparameters(), "name") {
		s.Properties[name] = &Schema{Hidden: true}
	}
	for _, name := range decode.RetiredNames(k) {
		s.Properties[name] = &Schema{Deprecation: "This has left the module.", Hidden: true}
	}
	return s
}

func parameterSchema(s *param.Spec) *Schema {
	var schema *Schema
	switch {
	case s.Ignored:
		schema = &Schema{}
	case s.IsCollection():
		schema = anyOf(&Schema{Type: []string{"object"}, Others: orInterpolated(ref(string(s.Of.Name)))}, ref("unset"))
		if s.Of.Name == source.Member { // members may be a list too
			schema.AnyOf = append(schema.AnyOf, &Schema{Type: []string{"array"}})
		}
	case s.Of != nil:
		schema = anyOf(ref(string(s.Of.Name)), ref("unset"))
	default:
		schema = anyOf(typeSchema(s.Type), ref("unset"))
	}
	schema.Description = strings.Join(append([]string{s.Doc()}, Remarks(s)...), " ") +
		"\n\nType: " + s.Type.Spelled() + "\nDefault: " + defaultOf(s) + "\nExample: " + Example(s)
	return schema
}

func typeSchema(t *ptype.Type) *Schema {
	const booleans = "true|false|yes|no|on|off"
	switch t.Base {
	case ptype.Alias:
		if t.Exact {
			return ofType(strings.ToLower(string(t.Core().Base)))
		}
		return typeSchema(t.Param(0))
	case ptype.Optional:
		return anyOf(typeSchema(t.Param(0)), ofType("null"))
	case ptype.Variant:
		s := anyOf()
		for _, choice := range t.Params {
			s.AnyOf = append(s.AnyOf, typeSchema(choice))
		}
		return s
	case ptype.Boolean:
		return anyOf(ofType("boolean"), inAnyCase(booleans))
	case ptype.Integer:
		return anyOf(&Schema{Type: []string{"integer"}, Minimum: bound(t.Min), Maximum: bound(t.Max)}, &Schema{Type: []string{"string"}, Pattern: `^[-+]?\d+$`})
	case ptype.String:
		return &Schema{Type: []string{"string", "number", "boolean"}, MinLength: t.Min}
	case ptype.Pattern:
		return &Schema{Type: []string{"string", "integer"}, Pattern: t.Choices[0]}
	case ptype.Enum:
		s := anyOf(&Schema{Enum: t.Choices}, inAnyCase(strings.Join(t.Choices, "|")))
		if all := " " + strings.Join(t.Choices, " ") + " "; strings.Contains(all, " off ") {
			s.AnyOf = append(s.AnyOf, &Schema{Type: []string{"boolean"}, Hidden: true}, inAnyCase(booleans))
		} else if strings.Contains(all, ".") {
			s.AnyOf = append(s.AnyOf, ofType("number"))
		}
		return s
	case ptype.Array:
		if len(t.Params) == 0 {
			return ofType("array", "string", "number", "boolean")
		}
		item := typeSchema(t.Param(0))
		list := &Schema{Type: []string{"array"}, Items: orInterpolated(item)}
		if t.Param(0).Core().Base == ptype.Struct {
			return list // only a scalar stands for a list of one
		}
		return anyOf(list, item)
	case ptype.Tuple:
		return ofType("array")
	case ptype.Hash:
		return &Schema{Type: []string{"object"}, Others: orInterpolated(typeSchema(t.Param(1)))}
	case ptype.Struct:
		s := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, Others: nothing()}
		for _, f := range t.Fields {
			s.Properties[f.Key] = orInterpolated(typeSchema(f.Type))
		}
		return s
	}
	return &Schema{}
}

func bound(n int64) *int64 {
	if n == ptype.Unbounded || n == -ptype.Unbounded {
		return nil
	}
	return &n
}

// inAnyCase matches one of some words. JSON Schema's regexes have no flag for that.
func inAnyCase(words string) *Schema {
	var pattern strings.Builder
	for _, r := range words {
		if upper := strings.ToUpper(string(r)); upper != string(r) {
			pattern.WriteString("[" + string(r) + upper + "]")
		} else {
			pattern.WriteString(strings.ReplaceAll(string(r), ".", `\.`))
		}
	}
	return &Schema{Type: []string{"string"}, Pattern: "^(" + pattern.String() + ")$"}
}
