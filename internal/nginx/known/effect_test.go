package known

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachDirectiveOfNginxHasAnEffect(t *testing.T) {
	for _, name := range DirectiveNames() {
		_, listed := roles()[name]
		assert.Equal(t, len(Directives(name)) > 0, listed, name)
	}
	for name := range roles() {
		assert.NotEmpty(t, Directives(name), name)
	}
}

func TestRoles(t *testing.T) {
	assert.Equal(t, Role{Answers, "grpc", []string{"error", "timeout"}}, RoleOf("grpc_next_upstream"))
	assert.Equal(t, Role{Effect: Anything}, RoleOf("lua_socket_read_timeout"))
}

func TestValuesAreSpelledOneWay(t *testing.T) {
	for _, c := range [][3]string{{"gzip", "On", "on"}, {"send_timeout", "1m", "60"}, {"keepalive_timeout", "75", "75s"}, {"client_max_body_size", "1M", "1024k"}, {"expires", "1h", "60m"}} {
		assert.Equal(t, Normal(c[0], c[1]), Normal(c[0], c[2]), c)
	}
	assert.NotEqual(t, Normal("expires", "1M"), Normal("expires", "1m"))
	assert.NotEqual(t, Normal("default_type", "A"), Normal("default_type", "a"))
}
