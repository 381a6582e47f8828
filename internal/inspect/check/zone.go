package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func zoneRules() []rule.Rule {
	const perAddress = "nginx::limit_req_zone: $binary_remote_addr zone=per_ip:10m rate=10r/s\n"
	caches := strings.Fields("proxy_cache fastcgi_cache uwsgi_cache scgi_cache")
	cachePaths := strings.Fields("proxy_cache_path fastcgi_cache_path uwsgi_cache_path scgi_cache_path")
	return []rule.Rule{{
		Code:      "unknown-zone",
		Reason:    "A cache or a limit uses a zone of shared memory, which a directive in http must define.",
		Bad:       rule.InLocation("limit_req zone=per_ip;"),
		Good:      perAddress + rule.InLocation("limit_req zone=per_ip;"),
		Names:     append(caches, "limit_req", "limit_conn"),
		Directive: unknownZone,
	}, {
		Code:      "invalid-zone",
		Reason:    "A zone has a name and a size. One name cannot serve two purposes, or have two sizes.",
		Bad:       rule.InServer("ssl_session_cache shared:SSL:50m;"),
		Good:      rule.InServer("ssl_session_cache shared:example:50m;"),
		Names:     append(cachePaths, "limit_req_zone", "limit_conn_zone", "ssl_session_cache", "zone"),
		Directive: invalidZone,
	}, {
		Code:      "duplicate-limit",
		Reason:    "A block may have several limits, but only one in each zone.",
		Bad:       perAddress + rule.InLocation("limit_req zone=per_ip;\nlimit_req zone=per_ip burst=5;"),
		Good:      perAddress + rule.InLocation("limit_req zone=per_ip burst=5;"),
		Names:     []string{"limit_req", "limit_conn"},
		Directive: repeatedLimit,
	}}
}

func unknownZone(c *rule.Context, b *model.Block, d *directive.Directive) {
	zone, definer := d.Args[0], d.Name+"_path"
	switch d.Name {
	case "limit_req":
		if flags("zone= nodelay").with(known.Number, "burst= delay=").check(c, b, d, d.Args) {
			aboveZero(c, b, d, d.Args, "burst=", "delay=")
		}
		var named bool
		zone, named = model.Option(d, "zone")
		if !named {
			c.Reportf(b, d, "limit_req needs zone=NAME")
			return
		}
		definer = "limit_req_zone"
	case "limit_conn":
		definer = "limit_conn_zone"
		if !within(d.Args[1], 1, 65535) {
			c.Reportf(b, d, "limit_conn takes a zone and a number from 1 to 65535, not %q", d.Args[1])
		}
	default:
		if zone == "off" || hasVariable(zone) {
			return
		}
	}
	switch definition := c.Zones[zone]; {
	case definition == nil:
		c.Undefined(b, d, rule.Undefined{
			Name: rule.Name{Kind: rule.Zones, Name: zone}, What: "zone",
			Known: func() []string { return slices.Sorted(maps.Keys(c.Zones)) },
		})
	case definition.Name != definer:
		c.Reportf(b, d, "the zone %q belongs to %s, and not to %s", zone, definition.Name, definer).Also(definition.Pos, "it is defined here")
	}
}

func invalidZone(c *rule.Context, b *model.Block, d *directive.Directive) {
	checkZoneOptions(c, b, d)
	name, size, defines := model.ZoneOf(d)
	shareable := d.Name == "ssl_session_cache" || d.Name == "zone"
	switch first := c.Zones[name]; {
	case !defines && !shareable:
		c.Reportf(b, d, "%s needs the name and size of its zone", d.Name)
	case !defines:
	case d.Name == "zone" && size == "":
		if first == nil && !c.External[rule.Name{Kind: rule.Zones, Name: name}] {
			c.Missingf(b, d, "nothing gives the zone %q a size", name)
		}
	case !known.Accepts(known.Size, size) || name == "":
		if d.Name != "ssl_session_cache" {
			c.Reportf(b, d, "a zone needs a name and a size such as 10m, not %q and %q", name, size)
		}
	case known.Bytes(size) < int64(leastSize(d)):
		c.Reportf(b, d, "the zone %q is too small", name).Hint("It needs %dk or more.", leastSize(d)>>10)
	case first == d:
	case first.Name != d.Name || !shareable:
		c.Reportf(b, d, "the zone %q is already defined, by %s", name, first.Name).Also(first.Pos, "it is defined here")
	default:
		if _, other, _ := model.ZoneOf(first); known.Accepts(known.Size, other) && known.Bytes(other) != known.Bytes(size) {
			twoSizes(c, b, d, first)
		}
	}
}

func twoSizes(c *rule.Context, b *model.Block, d, first *directive.Directive) {
	if !d.Pos.Known() && first.Pos.Known() {
		d, first = first, d
	}
	name, size, _ := model.ZoneOf(d)
	_, other, _ := model.ZoneOf(first)
	if first.Pos.Known() {
		c.Reportf(b, d, "the zone %q has the size %q here, and %q elsewhere", name, size, other).
			Also(first.Pos, "the other is here").Hint("Give this one another name, or both one size.")
		return
	}
	c.Reportf(b, d, "the zone %q has the size %q here, and %q in the default of nginx::%s", name, size, other, first.Name).
		Hint("Give this one another name, or set that parameter to the same size.")
}

// leastSize returns the minimum size of d's zone on a machine with the smallest memory pages.
func leastSize(d *directive.Directive) int {
	const page = 4 << 10
	if strings.HasSuffix(d.Name, "_cache_path") {
		return 2 * page
	}
	return 8 * page
}

func repeatedLimit(c *rule.Context, b *model.Block, d *directive.Directive) {
	type limit struct {
		block *model.Block
		zone  string
	}
	zone, named := model.Option(d, "zone")
	if !named {
		zone = d.Args[0]
	}
	if first, again := rule.First(c, limit{b, zone}, d); again {
		c.Reportf(b, d, "this block has two limits in the zone %q", zone).Also(first.Pos, "the other is here")
	}
}

func checkZoneOptions(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch {
	case strings.HasSuffix(d.Name, "_cache_path"):
		flags("levels= keys_zone= purger= purger_files= purger_sleep= purger_threshold=").
			with(known.Flag, "use_temp_path=").with(known.Seconds, "inactive=").with(known.Offset, "max_size= min_free=").
			with(known.Number, "loader_files= manager_files=").
			with(known.Msec, "loader_sleep= loader_threshold= manager_sleep= manager_threshold=").check(c, b, d, d.Args[1:])
		if levels, given := model.Option(d, "levels"); given && !isLevels(levels) {
			c.Reportf(b, d, "levels takes up to three of 1 and 2, such as 1:2, not %q", levels)
		}
	case strings.HasPrefix(d.Name, "limit_"):
		flags("zone= rate= sync").check(c, b, d, d.Args[1:])
		rate, given := model.Option(d, "rate")
		if given && !isPositive(known.Number, strings.TrimSuffix(strings.TrimSuffix(rate, "r/s"), "r/m")) {
			c.Reportf(b, d, "a rate is a number of r/s or r/m, not %q", rate)
		}
	}
}

func isLevels(levels string) bool {
	parts := strings.Split(levels, ":")
	return levels == "" || len(parts) <= 3 && !slices.ContainsFunc(parts, func(part string) bool { return part != "1" && part != "2" })
}
