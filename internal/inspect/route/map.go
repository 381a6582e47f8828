package route

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file gives the variables of map, geo and split_clients their values.

// mostDepth is how deep nginx lets variables refer to each other.
const mostDepth = 100

// defined returns the value of a variable that a block defines. nginx computes it once for each request.
func (w *walk) defined(name string, d *directive.Directive) text {
	w.variables[name] = unknown("$" + name) // for one that refers to itself
	if w.depth >= mostDepth {
		return w.variables[name]
	}
	w.depth++
	var value text
	switch d.Name {
	case "map", "geo":
		value = w.mapped(name, d)
	case "split_clients":
		value = w.split(name, d)
	default:
		value = w.live(name, newDigest("module").directive(d))
	}
	w.depth--
	w.variables[name] = value
	if d.Name == "map" && w.mappingOf(d).isVolatile && w.depth == 0 {
		delete(w.variables, name)
	}
	return value
}

// A mapping is a map or a geo, ready for lookups.
type mapping struct {
	*table
	fallback *directive.Directive
	// exact holds the keys of a map in lower case, wildcards those that hostnames allows, and regexes the rest.
	exact     map[string]*Row
	wildcards names[*Row]
	regexes   []*Row
	// reads holds the variables in its values.
	reads string
	// isUnread is set if it has lines that are not followed, and namesCaptures if it sets other variables.
	isUnread, isVolatile, hasHostnames, namesCaptures, isOfAddresses bool
}

func (r *Router) mappingOf(d *directive.Directive) *mapping {
	return prepare(r, struct{ mapping *directive.Directive }{d}, func() *mapping {
		m := &mapping{exact: map[string]*Row{}, wildcards: names[*Row]{}, fallback: &directive.Directive{Pos: d.Pos}}
		var rows []*Row
		most, reads := mostRows, map[string]bool{}
		for _, entry := range d.Body {
			if d.Name == "geo" {
				rows, most = append(rows, m.addNetwork(entry)...), mostNetworks
				continue
			}
			rows = append(rows, m.addKey(entry, d.Arg(0) == "$remote_addr")...)
			for piece := range model.Pieces(entry.Arg(0)) {
				if piece.Variable != "" && !reads[piece.Variable] && !(piece.IsCapture() && strings.HasPrefix(entry.Name, "~")) {
					reads[piece.Variable], m.reads = true, m.reads+"${"+piece.Variable+"} "
				}
			}
		}
		if m.regexes != nil {
			most = mostRegexKeys
		}
		m.table = r.newTable(rows, most, func(row *Row) (string, bool) {
			if d.Name == "geo" {
				return row.Arg(0), true
			}
			return r.options.Shape(&directive.Directive{Name: "return", Args: []string{"", row.Arg(0)}}), false
		})
		return m
	})
}

func (m *mapping) addNetwork(entry *directive.Directive) []*Row {
	row := networkRow(entry, entry.Name)
	if row == nil {
		m.isUnread = m.isUnread || entry.Form != directive.Comment
		return nil
	}
	return []*Row{row}
}

func (m *mapping) addKey(entry *directive.Directive, isAddress bool) (rows []*Row) {
	key := strings.ToLower(strings.TrimPrefix(entry.Name, `\`))
	switch match := model.KeyMatch(entry.Name); {
	case entry.Form == directive.Comment:
	case len(entry.Args) != 1:
		m.hasHostnames, m.isVolatile = m.hasHostnames || key == "hostnames", m.isVolatile || key == "volatile"
	case entry.Name == "include":
		m.isUnread = true
	case entry.Name == "default":
		m.fallback = entry
	case match.Kind == model.Regex:
		rows = []*Row{{Directive: entry, match: match}}
		m.regexes, m.namesCaptures = append(m.regexes, rows[0]), m.namesCaptures || len(pcre.Names(match.Pattern)) > 0
	case m.hasHostnames:
		for _, match := range nameMatches(key) {
			rows = append(rows, &Row{Directive: entry, match: match})
		}
		m.wildcards.add(key, rows[len(rows)-1])
	case m.exact[key] == nil:
		rows = []*Row{{Directive: entry, match: model.Match{Kind: model.Exact, Pattern: key, Caseless: true}}}
		if isAddress && AddressBits(key) != "" {
			rows[0].match, m.isOfAddresses = exactly(AddressBits(key)), true
		}
		m.exact[key] = rows[0]
	}
	return rows
}

// rowFor returns the row of a map that a key picks, or nil.
func (w *walk) rowFor(m *mapping, key string) *Row {
	if m.hasHostnames {
		key = strings.TrimSuffix(key, ".")
	}
	if row := m.exact[strings.ToLower(key)]; row != nil {
		return row
	}
	if found, ok := m.wildcards.find(strings.ToLower(key)); ok {
		return found.value
	}
	if i := w.firstMatch(m.regexes, key); i >= 0 && key != "" {
		return m.regexes[i]
	}
	return nil
}

// narrowest returns the row of a geo that an address picks, or nil. Of two for one network the
// later wins, and the default is one for the whole family.
func (m *mapping) narrowest(bits string) (best *Row) {
	for _, row := range m.rows {
		if strings.HasPrefix(bits, row.match.Pattern) && (best == nil || max(len(row.match.Pattern), 1) >= len(best.match.Pattern)) {
			best = row
		}
	}
	return best
}

func (w *walk) mapped(name string, d *directive.Directive) text {
	m := w.mappingOf(d)
	var key, tested text
	var hit *Row
	if d.Name == "map" {
		key = w.expand(d.Arg(0))
		tested, hit = key, w.rowFor(m, key.text)
		if bits, isAddress := addressIn(key); isAddress && m.isOfAddresses && m.regexes == nil {
			tested = bits
		}
	} else {
		key = w.addressOf(cmp.Or(strings.Join(d.Args[:len(d.Args)-1], ""), "$remote_addr"))
		w.trace.askAmong(key, "", socketClient)
		if key.text == "" || key.text == socketClient { // nginx takes what is no address for this one
			key = text{text: AddressBits("255.255.255.255"), known: key.known}
		}
		tested, hit = key, m.narrowest(key.text)
	}
	how := newDigest(d.Name).form(m.whole).word(m.fallback.Arg(0)).form(key.form())
	if m.reads != "" && w.trace != nil {
		how = how.form(w.expandAside(m.reads).form())
	}
	if m.isUnread {
		return w.live(name, how.directive(d))
	}
	value, decided := w.valueOfRow(d, m, hit, key)
	if !key.known || !decided || !w.canLookUp(m, tested) {
		return w.live(name, how)
	}
	if w.trace == nil || key.atoms == nil {
		return value
	}
	lookUp := func(q *Question) {
		if m.regexes != nil {
			w.trace.askAmong(tested, "") // no regex is tried on an empty key
		}
		w.trace.lookUp(tested, m.table, hit, w.groupsFor(d, m, q))
	}
	if m.regexes != nil {
		w.behindCaptures = append(slices.Clip(w.behindCaptures), lookUp)
	}
	if !w.isEager(name) && !m.namesCaptures {
		return w.trace.postpone(name, value, how, lookUp)
	}
	w.trace.askAmong(tested, "")
	w.trace.lookUp(tested, m.table, hit, nil)
	if m.isLong { // a test of the value must still find the rows that answer it otherwise
		return w.trace.postpone("", value, newDigest("row").form(value.form()), lookUp)
	}
	return value
}

// valueOfRow expands the value that a row gives, or with no row the default.
func (w *walk) valueOfRow(d *directive.Directive, m *mapping, hit *Row, key text) (value text, decided bool) {
	entry := m.fallback
	if hit != nil {
		entry = hit.Directive
	}
	if hit != nil && hit.match.Kind == model.Regex && strings.HasPrefix(entry.Name, "~") {
		match, decided := w.test(hit.match, key.text)
		if !decided {
			return text{}, false
		}
		w.keepCaptures(hit.match, match, key)
	}
	if d.Name == "geo" {
		w.trace.noteUse(entry)
		return certain(entry.Arg(0)), true
	}
	value = w.valueOf(entry, entry.Arg(0))
	if key.known {
		w.story.took(w.block, syntax.Statement(entry.Pos, "map"), "%s is %q, for %q", d.Last(), value.text, key.text)
	}
	return value, true
}

// canLookUp reports whether automata can tell which row a key picks.
func (w *walk) canLookUp(m *mapping, key text) bool {
	if w.trace == nil || key.atoms == nil {
		return true
	}
	hasCall := false
	key.eachTerm(func(t term) {
		_, isCall := t.(*call)
		hasCall = hasCall || isCall
	})
	return !hasCall && (m.isLong || !slices.ContainsFunc(m.regexes, func(row *Row) bool { return w.trace.questions.Of(row.match).Err != nil }))
}

// groupsFor groups the rows of a long table by how their values answer a question. Without a
// question, each value has a group.
func (w *walk) groupsFor(d *directive.Directive, m *mapping, q *Question) []Group {
	type key struct {
		*mapping
		*Question
	}
	if !m.isLong || d.Name == "geo" {
		return nil
	}
	return prepare(w.Router, key{m, q}, func() []Group {
		return m.groupedBy(func(row *Row) (string, bool) {
			lead, _, hasVariable := strings.Cut(row.Arg(0), "$")
			if q == nil {
				return row.Arg(0), true
			}
			if _, settled := q.After(lead); hasVariable && !settled {
				return "$" + row.Arg(0), true
			}
			return strconv.Itoa(int(q.Label(lead))), false
		})
	})
}

// split returns the value of a split_clients. Which share a client falls in is a dimension of its own.
func (w *walk) split(name string, d *directive.Directive) text {
	var share text
	if w.trace != nil {
		share = w.trace.input(Dimension{Kind: Share, Name: d.Arg(0), Inputs: w.expandAside(d.Arg(0)).form()}, "")
	}
	bound := 0
	for _, entry := range d.Body {
		if entry.Form == directive.Comment {
			continue
		}
		percent, _ := strconv.ParseFloat(strings.TrimSuffix(entry.Name, "%"), 64)
		bound += int(percent*100 + 0.5)
		isIn := entry.Name == "*" || bound >= 10000
		if limit := fmt.Sprintf("%04d", bound); !isIn && w.trace != nil {
			w.trace.askRegex(share, regex(numbersBelow(limit)))
			isIn = share.text < limit
		} else if !isIn {
			claim := fmt.Sprintf("$%s is %q", name, entry.Arg(0))
			isIn = w.assume(claim, claim, fmt.Sprintf("$%s is not %q", name, entry.Arg(0)))
		}
		if isIn {
			w.trace.noteUse(entry)
			w.story.conceal(entry, entry.Arg(0))
			return certain(entry.Arg(0))
		}
	}
	return certain("")
}

// numbersBelow returns a regex for the numbers that have as many digits as limit, and are less.
func numbersBelow(limit string) string {
	choices := []string{`\z`}
	for i, digit := range limit {
		if digit > '0' {
			choices = append(choices, fmt.Sprintf("%s[0-%c]", limit[:i], digit-1))
		}
	}
	return "^(?:" + strings.Join(choices, "|") + ")"
}
