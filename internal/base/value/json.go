package value

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// joinSurrogates rewrites the one thing in JSON that is not YAML: a character
// written as two UTF-16 escapes.
func joinSurrogates(text string) string {
	if !strings.Contains(text, `\ud`) && !strings.Contains(text, `\uD`) || !json.Valid([]byte(text)) {
		return text
	}
	escapes := regexp.MustCompile(`(?i)\\\\|\\ud[89ab]..\\ud[c-f]..`)
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		var char string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &char) != nil {
			return escape
		}
		return fmt.Sprintf(`\U%08X`, []rune(char)[0])
	})
}

// JSON returns v as JSON, in order and with repeats.
func JSON(v *Value) []byte { return appendJSON(nil, v) }

func appendJSON(out []byte, v *Value) []byte {
	separate := func(i int) {
		if i > 0 {
			out = append(out, ',')
		}
	}
	switch {
	case v.Is(Null):
		return append(out, "null"...)
	case v.Is(Bool):
		return strconv.AppendBool(out, v.Truthy())
	case (v.Is(Int) || v.Is(Float)) && json.Valid([]byte(v.Text)):
		return append(out, v.Text...)
	case v.Is(Array):
		out = append(out, '[')
		for i, item := range v.Items {
			separate(i)
			out = appendJSON(out, item)
		}
		return append(out, ']')
	case v.Is(Hash):
		out = append(out, '{')
		for i, e := range v.Entries {
			separate(i)
			out = appendJSON(append(appendJSON(out, e.Key.As(String, e.Key.Text)), ':'), e.Value)
		}
		return append(out, '}')
	}
	quoted, _ := json.Marshal(v.Text) // a string always can be
	return append(out, quoted...)
}
