package lower

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"iter"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A placed is a location within a block.
type placed struct {
	*bound.Location
	args     []string
	priority int
	digest   [md5.Size]byte
	// root is the server's www_root, if the location inherits it.
	root     param.Bound[string]
	isNested bool
	// isNewToTLS is set if the module would have left it out of the TLS block.
	isNewToTLS bool
}

func placedOf(loc *bound.Location) placed {
	return placed{Location: loc, args: model.LocationArgs(loc.Location.Get()), priority: loc.Priority.Get()}
}

func (p placed) match() model.Match { return model.LocationMatch(p.args) }

func (p placed) isRoot() bool { return p.match().IsPrefix() && p.match().Pattern == "/" }

func (p placed) pos() source.Pos { return param.Decl(p.Location).Pos }

func (s *server) onlyRedirects() bool { return s.SSLRedirect.Get() && !s.hasTLS }

func (s *server) impliesLocation() bool { return s.UseDefaultLocation.Get() && !s.onlyRedirects() }

// replacesImplied reports whether the user declared a location / on one side.
func (s *server) replacesImplied(on side) bool {
	return slices.ContainsFunc(s.locations[on], placed.isRoot)
}

// placeLocations gives each declared location to the blocks that it belongs in.
func (l *lowerer) placeLocations(servers []*server) {
	byTitle := make(map[string]*server, len(servers))
	for _, s := range servers {
		byTitle[sanitized(s.Title)] = s
	}
	for _, s := range servers {
		s.locations[plain] = slices.Grow(s.locations[plain], len(s.Locations))
		for i := range s.Locations {
			l.place(&s.Locations[i], s, byTitle)
		}
	}
	for i := range l.site.Locations {
		l.place(&l.site.Locations[i], nil, byTitle)
	}
	for _, s := range servers {
		s.leaveTwinsOnPlain()
	}
}

// leaveTwinsOnPlain takes a location out of the TLS block again if another is there for the same match.
func (s *server) leaveTwinsOnPlain() {
	if !slices.ContainsFunc(s.locations[tls], func(p placed) bool { return p.isNewToTLS }) {
		return
	}
	onTLS, onPlain := map[model.Match]bool{}, map[model.Match]bool{}
	for _, p := range s.locations[tls] {
		onTLS[p.match()] = onTLS[p.match()] || !p.isNewToTLS
	}
	for _, p := range s.locations[plain] {
		onPlain[p.match()] = true
	}
	s.locations[tls] = slices.DeleteFunc(s.locations[tls], func(p placed) bool {
		isTwin := p.isNewToTLS && onTLS[p.match()]
		if isTwin && !onPlain[p.match()] && !s.redirectsForCertificate && !p.isRoot() {
			s.locations[plain] = append(s.locations[plain], p)
		}
		return isTwin
	})
}

// redirectsToTLS reports whether a location sends clients to its own server over HTTPS. There it would
// send them round in a circle.
func (s *server) redirectsToTLS(p placed) bool {
	hosts := append([]string{"$host", "$http_host", "$server_name"}, s.ServerName.Get()...)
	isRedirect := func(v *value.Value) bool {
		return slices.ContainsFunc(hosts, func(host string) bool { return strings.Contains(v.Text, "https://"+host) })
	}
	return slices.ContainsFunc([]param.Field{
		p.Return, p.RewriteRules, p.LocationCustomCfgPrepend, p.LocationCfgPrepend, p.RawPrepend,
		p.LocationCustomCfg, p.LocationCfgAppend, p.LocationCustomCfgAppend, p.RawAppend,
	}, func(f param.Field) bool { return param.Value(f).Find(isRedirect) != nil }) && !p.Proxy.IsSet() && !p.FastCGI.IsSet()
}

// place handles one location. parent is the server that it was written in, if any.
func (l *lowerer) place(loc *bound.Location, parent *server, byTitle map[string]*server) {
	defer l.enter(loc)()
	inherits := func(f param.Field) bool { return parent != nil && !param.IsGiven(f) }
	if inherits(loc.Ensure) && isAbsent(parent.Ensure) || !inherits(loc.Ensure) && isAbsent(loc.Ensure) {
		l.skip(loc)
		return
	}
	p := placedOf(loc)
	if inherits(loc.WWWRoot) {
		loc.WWWRoot = param.Bound[string]{}
		if !l.Bare {
			p.root = parent.WWWRoot
		}
	}
	onTLS, tlsOnly := loc.SSL.Get(), loc.SSLOnly.Get()
	if inherits(loc.SSL) {
		onTLS = parent.hasTLS
	}
	if inherits(loc.SSLOnly) {
		tlsOnly = parent.tlsOnly && parent.hasTLS && !parent.redirectsForCertificate
	}
	if inherits(loc.Server) {
		l.placeIn(parent, p, onTLS, tlsOnly)
		return
	}
	servers := l.value(loc.Server).List()
	if !l.reserve(2 * len(servers)) {
		return
	}
	if len(servers) == 0 && !l.loose(p) {
		l.report.Errorf(report.MissingParameter, l.decl.Pos, "%s needs the parameter server", l.decl).
			Hint("Give the title of its server. To see the block alone, use --only location.")
	}
	for _, title := range servers {
		if s := byTitle[sanitized(title.Text)]; s != nil {
			l.placeIn(s, p, onTLS, tlsOnly)
		} else if !l.loose(p) {
			l.report.Waivablef(report.UnknownTitle, title.Pos, "%s names the server %q, which is not declared", l.decl, title.Text).
				Propose(title.Text, l.serverTitles.Closest(title.Text, titles(l.site.Servers)))
			l.skip(loc)
		}
	}
}

func titles[T any, P interface {
	*T
	param.Declaration
}](declarations []T) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range declarations {
			if !yield(param.Decl(P(&declarations[i])).Title) {
				return
			}
		}
	}
}

// loose writes a location that has no server as a fragment, if those are wanted.
func (l *lowerer) loose(p placed) bool {
	if l.Fragments {
		l.location(p, nil, nil)
		l.tree.Loose = append(l.tree.Loose, l.out.Finish()...)
	}
	return l.Fragments
}

func (l *lowerer) placeIn(s *server, p placed, onTLS, tlsOnly bool) {
	switch {
	case isAbsent(s.Ensure):
		l.report.Warnf(report.NoEffect, l.decl.Pos, "%s has no effect, since its server is absent", l.decl).
			Also(param.Pos(s.Ensure), "ensure is set here")
		l.skip(p.Location)
		return
	case tlsOnly && !s.hasTLS:
		l.report.Errorf(report.Conflict, param.Pos(p.SSLOnly), "%s is ssl_only, but its server has no TLS", l.decl).
			Also(param.Decl(s.Server).Pos, "%s is declared here", param.Decl(s.Server)).
			Hint("Set ssl: true on the server. Serving the location over plain HTTP might expose it.")
	case onTLS && !s.hasTLS:
		l.report.Warnf(report.NoEffect, param.Pos(p.SSL), "ssl has no effect on %s, since its server has no TLS", l.decl)
	}
	onTLS = s.hasTLS && (onTLS || tlsOnly || !s.hasPlain)
	onPlain := s.hasPlain && !(tlsOnly && s.hasTLS)
	if s.hasTLS && !onTLS && param.IsDefault(p.SSL) && l.Mends.Has(mend.EveryBlock) && !s.redirectsToTLS(p) {
		onTLS, p.isNewToTLS = true, true
		onPlain = !s.SSLRedirect.Get() || !param.IsDefault(p.SSLOnly) || mend.IsACME(p.match())
	}
	if s.redirectsForCertificate && onTLS && !mend.IsACME(p.match()) {
		onPlain = false
	}
	if onPlain && s.SSLRedirect.Get() && p.isRoot() {
		onPlain = false
		if !onTLS {
			l.report.Errorf(report.Conflict, l.decl.Pos, "%s would take the place of the redirect to HTTPS", l.decl).
				Also(param.Pos(s.SSLRedirect), "ssl_redirect is set here").
				Hint("Set ssl_only: true to serve it over TLS.")
		}
	}
	for on, wanted := range []bool{plain: onPlain, tls: onTLS} {
		if wanted {
			s.locations[on] = append(s.locations[on], p)
		}
	}
}

// locations writes the locations of one side, in order.
func (l *lowerer) locations(s *server, on side) {
	list := s.locations[on]
	if !s.onlyRedirects() {
		l.use(s.UseDefaultLocation)
	}
	if s.impliesLocation() && !s.replacesImplied(on) && (on == tls || !s.tlsOnly) {
		list = append([]placed{placedOf(l.site.Implied[param.Decl(s.Server)])}, list...)
	}
	altSvc := s.altSvc
	if on == plain {
		altSvc = nil
	}
	list = l.sortLocations(list, l.KeepsOrder())
	blocks := make([]*directive.Directive, len(list))
	for i, p := range list {
		if l.room.IsSpent() {
			return
		}
		blocks[i] = l.location(p, s, altSvc)
	}
	if l.Mends.Has(mend.WrittenOrder) {
		l.noteDemotedGuards(list, blocks)
	}
	if on == tls {
		l.noteNewcomers(list, blocks)
	}
}

// turnsAway reports whether anything in a block might keep a client out.
func turnsAway(block *directive.Directive) (found bool) {
	directive.Walk(block.Body, func(d *directive.Directive) {
		found = found || known.IsGuard(d.Name) || d.Name == "include" && !known.IsStock(d.Arg(0)) || d.Name == "return" && strings.HasPrefix(d.Arg(0), "4")
	})
	return found
}

// noteDemotedGuards notes each guarded regex that now comes after one which Puppet's order has it before.
func (l *lowerer) noteDemotedGuards(list []placed, blocks []*directive.Directive) {
	var last placed // of the regexes so far, in Puppet's order
	for i, p := range list {
		if p.match().Kind != model.Regex {
			continue
		}
		p.digest = digestOf(p)
		if last.Location == nil || comparePlaces(p, last) > 0 {
			last = p
		} else if turnsAway(blocks[i]) {
			leave := l.enter(p.Location)
			l.risk(mend.WrittenOrder, p.pos(), "The first regex that matches wins. Move this location up, or give it a lower priority.")
			leave()
		}
	}
}

// noteNewcomers notes the locations that are new to a TLS block in which others have guards.
func (l *lowerer) noteNewcomers(list []placed, blocks []*directive.Directive) {
	if !slices.ContainsFunc(list, func(p placed) bool { return p.isNewToTLS }) || !slices.ContainsFunc(blocks, turnsAway) {
		return
	}
	for _, p := range list {
		if p.isNewToTLS {
			leave := l.enter(p.Location)
			l.risk(mend.EveryBlock, p.pos(), "Give this location ssl: true to serve it over TLS too, or ssl: false to keep it on plain HTTP.")
			leave()
		}
	}
}

func digestOf(p placed) [md5.Size]byte { return md5.Sum([]byte(p.Location.Location.Get())) }

// comparePlaces is Puppet's order.
func comparePlaces(a, b placed) int {
	return cmp.Or(cmp.Compare(a.priority, b.priority), bytes.Compare(a.digest[:], b.digest[:]))
}

// sortLocations orders by priority, then as written or by Puppet's digest.
func (l *lowerer) sortLocations(list []placed, asWritten bool) []placed {
	slices.SortStableFunc(list, func(a, b placed) int { return cmp.Compare(a.priority, b.priority) })
	if asWritten {
		l.refuseRepeats(list)
		return list
	}
	for i, p := range list {
		list[i].digest = digestOf(p)
	}
	sorted, swapped := order.Rule[placed]{
		Compare:   comparePlaces,
		Sensitive: func(p placed) bool { return p.match().Kind == model.Regex },
		Clash:     func(a, b placed) bool { return l.regexesOverlap(a.match(), b.match()) },
	}.Sort(list)
	if swapped != nil {
		order.Warn(l.report, swapped[0].pos(), swapped[1].pos(), "Puppet puts %s before %q, and the first regex to match a path wins",
			param.Decl(swapped[1].Location), swapped[0].Title).In(l.decl).Hint("Or give the one that should win a lower priority.")
	}
	l.refuseRepeats(sorted)
	return sorted
}

// refuseRepeats reports the locations that have the same match and the same priority.
func (l *lowerer) refuseRepeats(list []placed) {
	if l.AsWritten || len(list) < 2 || list[0].isNested { // there the checks have the last word
		return
	}
	type place struct {
		match    string
		priority int
	}
	first := make(map[place]*bound.Location, len(list))
	for _, p := range list {
		at := place{p.Location.Location.Get(), p.priority}
		if earlier := first[at]; earlier != nil {
			l.report.Errorf(report.Repeated, p.pos(), "%s matches the same as another location of its server", param.Decl(p.Location)).
				Also(param.Decl(earlier).Pos, "%s is declared here", param.Decl(earlier))
		}
		first[at] = p.Location
	}
}

// regexesOverlap reports whether one text might match both a and b.
func (l *lowerer) regexesOverlap(a, b model.Match) bool {
	pair := [2]model.Match{a, b}
	overlap, seen := l.overlaps[pair]
	if !seen {
		overlap = !pcre.Disjoint(a.Pattern, b.Pattern, a.Caseless || b.Caseless)
		l.overlaps[pair] = overlap
	}
	return overlap
}
