package schema

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/nginx/forms"
	"github.com/nginxgen/nginxgen/schema/part"
	"github.com/nginxgen/nginxgen/source"
)

// A Variant is the value of a directive parameter: some parts, in order. It is read from any of
// five forms: a hash, an array of lines, an array of pairs or of hashes, one string, or blocks
// as data. The zero Variant is absent.
type Variant struct {
	parts []Part
	state state
	// isHash is set if it was read from a hash, so that it is written as one again.
	isHash bool
	// allowed is nil unless the directives are limited.
	allowed []string
}

// A Part is one of the types of package part.
type Part = part.Part

// Directives returns a Variant of parts. With none, it cancels what the parameter would inherit.
func Directives(parts ...Part) Variant {
	return Variant{parts: append([]Part(nil), parts...), state: set}
}

// Line returns nginx text: one directive, several, or a piece of a block. It needs
// no semicolon at its end.
func Line(nginx string) Part { return part.Line{Text: nginx} }

// Keyed returns one directive for each value, with key before it, as one key of a
// hash does. With no values it returns key alone.
func Keyed(key string, values ...string) Part {
	if len(values) == 0 {
		return Line(key)
	}
	keyed := part.Keyed{Key: source.Text{Text: key}}
	for _, v := range values {
		keyed.Values = append(keyed.Values, Line(v))
	}
	return keyed
}

// Block returns head, such as "if ($arg_a)", with parts between braces.
func Block(head string, parts ...Part) Part {
	return part.Block{Head: source.Text{Text: head}, Body: append([]Part(nil), parts...)}
}

// Literal returns one directive whose arguments are exactly args, whatever they hold, so they may
// be untrusted. It is a mistake for one to hold a $variable, since nginx would expand that.
func Literal(name string, args ...string) Part {
	return part.Literal{Name: name, Args: append([]string(nil), args...)}
}

// Hidden returns p as a secret, in the sense of [Secret].
func Hidden(p Part) Part {
	return forms.Changed(p, func(t *source.Text) { t.Secret = true })
}

// Parts returns those of v, in order.
func (v Variant) Parts() []Part { return slices.Clone(v.parts) }

// IsSet reports whether v was given, even with no parts.
func (v Variant) IsSet() bool { return v.state == set }

// IsZero reports whether v is absent.
func (v Variant) IsZero() bool { return v.state == absent }

// Only returns v, limited for untrusted text. It is then a mistake for it to hold, at any depth, a
// directive that is not named, or to leave a block open.
func (v Variant) Only(names ...string) Variant {
	v.allowed = append([]string{}, names...)
	return v
}

// Check returns what a compile would refuse in v by itself: text that is not nginx's syntax, a
// block that is left open, or a directive outside its limit. The error is a [diag.List].
func (v Variant) Check() error {
	var r report.Report
	if problem := v.problem(forms.Placed(v.parts, "Variant"), true); problem != nil {
		problem.Report(&r)
	}
	_, err := r.Verdict(false)
	return err
}

// problem returns the first mistake in v's parts, once they are placed. Unless they must be whole,
// their syntax is left to the compile, where a block may close in another parameter.
func (v Variant) problem(parts []Part, mustBeWhole bool) *value.Problem {
	if problem := forms.Unliteral(parts); problem != nil || !mustBeWhole {
		return problem
	}
	body, err := Normalize(parts...)
	if first, failed := errors.AsType[diag.Diagnostic](err); failed {
		return &value.Problem{Code: first.Code, Pos: source.GoField(first.Field), Message: report.Textf("%s", first.Message)}
	}
	if v.allowed == nil {
		return nil
	}
	return forms.Unlisted(body, v.allowed)
}

// String returns v's lines, with [secret] for each that is one.
func (v Variant) String() string {
	var texts []string
	for _, line := range part.Lines(v.parts...) {
		if line.Secret {
			line.Text = report.Hidden
		}
		texts = append(texts, line.Text)
	}
	return fmt.Sprintf("%q", texts)
}

// GoString keeps a secret from %#v too.
func (v Variant) GoString() string { return v.String() }

// MarshalJSON implements json.Marshaler.
func (v Variant) MarshalJSON() ([]byte, error) { return encode(v).MarshalJSON() }

// MarshalYAML implements yaml.Marshaler.
func (v Variant) MarshalYAML() (any, error) { return encode(v), nil }

// UnmarshalJSON reads any of the five forms, and keeps its order and its repeats.
func (v *Variant) UnmarshalJSON(data []byte) error { return fromJSON(data, v) }

// UnmarshalYAML does the same for go.yaml.in/yaml/v4.
func (v *Variant) UnmarshalYAML(read func(any) error) error { return fromYAML(read, v) }

func (v Variant) encode(at source.Pos) *value.Value {
	if !v.IsSet() {
		return &value.Value{Pos: at}
	}
	parts := forms.Placed(v.parts, at.File.Name)
	if problem := v.problem(parts, v.allowed != nil); problem != nil {
		return value.NewUnknown(*problem)
	}
	if hash := forms.Hash(parts, at); v.isHash && hash != nil {
		return hash
	}
	return forms.Array(parts, at)
}

func (v *Variant) decode(data *value.Value, d decoder) {
	*v = Variant{state: undef, allowed: v.allowed}
	if data.Is(value.Null) || data.IsFalse() {
		return
	}
	// Positions are dropped, so that two Variants which hold the same are equal.
	v.parts = forms.AllChanged(forms.Read(data, d.name, d.report), func(t *source.Text) { *t = source.Text{Text: t.Text} })
	v.state, v.isHash = set, data.Is(value.Hash)
}
