package schema

// A StreamHost is a server for TCP or UDP.
type StreamHost struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['absent', 'present']" default:"present"`
	// Whole listen directives, in place of all other listen parameters.
	// Example: ['53 udp', '53']
	Listen Opt[[]string] `param:"listen,ours" type:"Optional[Array[String[1], 1]]" nginx:"listen,words,each"`
	// The IPv4 address to listen on, or several.
	// Example: 127.0.0.1
	ListenIP Opt[[]string] `param:"listen_ip" type:"Variant[Array, String]" default:"*" needs:"!listen"`
	// The port to listen on, or several.
	// Example: 5432
	ListenPort Opt[[]int] `param:"listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"80" needs:"!listen"`
	// Arguments added to each IPv4 listen.
	// Example: backlog=1024
	ListenOptions Opt[string] `param:"listen_options" type:"Optional[String]" needs:"!listen"`
	// Whether to listen on IPv6 too.
	IPv6Enable Opt[bool] `param:"ipv6_enable" type:"Boolean" default:"false" needs:"!listen"`
	// The IPv6 address to listen on, or several.
	// Example: '::1'
	IPv6ListenIP Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array, String]" default:"::" needs:"ipv6_enable"`
	// The IPv6 port.
	// Example: 8080
	IPv6ListenPort Opt[[]int] `param:"ipv6_listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"$listen_port" needs:"ipv6_enable"`
	// Arguments added to each IPv6 listen. The default goes to an address's first listener only.
	// Example: backlog=512
	IPv6ListenOptions Opt[string] `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" none:"drop"`
	// Addresses that may connect.
	// Example: [192.0.2.0/24]
	Allow Opt[[]string] `param:"allow,ours" type:"Optional[Array]" nginx:"allow,each,unique"`
	// Addresses that may not connect.
	// Example: [all]
	Deny Opt[[]string] `param:"deny,ours" type:"Optional[Array]" nginx:"deny,each,unique"`
	// The log of connections, or several; off for none.
	// Example: /var/log/nginx/db.log
	AccessLog Opt[[]string] `param:"access_log,ours" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"access_log,words,each,onoff"`
	// The format of that log. Without one, it holds the client, the time, the status and the bytes.
	// Example: basic
	FormatLog Opt[string] `param:"format_log,ours" type:"Optional[String[1]]" default:"$nginx::stream_custom_format_log" needs:"access_log"`
	// The error log, with any level, or several; off for none.
	// Example: /var/log/nginx/db.error.log
	ErrorLog Opt[[]string] `param:"error_log,ours" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"error_log,words,each,onoff"`
	// The name servers for names that are resolved at run time.
	// Example: [127.0.0.53, valid=30s]
	Resolver Opt[[]string] `param:"resolver" type:"Array" nginx:"resolver,words"`
	// The address or upstream to pass connections to.
	// Example: 127.0.0.1:5433
	Proxy Opt[string] `param:"proxy" type:"Optional[String]" nginx:"proxy_pass"`
	// How long a connection may be idle.
	// Example: 10m
	ProxyReadTimeout Opt[Time] `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" nginx:"proxy_timeout"`
	// How long connecting to the proxied server may take.
	// Example: 5s
	ProxyConnectTimeout Opt[Time] `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" nginx:"proxy_connect_timeout"`
	// nginx text written before the generated directives.
	// Example: 'tcp_nodelay on;'
	RawPrepend Opt[[]string] `param:"raw_prepend" type:"Variant[Array[String], String]" nginx:",raw"`
	// nginx text written after the generated directives.
	// Example: 'proxy_buffer_size 32k;'
	RawAppend Opt[[]string] `param:"raw_append" type:"Variant[Array[String], String]" nginx:",raw"`
	// The user who owns its file.
	// Example: root
	Owner Opt[string] `param:"owner" type:"String" default:"$nginx::global_owner"`
	// The group that owns its file.
	// Example: root
	Group Opt[string] `param:"group" type:"String" default:"$nginx::global_group"`
	// The permissions of its file.
	// Example: '0640'
	Mode Opt[FileMode] `param:"mode" type:"String" default:"$nginx::global_mode"`
}
