package schema

// An Upstream is a named group of servers to pass requests to.
type Upstream struct {
	declared `kind:"upstream"`

	Title string

	Ensure            Opt[string]   `param:"ensure" type:"Enum['present', 'absent']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	Context           Opt[string]   `param:"context" type:"Enum['http', 'stream']" default:"http" old:"upstream_context" doc:"Whether it serves http or stream."`
	Members           []Member      `param:"members" type:"Nginx::UpstreamMembers" defaults:"member_defaults" example:"{one: {server: 127.0.0.1, port: 3000}}" doc:"Its servers, by title."`
	MemberDefaults    *Member       `param:"member_defaults" type:"Nginx::UpstreamMemberDefaults" example:"{max_fails: 3}" doc:"Parameters for each of members that lacks them."`
	MembersTag        Opt[string]   `param:"members_tag" type:"Optional[String[1]]" example:"blue" doc:"The tag of exported members, which only a compiled catalog holds."`
	ShuffleSeed       Opt[string]   `param:"shuffle_seed,ours" type:"Optional[String[1]]" example:"web01.example.com" doc:"Orders the members by a hash of this and their titles, so that each host has its own lasting order."`
	Hash              Opt[string]   `param:"hash" type:"Optional[String[1]]" nginx:"hash,words" example:"$request_uri consistent" doc:"The key by which a member is chosen."`
	IPHash            Opt[bool]     `param:"ip_hash" type:"Boolean" default:"false" nginx:"ip_hash,flag" doc:"Whether a member is chosen by the client's address."`
	LeastConn         Opt[bool]     `param:"least_conn" type:"Boolean" default:"false" nginx:"least_conn,flag" doc:"Whether the member with the fewest connections is chosen."`
	LeastTime         Opt[string]   `param:"least_time" type:"Optional[Nginx::UpstreamLeastTime]" nginx:"least_time,words" example:"header" doc:"Which time counts in choosing the fastest member."`
	NTLM              Opt[bool]     `param:"ntlm" type:"Boolean" default:"false" nginx:"ntlm,flag" doc:"Whether connections are bound to a client for NTLM (NGINX Plus)."`
	Random            Opt[string]   `param:"random" type:"Optional[String[1]]" nginx:"random,words" example:"two least_conn" doc:"How a member is chosen at random."`
	Statefile         Opt[string]   `param:"statefile" type:"Optional[Stdlib::Unixpath]" nginx:"state" example:"/var/lib/nginx/app.state" doc:"The file that keeps the members between restarts (NGINX Plus)."`
	Sticky            Opt[Pairs]    `param:"sticky" type:"Optional[Nginx::UpstreamSticky]" example:"{cookie: {name: route, expires: 1h}}" doc:"How a client is kept with one member: by cookie, route or learn."`
	Zone              Opt[string]   `param:"zone" type:"Optional[Nginx::UpstreamZone]" nginx:"zone,words" example:"app 64k" doc:"The name and size of the memory in which workers share the upstream's state."`
	Keepalive         Opt[int]      `param:"keepalive" type:"Optional[Integer[1]]" nginx:"keepalive" example:"16" doc:"The most idle connections that a worker keeps."`
	KeepaliveRequests Opt[int]      `param:"keepalive_requests" type:"Optional[Integer[1]]" nginx:"keepalive_requests" example:"1000" doc:"The most requests on one connection."`
	KeepaliveTimeout  Opt[string]   `param:"keepalive_timeout" type:"Optional[Nginx::Time]" nginx:"keepalive_timeout" example:"30s" doc:"How long an idle connection is kept."`
	QueueMax          Opt[int]      `param:"queue_max" type:"Optional[Integer]" nginx:"queue" example:"100" doc:"The most requests that wait for a member (NGINX Plus)."`
	QueueTimeout      Opt[string]   `param:"queue_timeout" type:"Optional[Nginx::Time]" needs:"queue_max" example:"30s" doc:"How long a request may wait (NGINX Plus)."`
	CfgPrepend        Opt[[]string] `param:"cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives" old:"upstream_cfg_prepend" example:"{keepalive_time: 1h}" doc:"Directives written before the members."`
	CfgAppend         Opt[[]string] `param:"cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives" old:"upstream_cfg_append" example:"['server 127.0.0.1:3999 backup']" doc:"Directives written last."`
}
