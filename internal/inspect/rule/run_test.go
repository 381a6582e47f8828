package rule_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// run returns what a rule says of the text of an http block.
func run(r rule.Rule, s rule.Subject, text string) (said []string) {
	var found report.Report
	s.Root = model.Build(syntax.Parse(&source.File{Name: "site.conf", Text: text}, &found), known.HTTP)
	rule.Run(s, &found, []rule.Rule{r})
	for _, d := range found.List() {
		said = append(said, fmt.Sprintf("%d %s: %s", d.Line, d.Severity, d.Message))
	}
	return said
}

func TestARuleSeesOnlyDirectivesThatFit(t *testing.T) {
	const text = "root /a;\nroot /b /c;\nlisten 80;\nserver {\nroot /d;\nhttp2 on;\n}"
	asking := func(name string) rule.Rule {
		return rule.Rule{Severity: diag.Error, Names: []string{name}, Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			c.Reportf(b, d, "%s", d)
		}}
	}
	assert.Equal(t, []string{"1 error: root /a", "5 error: root /d"}, run(asking("root"), rule.Subject{}, text))
	assert.Equal(t, []string{"2 error: root /b /c", "3 error: listen 80"}, run(asking(rule.Invalid), rule.Subject{}, text))
	assert.Equal(t, []string{"6 error: http2 on"}, run(asking("http2"), rule.Subject{Version: "1.25.1"}, text))
	assert.Empty(t, run(asking("http2"), rule.Subject{Version: "1.22.1"}, text))
}

func TestEarlierLooksWithinOneBlock(t *testing.T) {
	twice := rule.Rule{Names: []string{"root"}, Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
		if first := c.Earlier(b, d); first != nil {
			c.Warnf(b, d, "after %s", first)
		}
	}}
	assert.Equal(t, []string{"4 warning: after root /a"}, run(twice, rule.Subject{}, "root /a;\nserver { root /b; }\nserver { root /c; }\nroot /d;"))
}

func TestUndefinedWeighsWhatCannotBeSeen(t *testing.T) {
	formats := rule.Rule{Severity: diag.Error, Names: []string{"access_log"}, Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
		c.Undefined(b, d, rule.Undefined{
			Name: rule.Name{Kind: rule.LogFormats, Name: d.Arg(1)}, What: "format", Known: func() []string { return []string{"combined"} },
		})
	}}
	for _, c := range []struct {
		name    string
		subject rule.Subject
		text    string
		want    []string
	}{
		{"all is read", rule.Subject{}, "access_log a json;", []string{`1 error: the format "json" is not defined`}},
		{"a file is unread", rule.Subject{}, "access_log a json; include other.conf;", nil},
		{"declarations include such a file", rule.Subject{Declared: true}, "access_log a json; include other.conf;", []string{`1 warning: the format "json" is not defined`}},
		{"it is external", rule.Subject{External: map[rule.Name]bool{{Kind: rule.LogFormats, Name: "json"}: true}}, "access_log a json;", nil},
		{"a site file", rule.Subject{IsPart: true, Open: true}, "access_log a json;", nil},
		{"a near miss in a site file", rule.Subject{IsPart: true, Open: true}, "access_log a combind;", []string{`1 warning: the format "combind" is not defined`}},
	} {
		assert.Equal(t, c.want, run(formats, c.subject, c.text), c.name)
	}
}
