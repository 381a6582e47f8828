package reports

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSARIFMessagesAreLiteral(t *testing.T) {
	for text, want := range map[string]string{
		"plain":     "plain",
		"^/a{0}":    "^/a{{0}}",
		"{{ and }":  "{{{{ and }}",
		"[a](b){1}": `[a\](b){{1}}`,
	} {
		assert.Equal(t, want, messageOf(text).Text)
	}
}
