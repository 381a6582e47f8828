package manifest

import (
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// An index finds the resources that a collector may select, so that its query need not be put
// to them all. Goroutines may share one, if none calls update.
type index struct {
	mu     sync.Mutex
	byType map[string][]*resource
	// places holds each resource's place among those of its type, once that has a column.
	places map[*resource]int
	// columns are made when a query first tests their parameter.
	columns map[string]map[string]column
}

// A column holds, for one parameter of one type, the places of the resources that have each
// text. Under anyText are those that might equal anything, such as an unknown value.
type column map[string][]int

const anyText = "\x00"

func newIndex(resources []*resource) *index {
	x := &index{byType: map[string][]*resource{}, places: map[*resource]int{}, columns: map[string]map[string]column{}}
	for _, r := range resources {
		x.byType[r.typeName] = append(x.byType[r.typeName], r)
	}
	return x
}

// candidates returns, in order, resources of a type among which are all that have the wanted values.
func (x *index) candidates(typeName string, wanted []value.Entry) []*resource {
	x.mu.Lock()
	defer x.mu.Unlock()
	all := x.byType[typeName]
	var places [][]int
	for _, e := range wanted {
		if e.Value.Is(value.String) {
			c := x.column(typeName, e.Key.Text)
			if these := [][]int{c[strings.ToLower(e.Value.Text)], c[anyText]}; places == nil || len(these[0])+len(these[1]) < len(places[0])+len(places[1]) {
				places = these
			}
		}
	}
	if places == nil {
		return all
	}
	var found []*resource
	for _, place := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(places...)))) {
		found = append(found, all[place])
	}
	return found
}

func (x *index) column(typeName, name string) column {
	if x.columns[typeName] == nil {
		x.columns[typeName] = map[string]column{}
	}
	c := x.columns[typeName][name]
	if c == nil {
		c = column{}
		for place, r := range x.byType[typeName] {
			x.places[r] = place
			c.add(place, r, name)
		}
		x.columns[typeName][name] = c
	}
	return c
}

// update takes in a change to a resource. It stays under its old texts too, which does no harm.
func (x *index) update(r *resource) {
	for name, c := range x.columns[r.typeName] {
		c.add(x.places[r], r, name)
	}
}

func (c column) add(place int, r *resource, name string) {
	values := slices.Clone(r.param(name).List())
	if name == "title" || name == "name" {
		values = append(values, r.title)
	}
	var texts []string
	if name == "tag" {
		texts = slices.Clone(r.allTags())
	}
	for _, v := range values {
		if v.IsScalar() {
			texts = append(texts, strings.ToLower(v.Text))
		} else {
			texts = append(texts, anyText)
		}
	}
	if r.param("*") != nil {
		texts = append(texts, anyText)
	}
	for _, text := range texts {
		c[text] = append(c[text], place)
	}
}
