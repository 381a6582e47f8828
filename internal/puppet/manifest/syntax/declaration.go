package syntax

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// takesBody reports whether x may be the type or reference before a {.
func takesBody(x Expr) bool {
	switch x := x.(type) {
	case *Literal:
		return x.Value.Is(value.String)
	case *TypeName, *Index, *Variable, *Interpolation:
		return true
	}
	return false
}

func (p *parser) resourceOrAmendment(target Expr) Expr {
	if first, second := p.ahead(1), p.ahead(2); first.is("}") || second.is("=>") || second.is("+>") {
		if literal, ok := target.(*Literal); ok {
			fail(target.Position(), "this %s needs a title and a colon after its {", literal.Value.Text)
		}
		return &Amendment{at{target.Position()}, target, p.bracedAttributes()}
	}
	return p.resource(target)
}

func (p *parser) resource(typ Expr) *Resource {
	resource := &Resource{at: at{typ.Position()}, Type: typ}
	p.expect("{")
	for !p.accept("}") {
		title := p.expression()
		p.expect(":")
		if p.ahead(1).kind == name || p.ahead(1).is("*") || p.ahead(1).is("}") || p.ahead(1).is(";") {
			p.accept(",")
		}
		resource.Bodies = append(resource.Bodies, Body{title, p.attributes()})
		if !p.accept(";") && !p.peek().is("}") {
			p.unexpected(`",", ";" or "}"`)
		}
	}
	return resource
}

func (p *parser) bracedAttributes() []Attribute {
	p.expect("{")
	attributes := p.attributes()
	p.accept(";")
	p.expect("}")
	return attributes
}

func (p *parser) attributes() (attributes []Attribute) {
	for p.peek().kind == name || p.peek().is("*") {
		a := Attribute{Name: word(p.take()), Appends: p.accept("+>")}
		if !a.Appends {
			p.expect("=>")
		}
		a.Value = p.expression()
		attributes = append(attributes, a)
		if !p.accept(",") {
			break
		}
	}
	return attributes
}

func (p *parser) collector(typ Expr) Expr {
	c := &Collector{at: at{typ.Position()}, Type: typ, Exported: p.take().is("<<|")}
	closer := "|>"
	if c.Exported {
		closer = "|>>"
	}
	if !p.accept(closer) {
		c.Query = p.test()
		p.expect(closer)
	}
	if p.peek().is("{") && !p.inTest {
		c.Attributes = p.bracedAttributes()
	}
	return c
}

func (p *parser) define(d *Definition) Expr {
	if d.Keyword != Function {
		markStatement(d.Body)
	}
	p.program.Definitions = append(p.program.Definitions, d)
	return d
}

// NormalName returns the name of a class, type or function as definitions have it.
func NormalName(name string) string { return strings.ToLower(strings.TrimPrefix(name, "::")) }

// definition reads a class, a defined type, a function or a plan.
func (p *parser) definition(keyword token) Expr {
	d := &Definition{at: at{keyword.pos}, Keyword: Keyword(keyword.text), Name: NormalName(p.take().text)}
	outer := p.class
	if outer != "" {
		d.Name = outer + "::" + d.Name
	}
	if p.accept("(") {
		d.Parameters = p.parameters(")")
	}
	if p.accept("inherits") {
		d.Parent = NormalName(p.take().text)
	}
	p.returnType()
	p.class = d.Name
	d.Body = p.block()
	p.class = outer
	return p.define(d)
}

func (p *parser) parameters(closer string) (parameters []Parameter) {
	p.list(closer, func() {
		var parameter Parameter
		if p.peek().kind == typeName {
			parameter.Type = p.parameterType()
		}
		parameter.Rest = p.accept("*")
		if p.peek().kind != variable {
			p.unexpected("a parameter such as $name")
		}
		t := p.take()
		parameter.Pos, parameter.Name = t.pos, t.text
		if p.accept("=") {
			parameter.Default = p.expression()
		}
		parameters = append(parameters, parameter)
	})
	return parameters
}

func (p *parser) parameterType() Expr {
	typ := p.primary()
	for p.accept("[") {
		typ = &Index{at{typ.Position()}, typ, p.expressions("]")}
	}
	return typ
}

// returnType passes over ">> Type".
func (p *parser) returnType() {
	if p.accept(">>") {
		p.parameterType()
	}
}

func (p *parser) typeAlias(keyword token) Expr {
	d := &Definition{at: at{keyword.pos}, Keyword: TypeAlias, Name: NormalName(p.take().text)}
	if p.accept("inherits") {
		p.take()
	}
	p.accept("=")
	d.Body = p.expression()
	return p.define(d)
}

func (p *parser) node(keyword token) Expr {
	d := &Definition{at: at{keyword.pos}, Keyword: Node}
	for !p.peek().is("{") {
		d.Hosts = append(d.Hosts, p.hostName())
		if p.peek().is("inherits") {
			fail(p.peek().pos, "a node cannot inherit another since Puppet 4; include a class in both")
		}
		if !p.accept(",") {
			break
		}
	}
	d.Body = p.block()
	return p.define(d)
}

func (p *parser) hostName() *value.Value {
	switch t := p.peek(); {
	case t.kind == template && len(t.parts) == 1:
		return p.take().parts[0][0].value
	case t.kind == literal && !p.ahead(1).is("."):
		return p.take().value
	case t.kind != name && t.kind != literal:
		p.unexpected("the name of a node")
	}
	host := value.NewString("", p.peek().pos)
	for {
		t := p.take()
		host.Text += t.text + t.value.String()
		if !p.accept(".") {
			return host
		}
		host.Text += "."
	}
}
