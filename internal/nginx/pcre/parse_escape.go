package pcre

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const hexDigits = digits + "abcdefABCDEF"

// escape reads what follows a backslash outside a class.
func (p *parser) escape() (*node, error) {
	switch {
	case p.atOneOf("AG"):
		p.next()
		return &node{op: opStart}, nil
	case p.take("z"):
		return &node{op: opEnd}, nil
	case p.take("Z"):
		return &node{op: opEndOfLast}, nil
	case p.atOneOf("bB"):
		return &node{op: opBoundary, negated: p.next() == 'B'}, nil
	case p.atOneOf("123456789"):
		return p.reference()
	}
	m, err := p.escapedMember()
	return p.oneOf(m.set), err
}

func (p *parser) reference() (*node, error) {
	number := int(p.next() - '0')
	if p.atOneOf(digits) {
		return nil, ErrUnknown // a reference or an octal byte
	}
	p.lastReference = max(p.lastReference, number)
	return &node{op: opReference, number: number, caseless: p.options&caseless != 0}, nil
}

// escapedMember reads the escapes that mean the same within a class and outside.
func (p *parser) escapedMember() (member, error) {
	if p.rest == "" {
		return member{}, errors.New("it ends with a backslash")
	}
	c := p.next()
	if i := strings.IndexByte("aefnrt", c); i >= 0 {
		return literal("\a\x1b\f\n\r\t"[i]), nil
	}
	if i := strings.IndexByte("dhsvwDHSVW", c); i >= 0 {
		return member{set: shorthand(i)}, nil
	}
	switch {
	case c == '0':
		return numbered("0"+p.takeRun("01234567", 2), 8)
	case c == 'x':
		return p.hexadecimal()
	case strings.IndexByte("ijlmquyFIJLMOTUY", c) >= 0:
		return member{}, fmt.Errorf(`PCRE has no escape \%c`, c)
	case strings.IndexByte(letters+digits, c) >= 0:
		return member{}, ErrUnknown
	}
	return literal(c), nil
}

// shorthand returns the set for an index into "dhsvwDHSVW".
func shorthand(i int) byteSet {
	bounds := [...]string{"09", "\t\t  \xa0\xa0", "\t\r  ", "\n\r\x85\x85", "09AZ__az"}
	if i < len(bounds) {
		return ranges(bounds[i])
	}
	return ranges(bounds[i-len(bounds)]).complement()
}

func (p *parser) hexadecimal() (member, error) {
	if !p.take("{") {
		return numbered(p.takeRun(hexDigits, 2), 16)
	}
	number := p.takeRun(hexDigits, len(p.rest))
	if !p.take("}") {
		return member{}, ErrUnknown
	}
	return numbered(number, 16)
}

func numbered(number string, base int) (member, error) {
	if number == "" {
		return member{}, ErrUnknown // \x alone is a zero byte until PCRE2 10.45
	}
	c, err := strconv.ParseUint(number, base, 8)
	if err != nil {
		return member{}, fmt.Errorf("the character code %s is too great for a byte", number)
	}
	return literal(byte(c)), nil
}
