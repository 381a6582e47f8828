package editor

import (
	"bytes"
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
	// text is the scalar so far, and inValue is set if that follows its key directly.
	text    []byte
	inValue bool
	// inBlock is set within a block scalar, and afterQuote right after a scalar's closing quote.
	inBlock, afterQuote bool
}

func trailInYAML(text string) trail {
	var s yamlScan
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		s.line(strings.TrimSuffix(line, "\r"), i == len(lines)-1)
	}
	t := trail{typed: string(s.text), inValue: s.inValue}
	for _, each := range s.steps {
		if !each.isBracket {
			t.keys = append(t.keys, each.key)
		}
	}
	return t
}

// line takes one. The last is the one that is being typed, so its indentation counts even if it is blank.
func (s *yamlScan) line(line string, isLast bool) {
	rest := strings.TrimLeft(line, " ")
	indent, isBlank := len(line)-len(rest), rest == "" && !isLast
	switch {
	case s.inBlock && (isBlank || indent > s.steps[len(s.steps)-1].indent):
		s.text = append(append(s.text, '\n'), line...)
		return
	case isBlank:
		return
	case strings.HasPrefix(rest, "#"):
		s.text, s.inValue = []byte(rest), true
		return
	case strings.HasPrefix(rest, "- "), strings.HasPrefix(rest, "]"), strings.HasPrefix(rest, "}"):
		indent++ // these may stand as far left as their key
	}
	for len(s.steps) > 0 && s.steps[len(s.steps)-1].indent >= indent {
		s.steps = s.steps[:len(s.steps)-1]
	}
	*s = yamlScan{steps: s.steps}
	for column, start := len(line)-len(rest), 0; column < len(line); {
		token := yamlToken().FindString(line[column:])
		if s.text == nil {
			start = column
		}
		endsLine := column+len(token) == len(line)
		isWithinScalar := s.text != nil && strings.ContainsAny(token[:1], `"'-`)
		mayBeDoubled := token == ":" && isLast && endsLine && !s.afterQuote // as in nginx::gzip
		if isWithinScalar || mayBeDoubled {
			token = token[:1]
			s.text = append(s.text, token...)
		} else {
			s.token(token, start, endsLine)
		}
		column += len(token)
	}
	if !isLast && len(s.steps) > 0 && s.text != nil && len(bytes.Trim(s.text, "|>+- ")) == 0 {
		s.text, s.inBlock = nil, true
	}
}

// token takes one, within a scalar that started at a column.
func (s *yamlScan) token(token string, start int, endsLine bool) {
	bracket := len(s.steps) - 1
	for bracket >= 0 && !s.steps[bracket].isBracket {
		bracket--
	}
	afterQuote := s.afterQuote
	s.afterQuote = false
	switch mark := strings.TrimSpace(token); {
	case strings.HasPrefix(mark, "#") && mark != token: // a comment
	case token[0] == ':' && (len(token) > 1 || endsLine || afterQuote): // JSON needs no space after it
		s.steps = append(s.steps, step{key: strings.Trim(string(s.text), `"' `), indent: start})
		s.text, s.inValue = nil, true
	case s.text == nil && (mark == "{" || mark == "["):
		owner := -1
		if len(s.steps) > 0 {
			owner = s.steps[len(s.steps)-1].indent
		}
		s.steps, s.inValue = append(s.steps, step{indent: owner, isBracket: true}), false
	case bracket >= 0 && mark == ",":
		s.steps, s.text, s.inValue = s.steps[:bracket+1], nil, false
	case bracket >= 0 && (mark == "}" || mark == "]"):
		s.steps, s.text = s.steps[:bracket], nil
	case s.text == nil && (mark == "" || mark == "-" && len(token) > 1): // what comes before a scalar
	case s.text == nil:
		s.text = append(s.text, strings.TrimLeft(token, `"'`)...)
		s.afterQuote = len(s.text) < len(token)
	default:
		s.text = append(s.text, token...)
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
