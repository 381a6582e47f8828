package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A table is rows of which one wins for a text: locations, the keys of a map, networks, or a run of
// redirects. A walk does not test a long table row by row. It notes a Lookup, and whoever explores
// the requests tries a row of each group.
type table struct {
	rows   []*Row
	isLong bool
	// whole is the form of all the rows, and common that of those which no edit touches.
	whole, common Form
	// literals are the rows that are no regex, for a short table.
	literals choiceOf
	groups   []Group
}

// A Row is one entry of a table.
type Row struct {
	*directive.Directive
	// IsEdited is set if the other side may lack it, or have it otherwise.
	IsEdited bool

	match   model.Match
	outline pcre.Outline
	form    Form
	table   *table
}

// A Group is rows that do the same, apart from words that nothing tests, such as a redirect's target.
type Group struct {
	Rows []*Row
	// IsExact is set if they do the very same, as two rules that deny do.
	IsExact bool
	// Key is equal for the groups of two sides that stand for each other.
	Key Form
}

// Tables up to these sizes are tested row by row. A list of networks multiplies the classes of
// every other dimension, and regexes as keys make large automata, so those count as long much sooner.
const mostRows, mostRegexKeys, mostNetworks = 32, 8, 4

// newTable takes rows with their directive and their match. groupOf names the group of one, and
// reports whether that is exact.
func (r *Router) newTable(rows []*Row, most int, groupOf func(*Row) (string, bool)) *table {
	t := &table{rows: rows, isLong: len(rows) > most*r.options.TableFactor}
	var literals []model.Match
	for _, row := range rows {
		row.table, row.IsEdited = t, r.options.IsEdited(row.Directive)
		row.form = newDigest(row.match.Pattern).directive(row.Directive).sum()
		t.whole = row.addTo(t.whole)
		if !row.IsEdited {
			t.common = row.addTo(t.common)
		}
		if row.match.Kind == model.Regex {
			row.outline = pcre.OutlineOf(PatternOf(row.match))
		} else {
			row.outline = pcre.OutlineOfLiteral(row.match.Pattern, row.match.Kind == model.Exact, row.match.Caseless)
			literals = append(literals, row.match)
		}
	}
	if t.isLong {
		t.groups = t.groupedBy(groupOf)
	} else {
		t.literals = newChoice(literals)
	}
	return t
}

// addTo adds the row to the form of a table, in which the order of exact keys does not matter.
func (r *Row) addTo(f Form) Form {
	if r.match.Kind == model.Exact {
		return f.plus(r.form)
	}
	return newDigest("rows").form(f).form(r.form).sum()
}

// groupedBy gives each edited row a group of its own.
func (t *table) groupedBy(groupOf func(*Row) (name string, isExact bool)) (groups []Group) {
	numbers := map[string]int{}
	for _, row := range t.rows {
		name, isExact := groupOf(row)
		if i, seen := numbers[name]; seen && !row.IsEdited {
			groups[i].Rows = append(groups[i].Rows, row)
			continue
		}
		if !row.IsEdited {
			numbers[name] = len(groups)
		}
		groups = append(groups, Group{Rows: []*Row{row}, IsExact: isExact})
	}
	for i, g := range groups {
		for _, row := range g.Rows {
			groups[i].Key = groups[i].Key.plus(row.form)
		}
	}
	return groups
}

// byShape groups rows by their directives, without the words that make them match.
func (r *Router) byShape(row *Row) (string, bool) {
	rest := *row.Directive
	if rest.Name == "rewrite" {
		rest.Args = append([]string{""}, rest.Args[1:]...)
	} else {
		rest.Args = nil
	}
	return fmt.Sprint(row.match.Kind, strings.HasSuffix(row.match.Pattern, "/")) + r.options.Shape(&rest), false
}

// firstMatch returns the place of the first regex or exact row that matches, or -1. It also stops
// at a regex that cannot be matched.
func (r *Router) firstMatch(rows []*Row, subject string) int {
	lowered := strings.ToLower(subject)
	return slices.IndexFunc(rows, func(row *Row) bool {
		if row.match.Kind != model.Regex {
			return row.match.Pattern == subject
		}
		if !row.outline.MayMatch(lowered) {
			return false
		}
		match, decided := r.test(row.match, subject)
		return match != nil || !decided
	})
}

// A Lookup is a walk's search of a long table.
type Lookup struct {
	LookupKey
	Groups []Group
	// Hit is the row that won, or nil.
	Hit *Row
	// Dimensions are those that the text which was looked up is made from.
	Dimensions []Dimension
	// Used and Tests count what the answer had of each once this lookup was made.
	Used, Tests int
	// If Whole is set, that text is Lead, and then the dimension as far as the byte Stop.
	Whole bool
	Lead  string
	Stop  byte
}

// A LookupKey is equal for lookups of one text in tables that differ only in their edited rows.
type LookupKey struct{ common, subject Form }

// Searches reports whether a row is in the table of l.
func (l *Lookup) Searches(row *Row) bool { return l.Groups[0].Rows[0].table == row.table }

// Finds reports whether l has hit a row, or its like on the other side.
func (l *Lookup) Finds(row *Row) bool { return l.Hit != nil && l.Hit.form == row.form }

// Form is equal for a row and its like on the other side.
func (r *Row) Form() Form { return r.form }

// MayMeet reports whether the row may match any of some texts.
func (r *Row) MayMeet(texts pcre.Subject) bool { return r.outline.MayMeet(texts) }

// Repeats reports whether two tests ask the same.
func (t Test) Repeats(other Test) bool {
	return t.Question == other.Question && t.Dimension == other.Dimension
}

// IsFor reports whether a test asks for a row, or about what follows its prefix. Every row of a group
// has its own such tests.
func (t Test) IsFor(row *Row, questions *Questions) bool {
	return t.asked == questions.Of(row.match) || t.isOfRest && row.match.IsPrefix()
}

// lookUp notes that a table has given hit for subject. If groups is nil, they are the table's own.
func (t *tracer) lookUp(subject text, tb *table, hit *Row, groups []Group) {
	if t == nil || subject.atoms == nil || len(tb.rows) == 0 {
		return
	}
	if !tb.isLong {
		t.askWhich(subject, tb.literals)
		for _, row := range tb.rows {
			if row.match.Kind == model.Regex && (hit == nil || hit.match.Kind == model.Regex) {
				t.askRegex(subject, row.match)
				if row == hit {
					break
				}
			}
		}
		return
	}
	l := Lookup{LookupKey: LookupKey{tb.common, subject.form()}, Groups: groups, Hit: hit}
	if groups == nil {
		l.Groups = tb.groups
	}
	l.describe(t.plain(subject, nil))
	isSample := t.probe.isSampleSpelling() && l.Lead != "" && !l.Whole // only the query is left to vary
	if l.Dimensions == nil || isSample {
		return
	}
	for _, row := range append(slices.Clip(t.probe.Focus), hit) {
		if row != nil && row.table == tb {
			t.askRegex(subject, row.match)
		}
	}
	l.Used, l.Tests = len(t.Used), len(t.Tests)
	t.Lookups = append(t.Lookups, l)
}

// describe says what the atoms of a subject are made from.
func (l *Lookup) describe(atoms []atom) {
	subject := text{atoms: atoms}
	l.Dimensions, l.Lead = subject.dimensions(), subject.lead()
	varying := slices.DeleteFunc(slices.Clone(atoms), func(a atom) bool { return a.term == nil })
	if len(varying) == 0 || atoms[len(atoms)-1].term == nil || len(atoms)-slices.IndexFunc(atoms, func(a atom) bool { return a.term != nil }) != len(varying) {
		return
	}
	_, isInput := varying[0].term.(input)
	isPart := func(i, group int) bool {
		part := varying[i].partOfTarget()
		return part != nil && part.group == group && len(part.of.atoms) == 1 && part.of.atoms[0].term == input{Dimension{Kind: Target}}
	}
	switch {
	case len(varying) == 1 && isPart(0, pathGroup):
		l.Whole, l.Stop = true, '?'
	case len(varying) == 1 && isInput, len(varying) == 3 && isPart(0, pathGroup) && isPart(1, markGroup) && isPart(2, queryGroup):
		l.Whole = true
	}
}

func (t text) dimensions() (list []Dimension) {
	t.eachTerm(func(each term) {
		if in, isInput := each.(input); isInput && !slices.Contains(list, in.Dimension) {
			list = append(list, in.Dimension)
		}
	})
	return list
}
