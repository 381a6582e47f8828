package ptype

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACachedTypeIsSharedWhileItsAliasesAgree(t *testing.T) {
	var cache Cache
	parse := func(definition string) *Type {
		return cache.Parse("Array[My::Item]", func(string) (string, bool) { return definition, true })
	}
	first := parse("String")
	assert.Same(t, first, parse("String"))
	assert.NotSame(t, first, parse("Integer"))
	assert.Nil(t, parse("String]"))
}
