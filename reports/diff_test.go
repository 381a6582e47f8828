package reports

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/routing"
)

func TestComparisonShowsAnEditAndWhatItOpens(t *testing.T) {
	found := compared(t, "location / { deny all; proxy_pass http://app; }", "location / { proxy_pass http://app; }")
	assert.Equal(t, `server a.test
  location /
    - deny all;                                            a.conf:2

  opened  GET http://a.test/                               from any client
          was 403, now goes to the upstream app

Requests: 1 opened.
`, Comparison(found, false))
	assert.Contains(t, Comparison(found, true), "\x1b[1;31mopened")
}

func TestTheConclusionNamesWhatWasNotCompared(t *testing.T) {
	for want, found := range map[string]nginxgen.Comparison{
		"No change.":                        {},
		"No change on 2 hosts. 1 left out.": {Hosts: 2, LeftOut: 1},
		"No change on 0 hosts. 1 host could not be compared: web01.": {Failed: []string{"web01"}},
		"No change in what was compared.\nwarning: a is missing.":    {Unseen: []string{"a is missing"}},
		"No request changes. Not judged: access_log.":                {Changes: []routing.Difference{{Unjudged: []string{"access_log"}}}},
	} {
		assert.Equal(t, want, conclusion(&found))
	}
}

func TestALongLineKeepsThePartThatChanged(t *testing.T) {
	policy := func(middle string) string {
		return fmt.Sprintf(`add_header Policy "%s %s %[1]s";`, strings.Repeat("same ", 100), middle)
	}
	report := Comparison(compared(t, policy("older"), policy("newest")), false)
	assert.Regexp(t, `(?m)^  - add_header Policy .* \.\.\. .*older.* \.\.\.`, report)
	assert.Regexp(t, `(?m)^  \+ add_header Policy .* \.\.\. .*newest.* \.\.\.`, report)
	for line := range strings.Lines(report) {
		assert.Less(t, len(line), longestLine)
	}
}

func TestMarkdownKeepsBackticksWithinItsFence(t *testing.T) {
	comment := Markdown(compared(t, "", "return 200 '```` @everyone';"))
	assert.Contains(t, comment, "\n`````diff\n")
	assert.True(t, strings.HasSuffix(comment, "\n`````\n"), comment)
}

func TestMarkdownFitsInAComment(t *testing.T) {
	var d routing.Difference
	for i := range 5000 {
		d.Directives = append(d.Directives, routing.DirectiveChange{Block: "http", Action: routing.Added, Text: fmt.Sprintf("set $variable_%d on;", i)})
	}
	comment := Markdown(&nginxgen.Comparison{Changes: []routing.Difference{d}})
	assert.Less(t, len(comment), 65_536)
	assert.Regexp(t, "```\n\n[\\d,]+ more lines left out", comment)
}
