package param

import (
	"reflect"
	"strconv"
	"strings"
)

// tags holds the keys of one field's tag, each followed by its value.
type tags []string

// read replaces t by a tag. StructTag.Get parses a tag anew for each key, which for
// all parameters would take a tenth of a small compile.
func (t *tags) read(tag reflect.StructTag) {
	*t = (*t)[:0]
	for rest := string(tag); rest != ""; {
		key, after, _ := strings.Cut(rest, ":")
		quoted, _ := strconv.QuotedPrefix(after) // go vet has checked the syntax
		text, _ := strconv.Unquote(quoted)
		*t, rest = append(*t, key, text), strings.TrimLeft(after[len(quoted):], " ")
	}
}

// Get returns the value of a key, or "".
func (t tags) Get(key string) string {
	for i := 0; i < len(t); i += 2 {
		if t[i] == key {
			return t[i+1]
		}
	}
	return ""
}
