package param_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/module/param"
)

func checkRoundTrip[T param.Data](t *testing.T, data T) {
	t.Helper()
	text, err := json.Marshal(param.Set(data))
	require.NoError(t, err)
	var got param.Opt[T]
	require.NoError(t, json.Unmarshal(text, &got))
	assert.True(t, got.IsSet(), "%s", text)
	assert.Equal(t, data, got.Get())
}

func TestOptKeepsItsDataThroughJSON(t *testing.T) {
	checkRoundTrip(t, "off")
	checkRoundTrip(t, false)
	checkRoundTrip(t, 0)
	checkRoundTrip(t, []string{"a", "b c"})
	checkRoundTrip(t, []int{80, 8080})
	checkRoundTrip(t, param.Pairs{{Key: "b", Value: "1"}, {Key: "a", Pairs: param.Pairs{{Key: "c", Value: "2"}}}, {Key: "b", Value: "3"}})
}

func TestOptHasThreeStates(t *testing.T) {
	for want, o := range map[string]param.Opt[int]{"absent": {}, "undef": param.Undef[int](), "0": param.Set(0)} {
		assert.Equal(t, want, o.String())
		assert.Equal(t, want == "0", o.IsSet(), want)
	}
}
