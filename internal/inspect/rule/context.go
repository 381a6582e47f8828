package rule

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Context is what a rule is given: the configuration, and a way to report.
type Context struct {
	*Subject
	*survey
	// Usage is how the directive being tested may be used where it stands.
	Usage *Usage

	rule   *Rule
	report *report.Report
	memory map[any]any
	// compared counts the names searched for a near miss, which is slow.
	compared int
}

// Reportf records the rule's mistake at d, which stands in b.
func (c *Context) Reportf(b *model.Block, d *directive.Directive, format string, args ...any) *report.Entry {
	return c.add(c.rule.Severity, b, d, format, args...)
}

// AreDeclared reports whether parameters stand for all the directives. A fault in those is refused,
// where one in the user's own text is a warning.
func (c *Context) AreDeclared(directives ...*directive.Directive) bool {
	return c.Declared && !slices.ContainsFunc(directives, func(d *directive.Directive) bool { return d.Author == source.ByText })
}

// Warnf is Reportf for something that nginx may well load.
func (c *Context) Warnf(b *model.Block, d *directive.Directive, format string, args ...any) *report.Entry {
	return c.add(diag.Warning, b, d, format, args...)
}

// Missingf is Reportf for something missing. It only warns if nginx will read files that the
// checks cannot, since those might supply it.
func (c *Context) Missingf(b *model.Block, d *directive.Directive, format string, args ...any) *report.Entry {
	if c.Open {
		return c.Warnf(b, d, format, args...)
	}
	return c.Reportf(b, d, format, args...)
}

func (c *Context) add(severity diag.Severity, b *model.Block, d *directive.Directive, format string, args ...any) *report.Entry {
	if !c.Declared && c.isUnfilled(b, d) { // whatever is wrong with it may be right once it is filled in
		return new(report.Report).Add(severity, c.rule.Code, d.Pos, format, args...)
	}
	decl := d.Decl
	if decl == nil {
		decl = b.Declaration()
	}
	return c.report.Add(severity, c.rule.Code, b.Where(d), format, args...).In(decl)
}

// isUnfilled reports whether a directive has a placeholder for envsubst, which no directive defines as a variable.
func (c *Context) isUnfilled(b *model.Block, d *directive.Directive) bool {
	return slices.ContainsFunc(model.Placeholders(d.String()), func(written string) bool {
		return !c.Variables[b.Protocol()][strings.ToLower(strings.Trim(written, "${}"))]
	})
}

// An Undefined is a use of a name that is not defined in the files that were read.
type Undefined struct {
	Name
	// What is the sort of name, for the message: "log format".
	What string
	// Known returns the defined names, from which one may be suggested.
	Known     func() []string
	Elsewhere Elsewhere
	// Hint names a likely cause, if there is one.
	Hint string
}

// Elsewhere says what, outside the configuration, might define a name.
type Elsewhere uint8

const (
	// Nowhere is for a name that only the configuration can define.
	Nowhere Elsewhere = iota
	// MaybeModule is for a name that a third-party module might define. It is an error only if it
	// is a near miss of a known one.
	MaybeModule
	// MaybeHost is for a name that might be a host name. It is always a warning, since real host
	// names often differ by only a letter or two.
	MaybeHost
)

// Undefined reports u, unless the user has declared it as external.
func (c *Context) Undefined(b *model.Block, d *directive.Directive, u Undefined) {
	if c.External[u.Name] {
		return
	}
	type slip string
	const mostCompared = 1_000_000
	near := Remember(c, u.Name, func() string {
		if c.compared > mostCompared {
			return ""
		}
		known := u.Known()
		c.compared += len(known)
		return suggest.Within(min(2, 1+len(u.Name.Name)/8), u.Name.Name, known)
	})
	if near == "" && u.Hint == "" && c.isGuess(u, d) {
		return
	}
	add := c.Missingf
	if u.Elsewhere == MaybeHost || u.Elsewhere == MaybeModule && near == "" {
		add = c.Warnf
	}
	e := add(b, d, "the %s %q is not defined", u.What, u.Name.Name)
	if u.Hint != "" {
		e.Hint("%s", u.Hint)
	} else if near != "" {
		e.Hint("Did you mean %q?", near).Replace(u.Name.Name, near).CertainIf(u.Kind == Directives && Remember(c, slip(u.Name.Name), func() bool {
			return suggest.IsOnlySlip(u.Name.Name, near, u.Known())
		}))
	}
	if c.Declared {
		e.Hint("If it is defined elsewhere, list it under %s in nginxgen::external.", u.Kind)
	}
}

// isGuess reports whether a name that is like no known one is more likely defined elsewhere than wrong.
func (c *Context) isGuess(u Undefined, d *directive.Directive) bool {
	type module string
	switch {
	case u.Kind == Directives && u.Elsewhere == MaybeModule && !c.Declared:
		// The directives of one module start alike, and one word of it is enough.
		prefix, _, _ := strings.Cut(u.Name.Name, "_")
		_, again := First(c, module(prefix), d)
		return again && u.Name.Name != prefix
	case u.Kind == Directives:
		return false
	case u.Elsewhere == MaybeHost: // in a container, a bare name is usual
		return c.Open || !c.Declared
	}
	return c.IsPart || c.Open && !c.Declared // the include has a warning of its own
}

// CutShort says, once in a run, that the rule has stopped looking in b.
func (c *Context) CutShort(b *model.Block, what string) {
	type told string
	if _, again := First(c, told(what), b.Directive); !again {
		c.report.Warnf(report.Limit, b.Where(b.Directive), "this block is so large that the search for %s was cut short", what).In(b.Declaration())
	}
}

// Since reports whether nginx may be the given version or later.
func (c *Context) Since(version string) bool {
	return c.Version == "" || known.CompareVersions(c.Version, version) >= 0
}

// Before reports whether nginx is known to be older than the given version.
func (c *Context) Before(version string) bool { return !c.Since(version) }

// Remember calls compute once for each key in a run, and returns the cached result. Keys of
// different types never collide.
func Remember[K comparable, V any](c *Context, key K, compute func() V) V {
	if v, seen := c.memory[key]; seen {
		return v.(V)
	}
	v := compute()
	c.memory[key] = v
	return v
}

// First records d under key, and returns the directive that was there first.
// again is set even if that is d itself, read through a second include.
func First[K comparable](c *Context, key K, d *directive.Directive) (first *directive.Directive, again bool) {
	_, again = c.memory[key]
	return Remember(c, key, func() *directive.Directive { return d }), again
}

// Earlier returns the first directive of d's name that this was called for in b,
// or nil if d is the first.
func (c *Context) Earlier(b *model.Block, d *directive.Directive) *directive.Directive {
	// firsts is a stack with one sighting for each open block. Those of closed blocks are popped.
	for _, seen := range slices.Backward(c.Usage.firsts) {
		if seen.block == b {
			return seen.directive
		}
		if !b.Within(seen.block) {
			c.Usage.firsts = c.Usage.firsts[:len(c.Usage.firsts)-1]
		}
	}
	c.Usage.firsts = append(c.Usage.firsts, sighting{b, d})
	return nil
}
