package pcre

import (
	"errors"
	"fmt"
	"strings"
)

// A parser reads a pattern once, from left to right. Its methods return
// ErrUnknown at syntax that this package does not follow.
type parser struct {
	rest          string
	options       options
	quoting       bool // between \Q and \E
	depth         int
	captures      []*node
	names         map[string]bool
	lastReference int // the highest capture number that is referred to
}

func parse(pattern string, ignoreCase bool) (tree, error) {
	// nginx passes the length to PCRE2, but a C string to the older PCRE.
	if strings.Contains(pattern, "\x00") {
		return tree{}, ErrUnknown
	}
	p := parser{rest: pattern}
	if ignoreCase {
		p.options = caseless
	}
	root, err := p.choice()
	switch {
	case err != nil:
		return tree{}, err
	case p.rest != "":
		return tree{}, errors.New(`a ")" closes no group`)
	case p.lastReference > len(p.captures):
		return tree{}, fmt.Errorf(`there is no capture for \%d to refer to`, p.lastReference)
	}
	return tree{root, p.captures}, nil
}

// choice reads alternatives, up to a ")" or the end.
func (p *parser) choice() (*node, error) {
	var alternatives []*node
	for more := true; more; more = p.take("|") {
		alternative, err := p.sequence()
		if err != nil {
			return nil, err
		}
		alternatives = append(alternatives, alternative)
	}
	return join(opChoice, alternatives), nil
}

func (p *parser) sequence() (*node, error) {
	var items []*node
	for {
		p.skipIgnored()
		if p.rest == "" || !p.quoting && (p.rest[0] == '|' || p.rest[0] == ')') {
			return join(opSequence, items), nil
		}
		item, err := p.item()
		if err != nil {
			return nil, err
		}
		if item != nil {
			items = append(items, item)
		}
	}
}

func join(op op, subs []*node) *node {
	if len(subs) == 1 {
		return subs[0]
	}
	return &node{op: op, subs: subs}
}

// item reads an atom and its quantifier. It returns no node for a change of options.
func (p *parser) item() (*node, error) {
	if p.quoting {
		return p.repeated(p.oneOf(single(p.next())))
	}
	if q, err := p.quantifier(); err != nil {
		return nil, err
	} else if q.text != "" {
		return nil, fmt.Errorf("there is nothing for %q to repeat", q.text)
	}
	grouped := p.rest[0] == '('
	atom, err := p.atom()
	if err != nil || atom == nil || atom.isAnchor() && !grouped {
		return atom, err
	}
	return p.repeated(atom)
}

func (p *parser) atom() (*node, error) {
	switch c := p.next(); {
	case c == '(':
		return p.group()
	case c == '[':
		return p.class()
	case c == '\\':
		return p.escape()
	case c == '.' && p.options&dotAll != 0:
		return p.oneOf(byteSet{}.complement()), nil
	case c == '.':
		return p.oneOf(single('\n').complement()), nil
	case c == '^' && p.options&multiline != 0:
		return &node{op: opLineStart}, nil
	case c == '^':
		return &node{op: opStart}, nil
	case c == '$' && p.options&multiline != 0:
		return &node{op: opLineEnd}, nil
	case c == '$':
		return &node{op: opEndOfLast}, nil
	default:
		return p.oneOf(single(c)), nil
	}
}

func (p *parser) oneOf(set byteSet) *node { return &node{op: opByte, set: p.fold(set)} }

func (p *parser) fold(set byteSet) byteSet {
	if p.options&caseless != 0 {
		return set.folded()
	}
	return set
}

// skipIgnored passes what may stand even between an atom and its quantifier.
func (p *parser) skipIgnored() {
	for p.rest != "" {
		switch {
		case p.take(`\E`):
			p.quoting = false
		case p.quoting:
			return
		case p.take(`\Q`):
			p.quoting = true
		case strings.HasPrefix(p.rest, "(?#") && strings.Contains(p.rest, ")"):
			_, p.rest, _ = strings.Cut(p.rest, ")")
		case p.options&extended == 0:
			return
		case p.take("#"):
			_, p.rest, _ = strings.Cut(p.rest, "\n")
		case strings.IndexByte(" \t\n\v\f\r\x85", p.rest[0]) >= 0:
			p.next()
		default:
			return
		}
	}
}

// next takes one byte, which must be there.
func (p *parser) next() byte {
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) take(prefix string) bool {
	rest, ok := strings.CutPrefix(p.rest, prefix)
	p.rest = rest
	return ok
}

// takeRun takes up to limit bytes, for as long as they are among chars.
func (p *parser) takeRun(chars string, limit int) string {
	n := 0
	for n < min(limit, len(p.rest)) && strings.IndexByte(chars, p.rest[n]) >= 0 {
		n++
	}
	run := p.rest[:n]
	p.rest = p.rest[n:]
	return run
}

func (p *parser) atOneOf(chars string) bool {
	return p.rest != "" && strings.IndexByte(chars, p.rest[0]) >= 0
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)
