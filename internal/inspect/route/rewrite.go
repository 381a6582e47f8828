package route

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A quoting says whether the rewrite module encodes the captures that it copies.
// It does so only for a path that was sent with a % or a +.
type quoting int

const (
	plain quoting = iota
	quoted
	// eitherWay applies after a rewrite that sets a query. Some builds of nginx then encode
	// captures, and others do not.
	eitherWay
)

// rewritePhase runs the script of the current block.
func (w *walk) rewritePhase() *routing.Outcome {
	w.quoting = quoted // until a rewrite matches
	outcome, _ := w.script(w.block)
	return outcome
}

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
				if passOf(child) != nil {
					w.handler = child
				}
			}
			w.noteIncludes(child)
			w.noteOpaque()
			outcome, stop = w.script(child)
		}
		if stop {
			break
		}
	}
	return outcome, stop
}

func (w *walk) set(b *model.Block, d *directive.Directive) {
	name, v := strings.ToLower(strings.TrimPrefix(d.Arg(0), "$")), w.quotedValueOf(d, d.Arg(1), w.quoting)
	w.variables[name] = v
	if name == "args" {
		w.args, w.altered = v, true
		delete(w.variables, name)
	}
	w.took(b, d, "$%s is %q", name, v.text)
}

func (w *walk) holds(b *model.Block, d *directive.Directive) bool {
	condition, err := model.ParseCondition(d.Args)
	if err != nil {
		return false
	}
	holds := w.meets(d, condition)
	w.noteUse(d)
	if holds {
		w.took(b, d, "%s holds", arguments(d))
	} else {
		w.passed(b, d, "%s does not hold", arguments(d))
	}
	return holds
}

func (w *walk) meets(d *directive.Directive, c model.Condition) bool {
	var subject, operand text
	var holds, decided bool
	if c.Variable != "" {
		subject = w.variable(c.Variable)
	}
	switch regex, isRegex := c.Regex(); {
	case c.Variable == "":
		path := w.quotedValueOf(d, c.Operand, w.quoting)
		w.askShape(path)
		return w.testFile(c.Op, path.text) != c.Negated
	case isRegex:
		holds, decided = w.match(regex, subject)
		if !holds && decided {
			w.captures = nil
		}
	case c.Op == "=":
		operand = w.quotedValueOf(d, c.Operand, w.quoting)
		holds, decided = subject.text == operand.text, subject.known && operand.known
		w.askEqual(d, c.Variable, subject, operand)
	default:
		holds, decided = subject.text != "" && subject.text != "0", subject.known
		w.askAmong(subject, "", "0")
	}
	if decided {
		return holds != c.Negated
	}
	// The same test of the same values has the same result, however it is written.
	fact, test := fmt.Sprintf("%q", []string{subject.text, c.Op, c.Operand, operand.text}), w.stepAt(w.block, d, "%s", arguments(d)).Text
	if c.Negated {
		return !w.assume(fact, test+" does not hold", test+" holds")
	}
	return w.assume(fact, test+" holds", test+" does not hold")
}

func (w *walk) askEqual(d *directive.Directive, variable string, subject, operand text) {
	switch {
	case variable == "remote_addr" && operand.atoms == nil:
		w.askClient(d, func() []string { return []string{operand.text} })
	case operand.atoms == nil:
		w.askAmong(subject, operand.text)
	case subject.atoms == nil:
		w.askAmong(operand, subject.text)
	case subject.form() != operand.form():
		w.cannotDecide("it compares two parts of the request")
	}
}

func (w *walk) rewrite(b *model.Block, d *directive.Directive) (outcome *routing.Outcome, stop bool) {
	pattern, flag := d.Arg(0), d.Arg(2)
	switch matched, decided := w.match(model.Match{Kind: model.Regex, Pattern: pattern}, w.uri); {
	case !w.uri.known:
		return new(w.undecided(d, "the path "+w.uri.text)), true
	case !decided:
		return new(w.undecided(d, pattern+", "+unmatchable)), true
	case !matched:
		w.captures = nil
		w.passed(b, d, "%s does not match", pattern)
		return nil, false
	}
	w.internal, w.altered = true, true
	replacement, dropsArgs := strings.CutSuffix(d.Arg(1), "?")
	pathPart, queryPart, hasQuery := strings.Cut(replacement, "?")
	kept := w.args
	if dropsArgs {
		kept = certain("")
	}
	if model.IsURL(replacement) || flag == "redirect" || flag == "permanent" {
		target := w.quotedValueOf(d, replacement, quoted)
		if decoded := unescapeRedirect(target.text); decoded != target.text {
			target = target.changed("unescaped", decoded)
		}
		w.conceal(d, target.text)
		if hasQuery {
			target = w.joinQueries(target, kept)
		} else {
			target = target.withQuery(kept)
		}
		w.took(b, d, "%s matches, and redirects", pattern)
		if flag == "permanent" {
			return new(w.redirect(301, target, d)), true
		}
		return new(w.redirect(302, target, d)), true
	}
	if w.quoting != eitherWay {
		w.quoting = plain
	}
	path, query := w.quotedValueOf(d, pathPart, w.quoting), w.quotedValueOf(d, queryPart, quoted)
	if hasQuery {
		w.quoting, kept = eitherWay, w.joinQueries(query, kept)
	}
	w.uri, w.args = path, kept
	w.moved, w.detached = flag != "break", w.detached || flag == "break"
	w.took(b, d, "%s matches, so the URI is now %s", pattern, withQuery(w.uri.text, w.args.text))
	if path.text == "" {
		return new(w.respond(500, "the new URI is empty", d)), true
	}
	return nil, flag != ""
}

// joinQueries returns the query of a rewrite, followed by any that the request had.
func (w *walk) joinQueries(query, kept text) text {
	w.askAmong(kept, "")
	if kept.text == "" {
		return query
	}
	return join(query, certain("&"), kept)
}

func (w *walk) returns(b *model.Block, d *directive.Directive) routing.Outcome {
	w.tookWhole(b, d)
	status, err := strconv.Atoi(d.Arg(0))
	switch {
	case err != nil:
		return w.redirect(302, w.expand(d.Arg(0)), d)
	case isRedirect(status):
		return w.redirect(status, w.expand(d.Arg(1)), d)
	case d.Arg(1) == "" && isDenial(status):
		return w.deny(status, "", d)
	case d.Arg(1) == "" && status >= 400:
		return w.respond(status, "", d)
	case w.status != 0:
		status = w.status
	}
	outcome, body := response(status, ""), w.expand(d.Arg(1))
	outcome.Body = body.text
	if body.text != "" {
		outcome.Text += fmt.Sprintf(", with the text %q", body.text)
	}
	if isDenial(status) {
		w.turnAway(d)
	}
	return w.endsAt(body, outcome, d)
}

func isDenial(status int) bool { return status == 401 || status == 403 || status == 444 }
