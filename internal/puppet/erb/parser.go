package erb

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/source"
)

type parser struct {
	// tokens are those not yet taken. The last is the end.
	tokens []token
	depth  int
	// locals are the variables assigned so far, in the template and then in each
	// open block. Any other word is a method.
	locals []map[string]bool
	// inHead is set where a do belongs to what lies further out.
	inHead bool
}

func (p *parser) isLocal(name string) bool {
	return slices.ContainsFunc(p.locals, func(names map[string]bool) bool { return names[name] })
}

// local returns a variable that is assigned to. A new one belongs to the innermost block.
func (p *parser) local(name string, pos source.Pos, isParameter bool) node {
	if isParameter || !p.isLocal(name) {
		p.locals[len(p.locals)-1][name] = true
	}
	return &variableNode{at{pos}, name}
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) ahead(n int) token { return p.tokens[min(n, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().is(text)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected()
	}
}

func (p *parser) unexpected() {
	if t := p.peek(); t.kind == mark || t.kind == word {
		beyond(t.pos, "%q here", t.text)
	}
	beyond(p.peek().pos, "this line, which may lack an end or a bracket")
}

func (p *parser) skipNewlines() {
	for p.peek().kind == newline {
		p.take()
	}
}

func tooDeep(pos source.Pos) {
	pastLimit(pos, "expressions nest deeper than the limit of %d levels", limit.Nesting)
}

// nested reads something that may hold its own kind, within the limit on depth.
func (p *parser) nested(read func() node) node {
	p.depth++
	if p.depth > limit.Nesting {
		tooDeep(p.peek().pos)
	}
	x := read()
	p.depth--
	return x
}

func (p *parser) program() node {
	body := p.statements()
	if p.peek().kind != end {
		p.unexpected()
	}
	return body
}

func (p *parser) atCloser() bool {
	t := p.peek()
	return t.kind == end || slices.ContainsFunc([]string{"end", "else", "elsif", "when", "}", ")", "%>"}, t.is)
}

func (p *parser) statements() node {
	body, outer := &sequenceNode{at: at{p.peek().pos}}, p.inHead
	p.inHead = false
	for p.skipNewlines(); !p.atCloser(); p.skipNewlines() {
		body.statements = append(body.statements, p.statement())
		if p.peek().kind != newline && !p.atCloser() {
			p.unexpected()
		}
	}
	p.inHead = outer
	return body
}

func (p *parser) statement() node {
	t := p.peek()
	var x node
	switch {
	case t.kind == text:
		return &textNode{at{t.pos}, p.take().text}
	case p.accept("<%="):
		x = &printNode{at{t.pos}, p.statements()}
		p.expect("%>")
		return x
	case t.kind == word && !isKeyword(t.text) && p.ahead(1).is(","):
		targets := &arrayNode{at{t.pos}, p.targets("=", false)}
		x = &assignNode{at{t.pos}, targets, p.expression()}
	default:
		x = p.condition()
	}
	for {
		switch {
		case p.accept("if"):
			x = &ifNode{at{t.pos}, p.condition(), x, nil}
		case p.accept("unless"):
			x = &ifNode{at{t.pos}, p.condition(), nil, x}
		default:
			return x
		}
	}
}

// targets reads the variables that a block or an assignment sets, up to and with closer.
func (p *parser) targets(closer string, areParameters bool) (targets []node) {
	for !p.accept(closer) {
		switch t := p.peek(); {
		case p.accept("("):
			targets = append(targets, p.nested(func() node { return &arrayNode{at{t.pos}, p.targets(")", areParameters)} }))
		case t.kind == word:
			targets = append(targets, p.local(p.take().text, t.pos, areParameters))
		default:
			p.unexpected()
		}
		if !p.peek().is(closer) {
			p.expect(",")
			if p.peek().is(closer) {
				p.unexpected()
			}
		}
	}
	return targets
}

// condition reads and, or and not, which bind more weakly than assignment.
func (p *parser) condition() node {
	x := p.negation()
	for p.peek().is("and") || p.peek().is("or") {
		isOr := p.take().is("or")
		p.skipNewlines()
		x = &logicNode{at{x.position()}, x, p.negation(), isOr}
	}
	return x
}

func (p *parser) negation() node {
	if t := p.peek(); p.accept("not") {
		return &callNode{at: at{t.pos}, receiver: p.nested(p.negation), name: "!"}
	}
	return p.expression()
}

func (p *parser) conditional(keyword token) node {
	x := &ifNode{at: at{keyword.pos}, test: p.condition()}
	x.then = p.branch()
	if next := p.peek(); p.accept("elsif") {
		x.otherwise = p.nested(func() node { return p.conditional(next) })
	} else {
		x.otherwise = p.lastBranch()
	}
	if keyword.is("unless") {
		x.then, x.otherwise = x.otherwise, x.then
	}
	return x
}

func (p *parser) branch() node {
	if p.peek().kind != newline && !p.peek().is("then") {
		p.unexpected()
	}
	p.skipNewlines()
	p.accept("then")
	return p.statements()
}

// lastBranch reads any else, and the end.
func (p *parser) lastBranch() (otherwise node) {
	if p.accept("else") {
		otherwise = p.statements()
	}
	p.expect("end")
	return otherwise
}

func (p *parser) choice(keyword token) node {
	x := &caseNode{at: at{keyword.pos}}
	if p.peek().kind != newline {
		x.test = p.condition()
	}
	for p.skipNewlines(); p.accept("when"); {
		x.options = append(x.options, option{p.commaList(), p.branch()})
	}
	x.otherwise = p.lastBranch()
	return x
}

// loop reads for … in as the each that it stands for.
func (p *parser) loop(keyword token) node {
	block, outer := &blockNode{parameters: p.targets("in", false)}, p.inHead
	p.inHead = true
	over := p.condition()
	p.inHead = outer
	p.accept("do")
	block.body = p.statements()
	p.expect("end")
	return &callNode{at: at{keyword.pos}, receiver: over, name: "each", block: block}
}

// block reads the block of a call, if it has one.
func (p *parser) block() *blockNode {
	closer := "}"
	if !p.inHead && p.accept("do") {
		closer = "end"
	} else if !p.accept("{") {
		return nil
	}
	block, outer := &blockNode{locals: map[string]bool{}}, p.locals
	p.locals = append(outer, block.locals)
	p.skipNewlines()
	if p.accept("|") {
		block.parameters = p.targets("|", true)
	}
	block.body = p.statements()
	p.expect(closer)
	p.locals = outer
	return block
}
