package schema_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
	"github.com/nginxgen/nginxgen/internal/value"
	"github.com/nginxgen/nginxgen/schema"
)

func TestOptHoldsACopy(t *testing.T) {
	assert.False(t, schema.Opt[int]{}.IsSet())
	assert.False(t, schema.Undef[int]().IsSet())
	assert.True(t, schema.Set(0).IsSet())

	ports := []int{80, 443}
	opt := schema.Set(ports)
	ports[0] = 1
	assert.Equal(t, []int{80, 443}, opt.Get())
}

func TestEveryParameterIsDocumentedWithAValidExample(t *testing.T) {
	for _, kind := range decode.Kinds() {
		for _, s := range kind.Specs {
			name := kind.Name + "." + s.Name
			assert.True(t, strings.HasSuffix(s.Doc, "."), "%s needs a sentence", name)
			if s.Example == "" {
				continue
			}
			var r report.Report
			_, mismatch := s.Type.Coerce(value.Parse(&source.File{Text: s.Example}, &r))
			assert.Empty(t, r.List(), name)
			assert.Nil(t, mismatch, name)
		}
	}
}
