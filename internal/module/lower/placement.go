package lower

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"iter"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema"
)

// A placed is a location within a block.
type placed struct {
	*schema.Location
	args     []string
	priority int
	digest   [md5.Size]byte
	// root is the server's www_root, if the location inherits it.
	root schema.Opt[string]
}

func placedOf(loc *schema.Location) placed {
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
}

// place handles one location. parent is the server that it was written in, if any.
func (l *lowerer) place(loc *schema.Location, parent *server, byTitle map[string]*server) {
	defer l.enter(loc)()
	inherits := func(f param.Field) bool { return parent != nil && !param.IsGiven(f) }
	if inherits(loc.Ensure) && isAbsent(parent.Ensure) || !inherits(loc.Ensure) && isAbsent(loc.Ensure) {
		l.skip(loc)
		return
	}
	p := placedOf(loc)
	if inherits(loc.WWWRoot) {
		loc.WWWRoot = schema.Opt[string]{}
		if !l.bare {
			p.root = parent.WWWRoot
		}
	}
	onTLS, tlsOnly := loc.SSL.Get(), loc.SSLOnly.Get()
	if inherits(loc.SSL) {
		onTLS = parent.hasTLS
	}
	if inherits(loc.SSLOnly) {
		tlsOnly = parent.tlsOnly && parent.hasTLS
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
				Propose(l.serverTitles.Closest(title.Text, titles(l.site.Servers)))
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
		l.location(p, nil)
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
	for _, p := range l.sortLocations(list, l.asWritten) {
		if l.room.IsSpent() {
			return
		}
		l.location(p, altSvc)
	}
}

// sortLocations orders by priority, then as written or by Puppet's digest.
func (l *lowerer) sortLocations(list []placed, asWritten bool) []placed {
	slices.SortStableFunc(list, func(a, b placed) int { return cmp.Compare(a.priority, b.priority) })
	if asWritten {
		return list
	}
	for i, p := range list {
		list[i].digest = md5.Sum([]byte(p.Location.Location.Get()))
	}
	sorted, swapped := order.Rule[placed]{
		Compare: func(a, b placed) int {
			return cmp.Or(cmp.Compare(a.priority, b.priority), bytes.Compare(a.digest[:], b.digest[:]))
		},
		Sensitive: func(p placed) bool { return p.match().Kind == model.Regex },
		Clash:     func(a, b placed) bool { return l.regexesOverlap(a.match(), b.match()) },
	}.Sort(list)
	if swapped != nil {
		order.Warn(l.report, swapped[0].pos(), swapped[1].pos(), "Puppet puts %s before %q, and the first regex to match a path wins",
			param.Decl(swapped[1].Location), swapped[0].Title).In(l.decl).Hint("Or give the one that should win a lower priority.")
	}
	for i := 1; i < len(sorted); i++ {
		if a, b := sorted[i-1], sorted[i]; a.digest == b.digest && a.priority == b.priority {
			l.report.Errorf(report.Repeated, b.pos(), "%s matches the same as another location of its server", param.Decl(b.Location)).
				Also(a.pos(), "%s is declared here", param.Decl(a.Location))
		}
	}
	return sorted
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
