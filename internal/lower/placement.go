package lower

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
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
	return placed{Location: loc, args: matchArgs(loc.Location.Get()), priority: loc.Priority.Get()}
}

// matchArgs reads a location's modifier, and takes all the rest as its one
// pattern, so that spaces and braces need no quotes.
func matchArgs(match string) []string {
	match = strings.TrimSpace(match)
	if i := strings.IndexAny(match, " \t"); i > 0 {
		switch modifier := match[:i]; modifier {
		case "=", "~", "~*", "^~":
			return []string{modifier, directive.Word(strings.TrimSpace(match[i:]))}
		}
	}
	return []string{directive.Word(match)}
}

func (p placed) match() directive.Match { return directive.LocationMatch(p.args) }

func (p placed) isRoot() bool { return p.match().IsPrefix() && p.match().Pattern == "/" }

func (p placed) pos() source.Pos { return param.Decl(p.Location).Pos }

func (h *host) impliesLocation() bool {
	return h.UseDefaultLocation.Get() && (h.hasTLS || !h.SSLRedirect.Get())
}

// replacesImplied reports whether the user declared a location / on side s.
func (h *host) replacesImplied(s side) bool {
	return slices.ContainsFunc(h.locations[s], placed.isRoot)
}

// placeLocations gives each declared location to the blocks that it belongs in.
func (l *lowerer) placeLocations(hosts []*host) {
	byTitle := make(map[string]*host, len(hosts))
	for _, h := range hosts {
		byTitle[sanitized(h.Title)] = h
	}
	for _, h := range hosts {
		for i := range h.Locations {
			l.place(&h.Locations[i], h, byTitle)
		}
	}
	for i := range l.site.Locations {
		l.place(&l.site.Locations[i], nil, byTitle)
	}
}

// place handles one location. parent is the server that it was written in, if any.
func (l *lowerer) place(loc *schema.Location, parent *host, byTitle map[string]*host) {
	defer l.enter(loc)()
	inherits := func(f param.Field) bool { return parent != nil && !param.IsGiven(f) }
	if inherits(loc.Ensure) && isAbsent(parent.Ensure) || !inherits(loc.Ensure) && isAbsent(loc.Ensure) {
		l.excuse(loc)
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
	servers := param.Value(loc.Server).List()
	if len(servers) == 0 && !l.loose(p) {
		l.report.Errorf(report.MissingParameter, l.decl.Pos, "%s needs the parameter server", l.decl).
			Hint("Give the title of its server. To see the block alone, use --only location.")
	}
	for _, title := range servers {
		if h := byTitle[sanitized(title.Text)]; h != nil {
			l.placeIn(h, p, onTLS, tlsOnly)
		} else if !l.loose(p) {
			l.report.Errorf(report.UnknownTitle, title.Pos, "%s names the server %q, which is not declared", l.decl, title.Text).
				Suggest(title.Text, titles(pointers(l.site.Servers)))
			l.excuse(loc)
		}
	}
}

func titles[T param.Declaration](declarations []T) []string {
	const enough = 2000 // so that many mistakes among many titles stay quick
	var list []string
	for _, d := range declarations[:min(len(declarations), enough)] {
		list = append(list, param.Decl(d).Title)
	}
	return list
}

// loose writes a location that has no server as a fragment, if those are wanted.
func (l *lowerer) loose(p placed) bool {
	if l.Fragments {
		l.location(p, nil)
		l.tree.Loose = append(l.tree.Loose, l.out.Finish()...)
	}
	return l.Fragments
}

func (l *lowerer) placeIn(h *host, p placed, onTLS, tlsOnly bool) {
	switch {
	case isAbsent(h.Ensure):
		l.report.Warnf(report.NoEffect, l.decl.Pos, "%s has no effect, since its server is absent", l.decl).
			Also(param.Pos(h.Ensure), "ensure is set here")
		l.excuse(p.Location)
		return
	case tlsOnly && !h.hasTLS:
		l.report.Errorf(report.Conflict, param.Pos(p.SSLOnly), "%s is ssl_only, but its server has no TLS", l.decl).
			Also(param.Decl(h.Server).Pos, "%s is declared here", param.Decl(h.Server)).
			Hint("Set ssl: true on the server. Serving the location over plain HTTP might expose it.")
	case onTLS && !h.hasTLS:
		l.report.Warnf(report.NoEffect, param.Pos(p.SSL), "ssl has no effect on %s, since its server has no TLS", l.decl)
	}
	onTLS = h.hasTLS && (onTLS || tlsOnly || !h.hasPlain)
	onPlain := h.hasPlain && !(tlsOnly && h.hasTLS)
	if onPlain && h.SSLRedirect.Get() && p.isRoot() {
		onPlain = false
		if !onTLS {
			l.report.Errorf(report.Conflict, l.decl.Pos, "%s would take the place of the redirect to HTTPS", l.decl).
				Also(param.Pos(h.SSLRedirect), "ssl_redirect is set here").
				Hint("Set ssl_only: true to serve it over TLS.")
		}
	}
	for s, wanted := range []bool{plain: onPlain, tls: onTLS} {
		if wanted {
			h.locations[s] = append(h.locations[s], p)
		}
	}
}

// locations writes the locations of one side, in order.
func (l *lowerer) locations(h *host, s side) {
	list := h.locations[s]
	if h.impliesLocation() && !h.replacesImplied(s) && (s == tls || !h.tlsOnly) {
		l.use(h.UseDefaultLocation)
		list = append([]placed{placedOf(l.site.Implied[param.Decl(h.Server)])}, list...)
	}
	altSvc := h.altSvc
	if s == plain {
		altSvc = nil
	}
	for _, p := range l.sortLocations(list, l.asWritten) {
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
	sorted, swapped := ordering[placed]{
		compare: func(a, b placed) int {
			return cmp.Or(cmp.Compare(a.priority, b.priority), bytes.Compare(a.digest[:], b.digest[:]))
		},
		sensitive: func(p placed) bool { return p.match().Kind == directive.Regex },
		clash:     func(a, b placed) bool { return l.regexesOverlap(a.match(), b.match()) },
	}.sort(list)
	if swapped != nil {
		l.warnOfOrder(swapped[0].pos(), swapped[1].pos(), "Puppet puts %s before %q, and the first regex to match a path wins",
			param.Decl(swapped[1].Location), swapped[0].Title).Hint("Or give the one that should win a lower priority.")
	}
	for i := 1; i < len(sorted); i++ {
		if a, b := sorted[i-1], sorted[i]; a.digest == b.digest && a.priority == b.priority {
			l.report.Errorf(report.Repeated, b.pos(), "%s matches the same as another location of its server", param.Decl(b.Location)).
				Also(a.pos(), "%s is declared here", param.Decl(a.Location))
		}
	}
	return sorted
}
