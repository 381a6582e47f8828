package release_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/module/release"
)

func TestTheManualListsEveryDifference(t *testing.T) {
	page, err := os.ReadFile("../../../docs/repositories.md")
	require.NoError(t, err)
	var rows string
	for _, d := range release.Differences() {
		span := "Before " + string(d.Until)
		if d.Until == "" {
			span = "From " + string(d.From)
		} else if d.From != "" {
			span = fmt.Sprintf("From %s, before %s", d.From, d.Until)
		}
		rows += fmt.Sprintf("| %s | %s |\n", span, d.Text)
	}
	assert.True(t, strings.Contains(string(page), "| --- |\n"+rows+"\n"), "the table must hold:\n%s", rows)
}
