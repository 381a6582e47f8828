package schema

// A StreamHost is a server for TCP or UDP.
type StreamHost struct {
	declared `kind:"streamhost"`

	Title string

	Ensure              Opt[string]   `param:"ensure" type:"Enum['absent', 'present']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	Listen              Opt[[]string] `param:"listen,ours" type:"Optional[Array[String[1], 1]]" nginx:"listen,words,each" example:"['53 udp', '53']" doc:"Whole listen directives, in place of all other listen parameters."`
	ListenIP            Opt[[]string] `param:"listen_ip" type:"Variant[Array, String]" default:"*" needs:"!listen" example:"127.0.0.1" doc:"The IPv4 address to listen on, or several."`
	ListenPort          Opt[[]int]    `param:"listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"80" needs:"!listen" example:"5432" doc:"The port to listen on, or several."`
	ListenOptions       Opt[string]   `param:"listen_options" type:"Optional[String]" needs:"!listen" example:"backlog=1024" doc:"Arguments added to each IPv4 listen."`
	IPv6Enable          Opt[bool]     `param:"ipv6_enable" type:"Boolean" default:"false" needs:"!listen" doc:"Whether to listen on IPv6 too."`
	IPv6ListenIP        Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array, String]" default:"::" needs:"ipv6_enable" example:"'::1'" doc:"The IPv6 address to listen on, or several."`
	IPv6ListenPort      Opt[[]int]    `param:"ipv6_listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"$listen_port" needs:"ipv6_enable" example:"8080" doc:"The IPv6 port."`
	IPv6ListenOptions   Opt[string]   `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" example:"backlog=512" doc:"Arguments added to each IPv6 listen. The default goes to an address's first listener only."`
	Resolver            Opt[[]string] `param:"resolver" type:"Array" nginx:"resolver,words" example:"[127.0.0.53, valid=30s]" doc:"The name servers for names that are resolved at run time."`
	Proxy               Opt[string]   `param:"proxy" type:"Optional[String]" nginx:"proxy_pass" example:"127.0.0.1:5433" doc:"The address or upstream to pass connections to."`
	ProxyReadTimeout    Opt[string]   `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" nginx:"proxy_timeout" example:"10m" doc:"How long a connection may be idle."`
	ProxyConnectTimeout Opt[string]   `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" nginx:"proxy_connect_timeout" example:"5s" doc:"How long connecting to the proxied server may take."`
	RawPrepend          Opt[[]string] `param:"raw_prepend" type:"Variant[Array[String], String]" nginx:",raw" example:"'tcp_nodelay on;'" doc:"nginx text written before the generated directives."`
	RawAppend           Opt[[]string] `param:"raw_append" type:"Variant[Array[String], String]" nginx:",raw" example:"'proxy_buffer_size 32k;'" doc:"nginx text written after the generated directives."`
	Owner               Opt[string]   `param:"owner" type:"String" default:"$nginx::global_owner" example:"root" doc:"The user who owns its file."`
	Group               Opt[string]   `param:"group" type:"String" default:"$nginx::global_group" example:"root" doc:"The group that owns its file."`
	Mode                Opt[string]   `param:"mode" type:"String" default:"$nginx::global_mode" example:"'0640'" doc:"The permissions of its file."`
}
