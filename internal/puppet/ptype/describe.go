package ptype

import (
	"fmt"
	"strconv"
	"strings"
)

// Spelled returns t as Puppet names it in an error, where an alias of a Variant
// or an Enum is spelled out.
func (t *Type) Spelled() string {
	core := t.Core()
	switch {
	case t.Base == Optional:
		return t.Param(0).Spelled()
	case t.Base != Alias || t.meaning != "" || core.Base != Variant && core.Base != Enum:
		return t.String()
	}
	return t.Name + " = " + core.String()
}

// Forms returns, in plain words, each form that a value of t may take, with an
// example.
func (t *Type) Forms() []string {
	switch {
	case t.Base == Enum:
		return []string{t.describe()}
	case t.Base == Variant:
		var forms []string
		for _, choice := range t.Params {
			forms = append(forms, choice.Forms()...)
		}
		return forms
	case t.Base == Optional || t.Base == Alias && t.meaning == "":
		return t.Param(0).Forms()
	case t.Base == Boolean:
		return []string{"true or false"}
	}
	return []string{t.describe() + ", such as " + t.Example()}
}

func (t *Type) describe() string {
	switch t.Base {
	case Alias:
		return t.meaning
	case Enum:
		return "one of " + strings.Join(t.Choices, ", ")
	case Integer:
		switch {
		case t.Max != Unbounded:
			return fmt.Sprintf("a whole number from %d to %d", t.Min, t.Max)
		case t.Min != -Unbounded:
			return fmt.Sprintf("a whole number from %d up", t.Min)
		}
		return "a whole number"
	case String:
		switch t.Min {
		case 0:
			return "a string"
		case 1:
			return "a string that is not empty"
		}
		return fmt.Sprintf("a string of at least %d characters", t.Min)
	case Array, Tuple:
		return "an array"
	case Hash, Struct:
		return "a hash"
	}
	return "a value of type " + t.String()
}

// Example returns a value of t, as YAML.
func (t *Type) Example() string {
	var parts []string
	switch t.Base {
	case Alias, Optional, Variant:
		if t.example != "" {
			return t.example
		}
		return t.Param(0).Example()
	case Boolean:
		return "true"
	case Integer:
		return strconv.FormatInt(max(t.Min, 1), 10)
	case Enum:
		return t.Choices[0]
	case Array, Tuple:
		for i := range max(len(t.Params), 1) {
			parts = append(parts, t.item(i).Example())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Hash:
		return "{key: " + t.Param(1).Example() + "}"
	case Struct:
		for i, f := range t.Fields {
			if !f.Optional || i == 0 {
				parts = append(parts, f.Key+": "+f.Type.Example())
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "text"
}
