package phrasing

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLineQuotesOnlyWhatCouldMislead(t *testing.T) {
	for text, want := range map[string]string{"café /a": "café /a", "a\nb": `"a\nb"`, "a\u202eb": `"a\u202eb"`, "a\x9b": `"a\x9b"`} {
		assert.Equal(t, want, Line(text))
	}
}

func TestCount(t *testing.T) {
	assert.Equal(t, "1 host, 0 hosts", Count(1, "host")+", "+Count(0, "host"))
}
