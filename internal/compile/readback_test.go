package compile

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

func TestReadBackReportsWhatATemplateBroke(t *testing.T) {
	original := syntax.Parse(&source.File{Name: "a.conf", Text: "location /a { return 200; }"}, &report.Report{})
	for output, want := range map[string]string{
		"location /a { etag off; return 200; }": "",
		"location /a {\nreturn 200;":            "output:1:1: error: a block is opened here and never closed [nginx-syntax]",
		"location /a {}":                        `a.conf:1:15: warning: a template leaves out or changes the directive "return" [template]`,
	} {
		var r report.Report
		readBack(&source.File{Name: "output", Text: output}, original, &r)
		assert.Equal(t, want, r.List().Error())
	}
}
