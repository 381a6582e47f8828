package known

import (
	_ "embed"
	"strings"
	"sync"
)

// An Effect is what a directive can do to a request.
type Effect uint8

const (
	// Anything may let a request in. It is the effect of every other module's directive.
	Anything Effect = iota
	// Followed is that of the directives which routing carries out.
	Followed
	// Answers can change an answer, but lets nobody in.
	Answers
	// Silent changes no answer. Such are logs and tuning.
	Silent
)

// A Scope names the answers that a directive with the effect Answers bears on. For one of a
// gateway, such as proxy_cache, it is the gateway's name.
type Scope string

// The scopes other than gateways.
const (
	OnAny        Scope = "any"
	OnBody       Scope = "body"  // one with content
	OnTyped      Scope = "typed" // one whose media type nginx chooses
	OnFile       Scope = "file"
	OnLimit      Scope = "limit" // one that has come as far as the limits of rate
	OnUpstream   Scope = "upstream"
	OnResolver   Scope = "resolver" // one whose upstream is looked up for each request
	OnConnection Scope = "connection"
	OnTLS        Scope = "tls"
)

// A Role is a directive's row in the table of effects.
type Role struct {
	Effect Effect
	Scope  Scope
	// Default holds the arguments that nginx takes without the directive, if they are known.
	Default []string
}

// RoleOf returns the role of a directive.
func RoleOf(name string) Role { return roles()[name] }

//go:embed effects.tsv
var effectsTable string

var roles = sync.OnceValue(func() map[string]Role {
	effects := map[string]Effect{"anything": Anything, "followed": Followed, "answers": Answers, "silent": Silent}
	roles := map[string]Role{}
	for r := range rows(effectsTable) {
		effect, scope := effects[r.next()], Scope(r.next())
		for item := range strings.FieldsSeq(r.next()) {
			role := Role{Effect: effect, Scope: scope}
			name, fallback, hasDefault := strings.Cut(item, "=")
			if hasDefault {
				role.Default = strings.Split(fallback, ",")
			}
			ending, isForGateways := strings.CutPrefix(name, "*")
			if !isForGateways {
				roles[name] = role
				continue
			}
			for _, gateway := range []string{"proxy", "fastcgi", "uwsgi", "scgi", "grpc", "memcached", "tunnel"} {
				if role.Effect == Answers {
					role.Scope = Scope(gateway)
				}
				if len(Directives(gateway+ending)) > 0 {
					roles[gateway+ending] = role
				}
			}
		}
	}
	return roles
})
