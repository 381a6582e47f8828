package known

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var valueExamples = []struct {
	kind      ValueKind
	directive string // one of that kind, with no further limits
	good, bad []string
}{
	{Flag, "sendfile", []string{"on", "OFF"}, []string{"", "true", "1"}},
	{Number, "keepalive_requests",
		[]string{"0", "007", "9223372036854775807"},
		[]string{"", "-1", "1k", "1.5", "9223372036854775808"}},
	{Size, "sendfile_max_chunk",
		[]string{"512", "8k", "1M", "8796093022207m"},
		[]string{"", "k", "1g", "1kb", "1 k", "8796093022208m"}},
	{Offset, "client_max_body_size",
		[]string{"0", "1g", "8589934591G"},
		[]string{"", "g", "1t", "1.5g", "8589934592G"}},
	{Msec, "send_timeout",
		[]string{"30", "500ms", "1h 30m", "1m30", "1 2", "1hm", " 1", "1s ", "1w"},
		[]string{"", "s", "1y", "1M", "1m1h", "1 2s", "1s1s", "1.5s", "1S", "9223372036854776"}},
	{Seconds, "open_file_cache_valid",
		[]string{"1y 1M", "10d", "9223372036854775807"},
		[]string{"", "1ms", "1M1y", "1s 1 ", "9223372036854775807m"}},
}

func TestAccepts(t *testing.T) {
	for _, c := range valueExamples {
		for _, arg := range c.good {
			assert.True(t, Accepts(c.kind, arg), "%s %q", c.directive, arg)
		}
		for _, arg := range c.bad {
			assert.False(t, Accepts(c.kind, arg), "%s %q", c.directive, arg)
		}
	}
	assert.True(t, Accepts(AnyValue, "anything"))
}
