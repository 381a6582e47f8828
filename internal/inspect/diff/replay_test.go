package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each host has its own name and address, and is sent the witnesses of those before it.
func TestAReplayHidesNoChangeOfOneHost(t *testing.T) {
	const admin = "location /admin/ { deny all; }"
	for _, c := range []struct{ name, from, to, a, b string }{
		{"alike", admin, "location /admin/ { return 204; }", "opened http://a.test/admin/ 192.0.2.1", "opened http://b.test/admin/ 192.0.2.2"},
		{"a test of the name", "return 403;", "if ($host = b.test) { return 204; } return 403;", "opened http://b.test/ 192.0.2.1", "opened http://b.test/ 192.0.2.2"},
		{"a name in place of $host", "return 200 $host;", "return 200 a.test;", "moved http://other.example/ 192.0.2.1", "moved http://b.test/ 192.0.2.2"},
		{"the server's first name", "return 200 $server_name;", "return 200 a.test;", "", "moved http://b.test/ 192.0.2.2"},
		{"a redirect to it", "server_name_in_redirect on; return 301 /;", "return 301 http://a.test/;", "", "moved http://b.test/ 192.0.2.2"},
	} {
		shared := &Shared{}
		for i, want := range []string{c.a, c.b} {
			server := fmt.Sprintf("server { listen 192.0.2.%d; server_name %c.test; ", i+1, 'a'+i)
			d, err := Compare(t.Context(), sideOf(t, server+c.from+" }"), sideOf(t, server+c.to+" }"), Options{Shared: shared})
			require.NoError(t, err)
			var got []string
			for _, r := range d.Requests {
				got = append(got, fmt.Sprint(r.Effect, " ", r.URL, " ", r.Address))
			}
			assert.Equal(t, want, strings.Join(got, "|"), c.name)
			assert.Empty(t, d.Undecided, c.name)
		}
	}
}

func TestAWitnessMustShowItsOwnChange(t *testing.T) {
	const site = `server { listen 80 default_server; return 444; } server { server_name a.test; %s add_header X %d;
		location / { return 301 https://%s/; } location /b { return 301 https://$host$t; } }`
	var got []string
	for _, r := range compare(t, fmt.Sprintf(site, "set $t /b;", 1, "$host"), fmt.Sprintf(site, "set $t /b; if ($uri) { set $t /c; }", 2, "a.test")).Requests {
		got = append(got, fmt.Sprint(r.Effect, " ", r.URL))
	}
	assert.Equal(t, []string{"moved http://a.test/b", "changed http://a.test/"}, got)
}
