package route

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A statement is a directive of the rewrite module, ready to run.
type statement struct {
	*directive.Directive
	// body and condition are those of an if.
	body      *model.Block
	condition model.Condition
	// run is set on the first of a long run of statements that each end the script if they match.
	run *table
	// onlySets is set for an if that does no more than give variables their values.
	onlySets bool
}

// scriptOf returns the statements of a block, in order.
func (r *Router) scriptOf(b *model.Block) []statement {
	return prepare(r, struct{ script *model.Block }{b}, func() (script []statement) {
		children := b.Blocks
		for _, d := range b.Body {
			s := statement{Directive: d}
			var err error
			if d.Form == directive.Block {
				s.body, children = children[0], children[1:]
			}
			if d.Name == "if" {
				s.condition, err = model.ParseCondition(d.Args)
			}
			if model.GroupOf(b.Name, d) == model.Rewrites && err == nil && (d.Name == "if") == (s.body != nil) {
				script = append(script, s)
			}
		}
		r.findRuns(script)
		r.findSetters(b, script)
		return script
	})
}

// asRow returns the variable that s tests and its row, if s ends the script when that matches.
func (s statement) asRow() (variable string, row *Row) {
	c := s.condition
	switch m, isRegex := c.Regex(); {
	case s.Name == "rewrite" && (s.Arg(2) != "" || model.IsURL(s.Arg(1))):
		return "uri", &Row{Directive: s.Directive, match: regex(s.Arg(0))}
	case s.Name != "if" || c.Negated || s.body.Find("return") == nil:
	case isRegex:
		return c.Variable, &Row{Directive: s.Directive, match: m}
	case c.Op == "=" && !strings.Contains(c.Operand, "$"):
		return c.Variable, &Row{Directive: s.Directive, match: exactly(c.Operand)}
	}
	return "", nil
}

func (r *Router) findRuns(script []statement) {
	for start := 0; start < len(script) && len(script) > mostRows*r.options.TableFactor; {
		variable, _ := script[start].asRow()
		var rows []*Row
		for _, s := range script[start:] {
			other, row := s.asRow()
			if row == nil || other != variable || variable == "remote_addr" {
				break
			}
			rows = append(rows, row)
		}
		if len(rows) > mostRows*r.options.TableFactor {
			script[start].run = r.newTable(rows, mostRows, r.byShape)
		}
		start += max(len(rows), 1)
	}
}

// findSetters marks the ifs that only set. In a location, entering an if also loses try_files and
// the settings of any if before it, so there it takes more.
func (r *Router) findSetters(b *model.Block, script []statement) {
	onlySets := func(s statement) bool {
		return s.condition.Variable != "" && len(pcre.Names(s.condition.Operand)) == 0 && !slices.ContainsFunc(s.body.Body, func(d *directive.Directive) bool {
			name := variableOf(d)
			return d.Form != directive.Comment && (d.Name != "set" || known.Variable(known.HTTP, name) || r.definitions[name] != nil)
		})
	}
	if b.Context == known.Location && (b.Find("try_files") != nil || slices.ContainsFunc(script, func(s statement) bool {
		return s.Name == "if" && !onlySets(s) && s.body.Find("return") == nil
	})) {
		return
	}
	for i, s := range script {
		script[i].onlySets = s.Name == "if" && onlySets(s)
	}
}

// variableOf returns the one that a set gives a value.
func variableOf(set *directive.Directive) string {
	return strings.ToLower(strings.TrimPrefix(set.Arg(0), "$"))
}

// script runs the rewrite module's directives in b. It returns the outcome if they answer the
// request, and whether they stop there.
func (w *walk) script(b *model.Block) (outcome *routing.Outcome, stop bool) {
	script := w.scriptOf(b)
	for i := 0; i < len(script) && !stop; i++ {
		if run := script[i].run; run != nil && w.trace != nil {
			missed := w.skipMisses(script[i], run)
			i += missed
			if missed == len(run.rows) {
				i--
				continue
			}
		}
		outcome, stop = w.carryOut(b, script[i])
	}
	return outcome, stop
}

// skipMisses returns how many statements of a run do not match.
func (w *walk) skipMisses(first statement, run *table) (missed int) {
	variable, _ := first.asRow()
	subject := w.variable(variable)
	missed = w.firstMatch(run.rows, subject.text)
	var hit *Row
	if missed >= 0 {
		hit = run.rows[missed]
	} else {
		missed = len(run.rows)
	}
	w.trace.lookUp(subject, run, hit, nil)
	if missed > 0 && run.rows[missed-1].match.Kind == model.Regex {
		w.dropCaptures()
	}
	return missed
}

func (w *walk) carryOut(b *model.Block, s statement) (outcome *routing.Outcome, stop bool) {
	switch d := s.Directive; {
	case d.Name == "set":
		w.set(b, d)
	case d.Name == "rewrite":
		return w.rewrite(b, d)
	case d.Name == "return":
		return new(w.returns(b, d)), true
	case d.Name == "break":
		w.took(b, d, "no more rewrites, and no new search")
		w.detached, w.moved = w.detached || w.moved, false
		return nil, true
	case s.onlySets && w.trace != nil && !slices.ContainsFunc(s.body.Body, func(set *directive.Directive) bool { return w.isEager(variableOf(set)) }):
		w.setIf(b, s)
	case w.holds(b, s):
		if s.body.Context == known.LocationIf {
			w.block = s.body
			if passOf(s.body) != nil {
				w.handler = s.body
			}
		}
		w.story.noteIncludes(s.body)
		w.noteOpaque(s.body)
		return w.script(s.body)
	}
	return nil, false
}

// setIf runs an if that only sets, and defers its test. Otherwise each such if would double the classes.
func (w *walk) setIf(b *model.Block, s statement) {
	reads := "${" + s.condition.Variable + "} "
	if s.condition.Op == "=" {
		reads += s.condition.Operand
	}
	_, isRegex := s.condition.Regex()
	for set := range s.body.All("set") {
		reads += " " + set.Arg(0)
		for piece := range model.Pieces(set.Arg(1)) {
			if piece.Variable != "" && !(isRegex && piece.IsCapture()) {
				reads += "${" + piece.Variable + "}"
			}
		}
	}
	how := newDigest("if").directive(s.Directive).form(w.expandAside(reads).form())
	before := w.behindCaptures
	release := w.trace.hold(func() {
		if w.holds(b, s) {
			w.script(s.body)
		}
	})
	if isRegex {
		w.behindCaptures = append(slices.Clip(before), release)
	}
	for set := range s.body.All("set") {
		name := variableOf(set)
		w.variables[name] = w.trace.postpone(name, w.variable(name), slices.Clip(how).word(name), release)
	}
}

func (w *walk) isEager(variable string) bool {
	return w.options.Eager || slices.Contains(w.trace.probe.Eager, variable)
}
