package parallel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpansComeBackInOrder(t *testing.T) {
	bounds := func(from, to int) [2]int { return [2]int{from, to} }
	assert.Equal(t, [][2]int{{0, 3}, {3, 6}, {6, 7}}, Spans(7, 3, bounds))
	assert.Equal(t, [][2]int{{0, 0}}, Spans(0, 3, bounds))
}

func TestEachReachesEveryItemOnce(t *testing.T) {
	counts := []*int{new(0), new(0), new(0), new(0), new(0)}
	Each(counts, 2, func(n *int) { *n++ })
	assert.Equal(t, []*int{new(1), new(1), new(1), new(1), new(1)}, counts)
}
