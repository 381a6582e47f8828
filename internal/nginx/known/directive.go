package known

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Directive describes a directive of open-source nginx, in some contexts and
// over a range of versions.
type Directive struct {
	Name     string
	Contexts Context
	Block    bool      // it has a body in braces
	Once     bool      // nginx refuses a second one in the same block
	Value    ValueKind // what its arguments must be
	Choices  []string  // the words of an Enum or a Bitmask, which nginx reads in any case
	Min, Max int       // argument counts; Max is -1 where there is no limit
	Since    string    // the first version that fits this entry, or "" for 1.0.0 and before
	Until    string    // the first later version that does not, or "" if the newest does

	counts, expanded numberSet
}

// Takes reports whether the directive takes n arguments. Some counts
// between Min and Max may be refused.
func (d Directive) Takes(n int) bool { return d.counts.has(n) }

// Expands reports whether nginx is sure to compile the variables in argument i,
// counted from 0, and so refuses to load if one of them is unknown.
func (d Directive) Expands(i int) bool { return d.expanded.has(i) }

// Arity describes the argument counts, as in "1 or 3 arguments".
func (d Directive) Arity() string {
	noun := " arguments"
	if d.Max == 1 || d.Max < 0 && d.Min == 1 {
		noun = " argument"
	}
	switch {
	case d.Max == 0:
		return "no arguments"
	case d.Max < 0 && d.Min == 0:
		return "any number of arguments"
	case d.Max < 0:
		return "at least " + strconv.Itoa(d.Min) + noun
	case d.Max == 1 && d.Min == 0:
		return "at most 1 argument"
	}
	var counts []string
	for n := d.Min; n <= d.Max; n++ {
		if d.Takes(n) {
			counts = append(counts, strconv.Itoa(n))
		}
	}
	return oneOf(counts) + noun
}

// Directives returns the entries of that name, oldest first. There are several
// where protocols, contexts or versions differ in anything that an entry
// records. The result is shared, and must not be changed.
func Directives(name string) []Directive { return directivesByName()[name] }

// DirectiveNames returns the sorted names of all directives, other modules' included.
func DirectiveNames() []string { return slices.Clone(directiveNames()) }

//go:embed directives.tsv
var directivesTable string

var (
	directivesByName = sync.OnceValue(func() map[string][]Directive { return parseDirectives(directivesTable) })

	directiveNames = sync.OnceValue(func() []string {
		names := slices.Collect(maps.Keys(directivesByName()))
		names = slices.AppendSeq(names, maps.Keys(modulesByDirective()))
		slices.Sort(names)
		return slices.Compact(names)
	})
)

// parseDirectives needs the rows of one name to be adjacent, so that all
// entries can share one array.
func parseDirectives(table string) map[string][]Directive {
	size := strings.Count(table, "\n")
	all := make([]Directive, 0, size)
	for r := range rows(table) {
		all = append(all, parseDirective(r))
	}
	byName := make(map[string][]Directive, size*3/4)
	first := 0
	for i := range all {
		if end := i + 1; end == len(all) || all[end].Name != all[i].Name {
			byName[all[i].Name] = all[first:end:end]
			first = end
		}
	}
	return byName
}

func parseDirective(r row) Directive {
	var d Directive
	d.Name = r.next()
	d.Contexts = parseContexts(r.next())
	d.counts = parseNumbers(r.next())
	d.Min, d.Max = d.counts.bounds()
	d.Block = r.next() != ""
	d.Once = r.next() != ""
	d.Value = parseValueKind(r.next())
	if choices := r.next(); choices != "" {
		d.Choices = strings.Split(choices, ",")
	}
	d.expanded = parseNumbers(r.next())
	d.Since = r.next()
	d.Until = r.next()
	return d
}
