package facts_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
	"github.com/nginxgen/nginxgen/source"
)

// The keys are those under "Response format" at https://puppet.com/docs/puppetdb/8/inventory.html.
func TestTheExampleHasTheShapeThatPuppetDBDocuments(t *testing.T) {
	text, err := os.ReadFile("../../../fixtures/inventory.json")
	require.NoError(t, err)
	var r report.Report
	hosts := facts.ReadInventory(&source.File{Text: string(text)}, &r)
	require.Len(t, hosts, 3)
	for name, part := range hosts {
		var keys map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(part, &keys))
		assert.Equal(t, []string{"certname", "environment", "facts", "timestamp", "trusted"}, slices.Sorted(maps.Keys(keys)))
		host, _ := read(string(part), facts.Options{})
		assert.Equal(t, name, host.Certname())
		assert.Nil(t, host.Variable("fqdn"), "no legacy fact is made up")
		assert.False(t, host.MayOmit("anything"))
	}
}

func TestAnyOtherListIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:   "lists no host",
		"[\n{": "a.json:2",
		`[{"certname": "a", "name": "kernel", "value": "Linux"}]`:          "item 1",
		`[{"certname": "a", "facts": {"href": "/x", "data": []}}]`:         "item 1",
		`[{"certname": "../a", "facts": {}}]`:                              "[unsafe-fact]",
		`[{"certname": "a", "facts": {}}, {"certname": "a", "facts": {}}]`: "twice",
	} {
		var r report.Report
		facts.ReadInventory(&source.File{Name: "a.json", Text: text}, &r)
		assert.ErrorContains(t, r.List(), want, text)
	}
}

func TestOnlyFactersOwnFactsAreWhole(t *testing.T) {
	byHand, _ := read("os: {name: Debian}\nrack: null", facts.Options{})
	fromFacter, _ := read("os: {name: Debian}\nfacterversion: 4.3.0", facts.Options{})
	assert.True(t, byHand.MayOmit("os", "family"))
	assert.False(t, byHand.MayOmit("rack", "row"))
	assert.False(t, fromFacter.MayOmit("os", "family"))
	assert.True(t, fromFacter.MayOmit("rack"))
}
