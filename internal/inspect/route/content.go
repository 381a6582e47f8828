package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// content runs the phases after rewriting: access, try_files, and the answer.
func (w *walk) content() routing.Outcome {
	w.admitted = true
	if rule := w.denialOfAll(); rule != nil {
		w.took(w.block, rule, "all")
		return w.respond(403, "every client is denied", rule)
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
			return w.finish(routing.Outcome{Kind: routing.Response, Text: b.Body[i].Name + " answers"}, b.Body[i])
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
		if b.Context == known.LimitExcept && !slices.ContainsFunc(b.Args, allows) {
			w.took(b, b.Directive, "%s does not list %s, so its rules apply", arguments(b.Directive), w.method)
			return b
		}
	}
	return nil
}

// denialOfAll returns the rule that turns every client away, or nil.
func (w *walk) denialOfAll() *directive.Directive {
	b := w.block.Setter("allow", "deny")
	asks := func(name string) bool { d := w.block.Effective(name); return d != nil && d.Arg(0) != "off" }
	if b == nil || w.block.Effective("satisfy").Arg(0) == "any" && (asks("auth_basic") || asks("auth_request")) {
		return nil
	}
	for _, d := range b.Body {
		if d.Name == "allow" {
			break
		}
		if d.Name == "deny" && d.Arg(0) == "all" {
			return d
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
	switch {
	case d.Name != "proxy_pass": // with fastcgi_pass and the like, the *_param directives decide what is sent
		outcome.URI = withQuery(w.uri.text, w.args.text)
		outcome.Text += ", for " + outcome.URI
	case !address.known && strings.Contains(target.Host, "$"): // the unknown variable may hold a path too
		outcome.Text += ", which only the live system knows"
	default:
		outcome.URI = w.proxiedURI(b, d, target.URI)
		outcome.Text += ", which gets " + outcome.URI
	}
	return w.finish(outcome, d)
}

// proxiedURI follows ngx_http_proxy_create_request. given is the URI in proxy_pass.
func (w *walk) proxiedURI(b *model.Block, d *directive.Directive, given string) string {
	rest := w.uri.text
	switch {
	case given != "" && strings.Contains(d.Arg(0), "$"):
		return "/" + strings.TrimPrefix(given, "/")
	case given == "" && !w.altered:
		return w.target
	case given != "" && !w.detached:
		rest = rest[min(len(b.Match.Pattern), len(rest)):]
	default:
		given = ""
	}
	if w.internal || w.pathHas("%") {
		rest = escape(rest, "")
	}
	return withQuery(given+rest, w.args.text)
}
