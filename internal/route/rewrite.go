package route

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/routing"
)

// script runs the rewrite module's directives in b, in order. It returns the
// outcome if they answer the request, and whether they stop there.
func (w *walk) script(b *model.Block) (outcome *routing.Outcome, stop bool) {
	children := b.Blocks
	for _, d := range b.Body {
		var child *model.Block
		if d.Form == directive.Block {
			child, children = children[0], children[1:]
		}
		switch {
		case d.Name == "set":
			w.set(b, d)
		case d.Name == "rewrite":
			outcome, stop = w.rewrite(b, d)
		case d.Name == "return":
			outcome, stop = new(w.returns(b, d)), true
		case d.Name == "break":
			w.took(b, d, "no more rewrites, and no new search")
			w.detached, w.moved, stop = w.detached || w.moved, false, true
		case d.Name == "if" && child != nil && w.holds(b, d):
			if child.Context == known.LocationIf {
				w.block = child
			}
			outcome, stop = w.script(child)
		}
		if stop {
			break
		}
	}
	return outcome, stop
}

func (w *walk) set(b *model.Block, d *directive.Directive) {
	name, v := strings.ToLower(strings.TrimPrefix(d.Arg(0), "$")), w.expand(d.Arg(1))
	if w.variables[name] = v; name == "args" {
		w.args = v
		delete(w.variables, name)
	}
	w.took(b, d, "$%s is %q", name, v.text)
}

func (w *walk) holds(b *model.Block, d *directive.Directive) bool {
	condition, err := model.ParseCondition(d.Args)
	if err != nil {
		return false
	}
	var holds, decided bool
	switch regex, isRegex := condition.Regex(); {
	case condition.Variable == "": // a test of a file
	case isRegex:
		if holds, decided = w.match(regex, w.variable(condition.Variable)); !holds && decided {
			w.captures = nil
		}
	case condition.Op == "=":
		v, wanted := w.variable(condition.Variable), w.expand(condition.Operand)
		holds, decided = v.text == wanted.text, v.known && wanted.known
	default:
		v := w.variable(condition.Variable)
		holds, decided = v.text != "" && v.text != "0", v.known
	}
	if holds = holds != condition.Negated; !decided {
		test := arguments(d)
		if condition.Variable == "" {
			test = strings.Replace(test, condition.Operand, w.expand(condition.Operand).text, 1)
		}
		holds = w.assume(test+" holds", test+" does not hold")
	}
	if holds {
		w.took(b, d, "%s holds", arguments(d))
	} else {
		w.passed(b, d, "%s does not hold", arguments(d))
	}
	return holds
}

func (w *walk) rewrite(b *model.Block, d *directive.Directive) (outcome *routing.Outcome, stop bool) {
	matched, decided := w.match(directive.Match{Kind: directive.Regex, Pattern: d.Arg(0)}, w.uri)
	if !decided {
		return new(w.undecided(d, "whether "+d.Arg(0)+" matches "+w.uri.text)), true
	}
	if !matched {
		w.captures = nil
		w.passed(b, d, "%s does not match", d.Arg(0))
		return nil, false
	}
	replacement, dropsArgs := strings.CutSuffix(d.Arg(1), "?")
	pathPart, queryPart, hasQuery := strings.Cut(replacement, "?")
	path, query := w.expand(pathPart), w.expandQuery(queryPart)
	if !dropsArgs && w.args.text != "" {
		if hasQuery {
			query.text += "&"
		}
		query = text{query.text + w.args.text, query.known && w.args.known}
	}
	flag := d.Arg(2)
	if model.IsURL(replacement) || flag == "redirect" || flag == "permanent" {
		target := withQuery(path.text, query.text)
		w.took(b, d, "%s matches, and redirects", d.Arg(0))
		return new(w.redirect(map[bool]int{true: 301, false: 302}[flag == "permanent"], target, d)), true
	}
	w.uri, w.args, w.internal = path, query, true
	w.moved, w.detached = flag != "break", w.detached || flag == "break"
	w.took(b, d, "%s matches, so the URI is now %s", d.Arg(0), withQuery(path.text, query.text))
	if path.text == "" {
		return new(w.finish(response(500, "the new URI is empty"), d)), true
	}
	return nil, flag != ""
}

// expandQuery is expand with the captures encoded, as nginx does in a query if
// the request's path had anything encoded.
func (w *walk) expandQuery(script string) text {
	path, _, _ := strings.Cut(w.target, "?")
	if strings.ContainsAny(path, "%+") {
		plain := w.captures
		defer func() { w.captures = plain }()
		w.captures = nil
		for _, capture := range plain {
			w.captures = append(w.captures, text{escape(capture.text, "&+;"), capture.known})
		}
	}
	return w.expand(script)
}

func (w *walk) returns(b *model.Block, d *directive.Directive) routing.Outcome {
	w.took(b, d, "%s", arguments(d))
	status, err := strconv.Atoi(d.Arg(0))
	switch {
	case err != nil:
		return w.redirect(302, w.expand(d.Arg(0)).text, d)
	case status == 444:
		return w.finish(routing.Outcome{Kind: routing.Refused, Status: status, Text: "nginx closes the connection"}, d)
	case status == 301 || status == 302 || status == 303 || status == 307 || status == 308:
		return w.redirect(status, w.expand(d.Arg(1)).text, d)
	case d.Arg(1) == "" && status >= 400:
		return w.respond(status, "", d)
	case w.status != 0:
		status = w.status
	}
	outcome := response(status, "")
	if body := w.expand(d.Arg(1)).text; body != "" {
		outcome.Text += fmt.Sprintf(", with the text %q", body)
	}
	return w.finish(outcome, d)
}
