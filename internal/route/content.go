package route

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/routing"
)

// content runs the phases after rewriting: access, try_files, and the answer.
func (w *walk) content() routing.Outcome {
	if limit := w.limitExcept(); limit != nil {
		w.block = limit
	}
	if rule := w.firstAccessRule(); rule != nil && rule.Name == "deny" && rule.Arg(0) == "all" && w.block.Effective("satisfy").Arg(0) != "any" {
		w.took(w.block, rule, "all")
		return w.respond(403, "", rule)
	}
	if tries := w.block.Find("try_files"); tries != nil && len(tries.Args) > 1 {
		if outcome := w.tryFiles(tries); outcome != nil {
			return *outcome
		}
	}
	// An if keeps its location's way of answering, but a nested location does not.
	for _, b := range []*model.Block{w.block, w.block.Enclosing(known.Location | known.Server)} {
		if pass := passOf(b); pass != nil {
			return w.pass(b, pass)
		}
		if i := slices.IndexFunc(b.Body, answersItself); i >= 0 {
			return w.finish(routing.Outcome{Kind: routing.Response, Text: b.Body[i].Name + " answers"}, b.Body[i])
		}
	}
	if w.method != "GET" && w.method != "HEAD" && w.block.Setter("dav_methods") == nil && !strings.HasSuffix(w.uri.text, "/") {
		return w.finish(routing.Outcome{Kind: routing.Response, Status: 405, Text: "405, if there is such a file, since a file takes only GET and HEAD"}, w.block.Directive)
	}
	if strings.HasSuffix(w.uri.text, "/") {
		return w.directory()
	}
	path := w.filePath(w.uri).text
	return w.finish(routing.Outcome{Kind: routing.File, Path: path, Text: "the file " + path}, w.rootDirective())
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

func (w *walk) firstAccessRule() *directive.Directive {
	if b := w.block.Setter("allow", "deny"); b != nil {
		return b.Body[slices.IndexFunc(b.Body, func(d *directive.Directive) bool { return directive.Phase(d.Name) == "access" })]
	}
	return nil
}

// tryFiles returns nil if a file is found, having made that the URI.
func (w *walk) tryFiles(d *directive.Directive) *routing.Outcome {
	last := len(d.Args) - 1
	w.took(w.block, d, "%s", arguments(d))
	for _, arg := range d.Args[:last] {
		script, isDirectory := strings.CutSuffix(arg, "/")
		switch name := w.expand(script); {
		case !isDirectory && !strings.HasSuffix(name.text, "/") && w.exists(name, "file"):
			w.uri = name
			return nil
		case isDirectory && w.exists(name, "directory"):
			if w.uri = name; strings.HasSuffix(name.text, "/") || passOf(w.block) != nil {
				return nil
			}
			return new(w.redirect(301, withQuery(name.text+"/", w.args.text), d))
		}
	}
	if status, err := strconv.Atoi(strings.TrimPrefix(d.Args[last], "=")); err == nil {
		return new(w.respond(status, "", d))
	}
	return new(w.jump(w.expand(d.Args[last])))
}

// directory answers a URI that ends in a slash, with an index file if there is one.
func (w *walk) directory() routing.Outcome {
	d := &directive.Directive{Name: "index", Args: []string{"index.html"}}
	if b := w.block.Setter("index"); b != nil {
		d = &directive.Directive{Name: "index", Pos: b.Find("index").Pos}
		for index := range b.All("index") {
			d.Args = append(d.Args, index.Args...)
		}
	}
	w.took(w.block, d, "%s", arguments(d))
	for _, arg := range d.Args {
		uri := w.expand(arg)
		absolute := strings.HasPrefix(uri.text, "/") // taken without a look at the disk
		if !absolute {
			uri = text{w.uri.text + uri.text, w.uri.known && uri.known}
		}
		if absolute || w.exists(uri, "file") {
			return w.jump(text{withQuery(uri.text, w.args.text), uri.known})
		}
	}
	path := w.filePath(w.uri).text
	if listing := w.block.Effective("autoindex"); listing.Arg(0) == "on" {
		return w.finish(routing.Outcome{Kind: routing.File, Path: path, Text: "a listing of " + path}, listing)
	}
	return w.finish(response(403, "or 404 if "+path+" does not exist"), d)
}

func (w *walk) rootDirective() *directive.Directive {
	if b := w.block.Setter("root", "alias"); b != nil {
		return cmp.Or(b.Find("root"), b.Find("alias"))
	}
	return &directive.Directive{Name: "root", Args: []string{"html"}}
}

// filePath returns the file that a URI stands for.
func (w *walk) filePath(uri text) text {
	d := w.rootDirective()
	root, rest := w.expand(d.Arg(0)), uri.text
	switch b := w.block.Setter("alias"); {
	case d.Name == "root":
		root.text = strings.TrimSuffix(root.text, "/")
	case b.Match.Kind != directive.Regex:
		rest = strings.TrimPrefix(rest, b.Match.Pattern)
	case uri == w.uri:
		rest = "" // the alias of a regex is the whole path
	}
	return text{root.text + rest, root.known && uri.known}
}

func (w *walk) pass(b *model.Block, d *directive.Directive) routing.Outcome {
	target := model.ParseTarget(w.expand(d.Arg(0)).text)
	path, _, _ := strings.Cut(w.target, "?")
	encoded := func(uri string) string {
		if w.internal || strings.Contains(path, "%") {
			return escape(uri, "")
		}
		return uri
	}
	uri := withQuery(encoded(w.uri.text), w.args.text)
	switch {
	case d.Name != "proxy_pass":
	case target.URI != "" && strings.Contains(d.Arg(0), "$"):
		uri = "/" + strings.TrimPrefix(target.URI, "/")
	case target.URI != "" && !w.detached:
		uri = withQuery(target.URI+encoded(w.uri.text[min(len(b.Match.Pattern), len(w.uri.text)):]), w.args.text)
	case target.URI == "" && !w.internal && strings.TrimPrefix(w.target[len(path):], "?") == w.args.text:
		uri = w.target
	}
	return w.finish(routing.Outcome{
		Kind: routing.Proxy, Upstream: target.Host, URI: uri,
		Text: fmt.Sprintf("%s to %s, which gets %s", d.Name, target.Host, uri),
	}, d)
}
