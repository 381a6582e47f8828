package section

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRange(t *testing.T) {
	spans := Spans{{Access, 2}, {Content, 3}, {Locations, 5}}
	for _, c := range []struct {
		spans    Spans
		name     Name
		from, to int
	}{
		{spans, Access, 0, 2},
		{spans, Rewrites, 0, 0},
		{spans, Locations, 3, 6}, // the last takes what follows it
		{spans.Replaced(1, 3), Content, 4, 5},
		{spans.Replaced(2, 0), Content, 2, 2},
		{nil, Content, 0, 6},
		{nil, Access, 0, 0},
	} {
		from, to := c.spans.Range(c.name, 6)
		assert.Equal(t, [2]int{c.from, c.to}, [2]int{from, to}, "%s of %v", c.name, c.spans)
	}
}
