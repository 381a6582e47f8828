package route

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// pass hands the request to an upstream, as d in b says.
func (w *walk) pass(b *model.Block, d *directive.Directive) routing.Outcome {
	gateway, address := strings.TrimSuffix(d.Name, "_pass"), w.trace.settled(w.valueOf(d, d.Arg(0)))
	target := model.ParseTarget(address.text)
	if _, found := w.upstreams[strings.ToLower(target.Host)]; !found {
		target.Host = strings.TrimSuffix(target.Host, ":"+defaultPort(target.Scheme))
	}
	outcome := routing.Outcome{Kind: routing.Proxy, Upstream: target.Host, Text: fmt.Sprintf("%s to %s", d.Name, target.Host)}
	var uri text
	switch {
	case gateway == "memcached":
		uri = w.variable("memcached_key")
		outcome.Text += ", for " + uri.text
	case gateway != "proxy": // with fastcgi_pass and the like, the *_param directives decide what is sent
		uri = w.uri.withQuery(w.args)
		outcome.Text += ", for " + uri.text
	case !address.known && strings.Contains(target.Host, "$"): // the unknown variable may hold a path too
		outcome.Text += ", which only the live system knows"
	default:
		uri = w.proxiedURI(b, d, address.after(len(address.text)-len(target.URI)))
		outcome.Text += ", which gets " + uri.text
	}
	outcome.URI, w.variables["proxy_host"] = uri.text, certain(target.Host)
	w.passes++

	where := certain("")
	if w.trace != nil {
		outcome.Members = w.membersOf(target.Host)
		where = w.noteUpstream(gateway, d, address, target, uri)
	}
	if why := w.whyUnreachable(d, target.Host); why != "" {
		return w.respond(502, why, d)
	}
	if failed := w.upstreamFailure(gateway, outcome, d); failed != nil {
		return *failed
	}
	return w.endsAt(where, outcome, d)
}

// whyUnreachable says why every request for a host fails, or returns "".
func (w *walk) whyUnreachable(d *directive.Directive, host string) string {
	upstream := w.upstreams[strings.ToLower(host)]
	switch {
	case upstream != nil && upstream.Find("server") != nil && len(w.membersOf(host)) == 0:
		return "every member of " + host + " is down"
	case upstream == nil && needsResolver(d, host) && w.block.Effective("resolver") == nil && !w.mayHaveUnread():
		return "there is no resolver to look up " + host
	}
	return ""
}

// needsResolver reports whether nginx looks a host up for each request, as it does where d has a variable.
func needsResolver(d *directive.Directive, host string) bool {
	address, err := model.ParseAddress(host, false)
	_, isIP := address.IP()
	return hasVariable(d.Arg(0)) && err == nil && !isIP && !address.IsSocket() && !strings.Contains(host, "$")
}

// hasVariable reports whether an argument has one of nginx's own, and not just placeholders.
func hasVariable(arg string) bool { return strings.Count(arg, "$") > len(model.Placeholders(arg)) }

// mayHaveUnread reports whether settings may stand in files that were not read, as they do around
// a file of servers.
func (w *walk) mayHaveUnread() bool {
	return w.block.Enclosing(known.Main) == nil || w.block.Enclosing(known.HTTP).Find("include") != nil ||
		slices.ContainsFunc(w.opaqueIn(w.block), func(s setting) bool { return s.Label == "include" })
}

// noteUpstream notes what the upstream gets, and returns that as one text.
func (w *walk) noteUpstream(gateway string, d *directive.Directive, address text, target model.Target, uri text) text {
	where := certain(d.Name + " " + target.Scheme + " " + strings.Join(w.membersOf(target.Host), ", ") + " ")
	if fixed := model.ParseTarget(address.lead()); address.atoms != nil && (fixed.URI == "" || fixed.Scheme == "") {
		w.askUpstream(address)
		if fixed.Host != target.Host { // the request picks the host
			where = join(where, address)
		}
	}
	w.noteSettings(w.block, known.Scope(gateway))
	w.noteRequestHeaders(gateway, d)
	if upstream := w.upstreams[strings.ToLower(target.Host)]; upstream != nil {
		w.noteBalancing(upstream)
	} else if needsResolver(d, target.Host) {
		w.noteSettings(w.block, known.OnResolver)
		w.noteHeader("for each request, a lookup of", certain(target.Host), d)
	}
	if w.subrequest == "auth_request" { // only the upstream knows what it makes of these
		w.restsOn(w.subrequest, "what auth_request asks", join(certain(target.Host), uri), d)
		for _, v := range w.trace.Details {
			if !v.IsSetting || strings.Contains(v.Label, "_cache") || strings.HasSuffix(v.Label, "_pass_request_headers") {
				v.Label, v.Guard = "what auth_request asks", w.subrequest
				w.trace.Opaque = withValue(w.trace.Opaque, v)
			}
		}
	}
	if gateway == "proxy" && target.URI != "" {
		w.noteClimbing(uri)
	}
	return join(where, uri)
}

// noteBalancing notes how an upstream picks among its members.
func (w *walk) noteBalancing(upstream *directive.Directive) {
	type balancing struct{ settings, opaque []setting }
	b := prepare(w.Router, struct{ balanced *directive.Directive }{upstream}, func() (b balancing) {
		sources := slices.DeleteFunc(slices.Clone(upstream.Body), func(d *directive.Directive) bool { return known.RoleOf(d.Name).Effect != known.Answers })
		isByNumber := upstream.Find("hash") != nil || upstream.Find("ip_hash") != nil
		listed := map[string]int{}
		for member := range upstream.All("server") {
			listed[member.Arg(0)]++ // one that is listed again gets a larger share
			if isByNumber || listed[member.Arg(0)] > 1 || slices.ContainsFunc(member.Args[1:], func(option string) bool { return option != "down" && option != "backup" }) {
				sources = append(sources, member)
			}
		}
		for _, h := range byName(sources, func(d *directive.Directive) string { return d.Name }) {
			if !isByNumber {
				slices.SortFunc(h.sources, func(a, b *directive.Directive) int { return cmp.Compare(a.Arg(0), b.Arg(0)) })
			}
			s, _ := w.newSetting("upstream "+h.name, h.sources)
			if h.name == "ip_hash" {
				s.script = "$remote_addr"
			}
			b.settings = append(b.settings, s)
		}
		b.opaque = w.opaqueAmong(upstream.Body, nil)
		return b
	})
	for _, s := range b.settings {
		w.trace.Details = withValue(w.trace.Details, w.withInputs(s))
	}
	for _, s := range b.opaque {
		w.trace.Opaque = withValue(w.trace.Opaque, w.withInputs(s))
	}
}

// membersOf returns the addresses that a host stands for, sorted.
func (w *walk) membersOf(host string) (members []string) {
	upstream := w.upstreams[strings.ToLower(host)]
	if upstream == nil {
		return []string{host}
	}
	for d := range upstream.All("server") {
		w.trace.noteUse(d)
		if slices.Contains(d.Args, "down") {
			continue
		}
		member := strings.TrimSuffix(d.Arg(0), ":80")
		if slices.Contains(d.Args, "backup") {
			member += " as a backup"
		}
		members = append(members, member)
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// askUpstream notes that the walk depends on which upstream, if any, an address names.
func (w *walk) askUpstream(address text) {
	type upstreams struct{}
	w.trace.askWhich(address, prepare(w.Router, upstreams{}, func() choiceOf {
		var matches []model.Match
		for _, name := range slices.Sorted(maps.Keys(w.upstreams)) {
			matches = append(matches, regex("(?i)^(?:[a-z]+://)?"+regexp.QuoteMeta(name)+`(?:[/?]|\z)`))
		}
		return newChoice(matches)
	}))
}

// proxiedURI follows ngx_http_proxy_create_request. given is the URI in proxy_pass.
func (w *walk) proxiedURI(b *model.Block, d *directive.Directive, given text) text {
	rest := w.uri
	switch {
	case given.text != "" && hasVariable(d.Arg(0)):
		if !strings.HasPrefix(given.text, "/") {
			return join(certain("/"), given)
		}
		return given
	case given.text == "" && !w.altered:
		return w.sent
	case given.text != "" && !w.detached:
		rest = rest.after(len(b.Match.Pattern))
	default:
		given = certain("")
	}
	return join(given, rest.respelled(escaped, func(path string) string {
		if w.internal || w.pathHas("%") {
			return escape(path, "")
		}
		return path
	})).withQuery(w.args)
}

// upstreamFailure returns the outcome if the upstream of this walk fails, or sends the request elsewhere.
func (w *walk) upstreamFailure(gateway string, passed routing.Outcome, d *directive.Directive) *routing.Outcome {
	if !w.triesFaults && w.faults == nil || w.subrequest != "" && w.subrequest != "auth_request" {
		return nil
	}
	who, isChecker := "the upstream", w.subrequest != ""
	if isChecker {
		who = "the upstream of auth_request"
	}
	if w.passes > 1 {
		who += " after that"
	}
	// Whether a checker lets the client in matters even where no error page says so.
	matters := func(status int) bool {
		return w.pageFor(status) != nil || isChecker && w.trace != nil && (status == 401 || status == 403 || status == 502)
	}
	if w.suffers(who+" is down", matters(502)) {
		return new(w.respond(502, who+" is down", d))
	}
	if w.suffers(who+" times out", matters(504)) {
		return new(w.respond(504, who+" times out", d))
	}
	intercepts := w.block.Is(gateway+"_intercept_errors", "on") || gateway == "memcached"
	for _, status := range w.statusesToTry(who) {
		if !w.suffers(who+" answers "+strconv.Itoa(status), matters(status) && (intercepts || isChecker)) {
			continue
		}
		w.trace.noteUse(cmp.Or(w.block.Effective(gateway+"_intercept_errors"), d))
		if intercepts && w.pageFor(status) != nil {
			return w.errorPage(status)
		}
		if isChecker {
			passed.Status = status
			return &passed
		}
	}
	if isChecker || w.trace == nil || w.passes > 1 {
		return nil
	}
	return w.accelRedirect(gateway)
}

// statusesToTry returns those that an error page or a check of access tells apart, and any that
// the other side has asked for.
func (w *walk) statusesToTry(who string) []int {
	statuses := []int{401, 403}
	words := make([]string, 0, 8)
	for _, fault := range w.faults {
		words = append(words, strings.TrimPrefix(fault, who+" answers "))
	}
	if b := w.block.Setter("error_page"); b != nil {
		for page := range b.All("error_page") {
			words = append(words, page.Args...)
		}
	}
	for _, word := range words {
		if status, err := strconv.Atoi(word); err == nil && !slices.Contains(statuses, status) {
			statuses = append(statuses, status)
		}
	}
	return statuses
}

// accelRedirect follows an X-Accel-Redirect to each location that no client can ask for.
func (w *walk) accelRedirect(gateway string) *routing.Outcome {
	const fault = "the upstream sends X-Accel-Redirect: "
	for _, d := range listIn(w.block, gateway+"_ignore_headers") {
		if slices.ContainsFunc(d.Args, func(name string) bool { return strings.EqualFold(name, "X-Accel-Redirect") }) {
			return nil
		}
	}
	if w.inErrorPage || w.suffered > 0 {
		return nil
	}
	targets := w.hiddenPaths(w.server)
	if len(w.faults) == 1 && strings.HasPrefix(w.faults[0], fault) {
		targets = []string{strings.TrimPrefix(w.faults[0], fault)}
	}
	for _, target := range targets {
		if w.suffers(fault+target, true) {
			if w.method != "HEAD" && target[0] != '@' {
				w.method, w.methodFixed = "GET", true
			}
			return new(w.jump(certain(target)))
		}
	}
	return nil
}

// hiddenPaths returns a path for each internal location of a server, and the names of the edited named ones.
func (r *Router) hiddenPaths(server *model.Block) []string {
	return prepare(r, struct{ hiding *model.Block }{server}, func() (paths []string) {
		for b := range server.Each(known.Location) {
			switch m := b.Match; {
			case m.Kind == model.Named && r.options.IsEdited(b.Directive), m.Kind == model.Exact && b.Find("internal") != nil:
				paths = append(paths, m.Pattern)
			case b.Find("internal") == nil || m.Kind == model.Named:
			case m.Kind == model.Regex:
				for _, example := range pcre.Examples(m.Pattern, 1) {
					paths = append(paths, "/"+strings.TrimPrefix(example, "/"))
				}
			case strings.HasSuffix(m.Pattern, "/"):
				paths = append(paths, m.Pattern+"a")
			case m.Pattern != "":
				paths = append(paths, m.Pattern)
			}
		}
		return paths
	})
}
