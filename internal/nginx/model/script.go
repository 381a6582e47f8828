package model

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Piece is some literal text of an argument, and the variable after it, if any.
type Piece struct {
	Text string
	// Variable is in lower case, without its $. A capture is a digit.
	Variable string
	// Placeholder is the variable as it is written, if that is as for envsubst: ${NAME}.
	Placeholder string
	// Broken is set for a $ that no name follows, which nginx refuses.
	Broken bool
}

// IsCapture reports whether the variable is $1 to $9.
func (p Piece) IsCapture() bool {
	return len(p.Variable) == 1 && '1' <= p.Variable[0] && p.Variable[0] <= '9'
}

// Pieces splits an argument at its variables.
func Pieces(arg string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for arg != "" {
			text, rest, found := strings.Cut(arg, "$")
			piece := Piece{Text: text}
			if found {
				piece.Variable, rest, piece.Broken = cutVariable(rest)
				if written := arg[len(text) : len(arg)-len(rest)]; strings.HasPrefix(written, "${") && isPlaceholder(written) {
					piece.Placeholder = written
				}
			}
			arg = rest
			if !yield(piece) {
				return
			}
		}
	}
}

func cutVariable(text string) (name, rest string, broken bool) {
	if text != "" && '1' <= text[0] && text[0] <= '9' {
		return text[:1], text[1:], false
	}
	text, braced := strings.CutPrefix(text, "{")
	n := 0
	for n < len(text) && (text[n] == '_' || '0' <= text[n] && text[n] <= '9' || 'a' <= text[n]|0x20 && text[n]|0x20 <= 'z') {
		n++
	}
	rest, closed := text[n:], true
	if braced {
		rest, closed = strings.CutPrefix(rest, "}")
	}
	return strings.ToLower(text[:n]), rest, n == 0 || !closed
}

// A Condition is the test of an if. Op is "" for a variable alone, and Variable
// is "" for a test of a file.
type Condition struct {
	Variable, Op, Operand string
	Negated               bool
}

// Regex returns the condition's regex, if it has one.
func (c Condition) Regex() (Match, bool) {
	return Match{Kind: Regex, Pattern: c.Operand, Caseless: c.Op == "~*"}, strings.HasPrefix(c.Op, "~")
}

// ParseCondition reads the arguments of an if.
func ParseCondition(args []string) (Condition, error) {
	if len(args) == 0 || !strings.HasPrefix(args[0], "(") || !strings.HasSuffix(args[len(args)-1], ")") {
		return Condition{}, errors.New("it must be in brackets")
	}
	words := slices.Clone(args)
	words[0] = words[0][1:]
	if words[0] == "" {
		words = words[1:]
	}
	last := len(words) - 1
	words[last] = strings.TrimSuffix(words[last], ")")
	if words[last] == "" {
		words = words[:last]
	}
	if len(words) == 0 {
		return Condition{}, errors.New("it is empty")
	}
	var c Condition
	name, isVariable := strings.CutPrefix(words[0], "$")
	switch {
	case isVariable && name != "" && len(words) == 1:
		return Condition{Variable: strings.ToLower(name)}, nil
	case isVariable && name != "" && len(words) == 3:
		c = Condition{Variable: strings.ToLower(name), Operand: words[2]}
		c.Op, c.Negated = strings.CutPrefix(words[1], "!")
		if c.Op == "=" || c.Op == "~" || c.Op == "~*" {
			return c, nil
		}
		return c, fmt.Errorf("%q is not one of =, !=, ~, ~*, !~ and !~*", words[1])
	case !isVariable && len(words) == 2:
		c = Condition{Operand: words[1]}
		c.Op, c.Negated = strings.CutPrefix(words[0], "!")
		if slices.Contains([]string{"-f", "-d", "-e", "-x"}, c.Op) {
			return c, nil
		}
	}
	return c, errors.New("it must be one test, such as ($a), ($a = b), ($a ~ regex) or (-f file)")
}

// EachRegex calls found for each regex in d, which stands in b. The holder is d,
// or for a map, its entry.
func EachRegex(b *Block, d *directive.Directive, found func(holder *directive.Directive, m Match)) {
	keep := func(m Match) {
		if m.Kind == Regex {
			found(d, m)
		}
	}
	switch d.Name {
	case "map":
		for _, entry := range d.Body {
			if m := KeyMatch(entry.Name); m.Kind == Regex {
				found(entry, m)
			}
		}
	case "location":
		keep(LocationMatch(d.Args))
	case "if":
		if condition, err := ParseCondition(d.Args); err == nil {
			if m, ok := condition.Regex(); ok {
				keep(m)
			}
		}
	case "rewrite", "fastcgi_split_path_info":
		keep(Match{Kind: Regex, Pattern: d.Arg(0)})
	case "server_name", "valid_referers":
		for _, arg := range d.Args {
			if pattern, ok := strings.CutPrefix(arg, "~"); ok && b.Context&AnyMail == 0 {
				keep(Match{Kind: Regex, Pattern: pattern})
			}
		}
	case "proxy_redirect", "proxy_cookie_domain", "proxy_cookie_path":
		if len(d.Args) == 2 {
			keep(KeyMatch(d.Args[0]))
		}
	}
}

// RegexHolders names the directives in which EachRegex finds any.
func RegexHolders() []string {
	return []string{"location", "if", "map", "rewrite", "fastcgi_split_path_info", "server_name", "valid_referers", "proxy_redirect", "proxy_cookie_domain", "proxy_cookie_path"}
}
