package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// This file reads data into Go values. It checks names and shapes, and leaves the rest to a compile.

// A decodable is a pointer to a type whose data does not follow from its Go kind.
type decodable interface {
	decode(v *value.Value, d decoder)
}

type decoder struct {
	report *report.Report
	// name is that of the parameter which is being read.
	name string
}

func fromJSON[T any](data []byte, target *T) error {
	file, err := fsutil.NewFile("(JSON)", data)
	if err != nil {
		return err
	}
	var r report.Report
	return decodeInto(target, value.Parse(file, &r), &r)
}

// fromYAML asks for a node, since only that keeps order and repeats. Other libraries have the same
// method and another node, so with them it fails, where the usual method would be passed over.
func fromYAML[T any](read func(any) error, target *T) error {
	var node nodeCatcher
	if err := read(&node); err != nil || node.Node == nil {
		return errors.Join(fmt.Errorf("%T is read by go.yaml.in/yaml/v4 alone", *target), err)
	}
	var r report.Report
	return decodeInto(target, value.FromNode(node.Node, &source.File{Name: "(YAML)"}, &r), &r)
}

type nodeCatcher struct {
	Node *yaml.Node `yaml:"-"`
}

func (c *nodeCatcher) UnmarshalYAML(n *yaml.Node) error {
	c.Node = n
	return nil
}

// decodeInto changes target only if the data has no mistake.
func decodeInto[T any](target *T, data *value.Value, r *report.Report) error {
	decoded := *target
	if r.Errors() == 0 {
		data = data.Map(func(v *value.Value) *value.Value { return plain(v, r) })
		decoder{r, "this value"}.value(data, reflect.ValueOf(&decoded).Elem())
	}
	if _, err := r.Verdict(false); err != nil {
		return err
	}
	*target = decoded
	return nil
}

// plain returns a scalar without Hiera's escapes, and reports what only Hiera could work out.
func plain(v *value.Value, r *report.Report) *value.Value {
	if !v.Usable(r) || !strings.Contains(v.Text, value.Interpolation) {
		return v
	}
	if strings.Contains(strings.ReplaceAll(v.Text, value.EscapedInterpolation, ""), value.Interpolation) {
		r.Errorf(report.Unsupported, v.Pos, "only Hiera can work %q out", v.Text).Hint("Give this data to a compile as a file, or as bytes.")
	}
	return v.As(v.Kind, strings.ReplaceAll(v.Text, value.EscapedInterpolation, value.Interpolation))
}

func (d decoder) value(v *value.Value, into reflect.Value) {
	switch target := into.Addr().Interface().(type) {
	case decodable:
		target.decode(v, d)
		return
	case *[]Waiver:
		*target = d.waivers(v)
		return
	}
	switch {
	case v.Is(value.Null):
	case into.Kind() == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		d.value(v, into.Elem())
	case into.Kind() == reflect.Struct:
		d.fields(v, into)
	case into.Kind() == reflect.Slice:
		d.items(v, into)
	default:
		d.scalar(v, into)
	}
}

func (d decoder) scalar(v *value.Value, into reflect.Value) {
	truth, isBool := value.ParseBool(v.Text)
	switch number := value.Plain(v.Text); {
	case into.Kind() == reflect.Bool && isBool:
		into.SetBool(truth)
	case into.Kind() == reflect.Int && number.Is(value.Int):
		into.SetInt(number.Int())
	case into.Kind() == reflect.String && v.IsScalar():
		into.SetString(v.Text)
	default:
		d.mismatch(v, map[reflect.Kind]string{reflect.Bool: "true or false, or on or off", reflect.Int: "a whole number", reflect.String: "text"}[into.Kind()])
	}
}

func (d decoder) mismatch(v *value.Value, wanted string) {
	d.report.Errorf(report.WrongType, v.Pos, "%s must be %s, not %s", d.name, wanted, v.Describe())
}

func (d decoder) entries(v *value.Value) []value.Entry {
	if !v.Is(value.Hash) && !v.Is(value.Null) {
		d.mismatch(v, "a hash")
	}
	return v.Pairs()
}

// distinct is entries for a hash whose keys must differ.
func (d decoder) distinct(v *value.Value) []value.Entry {
	return value.Distinct(d.entries(v), func(first, again value.Entry) {
		if !value.Equal(first.Value, again.Value) {
			d.report.Errorf(report.Repeated, again.Key.Pos, "%q is given twice", again.Key.Text).Also(first.Key.Pos, "first given here")
		}
	})
}

func (d decoder) items(v *value.Value, list reflect.Value) {
	list.SetZero()
	add := func() reflect.Value {
		list.Grow(1)
		list.SetLen(list.Len() + 1)
		return list.Index(list.Len() - 1)
	}
	switch element := list.Type().Elem(); {
	case hasTitle(element):
		for _, e := range d.distinct(v) {
			declaration := add()
			declaration.Field(0).SetString(e.Key.Text)
			decoder{d.report, strconv.Quote(e.Key.Text)}.fields(e.Value, declaration)
		}
	case element.Kind() == reflect.String && v.Is(value.Hash): // each key is a first argument
		for _, e := range v.Entries {
			item := add()
			d.scalar(e.Value, item)
			item.SetString(e.Key.Text + " " + item.String())
		}
	default:
		for _, item := range value.Flatten(v.List()) {
			d.value(item, add())
		}
	}
}

func (d decoder) fields(v *value.Value, into reflect.Value) {
	fields := fieldsOf(into.Type())
	for _, e := range d.distinct(v) {
		key, data := e.Key.Text, e.Value
		i := slices.IndexFunc(fields, func(f field) bool { return key != "" && (key == f.key || key == f.oldKey) })
		switch {
		case strings.HasPrefix(key, "."): // it only carries an anchor
		case i < 0:
			keys := make([]string, len(fields))
			for i, f := range fields {
				keys[i] = f.key
			}
			d.report.Errorf(report.UnknownParameter, e.Key.Pos, "schema.%s has no parameter %q", into.Type().Name(), key).Suggest(key, keys)
		default:
			if fields[i].takesOn && data.IsTrue() {
				data = data.As(value.String, On.String())
			}
			decoder{d.report, key}.value(data, into.FieldByIndex(fields[i].index))
		}
	}
}
