package pcre

import (
	"errors"
	"fmt"
	"strings"
)

// A member of a class is a set, or a literal, which can also bound a range.
type member struct {
	set       byteSet
	isLiteral bool
	literal   byte
}

func literal(c byte) member { return member{single(c), true, c} }

// class reads what follows a "[".
func (p *parser) class() (*node, error) {
	if _, ok := p.posixName(); ok {
		return nil, errors.New("a POSIX class must stand within a class, as in [[:alpha:]]")
	}
	negated := p.take("^")
	var set byteSet
	for first := true; first || !p.take("]"); first = false {
		span, err := p.classSpan()
		if err != nil {
			return nil, err
		}
		set = set.union(span)
	}
	set = p.fold(set)
	if negated {
		set = set.complement()
	}
	return &node{op: opByte, set: set}, nil
}

// classSpan reads a member, or a range between two.
func (p *parser) classSpan() (byteSet, error) {
	start := p.rest
	low, err := p.classMember()
	if err != nil || strings.HasPrefix(p.rest, "-]") || !p.take("-") {
		return low.set, err
	}
	high, err := p.classMember()
	text := start[:len(start)-len(p.rest)]
	switch {
	case err != nil:
		return byteSet{}, err
	case !low.isLiteral || !high.isLiteral:
		return byteSet{}, fmt.Errorf(`%s is not a range; a literal "-" goes last in its class`, text)
	case high.literal < low.literal:
		return byteSet{}, fmt.Errorf("the range %s is out of order", text)
	}
	return between(low.literal, high.literal), nil
}

func (p *parser) classMember() (member, error) {
	switch {
	case p.rest == "":
		return member{}, errors.New(`a "[" is never closed`)
	case p.take(`\b`):
		return literal('\b'), nil
	case p.take(`\`):
		return p.escapedMember()
	case p.take("["):
		if name, ok := p.posixName(); ok {
			return p.posixClass(name)
		}
		return literal('['), nil
	}
	return literal(p.next()), nil
}

// posixName takes the rest of [:name:], [.name.] or [=name=], if that is what
// follows a "[". The name keeps its punctuation.
func (p *parser) posixName() (name string, ok bool) {
	if !p.atOneOf(":.=") {
		return "", false
	}
	mark := p.rest[0]
	for i := 1; i+1 < len(p.rest); i++ {
		switch c, following := p.rest[i], p.rest[i+1]; {
		case c == '\\' && (following == ']' || following == '\\'):
			i++
		case c == ']', c == '[' && following == mark:
			return "", false
		case c == mark && following == ']':
			name, p.rest = p.rest[:i+1], p.rest[i+2:]
			return name, true
		}
	}
	return "", false
}

func (p *parser) posixClass(name string) (member, error) {
	if name == ":<:" || name == ":>:" {
		return member{}, ErrUnknown // a word's edge, in some positions
	}
	key, negated := strings.CutPrefix(name[1:len(name)-1], "^")
	for _, class := range posixClasses {
		if class.name != key || name[0] != ':' {
			continue
		}
		set := p.fold(ranges(class.bounds))
		if negated {
			set = set.complement()
		}
		return member{set: set}, nil
	}
	return member{}, fmt.Errorf("PCRE has no POSIX class [%s]", name)
}

var posixClasses = [...]struct{ name, bounds string }{
	{"alnum", "09AZaz"},
	{"alpha", "AZaz"},
	{"ascii", "\x00\x7f"},
	{"blank", "\t\t  "},
	{"cntrl", "\x00\x1f\x7f\x7f"},
	{"digit", "09"},
	{"graph", "!~"},
	{"lower", "az"},
	{"print", " ~"},
	{"punct", "!/:@[`{~"},
	{"space", "\t\r  "},
	{"upper", "AZ"},
	{"word", "09AZ__az"},
	{"xdigit", "09AFaf"},
}
