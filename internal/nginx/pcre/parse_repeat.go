package pcre

import (
	"fmt"
	"strconv"
	"strings"
)

const maxCount = 65535

type quantifier struct {
	text     string // empty if there is no quantifier
	min, max int
}

// repeated applies the quantifier that follows atom, if one does.
func (p *parser) repeated(atom *node) (*node, error) {
	p.skipIgnored()
	if p.quoting {
		return atom, nil
	}
	q, err := p.quantifier()
	if err != nil || q.text == "" {
		return atom, err
	}
	p.take(q.text)
	repeat := wrap(opRepeat, atom)
	repeat.min, repeat.max = q.min, q.max
	p.skipIgnored()
	if !p.quoting && p.take("+") {
		return wrap(opAtomic, repeat), nil
	}
	repeat.lazy = (!p.quoting && p.take("?")) != (p.options&ungreedy != 0)
	return repeat, nil
}

// quantifier returns the one that comes next, without taking it.
func (p *parser) quantifier() (quantifier, error) {
	if p.rest != "" {
		switch p.rest[0] {
		case '*':
			return quantifier{"*", 0, unbounded}, nil
		case '+':
			return quantifier{"+", 1, unbounded}, nil
		case '?':
			return quantifier{"?", 0, 1}, nil
		case '{':
			return countedQuantifier(p.rest)
		}
	}
	return quantifier{}, nil
}

// countedQuantifier reads {n}, {n,} or {n,m}. Any other brace is a literal.
func countedQuantifier(s string) (quantifier, error) {
	after := strings.TrimLeft(s[1:], digits+", \t")
	counts := s[1 : len(s)-len(after)]
	if !strings.HasPrefix(after, "}") || !strings.ContainsAny(counts, digits) || strings.Count(counts, ",") > 1 {
		return quantifier{}, nil
	}
	if counts[0] == ',' || strings.ContainsAny(counts, " \t") {
		return quantifier{}, ErrUnknown // literal text until PCRE2 10.43
	}
	q := quantifier{text: s[:len(counts)+len("{}")], max: unbounded}
	low, high, isRange := strings.Cut(counts, ",")
	q.min, _ = strconv.Atoi(low) // on overflow it gives the greatest int
	if !isRange {
		q.max = q.min
	} else if high != "" {
		q.max, _ = strconv.Atoi(high)
	}
	switch {
	case max(q.min, q.max) > maxCount:
		return q, fmt.Errorf("a count in %s is above %d", q.text, maxCount)
	case q.max != unbounded && q.max < q.min:
		return q, fmt.Errorf("the counts in %s are out of order", q.text)
	}
	return q, nil
}
