package erb_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/puppet/erb"
)

func TestTheManualListsEveryMethod(t *testing.T) {
	page, err := os.ReadFile("../../../docs/manifests.md")
	require.NoError(t, err)
	_, list, _ := strings.Cut(string(page), "and these methods:\n\n")
	list, _, _ = strings.Cut(list, "\n\n")
	assert.Equal(t, erb.MethodNames(), strings.Fields(strings.ReplaceAll(list, "`", "")))
}
