package hiera

import (
	"iter"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// interpolations yields each %{expression} of text with the literal text before
// it. The last has no expression.
func interpolations(text string) iter.Seq2[string, string] {
	return func(yield func(literal, expression string) bool) {
		for {
			literal, rest, opened := strings.Cut(text, "%{")
			expression, rest, closed := strings.Cut(rest, "}")
			if !opened || !closed {
				yield(text, "")
				return
			}
			if !yield(literal, strings.TrimSpace(expression)) {
				return
			}
			text = rest
		}
	}
}

func isEmptyExpression(expression string) bool { return strings.Trim(expression, `:"'`) == "" }

// splitCall reads method('argument'). For anything else, method is "".
func splitCall(expression string) (method, argument string) {
	method, rest, _ := strings.Cut(expression, "(")
	rest, closed := strings.CutSuffix(rest, ")")
	rest = strings.TrimSpace(rest)
	if !closed || len(rest) < 2 || rest[0] != rest[len(rest)-1] || rest[0] != '"' && rest[0] != '\'' {
		return "", expression
	}
	return method, rest[1 : len(rest)-1]
}

// SplitKey splits a.b."c.d" at the dots outside quotes.
func SplitKey(key string) []string {
	if !strings.ContainsAny(key, `"'`) {
		return strings.Split(key, ".")
	}
	path := []string{""}
	var quote rune
	for _, c := range key {
		switch {
		case quote == 0 && c == '.':
			path = append(path, "")
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote:
			quote = 0
		default:
			path[len(path)-1] += string(c)
		}
	}
	return path
}

// Dig follows a dotted key into v, and returns nil where a part is missing.
func Dig(v *value.Value, key string) *value.Value { return dig(v, SplitKey(key), &value.Index{}) }

func dig(v *value.Value, path []string, index *value.Index) *value.Value {
	for _, part := range path {
		i, err := strconv.Atoi(part)
		switch {
		case v.Is(value.Unknown):
			return v
		case v.Is(value.Array) && err == nil && 0 <= i && i < len(v.Items):
			v = v.Items[i]
		default:
			v = index.Get(v, part)
		}
	}
	return v
}

// variable returns the value of a dotted name, or nil.
func (d *Data) variable(name string, local map[string]*value.Value) *value.Value {
	path := SplitKey(name)
	v := local[strings.TrimPrefix(path[0], "::")]
	if v == nil {
		v = d.Scope(path[0])
		d.consulted[path[0]] = v
	}
	return dig(v, path[1:], &d.index)
}

// interpolate returns a scalar with each %{…} replaced.
func (d *Data) interpolate(v *value.Value) *value.Value {
	if !v.Is(value.String) || !strings.Contains(v.Text, "%{") {
		return v
	}
	var text strings.Builder
	taint, lines := v.Taint, v.Lines
	for literal, expression := range interpolations(v.Text) {
		text.WriteString(literal)
		if isEmptyExpression(expression) {
			continue
		}
		part, isAlias := d.evaluate(expression, v)
		d.expanded += part.Weight()
		if d.expanded > limit.Expansion && !part.Is(value.Unknown) {
			part = unknown(report.Limit, v.Pos, "interpolation expands past the limit of %d MiB", limit.Expansion>>20)
		}
		if part.Height() > limit.Nesting {
			part = unknown(report.Limit, v.Pos, "data nests deeper than the limit of %d levels", limit.Nesting)
		}
		if isAlias || part.Is(value.Unknown) {
			return part
		}
		if part.Is(value.Array) || part.Is(value.Hash) {
			part = withProblem(part.Inspect(), value.Problem{
				Code: report.InvalidValue, Pos: v.Pos, Warning: true, Hint: "To keep its shape, use %{alias('KEY')} as the whole value.",
				Message: report.Textf("%s is %s, so it is written in Ruby's notation", expression, part.Describe()),
			}, part.Taints())
		}
		text.WriteString(part.Text)
		taint, lines = taint.With(part.Taint), lines && !strings.Contains(part.Text, "\n")
	}
	return &value.Value{Kind: value.String, Text: text.String(), Pos: v.Pos, Taint: taint, Lines: lines}
}

func withProblem(text string, problem value.Problem, taint *value.Taint) *value.Value {
	return &value.Value{Kind: value.String, Text: text, Pos: problem.Pos, Taint: taint.With(&value.Taint{Problem: &problem})}
}

// evaluate returns the value of one expression within the string in.
func (d *Data) evaluate(expression string, in *value.Value) (v *value.Value, isAlias bool) {
	method, key := splitCall(expression)
	switch method {
	case "literal":
		return value.NewString(key, in.Pos), false
	case "", "scope":
		v = d.variable(key, nil)
		if v == nil {
			return withProblem("", value.Problem{
				Code: report.MissingFact, Pos: in.Pos, Message: report.Textf("the host has no fact or variable %q", key),
				Hint: "Give the host's facts with --facts FILE, or this one with --fact NAME=VALUE.",
			}, nil), false
		}
		return v, false
	case "alias":
		if !strings.HasPrefix(in.Text, "%{") || strings.Index(in.Text, "}") != len(in.Text)-1 {
			return unknown(report.Hierarchy, in.Pos, "alias must be the whole value; within other text, use lookup"), false
		}
	case "lookup", "hiera":
	default:
		return unknown(report.Hierarchy, in.Pos, "%q is not one of lookup, hiera, alias, literal and scope", method), false
	}
	v = d.Lookup(key, nil, in.Pos)
	if v == nil {
		v = withProblem("", value.Problem{
			Code: report.Hierarchy, Pos: in.Pos, Warning: true,
			Message: report.Textf("no level has the key %q, so it is empty here, as in Puppet", key),
		}, nil)
	}
	return v, method == "alias"
}
