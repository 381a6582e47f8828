package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Parse reads a manifest. It returns nil, having reported why, if it cannot.
func Parse(file *source.File, r *report.Report) (program *Program) {
	defer onFailure(func(f failure) {
		if e := r.Errorf(f.code, f.pos, "%s", f.message); f.hint != "" {
			e.Hint("%s", f.hint)
		}
		program = nil
	})
	if r.RefusesEncoding(file) {
		return nil
	}
	for i, line := range strings.Split(file.Text, "\n") {
		if !utf8.ValidString(line) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			panic(failure{report.Syntax, file.At(i+1, 0), report.Textf("this line is not valid UTF-8"), "Save the file as UTF-8."})
		}
	}
	l := &lexer{rest: file.Text, pos: file.At(1, 1)}
	program = &Program{}
	p := parser{tokens: []token{l.next(token{})}, lexer: l, program: program}
	program.Body = p.statements()
	if p.peek().kind != end {
		p.unexpected("a statement")
	}
	markStatement(program.Body)
	return program
}

// onFailure is deferred, and passes handle the failure that stopped the reading.
func onFailure(handle func(failure)) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		handle(cause)
	default:
		panic(cause)
	}
}

type parser struct {
	// tokens are those read and not yet taken, and there is always one. More come from
	// lexer as they are needed, so that a refusal does not wait for the whole file.
	tokens  []token
	lexer   *lexer
	program *Program
	depth   int
	// class is the name of the class being read, which qualifies those within.
	class string
	// inTest is set where a { starts a branch, and so cannot start a resource.
	inTest bool
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) ahead(n int) token {
	for last := p.tokens[len(p.tokens)-1]; len(p.tokens) <= n; p.tokens = append(p.tokens, last) {
		if last.kind != end {
			last = p.lexer.next(last)
		}
	}
	return p.tokens[n]
}

func (p *parser) take() token {
	t := p.tokens[0]
	p.ahead(1)
	p.tokens = slices.Delete(p.tokens, 0, 1)
	p.dropEmptyTexts()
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
		p.unexpected(strconv.Quote(text))
	}
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	found := strconv.Quote(t.text)
	switch t.kind {
	case end:
		found = "the end"
	case variable:
		found = strconv.Quote("$" + t.text)
	case literal:
		found = t.value.Describe()
	case template:
		found = "a string"
	case eppText:
		found = "the end of the tag"
	}
	f := failure{code: report.Syntax, pos: t.pos, message: report.Textf("expected %s, and found %s", wanted, found)}
	if p.ahead(1).is("=>") && wanted != `":"` {
		f.hint = "Is a comma missing before it?"
	}
	panic(f)
}

// list reads items separated by commas, up to and with closer.
func (p *parser) list(closer string, item func()) {
	outer := p.inTest
	p.inTest = false
	for !p.accept(closer) {
		item()
		if !p.accept(",") && !p.peek().is(closer) {
			p.unexpected(fmt.Sprintf(`"," or %q`, closer))
		}
	}
	p.inTest = outer
}

func (p *parser) expressions(closer string) (items []Expr) {
	p.list(closer, func() {
		item := p.expression()
		if p.accept("=>") { // a hash without its braces
			hash, continues := last(items).(*Hash)
			if !continues || hash.Pos != hash.Keys[0].Position() {
				hash = &Hash{at: at{item.Position()}}
				items = append(items, hash)
			}
			hash.Keys, hash.Values = append(hash.Keys, item), append(hash.Values, p.expression())
			return
		}
		items = append(items, item)
	})
	return items
}

func last(items []Expr) Expr {
	if len(items) == 0 {
		return nil
	}
	if hash, ok := items[len(items)-1].(*Hash); ok && len(hash.Keys) == 0 {
		return nil
	}
	return items[len(items)-1]
}

func (p *parser) statements() *Block {
	block := &Block{at: at{p.peek().pos}}
	for {
		switch t := p.peek(); {
		case t.kind == end || t.is("}"):
			for _, x := range block.Statements[:max(len(block.Statements)-1, 0)] {
				markStatement(x)
			}
			return block
		case t.kind == eppText:
			block.Statements = append(block.Statements, &Text{at{t.pos}, p.take().text})
		case p.accept("<%="):
			block.Statements = append(block.Statements, &Print{at{t.pos}, p.expression()})
		case p.accept(";"), len(block.Statements) > 0 && p.accept(","):
		case t.kind == name && isStatementCall(t.text) && startsArgument(p.ahead(1)):
			call := &Call{at: at{p.take().pos}, Name: t.text, Args: []Expr{p.expression()}}
			for p.accept(",") && !p.peek().is("}") {
				call.Args = append(call.Args, p.expression())
			}
			block.Statements = append(block.Statements, call)
		default:
			block.Statements = append(block.Statements, p.expression())
		}
	}
}

// isStatementCall reports whether a function may be called without brackets.
func isStatementCall(name string) bool {
	switch name {
	case "include", "require", "contain", "realize", "tag", "fail", "debug", "info", "notice", "warning", "err", "import", "return", "next":
		return true
	}
	return false
}

func startsArgument(t token) bool {
	return t.kind != end && t.kind != eppText && (t.kind != mark || t.is("[") && t.spaced || t.is("*") || t.is("-") || t.is("!"))
}

func (p *parser) block() *Block {
	outer := p.inTest
	p.inTest = false
	p.expect("{")
	block := p.statements()
	p.expect("}")
	p.inTest = outer
	return block
}

func (p *parser) test() Expr {
	outer := p.inTest
	p.inTest = true
	test := p.expression()
	p.inTest = outer
	return test
}

func (p *parser) conditional(start token) Expr {
	first := &If{at: at{start.pos}, Test: p.test(), Then: p.block()}
	if start.text == "unless" {
		first.Test = &Unary{at{start.pos}, "!", first.Test}
	}
	current := first
	for p.peek().is("elsif") {
		next := &If{at: at{p.take().pos}, Test: p.test(), Then: p.block()}
		current.Else, current = next, next
	}
	if p.accept("else") {
		current.Else = p.block()
	}
	return first
}

func (p *parser) caseStatement(start token) Expr {
	c := &Case{at: at{start.pos}, Test: p.test()}
	p.expect("{")
	for !p.accept("}") {
		var option Option
		p.list(":", func() { option.Matches = append(option.Matches, p.test()) })
		option.Then = p.block()
		c.Options = append(c.Options, option)
	}
	return c
}

func (p *parser) selector(test Expr) Expr {
	c := &Case{at: at{test.Position()}, Test: test, Selector: true}
	option := func() {
		match := p.expression()
		p.expect("=>")
		c.Options = append(c.Options, Option{[]Expr{match}, p.expression()})
	}
	if p.accept("{") {
		p.list("}", option)
	} else {
		option()
	}
	return c
}

func isKeyword(word string) bool {
	switch word {
	case "and", "case", "class", "default", "define", "else", "elsif", "false", "function", "if", "in",
		"inherits", "node", "or", "true", "type", "undef", "unless":
		return true
	}
	return false
}

func word(t token) *value.Value { return value.NewString(t.text, t.pos) }

// markStatement notes that nothing uses the value of x.
func markStatement(x Expr) {
	switch x := x.(type) {
	case *Call:
		x.Statement = true
	case *Block:
		if len(x.Statements) > 0 {
			markStatement(x.Statements[len(x.Statements)-1])
		}
	case *If:
		markStatement(x.Then)
		markStatement(x.Else)
	case *Case:
		for _, option := range x.Options {
			markStatement(option.Then)
		}
	}
}
