package value_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

func TestRepeatsOfAKeyStayTogether(t *testing.T) {
	low, _ := parse("{b: 1, a: 2, b: 3, c: 4}")
	high, _ := parse("{d: 5, b: 6, b: 7}")
	asJSON := func(entries []value.Entry) string { return string(value.JSON(value.NewHash(entries, source.Pos{}))) }
	assert.Equal(t, `{"b":6,"b":7,"a":2,"c":4,"d":5}`, asJSON(value.Overlay(low.Entries, high.Entries)))
	assert.Equal(t, `{"a":2,"b":1,"b":3,"c":4}`, asJSON(value.SortedByKey(low.Entries)))
}

func TestEqual(t *testing.T) {
	for pair, want := range map[string]bool{
		"[on, true]": true, "[010, 8]": true, "[{a: 1, b: 2}, {b: 2, a: 1}]": true,
		"[1, '1']": false, "[1, 1.0]": false, "[[a, b], [b, a]]": false, "[~, '']": false,
	} {
		v, _ := parse(pair)
		assert.Equal(t, want, value.Equal(v.Items[0], v.Items[1]), pair)
	}
}
