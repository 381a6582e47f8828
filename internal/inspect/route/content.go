package route

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// HasPassword is what a trace assumes of a client that is asked for one.
const HasPassword = "the client has the password"

// content runs the phases after rewriting: access, try_files, and the answer.
func (w *walk) content() routing.Outcome {
	w.admitted = true
	if rule := w.access(); rule != nil && w.client.IsValid() {
		return w.deny(403, "the client is denied", rule)
	} else if rule != nil {
		return w.deny(403, "every client is denied", rule)
	}
	if w.forksOnPassword && w.trace.Passwords != nil && !w.assume(HasPassword, HasPassword, "the client has no password") {
		w.trace.Passwords = nil
		return w.deny(401, "the client has no password", w.trace.Guard)
	}
	if tries := w.block.Find("try_files"); tries != nil && len(tries.Args) > 1 {
		if outcome := w.tryFiles(tries); outcome != nil {
			return *outcome
		}
	}
	// An if inherits its location's content handler, such as
	// proxy_pass. A nested location does not.
	for _, b := range []*model.Block{w.block, w.block.Enclosing(known.Location | known.Server)} {
		if pass := passOf(b); pass != nil {
			return w.pass(b, pass)
		}
		if i := slices.IndexFunc(b.Body, answersItself); i >= 0 && (b == w.block || w.block.Context != known.LimitExcept) {
			return w.endsAt(certain(b.Body[i].String()), routing.Outcome{Kind: routing.Response, Text: b.Body[i].Name + " answers"}, b.Body[i])
		}
	}
	if pass := passOf(w.handler); pass != nil {
		return w.respond(500, "a later if has lost the settings of this "+pass.Name, pass)
	}
	return w.static()
}

func answersItself(d *directive.Directive) bool {
	return slices.Contains([]string{"stub_status", "empty_gif", "js_content", "perl", "echo"}, d.Name) || strings.HasPrefix(d.Name, "content_by_lua")
}

func (w *walk) limitExcept() *model.Block {
	for _, b := range w.block.Blocks {
		allows := func(method string) bool {
			return strings.EqualFold(method, w.method) || w.method == "HEAD" && strings.EqualFold(method, "GET")
		}
		if b.Context == known.LimitExcept && w.trace != nil {
			listed := strings.Fields(strings.ToUpper(strings.Join(b.Args, " ")))
			if slices.Contains(listed, "GET") {
				listed = append(listed, "HEAD")
			}
			w.askAmong(w.methodText(), listed...)
		}
		if b.Context == known.LimitExcept && !slices.ContainsFunc(b.Args, allows) {
			w.took(b, b.Directive, "%s does not list %s, so its rules apply", arguments(b.Directive), w.method)
			return b
		}
	}
	return nil
}

// passOf returns the directive with which b itself passes requests on, or nil.
func passOf(b *model.Block) *directive.Directive {
	for _, d := range slices.Backward(b.Body) {
		if slices.Contains(model.Passes(), d.Name) {
			return d
		}
	}
	return nil
}

func (w *walk) pass(b *model.Block, d *directive.Directive) routing.Outcome {
	address := w.expand(d.Arg(0))
	target := model.ParseTarget(address.text)
	outcome := routing.Outcome{Kind: routing.Proxy, Upstream: target.Host, Text: fmt.Sprintf("%s to %s", d.Name, target.Host)}
	var uri text
	switch {
	case d.Name != "proxy_pass": // with fastcgi_pass and the like, the *_param directives decide what is sent
		uri = w.uri.withQuery(w.args)
		outcome.Text += ", for " + uri.text
	case !address.known && strings.Contains(target.Host, "$"): // the unknown variable may hold a path too
		outcome.Text += ", which only the live system knows"
	default:
		uri = w.proxiedURI(b, d, address.after(len(address.text)-len(target.URI)))
		outcome.Text += ", which gets " + uri.text
	}
	outcome.URI = uri.text
	if w.trace == nil {
		return w.finish(outcome, d)
	}
	for _, status := range []int{502, 504} { // for an upstream that is down
		if page := w.pageFor(status); page != nil {
			w.addOpaque(page.String())
		}
	}
	outcome.Members = w.membersOf(target.Host)
	where := certain(d.Name + " " + target.Scheme + " " + strings.Join(outcome.Members, ", ") + " ")
	if start := address.parts()[0]; !strings.Contains(start.text, target.Host) && address.atoms != nil { // the request picks the host
		where = join(where, address)
		w.askUpstream(address, len(address.text)-len(target.URI))
	}
	return w.endsAt(join(where, uri), outcome, d)
}

// askUpstream notes that the walk depends on which upstream, if any, an address names. Its host ends
// at the given byte.
func (w *walk) askUpstream(address text, end int) {
	start := certain("")
	for _, a := range address.atoms {
		if len(start.text) < end {
			start = join(start, a.asText())
		}
	}
	w.ask(start, questionKey{about: "upstreams"}, func() *question {
		var patterns []pcre.Pattern
		for _, name := range slices.Sorted(maps.Keys(w.upstreams)) {
			patterns = append(patterns, pcre.Pattern{Text: "^(?:[a-z]+://)?" + regexp.QuoteMeta(name) + "(?:/|$)", Caseless: true})
		}
		return newQuestion(patterns...)
	})
}

// proxiedURI follows ngx_http_proxy_create_request. given is the URI in proxy_pass.
func (w *walk) proxiedURI(b *model.Block, d *directive.Directive, given text) text {
	rest := w.uri
	switch {
	case given.text != "" && strings.Contains(d.Arg(0), "$"):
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
	if escaped := escape(rest.text, ""); (w.internal || w.pathHas("%")) && escaped != rest.text {
		rest = rest.changed("escaped", escaped)
	}
	return join(given, rest).withQuery(w.args)
}
