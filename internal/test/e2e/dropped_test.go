package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

// surroundings are declarations of each kind, in which HERE stands for one more parameter.
func surroundings() map[source.Kind][]string {
	const tls = "ssl: true, ssl_cert: /c, ssl_key: /k, "
	location := func(own string) string { return "nginx::nginx_servers: {s: {locations: {/l: {" + own + "HERE}}}}" }
	return map[source.Kind][]string{
		source.Class: {"{nginx::nginx_snippets: {s: {raw_content: 'gzip on;'}}, nginx::mime_types: {text/a: a}, " +
			"nginx::nginx_servers: {s: {fastcgi: 'p:1', locations: {/u: {uwsgi: 'p:2'}}}}, HERE}"},
		source.Server: {
			"nginx::nginx_servers: {s: {HERE}}", "nginx::nginx_servers: {s: {" + tls + "HERE}}", "nginx::nginx_servers: {s: {ssl_redirect: true, HERE}}",
			"nginx::nginx_servers: {s: {" + tls + "listen_port: 443, HERE}}", "nginx::nginx_servers: {s: {use_default_location: false, HERE}}",
			"nginx::nginx_servers: {s: {proxy: 'http://p', HERE}}", "nginx::nginx_servers: {s: {listen: ['81'], HERE}}",
		},
		source.Location:   {location(""), location("proxy: 'http://p', "), location("fastcgi: 'p:1', ")},
		source.Upstream:   {"nginx::nginx_upstreams: {u: {members: {a: {}, b: {}, c: {}, d: {}}, HERE}}"},
		source.Member:     {"nginx::nginx_upstreams: {u: {members: {m: {HERE}}}}"},
		source.Map:        {"nginx::string_mappings: {m: {string: $a, mappings: {a: b}, HERE}}"},
		source.Geo:        {"nginx::geo_mappings: {g: {networks: {10.0.0.0/8: a}, HERE}}"},
		source.StreamHost: {"nginx::stream: true\nnginx::nginx_streamhosts: {s: {proxy: 'p:1', HERE}}"},
		source.MailHost:   {"nginx::mail: true\nnginx::nginx_mailhosts: {m: {listen_port: 25, HERE}}"},
		source.Snippet:    {"nginx::nginx_snippets: {s: {raw_content: 'gzip on;', HERE}}"},
	}
}

// showsElsewhere reports whether a parameter acts on something other than the text of a
// configuration: on the directories that apply makes and purges, or on the checks.
func showsElsewhere(s *param.Spec) bool {
	return s.Kind.Name == source.Class && slices.Contains([]string{
		"confd_purge", "server_purge", "manage_snippets_dir", "manage_log_dir", "log_user", "log_group", "log_mode", "nginx_version",
		"sites_available_owner", "sites_available_group", "sites_available_mode", "root_group",
	}, s.Name)
}

// outcomeOf returns all that a compile makes known: its files, or its diagnostics.
func outcomeOf(yaml string) string {
	result, err := nginxgen.Compile(nginxgen.Input{NoCheck: true, Sources: []nginxgen.Source{nginxgen.FromBytes("a.yaml", []byte(yaml))}})
	if err != nil {
		return err.Error()
	}
	files, _ := result.Files()
	return fmt.Sprint(files, result.Warnings)
}

// A parameter is silent in some surroundings if no value of it shows there. That holds of its
// default too, unless another value would show, since it then has the effect that was asked for.
func TestNoGivenParameterIsDroppedInSilence(t *testing.T) {
	tried := 0
	for _, kind := range decode.Kinds() {
		for _, s := range kind.Specs {
			for _, around := range surroundings()[kind.Name] {
				if s.Ignored || s.Of != nil || showsElsewhere(s) || strings.Contains(around, "{"+s.Name+":") || strings.Contains(around, " "+s.Name+":") {
					continue
				}
				without, shows, warns := outcomeOf(strings.Replace(around, "HERE", "", 1)), false, map[string]bool{}
				values := valuesOf(s)
				for _, v := range values {
					with := outcomeOf(strings.Replace(around, "HERE", s.Key()+": "+v, 1))
					shows, warns[v] = shows || with != without, strings.Contains(with, s.Key()+" has no effect")
				}
				tried++
				assert.True(t, shows, "%s, as any of %q, in %s", s.Key(), values, around)
				if usual := s.Default.Text; s.Default.From == param.FromLiteral && warns[values[0]] && usual != "false" && usual != "off" && usual != "" {
					assert.True(t, warns[fmt.Sprintf("%q", usual)], "%s at its default, in %s", s.Key(), around)
				}
			}
		}
	}
	t.Log(tried, "parameters in their surroundings")
}

func valuesOf(s *param.Spec) (values []string) {
	if example := s.Example(); example != "" && strings.ContainsAny(example[:1], `[{'"`) {
		values = append(values, example)
	} else if example != "" {
		values = append(values, fmt.Sprintf("%q", example))
	}
	for _, text := range []string{s.Default.Text, "true", "false", "7", "absent", "debug", "stream", "/a", "0640", "optional"} {
		if _, mismatch := s.Type.Coerce(value.NewString(text, source.Pos{})); mismatch == nil && text != "" {
			values = append(values, fmt.Sprintf("%q", text))
		}
	}
	return append(values, "[a]")[:max(len(values), 1)]
}
