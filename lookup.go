package nginxgen

import (
	"fmt"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/source"
)

// A Datum is the merged value of one key of Hiera.
type Datum struct {
	// Found is unset if no level has the key.
	Found bool
	// Merge is the strategy that lookup_options chose: first, unique, hash or deep.
	Merge string
	// Levels are the paths that were tried, the highest first.
	Levels   []Level
	Warnings diag.List

	value *value.Value
}

// A Level is one path of a hierarchy, and what a lookup found there.
type Level struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Exists is set if there is such a file, and Line if that has the key.
	Exists bool `json:"exists"`
	Line   int  `json:"line,omitempty"`
	// Wants is a variable that the path names and the host lacks.
	Wants string `json:"wants,omitempty"`
}

// DatumOptions say how to print a Datum.
type DatumOptions struct {
	// ShowSecrets prints decrypted values, which are otherwise hidden.
	ShowSecrets bool
	// Origins adds to YAML the file and line behind each part, as comments.
	Origins bool
}

// Lookup returns the value that Hiera gives a key for the host of in. The key may
// go on into that value with dots. Any manifests are run first, since a hierarchy
// may use their variables.
func Lookup(in Input, key string) (*Datum, error) {
	c, datum := load(in).host(target{facts: in.Facts}).Start(), &Datum{Merge: string(hiera.First)}
	if c.Report.Errors() == 0 {
		datum.find(key, c.Hiera(), c.Report)
	}
	var err error
	if datum.Warnings, err = c.Report.Verdict(in.Strict); err != nil {
		return nil, err
	}
	return datum, nil
}

func (d *Datum) find(key string, data *hiera.Data, r *report.Report) {
	d.value = data.Lookup(key, nil, source.Pos{})
	d.Found = d.value != nil
	d.value.Find(func(v *value.Value) bool {
		v.Usable(r)
		return false
	})
	root, steps := data.Explain(key)
	if merge, _ := data.MergeOf(root); merge != nil {
		d.Merge = string(merge.Strategy)
	}
	for _, step := range steps {
		d.Levels = append(d.Levels, Level{step.Level, step.Path, step.Exists, int(step.Pos.Line), step.Wants})
	}
}

// YAML returns the value as YAML, in its order and with its repeats.
func (d *Datum) YAML(options DatumOptions) []byte {
	var origin func(*value.Value) string
	if options.Origins {
		origin = func(v *value.Value) string {
			if !v.Pos.Known() {
				return ""
			}
			return fmt.Sprint(v.Pos)
		}
	}
	text, _ := value.YAML(d.shown(options), value.Comments{After: origin}) // what was read can be written
	return text
}

// JSON returns the value as JSON, in its order and with its repeats.
func (d *Datum) JSON(options DatumOptions) []byte { return value.JSON(d.shown(options)) }

func (d *Datum) shown(options DatumOptions) *value.Value {
	return d.value.Map(func(v *value.Value) *value.Value {
		if v.IsSecret() && !options.ShowSecrets {
			return value.NewString(report.Hidden, v.Pos)
		}
		return v
	})
}
