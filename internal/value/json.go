package value

import (
	"encoding/json"
	"fmt"
	"regexp"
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
