package suggest_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/suggest"
)

func TestClosest(t *testing.T) {
	for name, want := range map[string]string{
		"www_roto": "www_root", "wwwroot": "www_root", "WWW_ROOT": "www_root",
		"ssl_keys": "ssl_key", "sls": "ssl", "proxy": "", "": "",
	} {
		assert.Equal(t, want, suggest.Closest(name, []string{"ssl", "ssl_cert", "ssl_key", "www_root"}), name)
	}
}

func TestFewSearchesForTheFirstNamesOnly(t *testing.T) {
	var few suggest.Few
	candidates := slices.Values([]string{"example.com"})
	assert.Equal(t, "example.com", few.Closest("exampel.com", candidates))
	for i := range 100 {
		few.Closest(fmt.Sprint("name", i), candidates)
	}
	assert.Empty(t, few.Closest("exmaple.com", candidates))
	assert.Equal(t, "example.com", few.Closest("exampel.com", candidates))
}
