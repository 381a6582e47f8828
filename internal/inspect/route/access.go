package route

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// HasPassword is the condition of an answer for a client that was asked for one.
const HasPassword = "the client has the password"

// A verdict is what one check of the access phase says. It is zero if the block has no such check.
type verdict struct {
	by *directive.Directive
	// status is 200 if the check lets the client in.
	status int
	why    string
}

// access runs the access phase, and returns the verdict that turns the client away, if any does.
func (w *walk) access() (refusal verdict) {
	if w.subrequest != "" {
		return verdict{}
	}
	either := w.block.Is("satisfy", "any")
	w.noteUnreadGuards()
	if d := w.block.Effective("satisfy"); d != nil {
		w.trace.noteUse(d)
	}
	for _, check := range []func() verdict{w.checkAddress, w.checkPassword, w.checkBySubrequest} {
		switch v := check(); {
		case v.by == nil, v.status == 200 && !either:
		case v.status == 200:
			return verdict{}
		case !either || v.status == 500:
			return v
		case refusal.status != 401:
			refusal = v
		}
	}
	return refusal
}

// noteUnreadGuards notes the checks that an unread include may bring, unless a nearer block has its own.
func (w *walk) noteUnreadGuards() {
	if w.trace == nil {
		return
	}
	for _, s := range w.opaqueIn(w.block) {
		if s.Label != "include" {
			continue
		}
		for _, names := range [][]string{{"allow", "deny"}, {"auth_basic"}, {"auth_request"}, {"satisfy"}} {
			setter := w.block.Setter(names...)
			isLifted := setter != nil && (names[0] == "allow" || setter.Find(names[0]).Arg(0) == "off" || setter.Is(names[0], "any"))
			if !isLifted || setter.Parent == nil || !slices.ContainsFunc(w.opaqueIn(setter.Parent), func(outer setting) bool { return outer.Form == s.Form }) {
				w.restsOn("", "any "+names[0]+" in an unread include", certain(s.Text), s.Sources[0])
			}
		}
	}
}

// checkAddress applies allow and deny. If the client is not known, only a rule that turns every
// client away counts.
func (w *walk) checkAddress() verdict {
	b := w.block.Setter("allow", "deny")
	if b == nil {
		return verdict{}
	}
	rules, client, why := w.networksIn(b, "allow", "deny"), w.realClient(), "the client is denied"
	var rule *directive.Directive
	if client.known {
		rule = w.firstHolding(b, rules, client)
	} else if all := model.RuleForAll(b.Body); all != nil && (b.Find("allow") == nil || slices.Index(b.Body, all) <= slices.Index(b.Body, b.Find("allow"))) {
		rule, why = all, "every client is denied"
	}
	if rule == nil {
		return verdict{}
	}
	if client.known || rule.Name == "deny" {
		w.took(w.block, rule, "%s", rule.Arg(0))
	}
	if w.trace != nil {
		w.trace.Rule = rule
	}
	if rule.Name == "allow" {
		return verdict{by: rule, status: 200}
	}
	return verdict{rule, 403, why}
}

func (w *walk) checkPassword() verdict {
	realm, file := w.block.Effective("auth_basic"), w.block.Effective("auth_basic_user_file")
	if realm == nil {
		return verdict{}
	}
	name := w.valueOf(realm, realm.Arg(0))
	w.trace.askAmong(name, "off")
	if name.text == "off" || file == nil {
		return verdict{}
	}
	path := w.trace.settled(w.valueOf(file, file.Arg(0)))
	if path.atoms != nil {
		w.restsOn(realm.Name, file.Name, path, file)
	}
	if w.suffers("the client has no password from "+path.text, w.trace != nil || w.pageFor(401) != nil) {
		if w.trace != nil {
			w.noteHeader("WWW-Authenticate", join(certain("Basic realm="), name), realm)
		}
		return verdict{file, 401, "the client has no password"}
	}
	w.askedBy(file)
	return verdict{by: file, status: 200}
}

// askedBy notes that the client has got past a check only because it has the password.
func (w *walk) askedBy(d *directive.Directive) {
	w.asksPassword = true
	w.trace.noteGuard(d)
}

func (w *walk) checkBySubrequest() verdict {
	d := w.block.Effective("auth_request")
	if d == nil || d.Arg(0) == "off" {
		return verdict{}
	}
	w.trace.noteUse(d)
	outcome := w.follow(d, certain(d.Arg(0)))
	for _, set := range listIn(w.block, "auth_request_set") {
		w.set(w.block, set)
	}
	switch status := cmp.Or(outcome.Status, 200); {
	case status/100 == 2:
		if outcome.Kind != routing.Response || outcome.Status == 0 {
			w.askedBy(d)
		}
		return verdict{by: d, status: 200}
	case status == 401 || status == 403:
		return verdict{d, status, d.Arg(0) + " refuses it"}
	default:
		return verdict{d, 500, d.Arg(0) + " answers " + strconv.Itoa(status)}
	}
}

// follow walks the subrequest that d makes. It shares the request's variables, and only its outcome
// is told. In a trace, what it sends becomes part of the answer.
func (w *walk) follow(d *directive.Directive, target text) routing.Outcome {
	if w.subrequest != "" {
		return routing.Outcome{}
	}
	sub := walk{
		Router: w.Router, request: w.request, world: w.world, server: w.server, first: w.first, block: w.block,
		uri: w.uri, args: w.args, sent: w.sent, variables: w.variables, subrequest: d.Name, suffered: w.suffered, methodFixed: w.methodFixed,
	}
	if d.Name != "mirror" && d.Name != "post_action" {
		sub.method, sub.methodFixed = "GET", true
	}
	if w.trace == nil {
		outcome := sub.jump(target)
		w.suffered = sub.suffered
		return outcome
	}
	// Deferred variables outlive the subrequest, so its tests go straight into the one answer.
	own := *w.trace.Answer
	w.trace.Details, w.trace.block, sub.trace = nil, &sub.block, w.trace
	outcome := sub.jump(target)
	its := *w.trace.Answer
	own.Tests, own.Lookups, own.Used, own.Opaque, own.Lives = its.Tests, its.Lookups, its.Used, its.Opaque, its.Lives
	own.Undecided, own.UsesName = its.Undecided, its.UsesName
	*w.trace.Answer, w.trace.block, w.suffered = own, &w.block, sub.suffered

	w.noteHeader(d.Name+" "+target.text, join(certain(strconv.Itoa(cmp.Or(outcome.Status, 200))+" "), its.Destination.value), d)
	for _, v := range its.Details {
		v.Label, v.Form = d.Name+", "+v.Label, newDigest(d.Name).form(v.Form).sum()
		if v.Text != "" {
			v.Text = "for " + d.Name + ", " + v.Text
		}
		w.trace.Details = withValue(w.trace.Details, v)
	}
	return outcome
}

// checkCertificate verifies the client's, and returns nil if the request may go on.
func (w *walk) checkCertificate() *routing.Outcome {
	d := w.server.Effective("ssl_verify_client")
	if !w.verifiesClients() {
		return nil
	}
	w.trace.noteUse(d)
	w.restsOnEach(d, w.server, "ssl_client_certificate", "ssl_trusted_certificate", "ssl_crl", "ssl_verify_depth", "ssl_ocsp")
	result := w.trace.input(Dimension{Kind: Certificate}, Valid)
	w.trace.askWhich(result, newChoice([]model.Match{exactly(Invalid), exactly(Missing)}))
	refuses := func(state, fault string, status int) bool {
		return result.text == state || w.trace == nil && w.suffers(fault, w.pageFor(status) != nil)
	}
	switch {
	case w.server.Is(d.Name, "on") && refuses(Missing, "the client has no certificate", 496):
		return new(w.deny(496, "the client has no certificate", d))
	case !w.server.Is(d.Name, "optional_no_ca") && refuses(Invalid, "the client has an invalid certificate", 495):
		return new(w.deny(495, "the client has an invalid certificate", d))
	}
	return nil
}

func (w *walk) verifiesClients() bool {
	return w.scheme == "https" && w.server.Effective("ssl_verify_client") != nil && !w.server.Is("ssl_verify_client", "off")
}

// checkLimits returns the outcome for a client that is over a limit, if this walk's is.
func (w *walk) checkLimits() *routing.Outcome {
	w.noteSettings(w.block, known.OnLimit)
	for _, limit := range [][2]string{{"limit_req", "the client is over its rate"}, {"limit_conn", "the client has too many connections"}} {
		d := w.block.Effective(limit[0])
		// nginx counts a request only once.
		if d == nil || w.subrequest != "" || w.suffered > 0 && w.status != 0 || w.inErrorPage || w.block.Is(d.Name+"_dry_run", "on") {
			continue
		}
		code := w.block.Effective(d.Name + "_status")
		status, _ := strconv.Atoi(cmp.Or(code.Arg(0), "503"))
		if w.trace != nil && status != 503 {
			w.noteHeader("over the limit, the status", certain(code.Arg(0)), code)
		}
		if w.suffers(limit[1], w.pageFor(status) != nil) {
			return new(w.respond(status, limit[1], d))
		}
	}
	return nil
}
