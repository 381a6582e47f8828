package value

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
)

// A Document is data that was made in Go, on its way to a compile or to an encoder.
type Document struct{ Root *Value }

// MarshalJSON implements json.Marshaler.
func (d Document) MarshalJSON() ([]byte, error) { return JSON(d.escaped()), d.refusal() }

// MarshalYAML implements yaml.Marshaler.
func (d Document) MarshalYAML() (any, error) { return Node(d.escaped()), d.refusal() }

// refusal returns why the data must not be written out, or nil.
func (d Document) refusal() error {
	var r report.Report
	d.Root.Find(func(v *Value) bool {
		if v.IsSecret() {
			r.Errorf(report.Secret, v.Pos, "this is a secret, so it is not written out")
		}
		v.Usable(&r)
		return false
	})
	_, err := r.Verdict(false)
	return err
}

func (d Document) escaped() *Value { return d.Root.Map(Escaped) }

// Interpolation starts a part of a string that Hiera replaces, and EscapedInterpolation stands for
// those two characters.
const Interpolation, EscapedInterpolation = "%{", "%{literal('%')}{"

// Escaped returns a scalar that Hiera reads as v.
func Escaped(v *Value) *Value {
	if !strings.Contains(v.String(), Interpolation) {
		return v
	}
	return v.As(v.Kind, strings.ReplaceAll(v.Text, Interpolation, EscapedInterpolation))
}
