package manifest

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Classification is what an external node classifier says of one host.
type Classification struct {
	// Environment is "" if the classifier leaves it to the host.
	Environment string
	// classes has each name with its parameters, and variables those of the top scope.
	classes, variables []value.Entry
}

// ReadClassification reads a classifier's YAML.
func ReadClassification(file *source.File, r *report.Report) *Classification {
	root := value.Parse(file, r)
	wrong := func(v *value.Value, what, form string) {
		r.Errorf(report.WrongType, v.Pos, "%s must be %s, not %s", what, form, v.Describe())
	}
	if !root.Is(value.Hash) && !root.Is(value.Null) {
		wrong(root, "a classifier's answer", "a hash of classes, parameters and environment")
	}
	c := &Classification{}
	for _, e := range root.Pairs() {
		switch key, keys := strings.TrimPrefix(e.Key.Text, ":"), []string{"classes", "parameters", "environment"}; {
		case e.Value.Is(value.Null):
		case key == "classes" && (e.Value.Is(value.Hash) || e.Value.Is(value.Array)):
			c.classes = slices.Clone(e.Value.Entries)
			for _, name := range e.Value.Items {
				c.classes = append(c.classes, value.Entry{Key: name})
			}
		case key == "parameters" && e.Value.Is(value.Hash):
			c.variables = e.Value.Entries
		case key == "environment" && e.Value.IsScalar():
			c.Environment = e.Value.Text
		case slices.Contains(keys, key):
			wrong(e.Value, key, map[string]string{"classes": "an array or a hash", "parameters": "a hash", "environment": "a name"}[key])
		case key != "name": // which some classifiers add
			r.Warnf(report.UnknownParameter, e.Key.Pos, "Puppet reads no key %q from a classifier", key).Suggest(key, keys)
		}
	}
	for _, class := range c.classes {
		if !class.Key.Is(value.String) {
			wrong(class.Key, "a class", "a name")
		} else if !class.Value.Is(value.Hash) && class.Value.String()+strings.Join(class.Value.Texts(), "") != "" {
			wrong(class.Value, "the parameters of a class", "a hash")
		}
	}
	return c
}

func (e *evaluator) setClassifierVariables() {
	if e.Classification != nil {
		for _, v := range e.Classification.variables {
			e.top.set(v.Key.Text, v.Value)
		}
	}
}

// includeClassifierClasses takes those with parameters first, as Puppet does.
func (e *evaluator) includeClassifierClasses() {
	if e.Classification != nil {
		rank := func(class value.Entry) int { return -min(len(class.Value.Pairs()), 1) }
		e.includeEach(slices.SortedStableFunc(slices.Values(e.Classification.classes), func(a, b value.Entry) int { return rank(a) - rank(b) }))
	}
}
