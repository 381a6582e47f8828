package schema

// A Member is one server of an Upstream.
type Member struct {
	declared `kind:"member"`

	Title string

	Upstream      Opt[string] `param:"upstream,required" type:"String[1]" example:"app" doc:"The name of its upstream. An upstream's own members need none."`
	Ensure        Opt[string] `param:"ensure" type:"Enum['present', 'absent']" default:"present" doc:"Puppet writes a member even when it is absent, and so does nginxgen, with a warning."`
	Context       Opt[string] `param:"context" type:"Enum['http', 'stream']" default:"http" doc:"Whether it serves http or stream."`
	Server        Opt[string] `param:"server" type:"Optional[Nginx::UpstreamMemberServer]" default:"$name" example:"127.0.0.1" doc:"Its host name, address or unix: socket."`
	Port          Opt[int]    `param:"port" type:"Stdlib::Port" default:"80" needs:"a server that is no socket or service" example:"3000" doc:"Its port."`
	ParamsPrepend Opt[string] `param:"params_prepend" type:"Optional[String[1]]" example:"max_conns=10" doc:"Arguments written before the generated ones."`
	State         Opt[string] `param:"state" type:"Optional[Enum['drain', 'down']]" doc:"Whether it is down or draining."`
	Weight        Opt[int]    `param:"weight" type:"Optional[Integer[1]]" nginx:"server weight=" example:"2" doc:"Its share of the requests."`
	MaxConns      Opt[int]    `param:"max_conns" type:"Optional[Integer[1]]" nginx:"server max_conns=" example:"100" doc:"The most connections to it at once."`
	MaxFails      Opt[int]    `param:"max_fails" type:"Optional[Integer[0]]" nginx:"server max_fails=" example:"3" doc:"The failures within fail_timeout that take it out."`
	FailTimeout   Opt[string] `param:"fail_timeout" type:"Optional[Nginx::Time]" nginx:"server fail_timeout=" old:"upstream_fail_timeout" example:"30s" doc:"The span in which failures count, and for which it stays out."`
	SlowStart     Opt[string] `param:"slow_start" type:"Optional[Nginx::Time]" nginx:"server slow_start=" example:"30s" doc:"How long it takes to get its full share again (NGINX Plus)."`
	Service       Opt[string] `param:"service" type:"Optional[String[1]]" nginx:"server service=" example:"http" doc:"The name of the SRV record that gives its ports."`
	Route         Opt[string] `param:"route" type:"Optional[String[1]]" nginx:"server route=" example:"a" doc:"Its name in sticky routes."`
	Resolve       Opt[bool]   `param:"resolve" type:"Boolean" default:"false" nginx:"server resolve,flag" doc:"Whether its name is resolved again at run time."`
	Backup        Opt[bool]   `param:"backup" type:"Boolean" default:"false" nginx:"server backup,flag" doc:"Whether it is used only when the others are out."`
	ParamsAppend  Opt[string] `param:"params_append" type:"Optional[String[1]]" example:"max_fails=0" doc:"Arguments written after the generated ones."`
	Comment       Opt[string] `param:"comment" type:"Optional[String[1]]" example:"In the second rack" doc:"A comment for its line."`
}
