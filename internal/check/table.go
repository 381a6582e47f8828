package check

import (
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/internal/rule"
)

func tableRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "invalid-table",
		Reason: "Each line of a map, geo or split_clients is a key and one value. A map has each key once, whatever its letter case.",
		Bad:    rule.InHTTP("map $uri $kind { /a one; /A two; }"),
		Good:   rule.InHTTP("map $uri $kind { /a one; /b two; }"),
		Names:  []string{"map", "geo", "split_clients", "types"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			t := table{Context: c, block: &model.Block{Directive: d, Parent: b}, keys: map[string]*directive.Directive{}, ranges: d.Find("ranges") != nil}
			for _, entry := range d.Body {
				t.check(entry)
			}
		},
	}}
}

type table struct {
	*rule.Context
	block   *model.Block
	keys    map[string]*directive.Directive
	ranges  bool
	percent float64
}

func (t *table) check(entry *directive.Directive) {
	kind := t.block.Name
	switch {
	case entry.Form == directive.Comment:
	case entry.Form != directive.Statement:
		t.Reportf(t.block, entry, "a line of %s takes no block", kind).Hint("Put a regex with braces in quotes.")
	case kind == "types":
	case len(entry.Args) == 0 && (kind == "map" && (entry.Name == "hostnames" || entry.Name == "volatile") ||
		kind == "geo" && (entry.Name == "ranges" || entry.Name == "proxy_recursive" || entry.Name == "volatile")):
	case len(entry.Args) != 1:
		t.Reportf(t.block, entry, "a line of %s is a key and one value, and %q has %d", kind, entry.Name, len(entry.Args))
	case entry.Name == "include":
	case kind == "map":
		t.mapKey(entry)
	case kind == "geo":
		t.geoKey(entry)
	default:
		t.share(entry)
	}
}

func (t *table) mapKey(entry *directive.Directive) {
	key := entry.Name
	switch {
	case strings.HasPrefix(key, "~"):
		return
	case key != "default": // kept apart from an escaped key of that name
		key = `\` + strings.ToLower(strings.TrimPrefix(key, `\`))
	}
	if first := t.keys[key]; first != nil {
		t.Reportf(t.block, entry, "this map has the key %q twice", entry.Name).Also(first.Pos, "first given here")
	}
	t.keys[key] = entry
}

func (t *table) geoKey(entry *directive.Directive) {
	key := entry.Name
	switch key {
	case "default":
		return
	case "delete", "proxy":
		key = entry.Args[0]
	}
	from, to, isRange := strings.Cut(key, "-")
	switch wantsRanges := t.ranges && entry.Name != "proxy"; {
	case wantsRanges && !(isRange && isNetwork(from) && isNetwork(to)):
		t.Reportf(t.block, entry, "%q is not a range such as 192.0.2.0-192.0.2.255", key)
	case !wantsRanges && !isNetwork(key):
		t.Reportf(t.block, entry, "%q is not an address or a network", key)
	}
}

func (t *table) share(entry *directive.Directive) {
	if entry.Name == "*" {
		return
	}
	number, isPercent := strings.CutSuffix(entry.Name, "%")
	percent, err := strconv.ParseFloat(number, 64)
	const roundingError = 0.001
	if t.percent += percent; !isPercent || err != nil || percent <= 0 {
		t.Reportf(t.block, entry, "%q is not a share such as 10%% or *", entry.Name)
	} else if t.percent > 100+roundingError {
		t.Reportf(t.block, entry, "the shares add up to more than 100%%")
	}
}
