package known

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Variable reports whether some release of nginx, or a well-known module,
// defines a variable for the protocol, which is HTTP or Stream. The name has no
// "$", and its case does not matter. Families such as http_ and arg_ count.
func Variable(protocol Context, name string) bool {
	set := variablesOf(protocol)
	if _, found := slices.BinarySearchFunc(set.names, name, compareFolded); found {
		return true
	}
	return slices.ContainsFunc(set.prefixes, func(prefix string) bool {
		return len(name) >= len(prefix) && compareFolded(prefix, name[:len(prefix)]) == 0
	})
}

// VariableNames returns the sorted names of the protocol's variables, without
// the families that only a prefix defines.
func VariableNames(protocol Context) []string { return slices.Clone(variablesOf(protocol).names) }

// A variableSet is in lower case, and its names are sorted.
type variableSet struct{ names, prefixes []string }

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
	var set variableSet
	for r := range rows(variablesTable) {
		if r.next() == protocol {
			set.add(r.next())
		}
	}
	for name := range moduleNames(protocol + " variables") {
		set.add(name)
	}
	slices.Sort(set.names)
	set.names = slices.Compact(set.names)
	return set
}

func (s *variableSet) add(name string) {
	if prefix, ok := strings.CutSuffix(name, "*"); ok {
		s.prefixes = append(s.prefixes, prefix)
	} else {
		s.names = append(s.names, name)
	}
}

// compareFolded compares lower with s in lower case. Like nginx it folds ASCII
// only, and unlike strings.ToLower it never allocates.
func compareFolded(lower, s string) int {
	for i := range min(len(lower), len(s)) {
		c := s[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if lower[i] != c {
			return int(lower[i]) - int(c)
		}
	}
	return len(lower) - len(s)
}
