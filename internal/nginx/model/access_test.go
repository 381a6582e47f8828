package model_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func rulesOf(text string) []*directive.Directive {
	return syntax.Parse(&source.File{Text: text}, &report.Report{})
}

func admits(rules []*directive.Directive, client netip.Addr) bool {
	for _, rule := range rules {
		if network, _ := model.ParseNetwork(rule.Arg(0)); rule.Arg(0) == "all" || network.Contains(client) {
			return rule.Name == "allow"
		}
	}
	return true
}

func TestBothOfAdmitsWhomBothListsAdmit(t *testing.T) {
	networks := []string{"all", "10.0.0.0/8", "10.1.0.0/16", "10.1.0.1", "10.2.0.0/16", "192.0.2.0/24", "2001:db8::/32"}
	random := rand.New(rand.NewPCG(1, 2))
	list := func() (text string) {
		for range random.IntN(5) {
			text += []string{"allow ", "deny "}[random.IntN(2)] + networks[random.IntN(len(networks))] + ";"
		}
		return text
	}
	for range 2000 {
		inner, outer := list(), list()
		both := model.BothOf(rulesOf(inner), rulesOf(outer))
		for _, address := range []string{"10.0.0.1", "10.1.0.1", "10.1.0.2", "10.2.0.1", "192.0.2.1", "203.0.113.1", "2001:db8::1", "::1"} {
			client := netip.MustParseAddr(address)
			require.Equal(t, admits(rulesOf(inner), client) && admits(rulesOf(outer), client), admits(both, client), "%s within %s, for %s", inner, outer, client)
		}
	}
}

func TestNarrowestFirstLetsEachRuleAct(t *testing.T) {
	sorted := model.NarrowestFirst(rulesOf("allow 10.0.0.0/8; allow 10.1.0.1; deny all; deny 10.1.0.0/16;"))
	assert.Equal(t, "[allow 10.1.0.1 deny 10.1.0.0/16 allow 10.0.0.0/8 deny all]", fmt.Sprint(sorted))
}
