package traffic

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/source"
)

func TestEachUniverseHoldsItsExample(t *testing.T) {
	for kind := route.Target; kind <= route.Live; kind <<= 1 {
		for _, listener := range []model.Address{{Host: "*", Port: "80"}, {Host: "[::]", Port: "65000"}, {Host: "unix:/a"}} {
			dimension, region := route.Dimension{Kind: kind, Name: "$a"}, regionAt(listener, "http", Others)
			d, err := pcre.Classify(pcre.Pattern{Text: patternOf(dimension, region)})
			require.NoError(t, err, dimension)
			assert.NotZero(t, d.Label(region.probe.Usual(dimension)), dimension)
		}
	}
}

func TestSurvey(t *testing.T) {
	for conf, want := range map[string][]string{
		`server { server_name a.test; location / { return 204; } location ~ \.php$ { allow 10.0.0.0/8; deny all; proxy_pass http://app; } }`: {
			"GET http://a.test/ map[] : 204",
			"GET http://a.test/a.php map[] others: 403: the client is denied",
			"GET http://a.test/a.php map[] 10.0.0.0/8: proxy_pass to app, which gets /a.php",
		},
		`server { server_name *.a.test; return 201; } server { server_name ~^www\.; return 202; }`: {
			"GET http://a.a.test/ map[] : 201",
			"GET http://www.a/ map[] : 202",
		},
		`map $http_x_beta $status { yes 1; } server { server_name a.test; if ($status) { return 201; } if ($request_method = PUT) { return 202; } return 204; }`: {
			"GET http://a.test/ map[] : 204",
			"GET http://a.test/ map[X-Beta:yes] : 201",
			"PUT http://a.test/ map[] : 202",
		},
		`server { server_name a.test; location /old/ { rewrite ^/old/(.*) /new/$1 last; } location / { return 204; } location ~ ^/new/x { return 201; } }`: {
			"GET http://a.test/ map[] : 204",
			"GET http://a.test/new/x map[] : 201",
		},
	} {
		body := syntax.Parse(&source.File{Name: "a.conf", Text: conf}, &report.Report{})
		survey := Survey(model.Build(body, known.HTTP), &report.Secrets{})
		var got []string
		for _, c := range survey.Classes {
			got = append(got, fmt.Sprintf("%s %s %v %s: %s", c.Method, c.URL, c.Headers, c.Clients, c.Outcome.Text))
		}
		assert.Equal(t, want, got, conf)
		assert.Empty(t, survey.Undecided, conf)
	}
}
