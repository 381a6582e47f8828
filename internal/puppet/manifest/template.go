package manifest

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/erb"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// This file holds the functions that read a module's files and templates.

// find returns the file that "module/name" stands for, or else why there is none.
func (e *evaluator) find(folder string, name *value.Value, pos source.Pos) (*source.File, *value.Value) {
	if !name.Is(value.String) {
		return nil, failed(pos, []*value.Value{name}, "a file is named by a string, not %s", name.Describe())
	}
	full := e.Modules.Locate(folder, name.Text)
	if path.IsAbs(name.Text) {
		// Only a path that was mapped is read, since this machine need not be the server.
		full = e.Hiera.Locate(name.Text)
		if full == name.Text {
			return nil, beyond(pos, "%q is a file on the Puppet server, which --map-path could stand in for", name.Text)
		}
	}
	if full == "" {
		return nil, beyond(pos, "%q is in a module that is not checked out", name.Text)
	}
	file, err := e.Modules.Text(full)
	if err != nil {
		return nil, unknown(report.UnreadableFile, pos, "cannot read %q: %v", full, cmp.Or(errors.Unwrap(err), err))
	}
	return file, nil
}

// Contents returns a whole file as a string whose lines are its own.
func Contents(file *source.File) *value.Value {
	return &value.Value{Kind: value.String, Text: file.Text, Pos: file.At(0, 0), Lines: true}
}

// readFile is file(…), which takes the first that exists.
func (e *evaluator) readFile(c *invocation) *value.Value {
	problem := failed(c.Pos, nil, "file needs the name of one")
	for _, name := range value.Flatten(c.Args) {
		var file *source.File
		file, problem = e.find("files", name, c.Pos)
		if file != nil {
			return e.made(Contents(file), c.Pos)
		} else if problem.Problem().Code != report.UnreadableFile {
			break
		}
	}
	return problem
}

// inline returns where the text of an inline template starts, or else why it is none.
func inline(text *value.Value, pos source.Pos) (source.Pos, *value.Value) {
	switch {
	case !text.Is(value.String):
		return pos, failed(pos, []*value.Value{text}, "a template must be a string, not %s", text.Describe())
	case text.IsSensitive():
		return pos, failed(pos, nil, "a template must be a string, not a Sensitive")
	case text.Lines:
		return source.Pos{File: text.Pos.File, Line: text.Pos.Line + 1}, nil
	}
	return text.Pos.Or(pos), nil
}

// erb is template(…) and inline_template(…), which join what each argument gives.
func (e *evaluator) erb(c *invocation) *value.Value {
	var out value.Output
	for _, arg := range c.Args {
		var template *erb.Template
		if c.name == "inline_template" {
			start, problem := inline(arg, c.Pos)
			if problem != nil || !e.read(c.Pos, arg) {
				return cmp.Or(problem, e.exhausted)
			}
			template = erb.Parse(arg.Text, start)
			out.Write(arg.As(value.String, ""), c.Pos) // the output is as tainted as the template
		} else if file, problem := e.find("templates", arg, c.Pos); file != nil {
			template = cached(e.Modules, "erb "+file.Name, func() *erb.Template { return erb.Parse(file.Text, file.At(1, 0)) })
		} else {
			return problem
		}
		if unknown := e.within(e.scope, c.Pos, func() *value.Value { return template.Run(rubyScope{e}, &out) }); unknown != nil {
			return unknown
		}
	}
	return e.made(out.Value(c.Pos), c.Pos)
}

// A rubyScope is the current scope, as an ERB template sees it.
type rubyScope struct{ e *evaluator }

func (s rubyScope) Variable(name string, pos source.Pos) (*value.Value, bool) {
	return s.e.variable(name, pos), s.e.lookup(s.e.scope, name, pos) != nil
}

func (s rubyScope) Missing(hash, key *value.Value, pos source.Pos) *value.Value {
	if hash != s.e.Facts.Values {
		return nil
	}
	return s.e.omitted([]string{key.String()}, pos)
}

func (s rubyScope) Call(name string, args []*value.Value, pos source.Pos) *value.Value {
	result := s.e.invoke(&invocation{Call: function.Call{Args: args, Pos: pos}, name: name})
	return cmp.Or(s.e.strayJump(pos), result)
}

// strayJump stops any break, next or return on its way out of a template, and returns
// an unknown value for it.
func (e *evaluator) strayJump(pos source.Pos) *value.Value {
	if e.jump == nil {
		return nil
	}
	keyword := e.jump.keyword
	e.jump = nil
	return beyond(pos, "nginxgen cannot follow a %s out of a template", keyword)
}

func (s rubyScope) Spend(steps int, pos source.Pos) *value.Value {
	s.e.spend(steps, pos)
	return s.e.exhausted
}

// moduleTemplate runs a template for the nginx module, whose own variables it cannot have.
func (e *evaluator) moduleTemplate(name *value.Value) *value.Value {
	return e.within(&scope{outer: e.node, isPartial: true}, name.Pos, func() *value.Value {
		return e.erb(&invocation{Call: function.Call{Args: []*value.Value{name}, Pos: name.Pos}, name: "template"})
	})
}

// A page is what an EPP template has written so far.
type page struct {
	value.Output
	// speculations is how many were under way at its start.
	speculations int
	unknown      *value.Value
	sensitive    bool
}

type parsedEPP struct {
	*syntax.EPP
	problem *value.Problem
}

func parseEPP(text string, pos source.Pos) (parsed parsedEPP) {
	parsed.EPP, parsed.problem = syntax.ParseEPP(text, pos)
	return parsed
}

// epp is epp(name, arguments) and inline_epp(text, arguments).
func (e *evaluator) epp(c *invocation) *value.Value {
	p, first := &page{speculations: e.speculations}, c.arg(0)
	var template parsedEPP
	inner := e.scope.inner(nil)
	if c.name == "inline_epp" {
		start, problem := inline(first, c.Pos)
		if problem != nil || !e.read(c.Pos, first) {
			return cmp.Or(problem, e.exhausted)
		}
		template, inner = parseEPP(first.Text, start), &scope{outer: e.scope, isLambda: true}
		p.Write(first.As(value.String, ""), c.Pos)
	} else {
		if first.Is(value.String) {
			first = first.As(value.String, strings.TrimSuffix(first.Text, ".epp")+".epp")
		}
		file, problem := e.find("templates", first, c.Pos)
		if file == nil {
			file, _ = e.find("templates", c.arg(0), c.Pos)
			if file == nil {
				return problem
			}
		}
		template = cached(e.Modules, "epp "+file.Name, func() parsedEPP { return parseEPP(file.Text, file.At(1, 1)) })
	}
	if template.problem != nil {
		return value.NewUnknown(*template.problem)
	}
	outer := e.page
	e.page = p
	problem := e.within(inner, c.Pos, func() *value.Value { return e.runEPP(template.EPP, c.arg(1), c.Pos) })
	e.page = outer
	result := cmp.Or(problem, e.exhausted, p.unknown, e.made(p.Value(c.Pos), c.Pos))
	if p.sensitive {
		return hiera.Sensitive(result)
	}
	return result
}

// runEPP binds a template's arguments and runs it. It returns why not, if it cannot.
func (e *evaluator) runEPP(template *syntax.EPP, args *value.Value, pos source.Pos) *value.Value {
	if !args.Is(value.Hash) && !args.Is(value.Null) {
		return failed(pos, []*value.Value{args}, "the arguments of a template must be a hash, not %s", args.Describe())
	}
	for _, arg := range args.Entries {
		if !arg.Key.Is(value.String) || strings.Contains(arg.Key.Text, "::") {
			return beyond(pos, "nginxgen cannot pass %s to a template as a name", arg.Key.Describe())
		} else if !template.Declares {
			e.scope.set(arg.Key.Text, arg.Value)
		} else if !slices.ContainsFunc(template.Parameters, func(p syntax.Parameter) bool { return p.Name == arg.Key.Text }) {
			return failed(arg.Key.Pos.Or(pos), nil, "the template has no parameter %q", arg.Key.Text)
		}
	}
	for _, p := range template.Parameters {
		v := args.Get(p.Name)
		if v.Is(value.Null) && p.Default != nil {
			v = nil
		}
		e.bind(p, v, &syntax.Definition{})
	}
	e.eval(template.Body)
	return e.strayJump(pos)
}

// write adds what a part of an EPP template gives to its page.
func (e *evaluator) write(x syntax.Expr) {
	p := e.page
	switch x := x.(type) {
	case *syntax.Text:
		p.WriteLines(x.Text, x.Pos)
		if x.Text == "" {
			return
		}
	case *syntax.Print:
		v := e.eval(x.X)
		if !e.read(x.Pos, v) {
			return
		}
		p.unknown, p.sensitive = cmp.Or(p.unknown, function.FirstUnknown(v)), p.sensitive || v.IsSensitive()
		if !v.IsSensitive() && v.Find((*value.Value).IsSensitive) != nil { // Sensitive([a]) and [Sensitive(a)] look alike
			p.unknown = cmp.Or(p.unknown, beyond(x.Pos, "nginxgen cannot print an array or a hash with a Sensitive in it"))
		}
		if !v.Is(value.String) {
			v = function.Tainted(value.NewString(function.Print(v, false), x.Pos), v.Taints())
		}
		p.Write(v, x.Pos)
	}
	if e.speculations > p.speculations {
		p.unknown = cmp.Or(p.unknown, value.NewUnknown(*e.uncertainty))
	}
	if p.Len() > limit.Expansion {
		e.exhaust(x.Position(), "%v", function.ErrTooLarge)
	}
}
