package syntax

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// The strengths with which operators bind, the weakest first.
const (
	relationship = iota + 1
	assignment
	disjunction
	conjunction
	selection
	ordering
	equality
	shift
	sum
	product
	match
	membership
)

func precedence(t token) int {
	if t.kind != mark && t.kind != name {
		return 0
	}
	switch t.text {
	case "=", "+=", "-=":
		return assignment
	case "->", "~>", "<-", "<~":
		return relationship
	case "or":
		return disjunction
	case "and":
		return conjunction
	case "?":
		return selection
	case "<", "<=", ">", ">=":
		return ordering
	case "==", "!=":
		return equality
	case "<<", ">>":
		return shift
	case "+", "-":
		return sum
	case "*", "/", "%":
		return product
	case "=~", "!~":
		return match
	case "in":
		return membership
	}
	return 0
}

func (p *parser) expression() Expr { return p.binary(relationship) }

func (p *parser) binary(weakest int) Expr {
	x := p.unary()
	for n := 1; precedence(p.peek()) >= weakest; n++ {
		op := p.take()
		checkChain(n, op.pos)
		switch strength := precedence(op); strength {
		case selection:
			x = p.postfix(p.selector(x))
		case assignment:
			x = &Binary{at{x.Position()}, op.text, x, p.nested(func() Expr { return p.binary(assignment) })}
		default:
			x = &Binary{at{x.Position()}, op.text, x, p.binary(strength + 1)}
		}
	}
	return x
}

// nested reads something that may hold its own kind, within the limit on depth.
func (p *parser) nested(read func() Expr) Expr {
	p.depth++
	checkDepth(p.depth, p.peek().pos)
	x := read()
	p.depth--
	return x
}

func (p *parser) unary() Expr {
	return p.nested(func() Expr {
		switch t := p.peek(); {
		case t.is("!"), t.is("-"), t.is("*"):
			return &Unary{at{p.take().pos}, t.text, p.unary()}
		case t.is("@"), t.is("@@"):
			p.take()
			resource := p.resource(p.primary())
			resource.Signs = t.text
			return resource
		}
		return p.postfix(p.primary())
	})
}

func (p *parser) postfix(x Expr) Expr {
	for n := 0; ; n++ {
		checkChain(n, p.peek().pos)
		here := at{x.Position()}
		_, isType := x.(*TypeName)
		index, isIndex := x.(*Index)
		if isIndex {
			_, isType = index.X.(*TypeName)
		}
		switch t := p.peek(); {
		case t.is("[") && !t.spaced:
			p.take()
			x = &Index{here, x, p.expressions("]")}
		case t.is(".") && p.ahead(1).kind == name:
			p.take()
			x = p.call(p.take(), x)
		case t.is("(") && isType && !t.startsLine:
			x = p.call(token{text: "new", pos: here.Pos}, x)
		case t.is("<|"), t.is("<<|"):
			x = p.collector(x)
		case t.is("{") && !p.inTest && takesBody(x):
			return p.resourceOrAmendment(x)
		default:
			return x
		}
	}
}

func (p *parser) call(function token, receiver ...Expr) Expr {
	call := &Call{at: at{function.pos}, Name: strings.TrimPrefix(function.text, "::"), Args: receiver}
	if !p.peek().startsLine && p.accept("(") {
		call.Args = append(call.Args, p.expressions(")")...)
	}
	if t := p.peek(); p.accept("|") {
		call.Lambda = &Definition{at: at{t.pos}, Parameters: p.parameters("|")}
		p.returnType()
		call.Lambda.Body = p.block()
		if call.Name == "each" {
			markStatement(call.Lambda.Body)
		}
	}
	return call
}

func (p *parser) primary() Expr {
	t := p.peek()
	here := at{t.pos}
	switch {
	case t.kind == name:
		return p.named()
	case t.kind == literal:
		return &Literal{here, p.take().value}
	case t.kind == template:
		return p.template(p.take())
	case t.kind == variable:
		return &Variable{here, p.take().text}
	case t.kind == typeName:
		return &TypeName{here, strings.TrimPrefix(p.take().text, "::")}
	case p.accept("["):
		return &Array{here, p.expressions("]")}
	case p.accept("("):
		return &Block{here, p.expressions(")")}
	case p.accept("{"):
		hash := &Hash{at: here}
		p.list("}", func() {
			hash.Keys = append(hash.Keys, p.expression())
			p.expect("=>")
			hash.Values = append(hash.Values, p.expression())
		})
		return hash
	}
	p.unexpected("a value")
	return nil
}

// named reads what starts with a keyword or a bare word.
func (p *parser) named() Expr {
	t, next := p.peek(), p.ahead(1)
	constant := func(kind value.Kind, text string) Expr {
		return &Literal{at{p.take().pos}, &value.Value{Kind: kind, Text: text, Pos: t.pos}}
	}
	switch {
	case t.is("true"), t.is("false"):
		return constant(value.Bool, t.text)
	case t.is("undef"):
		return constant(value.Null, "")
	case t.is("default"):
		return constant(value.Default, t.text)
	case next.is("=>"):
	case t.is("if"), t.is("unless"):
		return p.conditional(p.take())
	case t.is("case"):
		return p.caseStatement(p.take())
	case t.is("node"):
		return p.node(p.take())
	case t.is("type") && next.kind == typeName:
		return p.typeAlias(p.take())
	case (t.is("class") || t.is("define") || t.is("function") || t.is("plan")) && next.kind == name:
		return p.definition(p.take())
	case isKeyword(t.text) && !t.is("class") && !t.is("type") && !t.is("function"):
		p.unexpected("a value")
	case next.is("(") && !next.startsLine:
		return p.call(p.take())
	}
	return constant(value.String, t.text)
}

func (p *parser) template(t token) Expr {
	interpolation := &Interpolation{at: at{t.pos}, Heredoc: t.heredoc}
	for _, tokens := range t.parts {
		if tokens[0].kind == end {
			continue // ${}
		}
		inner := parser{tokens: tokens, program: p.program, depth: p.depth}
		interpolation.Parts = append(interpolation.Parts, inner.expression())
		if inner.peek().kind != end {
			inner.unexpected(`"}"`)
		}
	}
	return interpolation
}
