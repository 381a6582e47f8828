package schema_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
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
			name := string(kind.Name) + "." + s.Name
			assert.True(t, strings.HasSuffix(s.Doc(), "."), "%s needs a sentence", name)
			if s.Example() == "" {
				continue
			}
			var r report.Report
			_, mismatch := s.Type.Coerce(value.Parse(&source.File{Text: s.Example()}, &r))
			assert.Empty(t, r.List(), name)
			assert.Nil(t, mismatch, name)
		}
	}
}

func TestOptPrintsItsData(t *testing.T) {
	assert.Equal(t, "[80 443] undef absent", fmt.Sprint(schema.Set([]int{80, 443}), schema.Undef[int](), schema.Opt[int]{}))
}

func TestJSONKeepsAllThreeStates(t *testing.T) {
	location := schema.Location{
		Title: "api", Priority: schema.Set(450), WWWRoot: schema.Undef[string](), IndexFiles: schema.List(),
		AddHeader: schema.Set(schema.Pairs{{Key: "A", Value: "b"}}),
	}
	text, err := json.Marshal(location)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Title": "api", "Priority": 450, "WWWRoot": null, "IndexFiles": [], "AddHeader": [{"Key": "A", "Value": "b", "Pairs": null}]}`, string(text))

	var back schema.Location
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, location, back)
	assert.Error(t, json.Unmarshal([]byte(`{"Priority": "high"}`), &back))
}

func TestTagsNameParametersThatExist(t *testing.T) {
	for _, kind := range decode.Kinds() {
		for _, s := range kind.Specs {
			for _, need := range s.Needs {
				assert.NotNil(t, decode.Kind(cmp.Or(need.Kind, kind.Name)).Spec(need.Parameter), "%s.%s needs %s", kind.Name, s.Name, need.Parameter)
			}
			if of := map[param.Basis]*param.Kind{param.FromSibling: kind, param.FromClass: decode.Kind(source.Class)}[s.Default.From]; of != nil {
				assert.NotNil(t, of.Spec(s.Default.Name), "the default of %s.%s", kind.Name, s.Name)
			}
		}
		for field := range kind.Struct.Fields() {
			if field.Tag.Get("param") != "" {
				assert.Equal(t, ",omitzero", field.Tag.Get("json"), "%s.%s", kind.Name, field.Name)
			}
		}
	}
}
