package known_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
)

func TestCompareVersions(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"1.22.1", "1.22.1", 0},
		{"1.9.15", "1.10.0", -1},
		{"1.25.10", "1.25.9", 1},
		{"2", "1.99.99", 1},
		{"1.25", "1.25.0", 0},
		{"1.22.1-9+deb12u1", "1.22.1", 0},
		{"1.21.4.3", "1.21.4", 0},
		{"", "0.0.1", -1},
	} {
		assert.Equal(t, c.want, known.CompareVersions(c.a, c.b), "%s to %s", c.a, c.b)
		assert.Equal(t, -c.want, known.CompareVersions(c.b, c.a), "%s to %s", c.b, c.a)
	}
}
