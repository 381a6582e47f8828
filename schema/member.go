package schema

// A Member is one server of an Upstream.
type Member struct {
	Title string

	// The name of its upstream. An upstream's own members need none.
	// Example: app
	Upstream Opt[string] `param:"upstream,required" type:"String[1]"`
	// Whether it is written.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['present', 'absent']" default:"present"`
	// Whether it serves http or stream.
	Context Opt[Context] `param:"context" type:"Enum['http', 'stream']" default:"http"`
	// Its host name, address or unix: socket.
	// Example: 127.0.0.1
	Server Opt[string] `param:"server" type:"Optional[Nginx::UpstreamMemberServer]" default:"$name"`
	// Its port.
	// Example: 3000
	Port Opt[int] `param:"port" type:"Stdlib::Port" default:"80" when:"a server that is no socket or service"`
	// Arguments written before the generated ones.
	// Example: max_conns=10
	ParamsPrepend Opt[string] `param:"params_prepend" type:"Optional[String[1]]"`
	// Whether it is down or draining.
	State Opt[MemberState] `param:"state" type:"Optional[Enum['drain', 'down']]"`
	// Its share of the requests.
	// Example: 2
	Weight Opt[int] `param:"weight" type:"Optional[Integer[1]]" nginx:"server weight="`
	// The most connections to it at once.
	// Example: 100
	MaxConns Opt[int] `param:"max_conns" type:"Optional[Integer[1]]" nginx:"server max_conns="`
	// The failures within fail_timeout that take it out.
	// Example: 3
	MaxFails Opt[int] `param:"max_fails" type:"Optional[Integer[0]]" nginx:"server max_fails="`
	// The span in which failures count, and for which it stays out.
	// Example: 30s
	FailTimeout Opt[Time] `param:"fail_timeout" type:"Optional[Nginx::Time]" nginx:"server fail_timeout=" old:"upstream_fail_timeout"`
	// How long it takes to get its full share again (NGINX Plus).
	// Example: 30s
	SlowStart Opt[Time] `param:"slow_start" type:"Optional[Nginx::Time]" nginx:"server slow_start="`
	// The name of the SRV record that gives its ports.
	// Example: http
	Service Opt[string] `param:"service" type:"Optional[String[1]]" nginx:"server service="`
	// Its name in sticky routes.
	// Example: a
	Route Opt[string] `param:"route" type:"Optional[String[1]]" nginx:"server route="`
	// Whether its name is resolved again at run time.
	Resolve Opt[bool] `param:"resolve" type:"Boolean" default:"false" nginx:"server resolve,flag"`
	// Whether it is used only when the others are out.
	Backup Opt[bool] `param:"backup" type:"Boolean" default:"false" nginx:"server backup,flag"`
	// Arguments written after the generated ones.
	// Example: max_fails=0
	ParamsAppend Opt[string] `param:"params_append" type:"Optional[String[1]]"`
	// A comment for its line.
	// Example: In the second rack
	Comment Opt[string] `param:"comment" type:"Optional[String[1]]"`
}
