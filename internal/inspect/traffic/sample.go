package traffic

import (
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
)

// A class that has looked into a long table still holds the requests that its other rows would take.
// Those are covered by trying one row of each group: the class is explored again, for just the
// requests that this row takes. Every edited row is a group by itself. If the result may not hold for
// the rest of the group, the next row is tried too.

// A sampled is a table whose rows need no trying within a region. If edited is set, that holds
// only on the side of that row.
type sampled struct {
	key    route.LookupKey
	edited *route.Row
}

func (r Region) hasSampled(l *route.Lookup) bool {
	return slices.ContainsFunc(r.sampled, func(s sampled) bool { return s.key == l.LookupKey && (s.edited == nil || l.Searches(s.edited)) })
}

// A trial is what exploring the requests of one row has shown.
type trial struct {
	row    *route.Row
	lookup *route.Lookup
	// isTaken is set if the row takes any request, and isUnique if the result stands for no other row.
	isTaken, isUnique bool
	// isByChance is set if the sides agree without both having come by this row. They may not for another.
	isByChance bool
	// goesOn is set if a request that the row has taken is put to any further test.
	goesOn bool
	// tests and lookups are those on the table's own dimensions, which other rows may answer otherwise.
	tests   []route.Test
	lookups []route.Lookup
}

func (t *trial) isFoundBy(a *route.Answer) bool {
	return slices.ContainsFunc(a.Lookups, func(l route.Lookup) bool { return l.LookupKey == t.lookup.LookupKey && l.Finds(t.row) })
}

func (t *trial) isTakenIn(c *Class) bool {
	return slices.ContainsFunc(c.Cases, func(each route.Case) bool { return slices.ContainsFunc(each.Answers, t.isFoundBy) })
}

func (t *trial) add(c *Class, verdict Verdict, questions *route.Questions) {
	t.isTaken, t.isUnique = true, t.isUnique || verdict == Unique
	for _, each := range c.Cases {
		i := slices.IndexFunc(each.Answers, t.isFoundBy)
		if i < 0 {
			continue
		}
		for _, a := range each.Answers {
			t.addAnswer(a, each.Answers[i], verdict)
			t.goesOn = t.goesOn || !t.endsAtRow(a, questions)
		}
	}
}

func (t *trial) endsAtRow(a *route.Answer, questions *route.Questions) bool {
	i := slices.IndexFunc(a.Lookups, func(l route.Lookup) bool { return l.LookupKey == t.lookup.LookupKey })
	if i < 0 || !t.isFoundBy(a) {
		return false
	}
	earlier := a.Tests[:min(a.Lookups[i].Tests, len(a.Tests))]
	return !slices.ContainsFunc(a.Lookups[i:], func(l route.Lookup) bool { return l.LookupKey != t.lookup.LookupKey }) &&
		!slices.ContainsFunc(a.Tests[len(earlier):], func(test route.Test) bool {
			return !test.IsFor(t.row, questions) && !slices.ContainsFunc(earlier, test.Repeats)
		})
}

// A visit is a group of a table, and the directives by which the walks of a class have come to that.
// If a request ends at its row, nothing else about the class has a say in its answer.
type visit struct {
	table route.LookupKey
	group route.Form
	way   string
	// rival is the edited row whose requests are being tried, and which may take them from this group.
	rival *route.Row
}

func (r Region) rivalIn(key route.LookupKey) (row *route.Row) {
	for _, s := range r.sampled {
		if s.key == key {
			row = s.edited
		}
	}
	return row
}

func wayTo(key route.LookupKey, c *Class) string {
	var ways []string
	for _, each := range c.Cases {
		var way []byte
		for _, a := range each.Answers {
			i := slices.IndexFunc(a.Lookups, func(l route.Lookup) bool { return l.LookupKey == key })
			if i >= 0 {
				for _, d := range a.Used[:a.Lookups[i].Used] {
					way = fmt.Appendf(way, "%p", d)
				}
			}
			way = append(way, ' ')
		}
		ways = append(ways, string(way))
	}
	slices.Sort(ways)
	return fmt.Sprint(slices.Compact(ways), c.probe.Strict, c.probe.Eager)
}

// addAnswer takes in one side's answer, in a case where finder has come by the row.
func (t *trial) addAnswer(a, finder *route.Answer, verdict Verdict) {
	isOwn := func(d route.Dimension) bool { return slices.Contains(t.lookup.Dimensions, d) }
	t.isByChance = t.isByChance || verdict == Same && !t.isFoundBy(a)
	for _, test := range a.Tests {
		if isOwn(test.Dimension) {
			t.tests = append(t.tests, test)
		}
	}
	for _, l := range a.Lookups {
		if !slices.ContainsFunc(l.Dimensions, isOwn) {
			continue
		}
		t.lookups = append(t.lookups, l)
		// If the sides search different tables, one row says nothing of where the others are in both.
		t.isUnique = t.isUnique || !hasKey(finder.Lookups, l.LookupKey)
	}
}

func hasKey(lookups []route.Lookup, key route.LookupKey) bool {
	return slices.ContainsFunc(lookups, func(l route.Lookup) bool { return l.LookupKey == key })
}

// A sampling covers the long tables of one class.
type sampling struct {
	*search
	region  Region
	lookups []route.Lookup
	// others are the regions that have had to be split off the class.
	others []Region
}

func (s *search) sampleTables(c *Class) (others []Region) {
	m, done := &sampling{search: s, region: c.Region}, map[visit]bool{}
	for answer := range c.Answers() {
		for _, l := range answer.Lookups {
			m.addLookup(l)
		}
	}
	for i := 0; i < len(m.lookups); i++ {
		l := m.lookups[i]
		if m.region.hasSampled(&l) {
			continue
		}
		way := wayTo(l.LookupKey, c)
		for _, group := range l.Groups {
			if v := (visit{l.LookupKey, group.Key, way, m.region.rivalIn(l.LookupKey)}); !done[v] && !s.ended[v] {
				done[v], s.ended[v] = true, m.sampleParts(&l, group)
			}
		}
	}
	return m.others
}

func (m *sampling) addLookup(l route.Lookup) {
	if !slices.ContainsFunc(m.lookups, func(known route.Lookup) bool {
		return known.LookupKey == l.LookupKey && &known.Groups[0] == &l.Groups[0]
	}) {
		m.lookups = append(m.lookups, l)
	}
}

// sampleParts samples each part into which other lookups of the table divide a group. Two tests of a
// map's value group its rows in two ways, and a row stands only for those that answer both alike.
func (m *sampling) sampleParts(l *route.Lookup, group route.Group) (ends bool) {
	parts := []route.Group{group}
	for _, other := range m.lookups {
		isAlike := func(g route.Group) bool { return g.Key == group.Key }
		if len(group.Rows) > 1 && other.LookupKey == l.LookupKey && !slices.ContainsFunc(other.Groups, isAlike) {
			parts = divided(parts, other.Groups)
		}
	}
	ends = true
	for _, part := range parts {
		ends = m.sample(l, part) && ends
	}
	return ends
}

func divided(groups, by []route.Group) (parts []route.Group) {
	homes := map[route.Form]int{}
	for i, g := range by {
		for _, row := range g.Rows {
			homes[row.Form()] = i
		}
	}
	for _, g := range groups {
		places := map[int]int{}
		for _, row := range g.Rows {
			i, found := places[homes[row.Form()]]
			if !found {
				i, parts = len(parts), append(parts, route.Group{IsExact: g.IsExact})
				places[homes[row.Form()]] = i
			}
			parts[i].Rows = append(parts[i].Rows, row)
		}
	}
	return parts
}

// sample tries rows of a group, until one stands for the rest. It reports whether the requests of
// that row end there.
func (m *sampling) sample(l *route.Lookup, group route.Group) (ends bool) {
	if len(group.Rows) == 1 && l.Finds(group.Rows[0]) { // the class itself is that row's
		return false
	}
	for i := m.nextRow(l, group, 0); i < len(group.Rows) && !m.stopped && m.ctx.Err() == nil; {
		t := m.try(l, group.Rows[i])
		switch {
		case len(group.Rows) == 1:
			// What an edited row does may depend on the very text that it has taken.
			return t.isTaken && !t.goesOn && !t.isUnique && !t.row.IsEdited
		case t.isTaken && m.adopt(t): // the class is narrower now, so the same row is tried again
			i--
		case t.isTaken && !t.isUnique && (group.IsExact || !t.isByChance):
			return !t.goesOn
		}
		i = m.nextRow(l, group, i+1)
	}
	return false
}

// nextRow returns the first row, from one on, that may take a request of the class.
func (m *sampling) nextRow(l *route.Lookup, group route.Group, from int) int {
	if !l.Whole {
		return from
	}
	texts := m.textsOf(m.region, l.Dimensions[0])
	key := rowSearch{&group.Rows[0], len(group.Rows), from, l.Lead, l.Stop}
	next, known := texts.rows[key]
	if !known {
		subject := texts.Subject(l.Lead, l.Stop)
		for next = from; next < len(group.Rows) && !group.Rows[next].MayMeet(subject); {
			next++
		}
		texts.rows[key] = next
	}
	m.spent += next - from
	return next
}

// A rowSearch is the arguments of nextRow, by which a part remembers its result.
type rowSearch struct {
	first       **route.Row
	count, from int
	lead        string
	stop        byte
}

func (m *sampling) try(l *route.Lookup, row *route.Row) *trial {
	region, covered := m.region, sampled{key: l.LookupKey}
	if row.IsEdited {
		covered.edited = row
	}
	region.probe.Focus, region.sampled = append(slices.Clip(region.probe.Focus), row), append(slices.Clip(region.sampled), covered)
	t := &trial{row: row, lookup: l}
	m.explore(region, t)
	return t
}

// adopt splits the class by the tests that a row has led to, so that each part gets a sample of its
// own. It reports whether that has made the class any narrower.
func (m *sampling) adopt(t *trial) (narrowed bool) {
	for _, l := range t.lookups {
		if l.LookupKey == t.lookup.LookupKey {
			m.addLookup(l)
		} else if !hasKey(m.lookups, l.LookupKey) {
			t.isUnique = true
		}
	}
	for _, test := range t.tests {
		if !test.IsFor(t.row, &m.Questions) && !t.isUnique {
			others, _ := m.narrow(&m.region, test)
			m.others, narrowed = append(m.others, others...), narrowed || others != nil
		}
	}
	return narrowed
}
