package lower

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

// variables writes the maps and geos of the class or of a server.
func (l *lowerer) variables(maps []bound.Map, geos []bound.Geo) {
	for i := range maps {
		l.stringMap(&maps[i])
	}
	for i := range geos {
		l.geo(&geos[i])
	}
}

func (l *lowerer) variableName() string { return "$" + strings.TrimPrefix(l.decl.Title, "$") }

func (l *lowerer) stringMap(m *bound.Map) {
	defer l.enter(m)()
	dir, name := l.contextDir(m.Context, m.Ensure), m.Title+"-map.conf"
	if isAbsent(m.Ensure) {
		l.absent(name, dir)
		return
	}
	block := l.begin("map", syntax.Word(m.String.Get()), l.variableName())
	block.Pos = param.Pos(m.String).Or(block.Pos)
	l.put(m.Hostnames)
	l.result("default", m.Default)
	l.put(m.IncludeFiles)
	if b := l.use(m.Mappings); b != nil {
		for _, e := range l.mappings(b) {
			l.add(e.Key.Pos, syntax.Word(e.Key.Text), l.word(b.Spec, e.Value))
		}
	}
	l.out.End()
	l.file(dir, name, l.rootAccess())
}

// result writes a line whose value may be empty, as a map's result may.
func (l *lowerer) result(name string, f param.Field) {
	if b := l.use(f); b != nil {
		l.add(b.Value.Pos, name, l.word(b.Spec, b.Value))
	}
}

func (l *lowerer) mappings(b *param.Binding) []value.Entry {
	entries := l.distinct(b.Spec, b.Value.Entries)
	for _, item := range b.Value.Items {
		entries = append(entries, value.Entry{Key: item.Get("key"), Value: item.Get("value")})
	}
	if l.AsWritten || b.Value.Is(value.Array) {
		return entries
	}
	match := func(e value.Entry) model.Match { return model.KeyMatch(syntax.Word(e.Key.Text)) }
	sorted, swapped := order.Rule[value.Entry]{
		Compare:   func(a, b value.Entry) int { return cmp.Compare(a.Key.Text, b.Key.Text) },
		Sensitive: func(e value.Entry) bool { return match(e).Kind == model.Regex },
		Clash: func(a, b value.Entry) bool {
			return a.Value.Text != b.Value.Text && l.regexesOverlap(match(a), match(b))
		},
	}.Sort(entries)
	if l.Mends.Has(mend.WrittenOrder) {
		if swapped != nil {
			l.risk(mend.WrittenOrder, swapped[0].Key.Pos, "The first regex that matches wins. Give the mappings in the order that is meant, as an array of {key, value}.")
		}
		return entries
	}
	if swapped != nil {
		first, second := swapped[0].Key, swapped[1].Key
		order.Warn(l.report, first.Pos, second.Pos, "Puppet sorts mappings by key, which puts %q before %q, and the first regex to match wins", second.Text, first.Text).
			In(l.decl).Hint("An array of {key, value} keeps its order too.")
	}
	return sorted
}

func (l *lowerer) geo(g *bound.Geo) {
	defer l.enter(g)()
	name := g.Title + "-geo.conf"
	if isAbsent(g.Ensure) {
		l.absent(name, "conf.d")
		return
	}
	l.begin("geo", append(l.words(nil, g.Address), l.variableName())...)
	l.put(g.Ranges)
	l.result("default", g.Default)
	l.put(g.Delete)
	if g.Proxies.IsSet() {
		l.put(g.ProxyRecursive, g.Proxies)
	}
	if b := l.use(g.Networks); b != nil {
		for _, e := range l.networks(b) {
			if !e.Value.IsScalar() {
				l.report.Errorf(report.WrongType, e.Key.Pos, "the network %q needs a result, not %s", e.Key.Text, e.Value.Describe()).In(l.decl)
			}
			l.add(e.Key.Pos, e.Key.Text, l.word(b.Spec, e.Value))
		}
	}
	l.out.End()
	l.file("conf.d", name, l.rootAccess())
}

// networks returns a geo's entries by ascending address, which nginx loads fastest.
func (l *lowerer) networks(b *param.Binding) []value.Entry {
	var entries []value.Entry
	for _, e := range b.Value.Entries {
		// Later releases of the module list the networks under each result.
		for _, network := range e.Value.Items {
			entries = append(entries, value.Entry{Key: network, Value: e.Key})
		}
		if !e.Value.Is(value.Array) {
			entries = append(entries, e)
		}
	}
	entries = l.distinct(b.Spec, entries)
	starts := make(map[*value.Value][]byte, len(entries))
	for _, e := range entries {
		start, ok := firstAddress(e.Key.Text)
		if !ok {
			l.report.Errorf(report.InvalidValue, e.Key.Pos, "%q is not an address, a network or a range", e.Key.Text).In(l.decl)
		}
		// As numbers, so an IPv4 address is a small IPv6 one.
		starts[e.Key] = append(make([]byte, 16-start.BitLen()/8, 16), start.AsSlice()...)
	}
	if !l.AsWritten {
		slices.SortStableFunc(entries, func(a, b value.Entry) int { return slices.Compare(starts[a.Key], starts[b.Key]) })
	}
	return entries
}

func firstAddress(network string) (netip.Addr, bool) {
	network, _, _ = strings.Cut(network, "-")
	if prefix, err := netip.ParsePrefix(network); err == nil {
		return prefix.Masked().Addr(), true
	}
	addr, err := netip.ParseAddr(network)
	return addr, err == nil
}
