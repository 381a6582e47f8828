package known

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVariable(t *testing.T) {
	for _, c := range []struct {
		name         string
		http, stream bool
	}{
		{"remote_addr", true, true},
		{"Remote_Addr", true, true},
		{"remote_adr", false, false},
		{"uri", true, false},
		{"gzip_ratio", true, false},
		{"HTTP_x_anything", true, false},
		{"upstream_http_server", true, false},
		{"brotli_ratio", true, false},
		{"ssl_preread_server_name", false, true},
		{"", false, false},
	} {
		assert.Equal(t, c.http, Variable(HTTP, c.name), "$%s in http", c.name)
		assert.Equal(t, c.stream, Variable(Stream, c.name), "$%s in stream", c.name)
		assert.False(t, Variable(Mail, c.name), "$%s in mail", c.name)
	}
}

func TestVariableNames(t *testing.T) {
	for _, protocol := range []Context{HTTP, Stream} {
		names := VariableNames(protocol)
		assert.Contains(t, names, "remote_addr")
		assert.IsIncreasing(t, names)
		for _, name := range names {
			assert.True(t, Variable(protocol, strings.ToUpper(name)), name)
		}
	}
}

func BenchmarkParseVariables(b *testing.B) {
	for b.Loop() {
		parseVariables("http")
	}
}
