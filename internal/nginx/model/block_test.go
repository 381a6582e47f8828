package model_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

func TestABlockInheritsAListOnlyIfItHasNoneOfItsOwn(t *testing.T) {
	root := model.Build(rulesOf("http { add_header A 1; root /a; server { location /b { add_header B 2; location ~ c { if ($d) { } } } } }"), known.Main)
	for inner := range root.Each(known.LocationIf) {
		assert.Equal(t, "[add_header B 2] root /a", fmt.Sprint(inner.AddedHeaders(), " ", inner.Effective("root")))
		assert.Equal(t, "location /b", inner.Setter("add_header").String())
		assert.True(t, inner.Within(inner.Enclosing(known.Server)) && inner.Parent.InRegex())
		assert.Equal(t, known.HTTP, inner.Protocol())
		return
	}
	t.Error("the if was not found")
}

func TestContextOfAFileIsWhereItsDirectivesMayStand(t *testing.T) {
	for text, want := range map[string]known.Context{
		"events {} http {}": known.Main, "server { listen 80; root /a; }": known.HTTP, "location / {} listen 80;": known.Server,
		"server 127.0.0.1:1; keepalive 2;": known.Upstream, "server { listen 53 udp; proxy_pass a:53; }": known.Stream,
	} {
		assert.Equal(t, want, model.ContextOf(rulesOf(text)), text)
	}
}

func TestServersShareASocketHoweverItIsSpelt(t *testing.T) {
	sockets := model.Build(rulesOf(`http {
		server { listen 443; server_name A.test; }
		server { listen *:443 ssl default_server; server_name .b.test; }
		server { listen [::]:443; }
	}`), known.Main).Sockets()
	require.Len(t, sockets, 2)
	assert.True(t, sockets[0].SpeaksTLS())
	assert.False(t, sockets[1].SpeaksTLS())
	assert.Equal(t, ".b.test", sockets[0].Default().Server.Find("server_name").Arg(0))
	assert.Len(t, sockets[0].Names(), 2)
}
