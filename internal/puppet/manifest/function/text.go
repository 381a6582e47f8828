package function

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
)

func textFuncs() map[string]Func {
	const blanks = " \t\n\v\f\r\x00"
	return map[string]Func{
		"join":     join,
		"split":    split,
		"regsubst": substitute,
		"match": func(c *Call) *value.Value {
			re := c.regexp(c.arg(1, value.String, value.Regexp).Text)
			return c.arg(0, value.String, value.Array).Map(func(subject *value.Value) *value.Value {
				if matches := c.find(re, subject.Text, 1); len(matches) > 0 {
					return Captures(&matches[0], subject)
				}
				return &value.Value{Pos: c.Pos}
			})
		},
		"sprintf": sprintf,
		"versioncmp": func(c *Call) *value.Value {
			a, b := c.text(0), c.text(1)
			if c.optional(2).Truthy() {
				a, b = ruby.WithoutTrailingZeros(a), ruby.WithoutTrailingZeros(b)
			}
			return c.newInt(ruby.CompareVersions(a, b))
		},
		"prefix":     affix(func(text, affix string) string { return affix + text }),
		"suffix":     affix(func(text, affix string) string { return text + affix }),
		"start_with": hasAffix(strings.HasPrefix),
		"end_with":   hasAffix(strings.HasSuffix),
		"upcase":     onText(upcase),
		"downcase":   onText(downcase),
		"capitalize": onText(func(s string) string {
			_, n := utf8.DecodeRuneInString(s)
			return cases.Title(language.Und).String(s[:n]) + downcase(s[n:])
		}),
		"strip":  onText(func(s string) string { return strings.Trim(s, blanks) }),
		"lstrip": onText(func(s string) string { return strings.TrimLeft(s, blanks) }),
		"rstrip": onText(func(s string) string { return strings.TrimRight(s, blanks) }),
		"chomp":  onText(func(s string) string { return strings.TrimSuffix(strings.TrimSuffix(s, "\n"), "\r") }),
		"regexpescape": onText(func(s string) string {
			return strings.NewReplacer("-", `\-`, " ", `\ `, "#", `\#`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\f", `\f`, "\v", `\v`).Replace(regexp.QuoteMeta(s))
		}),
		"dirname": onText(ruby.Dirname),
		"basename": func(c *Call) *value.Value {
			return c.newString(ruby.Basename(c.text(0), c.optional(1).String()))
		},
		"md5":    onText(func(s string) string { return fmt.Sprintf("%x", md5.Sum([]byte(s))) }),
		"sha1":   onText(func(s string) string { return fmt.Sprintf("%x", sha1.Sum([]byte(s))) }),
		"sha256": onText(func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }),
	}
}

func hasAffix(has func(text, affix string) bool) Func {
	return func(c *Call) *value.Value {
		return c.newBool(slices.ContainsFunc(c.arg(1).Texts(), func(affix string) bool { return has(c.text(0), affix) }))
	}
}

func upcase(s string) string { return cases.Upper(language.Und).String(s) }

func downcase(s string) string {
	return cases.Lower(language.Und, cases.HandleFinalSigma(false)).String(s)
}

// onText makes a function that changes a string, or each string in a collection.
func onText(change func(string) string) Func {
	return func(c *Call) *value.Value {
		return c.arg(0, value.String, value.Array, value.Hash, value.Int, value.Float).Map(func(v *value.Value) *value.Value {
			if !v.Is(value.String) {
				return v
			}
			return c.newString(change(v.Text))
		})
	}
}

func affix(attach func(text, affix string) string) Func {
	return func(c *Call) *value.Value {
		v, text := c.arg(0, value.Array, value.Hash), c.optional(1).String()
		c.fits(len(text) * (len(v.Items) + len(v.Entries)))
		items, entries := slices.Clone(v.Items), slices.Clone(v.Entries)
		for i, item := range items {
			items[i] = c.newString(attach(rubyText(item), text))
		}
		for i, e := range entries {
			entries[i].Key = c.newString(attach(e.Key.Text, text))
		}
		if v.Is(value.Hash) {
			return value.NewHash(entries, c.Pos)
		}
		return c.newArray(items)
	}
}

// rubyText is Ruby's to_s.
func rubyText(v *value.Value) string {
	if v.Is(value.Array) || v.Is(value.Hash) || v.Is(value.Bool) {
		return v.Inspect()
	}
	return v.String()
}

func join(c *Call) *value.Value {
	var texts []string
	for _, item := range value.Flatten(c.arg(0, value.Array).Items) {
		texts = append(texts, rubyText(item))
	}
	c.fits(len(texts) * len(c.optional(1).String()))
	return c.newString(strings.Join(texts, c.optional(1).String()))
}

func (c *Call) regexp(pattern string) *ruby.Regexp {
	re, err := ruby.Compile(pattern)
	if err != nil {
		c.failf("it cannot read the regex: %q", err)
	}
	return re
}

func (c *Call) find(re *ruby.Regexp, text string, n int) []ruby.Match {
	const weightOfOne = 256
	if n < 0 {
		n = limit.Expansion/weightOfOne + 1
	}
	matches, err := re.FindAll(text, n)
	if err != nil {
		c.Fail(err)
	}
	c.fits(len(matches) * weightOfOne)
	return matches
}

// Captures returns the groups of a match in subject, as an array.
func Captures(m *ruby.Match, subject *value.Value) *value.Value {
	groups := make([]*value.Value, len(m.Groups))
	for i, group := range m.Groups {
		groups[i] = (&value.Value{Pos: subject.Pos})
		if group != nil {
			groups[i] = Part(subject, *group)
		}
	}
	return value.NewArray(groups, subject.Pos)
}

// Part returns text that was cut from the string whole, tainted as it is.
func Part(whole *value.Value, text string) *value.Value {
	part := whole.As(value.String, text)
	if len(whole.Facts()) > 0 {
		part.Taint = part.Taint.With(value.FactTaint(text))
	}
	return part
}

func split(c *Call) *value.Value {
	text, from := c.text(0), 0
	var parts []string
	for _, m := range c.find(c.regexp(c.arg(1, value.String, value.Regexp).Text), text, -1) {
		if m.Start == m.End && (m.Start == from || m.Start == len(text)) {
			continue
		}
		parts, from = append(parts, text[from:m.Start]), m.End
		for _, group := range m.Groups[1:] {
			if group != nil {
				parts = append(parts, *group)
			}
		}
	}
	parts = append(parts, text[from:])
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return c.newStrings(parts)
}

func substitute(c *Call) *value.Value {
	pattern, flags, times := c.arg(1, value.String, value.Regexp).Text, c.optional(3).String(), 1
	if strings.Contains(flags, "G") {
		times = -1
	}
	if inline := strings.NewReplacer("G", "", "I", "i", "M", "m", "E", "x").Replace(flags); inline != "" {
		pattern = "(?" + inline + ")" + pattern
	}
	re, replacement := c.regexp(pattern), c.arg(2, value.String, value.Hash)
	return c.arg(0, value.String, value.Array).Map(func(target *value.Value) *value.Value {
		var out strings.Builder
		from := 0
		for _, m := range c.find(re, target.Text, times) {
			out.WriteString(target.Text[from:m.Start] + replacement.Get(*m.Groups[0]).String())
			expandGroups(c, &out, replacement.Text, m)
			from = m.End
		}
		return c.newString(out.String() + target.Text[from:])
	})
}

// expandGroups writes a replacement, with each \N as that group of m.
func expandGroups(c *Call, out *strings.Builder, replacement string, m ruby.Match) {
	for i := 0; i < len(replacement); i++ {
		c.fits(out.Len())
		if replacement[i] != '\\' || i+1 == len(replacement) {
			out.WriteByte(replacement[i])
			continue
		}
		i++
		switch n := strings.IndexByte("0123456789&", replacement[i]); {
		case replacement[i] == '\\':
			out.WriteByte('\\')
		case strings.IndexByte("k`'", replacement[i]) >= 0:
			c.failf(`\%c in a replacement is not supported`, replacement[i])
		case n < 0:
			out.WriteString(replacement[i-1 : i+1])
		case n%10 < len(m.Groups) && m.Groups[n%10] != nil:
			out.WriteString(*m.Groups[n%10])
		}
	}
}

var formatSpecifier = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(?:<(\w+)>|(\d+)\$)?([-+ 0#]*(\d*)(?:\.(\d+))?)(?:\{(\w+)\}|(?s:(.?)))`)
})

func sprintf(c *Call) *value.Value {
	specifier := formatSpecifier()
	next, size := 0, 0
	return c.newString(specifier.ReplaceAllStringFunc(c.text(0), func(whole string) string {
		parts := specifier.FindStringSubmatch(whole)
		key, position, flags, verb := parts[1]+parts[6], parts[2], parts[3], parts[7]
		if verb == "%" {
			return "%"
		}
		var arg *value.Value
		if n, err := strconv.Atoi(position); err == nil {
			arg = c.arg(n)
		} else if key != "" {
			arg = c.arg(1, value.Hash).Get(key)
			if arg == nil {
				c.failf("the hash has no key %q", key)
			}
		} else {
			next++
			arg = c.arg(next)
		}
		if parts[6] != "" {
			verb = "s"
		}
		text := c.format(flags, verb, arg)
		size += len(text)
		c.fits(size)
		return text
	}))
}

func (c *Call) format(flags, verb string, arg *value.Value) string {
	switch verb {
	case "s":
		return fmt.Sprintf("%"+strings.TrimLeft(flags, "0")+"s", rubyText(arg))
	case "p":
		return fmt.Sprintf("%"+flags+"s", arg.Inspect())
	case "d", "i", "u":
		return fmt.Sprintf("%"+flags+"d", c.integer(arg))
	case "x", "X", "o", "b":
		// Ruby has its own ways with negative numbers, and with a prefix on or before zeros.
		if n := c.integer(arg); n >= 0 && (!strings.Contains(flags, "#") || flags == "#" && n > 0) {
			return fmt.Sprintf("%"+flags+verb, n)
		}
	case "f", "e", "E":
		return fmt.Sprintf("%"+flags+verb, c.number(arg).Float())
	}
	c.failf("the format %q is not supported for %s", "%"+flags+verb, arg.Describe())
	return ""
}
