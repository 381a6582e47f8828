package shuffle_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/puppet/shuffle"
)

func shuffled(seed string, names ...string) []string {
	return shuffle.Shuffle(names, seed, func(name string) string { return name })
}

// The orders come from sorting the output of: printf 'SEED\0NAME' | sha256sum
func TestTheAlgorithmIsPinned(t *testing.T) {
	assert.Equal(t, []string{"a", "b", "d", "e", "f", "c"}, shuffled("web01", "a", "b", "c", "d", "e", "f"))
	assert.Equal(t, []string{"b", "a", "d", "f", "e", "c"}, shuffled("web02", "a", "b", "c", "d", "e", "f"))
}

func TestAnItemDoesNotMoveTheOthers(t *testing.T) {
	names := []string{"f", "e", "d", "c", "b", "a"}
	for _, gone := range names {
		isGone := func(name string) bool { return name == gone }
		fewer := slices.DeleteFunc(slices.Clone(names), isGone)
		assert.Equal(t, slices.DeleteFunc(shuffled("web01", names...), isGone), shuffled("web01", fewer...))
	}
}
