package function

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// encodingFuncs read and write the spellings of other languages.
func encodingFuncs() map[string]Func {
	return map[string]Func{
		"parsejson": parsing(func(text string) bool { return json.Valid([]byte(text)) }),
		"parseyaml": parsing(func(text string) bool { return strings.TrimSpace(text) != "" }),
		"to_json":   func(c *Call) *value.Value { return c.newString(c.json(c.arg(0))) },
		"base64":    base64Of,
		"enclose_ipv6": func(c *Call) *value.Value {
			var enclosed []*value.Value
			for _, v := range Without(value.Flatten(c.arg(0, value.String, value.Array).List()), []*value.Value{nil}) {
				switch address, err := netip.ParseAddr(strings.Trim(v.Text, "[]")); {
				case v.Text != "*" && err != nil:
					c.failf("%s is no address", v.Describe())
				case address.Is6():
					v = c.newString("[" + address.String() + "]")
				}
				enclosed = append(enclosed, v)
			}
			return c.newArray(value.Unique(enclosed))
		},
		"join_keys_to_values": func(c *Call) *value.Value {
			var texts []string
			for _, e := range c.arg(0, value.Hash).Entries {
				for _, v := range Wrap(e.Value) {
					texts = append(texts, e.Key.Text+c.arg(1, value.String).Text+rubyText(v))
					c.fits(len(texts) * len(c.text(1)))
				}
			}
			return c.newStrings(texts)
		},
		"hash": func(c *Call) *value.Value {
			return New(&Call{Args: []*value.Value{{Kind: value.Type, Text: "Hash"}, c.newArray(value.Flatten(c.arg(0, value.Array).Items))}, Pos: c.Pos})
		},
		"convert_to": func(c *Call) *value.Value {
			return New(&Call{Args: slices.Concat([]*value.Value{c.arg(1, value.Type), c.arg(0)}, c.Args[2:]), Pos: c.Pos})
		},
	}
}

// parsing returns a function that reads text as data, or else gives its second argument.
func parsing(isValid func(text string) bool) Func {
	return func(c *Call) *value.Value {
		var mistakes report.Report
		text := c.arg(0, value.String).Text
		data := value.Parse(&source.File{Text: text}, &mistakes)
		if mistakes.Errors() == 0 && isValid(text) {
			return c.placed(data)
		}
		if len(c.Args) < 2 {
			c.failf("it cannot read this text")
		}
		return c.arg(1)
	}
}

// placed returns a copy of v that is all at the call.
func (c *Call) placed(v *value.Value) *value.Value {
	items, entries := slices.Clone(v.Items), slices.Clone(v.Entries)
	for i, item := range items {
		items[i] = c.placed(item)
	}
	for i, e := range entries {
		entries[i] = value.Entry{Key: c.placed(e.Key), Value: c.placed(e.Value)}
	}
	switch v.Kind {
	case value.Array:
		return c.newArray(items)
	case value.Hash:
		return value.NewHash(entries, c.Pos)
	}
	return &value.Value{Kind: v.Kind, Text: v.Text, Pos: c.Pos}
}

func (c *Call) json(v *value.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, c.json(item))
	}
	for _, e := range v.Entries {
		parts = append(parts, c.json(c.newString(e.Key.Text))+":"+c.json(e.Value))
	}
	switch {
	case v.IsSensitive() || v.Kind > value.Hash:
		c.failf("it cannot write %s", v.Kind)
	case v.Is(value.Array):
		return "[" + strings.Join(parts, ",") + "]"
	case v.Is(value.Hash):
		return "{" + strings.Join(parts, ",") + "}"
	case v.Is(value.Null):
		return "null"
	case v.Is(value.Int):
		return strconv.FormatInt(v.Int(), 10)
	case v.Is(value.String):
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(v.Text) // any string can be written
		return strings.TrimSuffix(text.String(), "\n")
	}
	return rubyText(v)
}

func base64Of(c *Call) *value.Value {
	const lineLength = 60
	text, method, encoding := c.arg(1, value.String).Text, cmp.Or(c.optional(2).String(), "default"), base64.StdEncoding
	if method == "urlsafe" {
		encoding = base64.URLEncoding
	} else if method != "strict" && method != "default" {
		c.failf("it has no method %q", method)
	}
	switch c.text(0) {
	case "decode":
		decoded, err := encoding.DecodeString(text)
		if err != nil || !utf8.Valid(decoded) {
			c.failf("its argument is not text in base64")
		}
		return c.newString(string(decoded))
	case "encode":
	default:
		c.failf("it can only encode and decode")
	}
	encoded := encoding.EncodeToString([]byte(text))
	if method != "default" {
		return c.newString(encoded)
	}
	var lines strings.Builder
	for line := range slices.Chunk([]byte(encoded), lineLength) {
		lines.WriteString(string(line) + "\n")
	}
	return c.newString(lines.String())
}
