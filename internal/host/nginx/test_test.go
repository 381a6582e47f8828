package nginx

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRefusalIn(t *testing.T) {
	for log, want := range map[string]*Refusal{
		"nginx: [warn] a\nnginx: [emerg] bad in /flat:12\n":                {Message: "bad", Line: 12},
		"2026/01/02 03:04:05 [emerg] 7#7: bad in /other:3\n":               {Message: "bad in /other:3"},
		`2026/01/02 03:04:05 [error] 7#7: *1 open() "/[emerg] bad" failed`: nil,
	} {
		assert.Equal(t, want, refusalIn(log, "/flat"), log)
	}
}
