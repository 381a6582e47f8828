package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/fleet"
)

func TestAChoiceThatLeavesAHostUncheckedByMistakeIsRefused(t *testing.T) {
	hosts, choice := []string{"web1", "web2", "db1"}, fleet.Choice{Only: []string{"WEB*"}, Except: []string{"*2"}}
	assert.Equal(t, []bool{true, false, false}, []bool{choice.Has("web1"), choice.Has("web2"), choice.Has("db1")})
	for want, choice := range map[string]fleet.Choice{
		"no host matches": {Only: []string{"db*", "wbe*"}}, "every host": {Except: []string{"*"}}, "is no pattern": {Except: []string{"["}},
	} {
		var r report.Report
		choice.Validate(hosts, &r)
		assert.ErrorContains(t, r.List(), want)
	}
}
