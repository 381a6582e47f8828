package param

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Need is something that must hold for a parameter to have an effect.
type Need struct {
	// Kind is set if Parameter belongs to declarations of another kind.
	Kind      source.Kind
	Parameter string
	// Value is what that parameter must be. If empty, any true value will do.
	Value   string
	Negated bool
}

func parseNeeds(tag string) []Need {
	var needs []Need
	for text := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		var n Need
		text, n.Negated = strings.CutPrefix(text, "!")
		n.Parameter, n.Value, _ = strings.Cut(text, "=")
		if kind, name, found := strings.Cut(n.Parameter, "."); found {
			n.Kind, n.Parameter = source.Kind(kind), name
		}
		needs = append(needs, n)
	}
	return needs
}

func (n Need) String() string {
	what := n.Parameter
	if n.Value != "" {
		what += ": " + n.Value
	}
	if n.Kind != "" {
		what = fmt.Sprintf("a %s that has %s", n.Kind, what)
	}
	if n.Negated {
		return "without " + what
	}
	return "with " + what
}

// IsConditional reports whether s has an effect only in some declarations.
func (s *Spec) IsConditional() bool { return len(s.Needs) > 0 || s.when != "" }

// Condition says when s has an effect: "with proxy", "without ssl".
func (s *Spec) Condition() string {
	if s.when != "" {
		return "with " + s.when
	}
	parts := make([]string, len(s.Needs))
	for i, n := range s.Needs {
		parts[i] = n.String()
	}
	return strings.Join(parts, " and ")
}

// Unmet returns the needs of s that its siblings, whose values valueOf gives, do not meet.
// What it needs of other declarations is not tested.
func (s *Spec) Unmet(valueOf func(*Spec) *value.Value) (unmet []Need) {
	for _, n := range s.Needs {
		if !s.isOfSibling(n) {
			continue
		}
		if v := valueOf(s.Kind.Spec(n.Parameter)); (n.Value == "" && v.Truthy() || n.Value != "" && v.String() == n.Value) == n.Negated {
			unmet = append(unmet, n)
		}
	}
	return unmet
}

func (s *Spec) isOfSibling(n Need) bool { return n.Kind == "" && s.Kind.Spec(n.Parameter) != nil }

// NeedsMoreThanSiblings reports whether s has a condition that Unmet does not test.
func (s *Spec) NeedsMoreThanSiblings() bool {
	return s.when != "" || slices.ContainsFunc(s.Needs, func(n Need) bool { return !s.isOfSibling(n) })
}
