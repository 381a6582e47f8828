package order_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/module/order"
	"github.com/nginxgen/nginxgen/source"
)

func TestSort(t *testing.T) {
	// Items sort by their first letter. Those with a mark are sensitive, and clash if their marks differ.
	rule := order.Rule[string]{
		Compare:   func(a, b string) int { return cmp.Compare(a[0], b[0]) },
		Sensitive: func(item string) bool { return strings.ContainsAny(item, "+-") },
		Clash:     func(a, b string) bool { return a[1:] != b[1:] },
	}
	for _, c := range []struct{ name, written, sorted, swapped string }{
		{"nothing", "", "", ""},
		{"in order already", "a+ b-", "a+ b-", ""},
		{"equal items keep their order", "b2 b1 a", "a b2 b1", ""},
		{"only one is sensitive", "b+ a", "a b+", ""},
		{"the swapped do not clash", "b+ a+", "a+ b+", ""},
		{"the clashing are not swapped", "c a+ b-", "a+ b- c", ""},
		{"a clash", "c- b a+", "a+ b c-", "c- a+"},
		{"a clash across many idle items", "c- " + strings.Repeat("b ", 40) + "a+", "a+ " + strings.Repeat("b ", 40) + "c-", "c- a+"},
	} {
		items := strings.Fields(c.written)
		sorted, swapped := rule.Sort(items)
		assert.Equal(t, c.sorted, strings.Join(sorted, " "), c.name)
		assert.Equal(t, c.swapped, strings.Join(swapped, " "), c.name)
		assert.Equal(t, c.written, strings.Join(items, " "), "%s: the input must not change", c.name)
	}
}

func TestWarnPointsAtBothPlaces(t *testing.T) {
	var r report.Report
	file := &source.File{Name: "site.yaml", Text: "deny: a\nallow: b\n"}
	order.Warn(&r, file.At(1, 1), file.At(2, 1), "%q moves up", "allow")
	require.EqualError(t, r.List(), `site.yaml:2:1: warning: "allow" moves up [order]`)
	warning := r.List()[0]
	assert.Equal(t, []diag.Note{{Position: diag.Position{File: "site.yaml", Line: 1, Column: 1}, Message: "this was written first"}}, warning.Notes)
	assert.Contains(t, warning.Hint, "nginxgen::order: written")
}
