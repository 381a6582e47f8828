package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

func TestAnEncodingThatPuppetCannotReadIsNamed(t *testing.T) {
	for text, want := range map[string]string{"a\x00b\x00": "UTF-16", "\x00a\x00b": "UTF-16", "# a\rb\r": "carriage return"} {
		var r report.Report
		assert.True(t, r.RefusesEncoding(&source.File{Name: "a.pp", Text: text}))
		assert.ErrorContains(t, r.List(), want)
	}
	assert.False(t, new(report.Report).RefusesEncoding(&source.File{Text: "$a = 'x\ry'\nb\r"}))
}
