package erb

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
)

// strength returns how tightly an operator binds, or 0 if t is none.
func strength(t token) int {
	for i, operators := range []string{" .. ... ", " || ", " && ", " <=> == === != =~ !~ ", " < <= > >= ", " | ", " & ", " << >> ", " + - ", " * / % ", " ** "} {
		if t.kind == mark && strings.Contains(operators, " "+t.text+" ") {
			return i + 1
		}
	}
	return 0
}

func (p *parser) expression() node {
	return p.nested(func() node {
		x := p.binary(1)
		if !p.accept("?") {
			return x
		}
		p.skipNewlines()
		then := p.expression()
		p.skipNewlines()
		p.expect(":")
		p.skipNewlines()
		return &ifNode{at{x.position()}, x, then, p.expression()}
	})
}

func (p *parser) binary(weakest int) node {
	x := p.unary()
	for strength(p.peek()) >= weakest {
		op := p.take()
		p.skipNewlines()
		if op.is("**") { // it alone groups to the right
			x = operation(op, x, p.nested(func() node { return p.binary(strength(op)) }))
		} else {
			x = operation(op, x, p.binary(strength(op)+1))
		}
	}
	return x
}

func operation(op token, a, b node) node {
	switch op.text {
	case "&&", "||":
		return &logicNode{at{op.pos}, a, b, op.text == "||"}
	case "..", "...":
		return &rangeNode{at{op.pos}, a, b, op.text == "..."}
	}
	return &callNode{at: at{op.pos}, receiver: a, name: op.text, args: []node{b}}
}

func (p *parser) unary() node {
	switch t := p.peek(); {
	case p.accept("!"):
		return &callNode{at: at{t.pos}, receiver: p.nested(p.unary), name: "!"}
	case t.is("-") && p.ahead(1).kind == literal && !p.ahead(1).spaced && function.IsNumber(p.ahead(1).value) && !p.ahead(2).is("**"):
		p.take()
		return p.postfix(&callNode{at: at{t.pos}, receiver: &literalNode{at{t.pos}, p.take().value}, name: "-@"})
	case p.accept("-"):
		return &callNode{at: at{t.pos}, receiver: p.nested(func() node { return p.binary(strength(token{kind: mark, text: "**"})) }), name: "-@"}
	case p.accept("defined?"):
		if p.peek().is("(") && !p.peek().spaced {
			return p.postfix(&definedNode{at{t.pos}, p.primary()})
		}
		return &definedNode{at{t.pos}, p.expression()}
	}
	return p.assignment(p.postfix(p.primary()))
}

func (p *parser) assignment(target node) node {
	op := p.peek()
	if !slices.ContainsFunc([]string{"=", "+=", "-=", "*=", "||=", "&&="}, op.is) {
		return target
	}
	switch call, _ := target.(*callNode); {
	case call != nil && call.receiver == nil && call.args == nil:
		target = p.local(call.name, call.pos, false)
	case call != nil && call.name != "[]":
		p.unexpected()
	}
	p.take()
	p.skipNewlines()
	v := p.expression()
	op.text = strings.TrimSuffix(op.text, "=")
	if op.text != "" {
		v = operation(op, target, v)
	}
	return &assignNode{at{op.pos}, target, v}
}

func (p *parser) postfix(x node) node {
	for {
		switch t := p.peek(); {
		case p.accept("["):
			x = &callNode{at: at{t.pos}, receiver: x, name: "[]", args: p.list("]")}
		case p.accept("."), p.accept("&."):
			p.skipNewlines()
			if p.peek().kind != word {
				p.unexpected()
			}
			call := p.call(x, p.take())
			call.ifNotNil, x = t.is("&."), call
		default:
			return x
		}
	}
}

func (p *parser) call(receiver node, name token) *callNode {
	call := &callNode{at: at{name.pos}, receiver: receiver, name: name.text}
	switch t := p.peek(); {
	case t.is("(") && !t.spaced:
		p.take()
		call.args = p.list(")")
	case t.spaced && (t.is("-") || t.is("+") || t.is("*")) && !p.ahead(1).spaced: // in a.size -1, Ruby sees an argument
		p.unexpected()
	case t.spaced && startsArgument(t):
		outer := p.inHead
		p.inHead = true
		call.args = p.commaList()
		p.inHead = outer
	}
	if last := len(call.args) - 1; last >= 0 {
		if pass, ok := call.args[last].(*callNode); ok && pass.name == "&:" {
			call.args, call.block = call.args[:last], pass.block
		}
	}
	call.block = cmp.Or(call.block, p.block())
	// In map.with_index, the first method only says which to run.
	if first, ok := receiver.(*callNode); ok && call.name == "with_index" && first.block == nil && first.args == nil {
		call.name, call.receiver = first.name, &callNode{at: call.at, receiver: first.receiver, name: "each_with_index", args: call.args}
		call.args = nil
		if !slices.Contains([]string{"each", "map", "collect"}, first.name) || call.block == nil || len(call.block.parameters) != 2 {
			beyond(name.pos, "this with_index")
		}
	}
	if first, ok := call.receiver.(*callNode); ok && first.block == nil && goesThrough(call.name) {
		// A lone parameter gets the item from some methods, and the pair from others.
		first.enumerates = first.name == "times" || first.name == "upto" ||
			first.name == "each_with_index" && (call.block == nil || len(call.block.parameters) != 1)
	}
	return call
}

// goesThrough reports whether a method takes a range or an enumerator as it does an array.
func goesThrough(name string) bool {
	return slices.Contains([]string{"each", "each_with_index", "map", "collect", "flat_map", "select", "reject", "to_a", "to_h", "inject", "reduce"}, name)
}

// startsArgument reports whether t is an argument of a call without brackets.
func startsArgument(t token) bool {
	if t.kind == word {
		return !isKeyword(t.text)
	}
	return t.kind > word || t.is("(") || t.is("[")
}

func (p *parser) commaList() []node {
	items := []node{p.expression()}
	for p.accept(",") {
		p.skipNewlines()
		items = append(items, p.expression())
	}
	return items
}

// separated calls item for each one of a list, up to and with closer.
func (p *parser) separated(closer string, item func()) {
	outer := p.inHead
	p.inHead = false
	for p.skipNewlines(); !p.accept(closer); p.skipNewlines() {
		item()
		p.skipNewlines()
		if !p.peek().is(closer) {
			p.expect(",")
		}
	}
	p.inHead = outer
}

func (p *parser) list(closer string) []node {
	items := []node{}
	p.separated(closer, func() {
		if t := p.peek(); t.is("&") && isSymbol(p.ahead(1).value) { // &:name is { |it| it.name }
			p.take()
			it := &variableNode{at{t.pos}, "&"}
			body := &callNode{at: it.at, receiver: it, name: p.take().value.Text[1:]}
			items = append(items, &callNode{at: it.at, name: "&:", block: &blockNode{parameters: []node{it}, body: body, locals: map[string]bool{it.name: true}}})
		} else {
			items = append(items, p.expression())
		}
	})
	return items
}

func (p *parser) primary() node {
	t := p.peek()
	here := at{t.pos}
	switch {
	case t.kind == literal:
		return &literalNode{here, p.take().value}
	case t.kind == template:
		return p.template(p.take())
	case t.kind == variable:
		return &variableNode{here, p.take().text}
	case t.kind == constant && p.ahead(1).is("(") && !p.ahead(1).spaced:
		return p.call(nil, p.take())
	case t.kind == constant:
		for p.take(); p.accept("::"); {
			t.text += "::" + p.take().text
		}
		return &literalNode{here, class(t.text, t.pos)}
	case t.kind == word:
		return p.nested(p.named)
	case p.accept("("):
		x := p.statements()
		p.expect(")")
		if group := x.(*sequenceNode); len(group.statements) == 1 {
			return group.statements[0]
		}
		return x
	case p.accept("["):
		return &arrayNode{here, p.list("]")}
	case p.accept("{"):
		return p.hash(here)
	}
	p.unexpected()
	return nil
}

func (p *parser) hash(here at) node {
	hash := &hashNode{at: here}
	p.separated("}", func() {
		if p.peek().kind == label {
			hash.items = append(hash.items, &literalNode{here, symbol(p.take().text, here.pos)})
		} else {
			hash.items = append(hash.items, p.expression())
			p.expect("=>")
		}
		p.skipNewlines()
		hash.items = append(hash.items, p.expression())
	})
	return hash
}

// named reads what starts with a keyword, a local variable or a function.
func (p *parser) named() node {
	t := p.peek()
	switch {
	case p.accept("nil"):
		return &literalNode{at{t.pos}, &value.Value{Pos: t.pos}}
	case p.accept("true"), p.accept("false"):
		return &literalNode{at{t.pos}, value.NewBool(t.is("true"), t.pos)}
	case p.accept("if"), p.accept("unless"):
		return p.conditional(t)
	case p.accept("case"):
		return p.choice(t)
	case p.accept("for"):
		return p.loop(t)
	case p.accept("next"), p.accept("break"):
		jump := &jumpNode{at: at{t.pos}, keyword: t.text}
		if startsArgument(p.peek()) {
			jump.value = p.expression()
		}
		return jump
	case isKeyword(t.text):
		p.unexpected()
	case p.isLocal(t.text):
		return &variableNode{at{t.pos}, p.take().text}
	}
	return p.call(nil, p.take())
}

func (p *parser) template(t token) node {
	x := &stringNode{at: at{t.pos}, flags: t.text}
	for _, tokens := range t.parts {
		inner := parser{tokens: append(tokens, token{pos: t.pos}), depth: p.depth, locals: p.locals}
		x.parts = append(x.parts, inner.program())
	}
	return x
}
