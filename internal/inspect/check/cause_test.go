package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
)

func TestAnErrorNamesACauseThatTheInputHides(t *testing.T) {
	for _, c := range []struct{ name, yaml, message, hint string }{
		{
			"a default sizes the zone", rule.InServer("ssl_session_cache shared:SSL:50m;"),
			`"10m" in the default of nginx::ssl_session_cache`, "set that parameter",
		},
		{
			"a hash is sorted", rule.AsPuppet + "nginx::http_cfg_prepend:\n  log_format: brief $status\n  access_log: /var/log/a.log brief\n",
			"before the definition of its format", "sorts by name",
		},
		{
			"an external name does not excuse the order",
			"nginxgen::external: {log_formats: [brief]}\n" + rule.InHTTP("access_log /var/log/a.log brief;\nlog_format brief $status;"),
			"before the definition of its format", "Put the log_format first.",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := nginxgen.Compile(nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromBytes("site.yaml", []byte(c.yaml))}})
			var list diag.List
			require.ErrorAs(t, err, &list)
			require.Len(t, list, 1)
			assert.Contains(t, list[0].Message, c.message)
			assert.Contains(t, list[0].Hint, c.hint)
		})
	}
}
