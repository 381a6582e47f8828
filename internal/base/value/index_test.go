package value

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/source"
)

func TestAnIndexFindsWhatGetDoes(t *testing.T) {
	var entries []Entry
	for i := range 200 {
		entries = append(entries, Entry{Plain(fmt.Sprint("k", i%150)), Plain(fmt.Sprint(i))})
	}
	hash, index := NewHash(entries, source.Pos{}), &Index{}
	for i := range 160 {
		key := fmt.Sprint("k", i)
		assert.Equal(t, hash.Get(key), index.Get(hash, key), key)
	}
	assert.Len(t, index.Candidates(hash, "k3"), 2)
}
