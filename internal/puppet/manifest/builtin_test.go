package manifest_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
)

func TestTheManualListsEveryFunction(t *testing.T) {
	page, err := os.ReadFile("../../../docs/manifests.md")
	require.NoError(t, err)
	_, table, _ := strings.Cut(string(page), "| Subject | Functions |")
	table, _, _ = strings.Cut(table, "\n\n")
	var listed []string
	for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(table, -1) {
		listed = append(listed, name[1])
	}
	assert.ElementsMatch(t, manifest.FunctionNames(), listed)
}
