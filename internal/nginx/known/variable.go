package known

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Variable reports whether some release of nginx, or a well-known module,
// defines a variable for the protocol, which is HTTP or Stream. The name has no
// "$", and its case does not matter. Families such as http_ and arg_ count.
func Variable(protocol Context, name string) bool {
	set, name := variablesOf(protocol), strings.ToLower(name)
	return set.names[name] || slices.ContainsFunc(set.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// VariableNames returns the sorted names of the protocol's variables, without
// the families that only a prefix defines.
func VariableNames(protocol Context) []string {
	return slices.Sorted(maps.Keys(variablesOf(protocol).names))
}

// FixedVariable returns the version from which nginx refuses a configuration that
// defines a variable of that name. Those of optional modules do not count.
func FixedVariable(protocol Context, name string) (since string, fixed bool) {
	since, fixed = variablesOf(protocol).fixedSince[strings.ToLower(name)]
	return since, fixed
}

// A variableSet is in lower case.
type variableSet struct {
	names      map[string]bool
	prefixes   []string
	fixedSince map[string]string
}

//go:embed variables.tsv
var variablesTable string

var (
	httpVariables   = sync.OnceValue(func() variableSet { return parseVariables("http") })
	streamVariables = sync.OnceValue(func() variableSet { return parseVariables("stream") })
)

func variablesOf(protocol Context) variableSet {
	switch protocol {
	case HTTP:
		return httpVariables()
	case Stream:
		return streamVariables()
	}
	return variableSet{}
}

func parseVariables(protocol string) variableSet {
	set := variableSet{names: map[string]bool{}, fixedSince: map[string]string{}}
	for r := range rows(variablesTable) {
		if r.next() != protocol {
			continue
		}
		name, since := r.next(), r.next()
		set.add(name)
		if since != "" {
			set.fixedSince[name] = since
		}
	}
	for name := range moduleNames(protocol + " variables") {
		set.add(name)
	}
	return set
}

func (s *variableSet) add(name string) {
	if prefix, ok := strings.CutSuffix(name, "*"); ok {
		s.prefixes = append(s.prefixes, prefix)
	} else {
		s.names[name] = true
	}
}
