package lower

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/puppet/shuffle"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// contextDir returns the directory for an upstream or a map of a context.
func (l *lowerer) contextDir(context, ensure param.Bound[string]) string {
	if context.Get() != "stream" {
		return "conf.d"
	}
	if !isAbsent(ensure) {
		l.needsBlock(l.site.Stream, "stream")
	}
	return "conf.stream.d"
}

func (l *lowerer) upstreams() {
	members := map[string][]*bound.Member{}
	for _, u := range pointers(l.site.Upstreams) {
		members[u.Title] = pointers(u.Members)
	}
	for _, m := range pointers(l.site.Members) {
		name := m.Upstream.Get()
		switch _, declared := members[name]; {
		case declared:
			members[name] = append(members[name], m)
		case l.Fragments:
			l.member(m, m.Context.Get())
			l.tree.Loose = append(l.tree.Loose, l.out.Finish()...)
		case m.Upstream.IsSet():
			l.report.Waivablef(report.UnknownTitle, param.Pos(m.Upstream), "%s names the upstream %q, which is not declared", param.Decl(m), name).
				Propose(name, l.upstreamTitles.Closest(name, titles(l.site.Upstreams)))
			l.skip(m)
		}
	}
	for _, u := range pointers(l.site.Upstreams) {
		l.upstream(u, members[u.Title])
	}
}

func (l *lowerer) upstream(u *bound.Upstream, members []*bound.Member) {
	defer l.enter(u)()
	dir, name := l.contextDir(u.Context, u.Ensure), u.Title+"-upstream.conf"
	if isAbsent(u.Ensure) {
		l.absent(name, dir)
		for _, m := range members {
			l.skip(m)
		}
		return
	}
	other := map[string]string{"http": "connect first_byte", "stream": "header"}[u.Context.Get()]
	if measure, _, _ := strings.Cut(u.LeastTime.Get(), " "); measure != "" && strings.Contains(other, measure) {
		l.notInContext(u.LeastTime, u.Context.Get())
	}

	block := l.begin("upstream", syntax.Word(u.Title))
	l.put(u.CfgPrepend)
	for _, m := range l.sortMembers(u, members) {
		l.warnOfOtherHome(m, u)
		l.member(m, u.Context.Get())
	}
	l.put(u.Hash, u.IPHash, u.LeastConn, u.LeastTime, u.NTLM)
	if l.is(u.Random) {
		l.add(param.Pos(u.Random), "random")
	} else {
		l.put(u.Random)
	}
	l.put(u.Statefile)
	l.sticky(u.Sticky)
	l.put(u.Zone, u.Keepalive, u.KeepaliveRequests, u.KeepaliveTimeout)
	if u.QueueMax.IsSet() {
		l.add(param.Pos(u.QueueMax), "queue", l.option(l.words(nil, u.QueueMax), "timeout=", u.QueueTimeout)...)
	}
	l.put(u.CfgAppend)
	l.out.End()
	l.warnOfExportedMembers(u, len(members), block)
	l.file(dir, name, l.rootAccess())
}

// warnOfOtherHome reports a member that names another upstream or context than the one it is written in.
func (l *lowerer) warnOfOtherHome(m *bound.Member, u *bound.Upstream) {
	if param.IsGiven(m.Upstream) && m.Upstream.IsSet() && m.Upstream.Get() != u.Title {
		l.report.Warnf(report.NoEffect, param.Pos(m.Upstream), "upstream has no effect on a member that is listed within %s", l.decl).In(param.Decl(m))
	}
	if param.IsGiven(m.Context) && m.Context.Get() != u.Context.Get() {
		l.report.Warnf(report.NoEffect, param.Pos(m.Context), "context has no effect, since %s is for %s", l.decl, u.Context.Get()).In(param.Decl(m))
	}
}

func (l *lowerer) warnOfExportedMembers(u *bound.Upstream, members int, block *directive.Directive) {
	switch {
	case len(u.Members) > 0 && u.MembersTag.IsSet():
		l.report.Warnf(report.NoEffect, param.Pos(u.MembersTag), "members_tag has no effect beside members").In(l.decl)
	case members == 0 && (u.MembersTag.IsSet() && !l.PeersKnown || cmp.Or(block.Find("server"), block.Find("state"), block.Find("include")) == nil):
		if !l.HasCode && !u.MembersTag.IsSet() && !l.PeersKnown {
			l.report.Warnf(report.MissingParameter, l.decl.Pos, "%s has no members", l.decl).Hint("List them, as in members: [127.0.0.1:3000].")
			return
		}
		if l.PeersKnown {
			l.report.Warnf(report.MissingParameter, param.Pos(u.MembersTag), "%s has no members, and no host exports any for it", l.decl)
			return
		}
		l.report.Warnf(report.Unsupported, param.Pos(u.MembersTag), "%s has no members, and the hosts that might export some are not known", l.decl).
			Hint("List them under members, or give a directory of those hosts' facts with --peers.")
	}
}

func (l *lowerer) notInContext(f param.Field, context string) {
	b := param.BindingOf(f)
	l.report.Errorf(report.InvalidValue, b.Value.Pos, "%s cannot be %q in an upstream for %s", b.Spec.Name, b.Value.Text, context).In(l.decl)
}

func (l *lowerer) sortMembers(u *bound.Upstream, members []*bound.Member) []*bound.Member {
	title := func(m *bound.Member) string { return m.Title }
	switch {
	case u.ShuffleSeed.IsSet():
		return shuffle.Shuffle(members, u.ShuffleSeed.Get(), title)
	case !l.AsWritten && !l.site.LegacyMembers[l.decl]:
		slices.SortStableFunc(members, func(a, b *bound.Member) int { return cmp.Compare(title(a), title(b)) })
	}
	return members
}

func (l *lowerer) sticky(f param.Field) {
	b := l.use(f)
	for _, method := range param.Value(f).Pairs() {
		args := []string{method.Key.Text}
		if method.Value.IsScalar() {
			args = l.appendWords(args, b.Spec, method.Value)
		}
		for _, e := range method.Value.Pairs() {
			switch {
			case !e.Value.Truthy():
			case e.Value.Is(value.Bool):
				args = append(args, e.Key.Text)
			default:
				args = append(args, e.Key.Text+"="+syntax.Word(e.Value.Text))
			}
		}
		if !method.Value.Is(value.Null) {
			l.add(method.Key.Pos, "sticky", args...)
		}
	}
}

func (l *lowerer) member(m *bound.Member, context string) {
	defer l.enter(m)()
	if isAbsent(m.Ensure) && l.Mends.Has(mend.AbsentMember) {
		l.skip(m)
		return
	}
	if isAbsent(m.Ensure) {
		l.report.Warnf(report.NoEffect, param.Pos(m.Ensure), "ensure has no effect on %s: Puppet writes it all the same", l.decl).
			Hint("Remove the member, or set state: down.")
	}
	if context == "stream" && m.Route.IsSet() {
		l.notInContext(m.Route, context)
	}
	if context == "stream" && m.State.Get() == "drain" {
		l.notInContext(m.State, context)
	}
	args := l.words(l.words([]string{l.memberAddress(m)}, m.ParamsPrepend), m.State)
	for _, f := range []param.Field{m.Weight, m.MaxConns, m.MaxFails, m.FailTimeout, m.SlowStart, m.Service, m.Route, m.Resolve, m.Backup} {
		switch b := l.use(f); {
		case b == nil:
		case b.Spec.Shape != param.Flag:
			args = append(args, b.Spec.Prefix+syntax.Word(b.Value.Text))
		case b.Value.Truthy():
			args = append(args, b.Spec.Prefix)
		}
	}
	server := syntax.Statement(l.decl.Pos, "server", l.words(args, m.ParamsAppend)...)
	server.Decl = l.decl
	if m.Comment.IsSet() {
		server.Comment = " " + strings.Join(strings.Fields(m.Comment.Get()), " ")
	}
	l.out.Add(server)
}

func (l *lowerer) memberAddress(m *bound.Member) string {
	b := param.BindingOf(m.Server)
	server := b.Value.Text
	_, _, err := net.SplitHostPort(server)
	if err == nil && (strings.HasPrefix(server, "unix:") || param.IsDefault(m.Port)) {
		return server // a socket, or a title such as 127.0.0.1:3000
	}
	if matches := b.Spec.Type.Matches(b.Value); !matches && err == nil {
		l.report.Errorf(report.Conflict, l.decl.Pos, "%s has a port in its title, and the parameter port too", l.decl).
			Also(param.Pos(m.Port), "port is set here").Hint("Remove one, or give the host as server.")
	} else if !matches {
		l.report.Errorf(report.MissingParameter, l.decl.Pos, "%s needs the parameter server, since its title is no host name", l.decl)
	}
	if ip, err := netip.ParseAddr(server); err == nil && ip.Is6() {
		server = "[" + server + "]"
	}
	if m.Service.IsSet() || l.Bare && param.IsDefault(m.Port) {
		return server
	}
	return server + ":" + l.value(m.Port).Text
}
