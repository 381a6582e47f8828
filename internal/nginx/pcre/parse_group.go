package pcre

import (
	"errors"
	"fmt"
	"strings"
)

// PCRE2's limits, in its default build.
const (
	maxDepth      = 250
	maxNameLength = 128 // 32 until PCRE2 10.44
)

var errOpenGroup = errors.New(`a "(" is never closed`)

// options has a bit for each of optionLetters.
type options uint8

const optionLetters = "imnsxU"

const (
	caseless options = 1 << iota
	multiline
	namedCapturesOnly
	dotAll
	extended
	ungreedy
)

// group reads what follows a "(".
func (p *parser) group() (*node, error) {
	switch {
	case p.take("*"):
		if p.atOneOf(letters + ":") {
			return nil, ErrUnknown // a verb
		}
		return nil, errors.New(`there is nothing for "*" to repeat`)
	case !p.take("?"):
		if p.options&namedCapturesOnly != 0 {
			return p.body(p.options)
		}
		return p.capture("")
	case p.take(">"):
		return p.enclose(&node{op: opAtomic})
	case p.atOneOf("=!"):
		return p.enclose(&node{op: opAhead, negated: p.next() == '!'})
	case p.take("<="):
		return p.lookbehind(false)
	case p.take("<!"):
		return p.lookbehind(true)
	case p.take("<*"), p.take("P="), p.take("P>"), p.atOneOf("|(&+*[RC" + digits):
		return nil, ErrUnknown
	case p.take("<"), p.take("P<"):
		return p.namedCapture(">")
	case p.take("'"):
		return p.namedCapture("'")
	case p.take("#"):
		return nil, errOpenGroup // skipIgnored takes a comment that is closed
	}
	return p.optionGroup()
}

// body reads to the end of a group, under options that end with it.
func (p *parser) body(inner options) (*node, error) {
	p.depth++
	if p.depth > maxDepth {
		return nil, fmt.Errorf("groups are nested more than %d deep", maxDepth)
	}
	outer := p.options
	p.options = inner
	body, err := p.choice()
	if err == nil && !p.take(")") {
		err = errOpenGroup
	}
	p.options = outer
	p.depth--
	return body, err
}

func (p *parser) enclose(group *node) (*node, error) {
	body, err := p.body(p.options)
	group.subs = []*node{body}
	return group, err
}

func (p *parser) capture(name string) (*node, error) {
	capture := &node{op: opCapture, number: len(p.captures) + 1, name: name}
	p.captures = append(p.captures, capture)
	return p.enclose(capture)
}

func (p *parser) namedCapture(end string) (*node, error) {
	startsWithDigit := p.atOneOf(digits)
	name := p.takeRun(letters+digits+"_", len(p.rest))
	switch {
	case name == "" || startsWithDigit || !p.take(end):
		return nil, fmt.Errorf("a group's name must be letters, digits and underscores, not start with a digit, and end at %q", end)
	case len(name) > maxNameLength:
		return nil, fmt.Errorf("a group's name is longer than %d characters", maxNameLength)
	case p.names[name]:
		return nil, fmt.Errorf("two groups are named %q", name)
	case p.names == nil:
		p.names = map[string]bool{}
	}
	p.names[name] = true
	return p.capture(name)
}

func (p *parser) lookbehind(negated bool) (*node, error) {
	look, err := p.enclose(&node{op: opBehind, negated: negated})
	if err != nil {
		return nil, err
	}
	endless := func(n *node) bool { return n.op == opRepeat && n.max == unbounded && n.subs[0].op == opByte }
	if look.subs[0].consumes(endless) {
		return nil, errors.New("a lookbehind must have a limited length")
	}
	return look, nil
}

// optionGroup reads the rest of (?i), of (?i-s:…) or of plain (?:…).
func (p *parser) optionGroup() (*node, error) {
	changed, unsetting := p.options, false
	for p.rest != "" {
		c := p.next()
		letter := strings.IndexByte(optionLetters, c)
		switch {
		case c == ':':
			return p.body(changed)
		case c == ')':
			p.options = changed
			return nil, nil
		case c == '-' && !unsetting:
			unsetting = true
		case c == 'x' && p.atOneOf("x"), strings.IndexByte("^Jar"+digits, c) >= 0:
			return nil, ErrUnknown
		case letter < 0:
			return nil, fmt.Errorf(`%q means nothing after "(?"`, string([]byte{c}))
		case unsetting:
			changed &^= 1 << letter
		default:
			changed |= 1 << letter
		}
	}
	return nil, errOpenGroup
}
