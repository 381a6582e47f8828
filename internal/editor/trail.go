package editor

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	puppet "github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// A step is a key that is open, or a bracket.
type step struct {
	key       string
	indent    int
	isBracket bool
}

// yamlToken matches a comment, a string that may lack its end, a mark, spaces, or any one character.
var yamlToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[ \t]+#.*|"(?:[^"\\]|\\.)*"?|'(?:[^']|'')*'?|:(?:[ \t]+|$)|-[ \t]+|[ \t]+|(?s:.))`)
})

// A yamlScan follows the indentation and the brackets of YAML, a line at a time.
type yamlScan struct {
	steps []step
	trail
	// scalar is set within a block scalar, whose lines are then in typed.
	scalar bool
}

func trailInYAML(text string) trail {
	var s yamlScan
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		s.line(strings.TrimSuffix(line, "\r"), i == len(lines)-1)
	}
	for _, each := range s.steps {
		if !each.isBracket {
			s.keys = append(s.keys, each.key)
		}
	}
	return s.trail
}

func (s *yamlScan) line(line string, isLast bool) {
	rest := strings.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	if s.scalar && (indent > s.steps[len(s.steps)-1].indent || rest == "" && !isLast) {
		s.typed += "\n" + line
		return
	}
	if strings.HasPrefix(rest, "#") || rest == "" && !isLast {
		s.typed, s.inValue = "#", true
		return
	}
	if strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}") { // these may stand as far left as their key
		indent++
	}
	for len(s.steps) > 0 && s.steps[len(s.steps)-1].indent >= indent {
		s.steps = s.steps[:len(s.steps)-1]
	}
	s.typed, s.inValue, s.scalar = "", false, false
	for column, start := len(line)-len(rest), 0; column < len(line); {
		token := yamlToken().FindString(line[column:])
		if s.typed == "" {
			start = column
		}
		if s.typed != "" && strings.ContainsAny(token[:1], `"'-`) || token == ":" && isLast && column+1 == len(line) {
			token = token[:1] // within a plain scalar it is just a character, and at the end it may be the first of two
			s.typed += token
		} else {
			s.token(token, start, column+len(token) == len(line))
		}
		column += len(token)
	}
	if !isLast && len(s.steps) > 0 && s.typed != "" && strings.Trim(s.typed, "|>+- ") == "" {
		s.typed, s.scalar = "", true
	}
}

// token takes one, within a scalar that started at a column.
func (s *yamlScan) token(token string, start int, endsLine bool) {
	bracket := -1
	for i, each := range s.steps {
		if each.isBracket {
			bracket = i
		}
	}
	switch mark := strings.TrimSpace(token); {
	case strings.HasPrefix(mark, "#") && mark != token:
	case token[0] == ':' && (len(token) > 1 || endsLine):
		s.steps, s.typed, s.inValue = append(s.steps, step{key: strings.Trim(s.typed, `"' `), indent: start}), "", true
	case s.typed == "" && (mark == "{" || mark == "["):
		owner := -1
		if len(s.steps) > 0 {
			owner = s.steps[len(s.steps)-1].indent
		}
		s.steps, s.inValue = append(s.steps, step{indent: owner, isBracket: true}), false
	case bracket >= 0 && mark == ",":
		s.steps, s.typed, s.inValue = s.steps[:bracket+1], "", false
	case bracket >= 0 && (mark == "}" || mark == "]"):
		s.steps, s.typed = s.steps[:bracket], ""
	case s.typed == "" && (mark == "" || mark == "-" && len(token) > 1):
	case s.typed == "":
		s.typed = strings.TrimLeft(token, `"'`)
	default:
		s.typed += token
	}
}

// puppetToken matches a comment, a string that may lack its end, an arrow, a name, or any one character.
var puppetToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`#.*|(?s:/\*.*?(?:\*/|\z)|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|=>|(?:::)?\w+(?:::\w+)*|\S`)
})

// trailInManifest returns the kind of the innermost resource for nginx that is open, or nil, and the way on from there.
func trailInManifest(text string) (*param.Kind, trail) {
	type bracket struct {
		kind *param.Kind
		key  string
		// isClass is set until the title of a class says whether it is nginx.
		isClass, isHash bool
	}
	open, last, typed := []bracket{{}}, "", ""
	for _, at := range puppetToken().FindAllStringIndex(text, -1) {
		token, top := text[at[0]:at[1]], &open[len(open)-1]
		typed = ""
		switch token {
		case "{", "[", "(":
			open = append(open, bracket{kind: decode.ResourceKind(puppet.NormalName(last)), isClass: last == "class", isHash: token == "{"})
		case "}", "]", ")":
			open = open[:max(len(open)-1, 1)]
		case "=>":
			top.key = strings.Trim(last, `"'`)
		case ",", ";":
			top.key = ""
		case ":":
			if top.isClass && puppet.NormalName(strings.Trim(last, `"'`)) == "nginx" {
				top.kind = decode.Kind(source.Class)
			}
		default:
			if at[1] == len(text) {
				typed = strings.TrimLeft(token, `"'`)
			}
		}
		if token[0] != '#' {
			last = token
		}
	}
	t := trail{typed: typed, inValue: open[len(open)-1].key != ""}
	for _, b := range slices.Backward(open) {
		if b.key != "" {
			t.keys = slices.Insert(t.keys, 0, b.key)
		}
		if b.kind != nil && b.isHash {
			return b.kind, t
		}
	}
	return nil, t
}
