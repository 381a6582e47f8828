package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// Describe names v for a message: `the string "x"`, `an array`.
func (v *Value) Describe() string {
	const longest = 60
	switch {
	case v.Is(Null):
		return "undef"
	case v.Kind == Array && len(v.Items) == 0:
		return "an empty array"
	case v.Kind == Array:
		return "an array"
	case v.Kind == Hash:
		return "a hash"
	case len(v.Text) > longest:
		return fmt.Sprintf("%q…", strings.ToValidUTF8(v.Text[:longest], ""))
	case v.Kind == String || v.IsSecret():
		return strconv.Quote(v.Text)
	}
	return v.Text
}

// Identity returns text that is the same for two values exactly when Ruby's
// eql? holds, as it does for the keys of a hash and in the union of arrays.
func (v *Value) Identity() string {
	var b strings.Builder
	v.identify(&b)
	return b.String()
}

func (v *Value) identify(b *strings.Builder) {
	if v.Is(Null) {
		b.WriteByte('~')
		return
	}
	b.WriteByte('A' + byte(v.Kind))
	switch v.Kind {
	case Bool:
		b.WriteString(strconv.FormatBool(v.Truthy()))
	case Int:
		b.WriteString(strconv.FormatInt(v.Int(), 10))
	case Array:
		for _, item := range v.Items {
			item.identify(b)
		}
	case Hash:
		for _, e := range SortedByKey(v.Entries) {
			e.Key.identify(b)
			e.Value.identify(b)
		}
	case Unknown:
		fmt.Fprintf(b, "%p", v)
	default:
		b.WriteString(strconv.Quote(v.Text))
	}
	b.WriteByte(';')
}

// Equal reports whether a and b hold the same data, wherever they were written.
func Equal(a, b *Value) bool {
	switch {
	case a.Is(String) && b.Is(String):
		return a.Text == b.Text
	case a.Is(Array) && b.Is(Array):
		return slices.EqualFunc(a.Items, b.Items, Equal)
	}
	return a == b || a.Identity() == b.Identity()
}

// Inspect returns v as Ruby's inspect prints it.
func (v *Value) Inspect() string {
	var parts []string
	switch {
	case v.Is(Null):
		return "nil"
	case v.Kind == String:
		return strconv.Quote(v.Text)
	case v.Kind == Bool:
		return strconv.FormatBool(v.Truthy())
	case v.Kind == Array:
		for _, item := range v.Items {
			parts = append(parts, item.Inspect())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == Hash:
		for _, e := range v.Entries {
			parts = append(parts, e.Key.Inspect()+"=>"+e.Value.Inspect())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.Text
}

// NewFloat returns a Float, spelled as Ruby would.
func NewFloat(f float64, pos source.Pos) *Value {
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if size := math.Abs(f); size >= 1e16 || size != 0 && size < 1e-4 {
		text = strconv.FormatFloat(f, 'e', -1, 64)
	}
	if digits, exponent, scientific := strings.Cut(text, "e"); !strings.Contains(digits, ".") {
		text = digits + ".0"
		if scientific {
			text += "e" + exponent
		}
	}
	return &Value{Kind: Float, Text: text, Pos: pos}
}
