package schema

// An Upstream is a named group of servers to pass requests to.
type Upstream struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['present', 'absent']" default:"present"`
	// Whether it serves http or stream.
	Context Opt[Context] `param:"context" type:"Enum['http', 'stream']" default:"http" old:"upstream_context"`
	// Its servers, by title.
	// Example: {one: {server: 127.0.0.1, port: 3000}}
	Members []Member `param:"members" type:"Nginx::UpstreamMembers" defaults:"member_defaults"`
	// Parameters for each of members that lacks them.
	// Example: {max_fails: 3}
	MemberDefaults *Member `param:"member_defaults" type:"Nginx::UpstreamMemberDefaults"`
	// The tag of exported members, which only a compiled catalog holds.
	// Example: blue
	MembersTag Opt[string] `param:"members_tag" type:"Optional[String[1]]"`
	// Orders the members by a hash of this and their titles, so that each host has its own lasting
	// order.
	// Example: web01.example.com
	ShuffleSeed Opt[string] `param:"shuffle_seed,ours" type:"Optional[String[1]]"`
	// The key by which a member is chosen.
	// Example: $request_uri consistent
	Hash Opt[string] `param:"hash" type:"Optional[String[1]]" nginx:"hash,words"`
	// Whether a member is chosen by the client's address.
	IPHash Opt[bool] `param:"ip_hash" type:"Boolean" default:"false" nginx:"ip_hash,flag"`
	// Whether the member with the fewest connections is chosen.
	LeastConn Opt[bool] `param:"least_conn" type:"Boolean" default:"false" nginx:"least_conn,flag"`
	// Which time counts in choosing the fastest member.
	// Example: header
	LeastTime Opt[string] `param:"least_time" type:"Optional[Nginx::UpstreamLeastTime]" nginx:"least_time,words"`
	// Whether connections are bound to a client for NTLM (NGINX Plus).
	NTLM Opt[bool] `param:"ntlm" type:"Boolean" default:"false" nginx:"ntlm,flag"`
	// How a member is chosen at random.
	// Example: two least_conn
	Random Opt[string] `param:"random" type:"Optional[String[1]]" nginx:"random,words"`
	// The file that keeps the members between restarts (NGINX Plus).
	// Example: /var/lib/nginx/app.state
	Statefile Opt[string] `param:"statefile" type:"Optional[Stdlib::Unixpath]" nginx:"state"`
	// How a client is kept with one member: by cookie, route or learn.
	// Example: {cookie: {name: route, expires: 1h}}
	Sticky Opt[Pairs] `param:"sticky" type:"Optional[Nginx::UpstreamSticky]"`
	// The name and size of the memory in which workers share the upstream's state.
	// Example: app 64k
	Zone Opt[string] `param:"zone" type:"Optional[Nginx::UpstreamZone]" nginx:"zone,words"`
	// The most idle connections that a worker keeps.
	// Example: 16
	Keepalive Opt[int] `param:"keepalive" type:"Optional[Integer[1]]" nginx:"keepalive"`
	// The most requests on one connection.
	// Example: 1000
	KeepaliveRequests Opt[int] `param:"keepalive_requests" type:"Optional[Integer[1]]" nginx:"keepalive_requests"`
	// How long an idle connection is kept.
	// Example: 30s
	KeepaliveTimeout Opt[Time] `param:"keepalive_timeout" type:"Optional[Nginx::Time]" nginx:"keepalive_timeout"`
	// The most requests that wait for a member (NGINX Plus).
	// Example: 100
	QueueMax Opt[int] `param:"queue_max" type:"Optional[Integer]" nginx:"queue"`
	// How long a request may wait (NGINX Plus).
	// Example: 30s
	QueueTimeout Opt[Time] `param:"queue_timeout" type:"Optional[Nginx::Time]" needs:"queue_max"`
	// Directives written before the members.
	// Example: {keepalive_time: 1h}
	CfgPrepend Variant `param:"cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives" old:"upstream_cfg_prepend"`
	// Directives written last.
	// Example: ['server 127.0.0.1:3999 backup']
	CfgAppend Variant `param:"cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives" old:"upstream_cfg_append"`
}
