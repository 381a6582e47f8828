package route

import (
	"fmt"
	"strconv"
	"strings"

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

func (w *walk) set(b *model.Block, d *directive.Directive) {
	name, v := variableOf(d), w.quotedValueOf(d, d.Arg(1), w.quoting)
	w.variables[name] = v
	if name == "limit_rate" && w.trace != nil {
		w.noteHeader("the rate in $limit_rate", v, d)
	}
	if name == "args" {
		w.args, w.altered = v, true
		delete(w.variables, name)
	}
	w.took(b, d, "$%s is %q", name, v.text)
}

func (w *walk) holds(b *model.Block, s statement) bool {
	holds := w.meets(s.Directive, s.condition)
	w.trace.noteUse(s.Directive)
	if holds {
		w.story.took(b, s.Directive, "%s holds", arguments{s.Directive})
	} else {
		w.story.passed(b, s.Directive, "%s does not hold", arguments{s.Directive})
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
		path := w.trace.settled(w.quotedValueOf(d, c.Operand, w.quoting))
		w.askShape(path)
		return w.testFile(c.Op, path.text) != c.Negated
	case isRegex:
		holds, decided = w.match(regex, subject)
		if !holds && decided {
			w.dropCaptures()
		}
	case c.Op == "=":
		operand = w.quotedValueOf(d, c.Operand, w.quoting)
		holds, decided = w.areEqual(subject, operand), subject.known && operand.known
	default:
		holds, decided = subject.text != "" && subject.text != "0", subject.known
		if _, isAddress := addressIn(subject); !isAddress {
			w.trace.askAmong(subject, "", "0")
		}
	}
	if decided {
		return holds != c.Negated
	}
	// The same test of the same values has the same result, however it is written.
	fact, test := fmt.Sprintf("%q", []string{subject.text, c.Op, c.Operand, operand.text}), arguments{d}.String()
	if w.story != nil {
		test = w.story.stepAt(w.block, d, "%s", test).Text
	}
	if c.Negated {
		return !w.assume(fact, test+" does not hold", test+" holds")
	}
	return w.assume(fact, test+" holds", test+" does not hold")
}

func (w *walk) areEqual(a, b text) bool {
	equal := a.text == b.text
	if w.trace == nil {
		return equal
	}
	if a.atoms == nil {
		a, b = b, a
	}
	if b.atoms != nil {
		b = text{b.text, b.known, w.trace.plain(b, nil)}
	}
	m := exactly(b.text)
	if bits, isAddress := addressIn(a); isAddress && b.kinds() == 0 {
		a, m = bits, exactly(AddressBits(b.text))
	}
	if b.kinds() != 0 { // no automaton compares two parts of a request
		return a.form() == b.form() || w.guess(exactly("equal"), join(a, certain(" "), b), equal)
	}
	if q := w.trace.questions.Of(m); w.trace.tryToAsk(a, q, q) != nil {
		return w.guess(m, a, equal)
	}
	return equal
}

func (w *walk) rewrite(b *model.Block, d *directive.Directive) (outcome *routing.Outcome, stop bool) {
	pattern, flag := d.Arg(0), d.Arg(2)
	switch matched, decided := w.match(regex(pattern), w.uri); {
	case !w.uri.known:
		return new(w.undecided(d, "the path "+w.uri.text)), true
	case !decided:
		return new(w.undecided(d, pattern+", "+unmatchable)), true
	case !matched:
		w.dropCaptures()
		w.story.passed(b, d, "%s does not match", pattern)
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
			target = target.through(unescaped, decoded)
		}
		w.story.conceal(d, target.text)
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
	w.onOwnPage = w.onOwnPage || w.inErrorPage && !strings.Contains(pathPart, "$")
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
	w.trace.askAmong(kept, "")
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
	case d.Arg(1) == "" && status/100 == 4:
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
	if status/100 == 4 && w.status == 0 {
		w.turnAway(d)
	}
	if w.trace != nil {
		w.trace.IsPreflight = w.method == "OPTIONS" && body.text == ""
	}
	return w.endsAt(body, outcome, d)
}
