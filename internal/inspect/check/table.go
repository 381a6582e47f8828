package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func tableRules() []rule.Rule {
	return []rule.Rule{{
		Code:   "invalid-table",
		Reason: "Each line of a map, geo or split_clients is a key and one value. A map has each key once, whatever its letter case.",
		Bad:    rule.InHTTP("map $uri $kind { /a one; /A two; }"),
		Good:   rule.InHTTP("map $uri $kind { /a one; /b two; }"),
		Names:  []string{"map", "geo", "split_clients", "types"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			t := table{Context: c, block: &model.Block{Directive: d, Parent: b}, keys: map[string]*directive.Directive{}}
			for _, entry := range d.Body {
				t.check(entry)
			}
		},
	}, {
		Code:   "late-hash-size",
		Reason: "The first map fixes the size of the hashes of all maps, so nginx takes a later setting for a duplicate.",
		Bad:    rule.InHTTP("map $uri $kind { /a one; }\nmap_hash_max_size 4096;"),
		Good:   rule.InHTTP("map_hash_max_size 4096;\nmap $uri $kind { /a one; }"),
		In:     known.HTTP | known.Stream,
		Block:  lateHashSize,
	}}
}

func lateHashSize(c *rule.Context, b *model.Block) {
	first := b.Find("map")
	if first == nil {
		return
	}
	for _, d := range b.Body[slices.Index(b.Body, first):] {
		if d.Name == "map_hash_max_size" || d.Name == "map_hash_bucket_size" {
			c.Reportf(b, d, "%s must come before the first map", d.Name).Also(first.Pos, "that map is here")
		}
	}
}

// A table is the state of checking a block of keys and values, such as a map, line by line.
type table struct {
	*rule.Context
	block *model.Block
	keys  map[string]*directive.Directive
	// hostnames and ranges change how the keys after them are read, and an
	// include that cannot be read may hold either. unseen is set after such an include.
	hostnames, ranges, unseen bool
	hasNetworks               bool
	// shared is what the shares so far add up to, in hundredths of a percent.
	shared int
}

func (t *table) check(entry *directive.Directive) {
	kind := t.block.Name
	switch {
	case entry.Form == directive.Comment:
	case entry.Form != directive.Statement:
		t.Reportf(t.block, entry, "a line of %s takes no block", kind).Hint("Put a regex with braces in quotes.")
	case kind == "types":
	case entry.Name == "include" && len(entry.Args) == 1:
		t.unseen = true
	case kind == "split_clients":
		t.share(entry)
	case len(entry.Args) == 0 && t.setMode(entry):
	case len(entry.Args) != 1:
		t.Reportf(t.block, entry, "a line of %s is a key and one value, and %q has %d", kind, entry.Name, len(entry.Args))
	case kind == "map":
		t.mapKey(entry)
	case !t.unseen:
		t.geoKey(entry)
	}
}

// setMode handles a line of one word, such as hostnames, and reports whether that
// word is valid in this table.
func (t *table) setMode(entry *directive.Directive) bool {
	switch t.block.Name + " " + entry.Name {
	case "map hostnames":
		t.hostnames = true
	case "geo ranges":
		t.ranges = true
		if t.hasNetworks {
			t.Reportf(t.block, entry, "ranges must come first in a geo")
		}
	case "map volatile", "geo volatile", "geo proxy_recursive":
	default:
		return false
	}
	return true
}

func (t *table) mapKey(entry *directive.Directive) {
	// Keys get a prefix, so that a wildcard or the word default does not clash with a
	// plain key of the same spelling.
	const plain, wildcard = "=", "*"
	key := strings.ToLower(strings.TrimPrefix(entry.Name, `\`))
	switch {
	case strings.HasPrefix(entry.Name, "~"):
	case entry.Name == "default":
		t.claim(entry.Name, entry)
	case !t.hostnames:
		t.claim(plain+key, entry)
	case isBadWildcard(key):
		t.Reportf(t.block, entry, "%q is not a host name or a wildcard", entry.Name)
	case len(key) > 1 && key[0] == '.':
		t.claim(plain+key[1:], entry)
		t.claim(wildcard+"*"+key, entry)
	case strings.Contains(key, "*"):
		t.claim(wildcard+key, entry)
	default:
		t.claim(plain+key, entry)
	}
}

func (t *table) claim(key string, entry *directive.Directive) {
	if first := t.keys[key]; first != nil && !(t.unseen && strings.Contains(key, "*")) {
		t.Reportf(t.block, entry, "this map has the key %q twice", entry.Name).Also(first.Pos, "first given here")
	}
	t.keys[key] = entry
}

func (t *table) share(entry *directive.Directive) {
	if len(entry.Args) != 1 { // only a warning, since nginx does not count the arguments
		t.Warnf(t.block, entry, "a line of split_clients is a share and one value, and %q has %d", entry.Name, len(entry.Args))
	}
	const all = 100_00
	if entry.Name == "*" {
		t.shared = all
		return
	}
	share := hundredths(entry.Name)
	t.shared += min(share, all+1)
	if share == 0 {
		t.Reportf(t.block, entry, "%q is not a share such as 10%% or *", entry.Name).Hint("A share is above zero, and has at most two decimals.")
	} else if t.shared > all {
		t.Reportf(t.block, entry, "the shares add up to more than 100%%")
	}
}

// hundredths returns 1250 for 12.5%, and 0 for what nginx cannot read.
func hundredths(share string) int {
	number, isPercent := strings.CutSuffix(share, "%")
	whole, decimals, _ := strings.Cut(number, ".")
	if !isPercent || len(decimals) > 2 || !known.Accepts(known.Number, whole+decimals) {
		return 0
	}
	n, _ := strconv.Atoi(whole + (decimals + "00")[:2])
	return n
}
