package schema

// Config is the main class: the keys under nginx:: in Hiera.
type Config struct {
	declared `kind:"nginx"`

	Settings Settings

	ConfDir             Opt[string] `param:"conf_dir" type:"Stdlib::Absolutepath" default:"$host::conf_dir" example:"/etc/nginx" doc:"The directory that holds the configuration."`
	ConfDOnly           Opt[bool]   `param:"confd_only" type:"Boolean" default:"false" doc:"Whether servers go in conf.d, with no sites-available and sites-enabled."`
	ConfDPurge          Opt[bool]   `param:"confd_purge" type:"Boolean" default:"false" doc:"Whether apply removes foreign files from conf.d, conf.stream.d and conf.mail.d."`
	ServerPurge         Opt[bool]   `param:"server_purge" type:"Boolean" default:"false" old:"vhost_purge" doc:"Whether apply removes foreign files from sites-available, sites-enabled and streams-enabled."`
	SnippetsDir         Opt[string] `param:"snippets_dir" type:"Stdlib::Absolutepath" default:"$host::snippets_dir" example:"/etc/nginx/snippets" doc:"The directory that holds snippets."`
	ManageSnippetsDir   Opt[bool]   `param:"manage_snippets_dir" type:"Boolean" default:"true" doc:"Whether apply makes snippets_dir when there is no snippet."`
	GlobalOwner         Opt[string] `param:"global_owner" type:"String[1]" default:"root" example:"root" doc:"The user who owns the generated files."`
	GlobalGroup         Opt[string] `param:"global_group" type:"String[1]" default:"$host::global_group" example:"root" doc:"The group that owns the generated files."`
	GlobalMode          Opt[string] `param:"global_mode" type:"Stdlib::Filemode" default:"0644" example:"'0640'" doc:"The permissions of the generated files."`
	RootGroup           Opt[string] `param:"root_group" type:"String[1]" default:"$host::root_group" example:"root" doc:"The group that owns the files of maps, geos, upstreams and mail hosts."`
	SitesAvailableOwner Opt[string] `param:"sites_available_owner" type:"String[1]" default:"root" example:"root" doc:"The user who owns the sites and streams directories."`
	SitesAvailableGroup Opt[string] `param:"sites_available_group" type:"String[1]" default:"$host::sites_available_group" example:"root" doc:"The group that owns the sites and streams directories."`
	SitesAvailableMode  Opt[string] `param:"sites_available_mode" type:"Stdlib::Filemode" default:"0644" example:"'0750'" doc:"The permissions of the sites and streams directories."`
	LogDir              Opt[string] `param:"log_dir" type:"Stdlib::Absolutepath" default:"$host::log_dir" old:"logdir" example:"/var/log/web" doc:"The directory of the default log files."`
	ManageLogDir        Opt[bool]   `param:"manage_log_dir" type:"Boolean" default:"true" doc:"Whether apply sets the owner and mode of a log_dir that already exists."`
	LogUser             Opt[string] `param:"log_user" type:"String[1]" default:"$host::log_user" example:"root" doc:"The user who owns log_dir."`
	LogGroup            Opt[string] `param:"log_group" type:"String[1]" default:"$host::log_group" example:"adm" doc:"The group that owns log_dir."`
	LogMode             Opt[string] `param:"log_mode" type:"Stdlib::Filemode" default:"$host::log_mode" example:"'0750'" doc:"The permissions of log_dir."`
	NginxVersion        Opt[string] `param:"nginx_version" type:"String[1]" default:"$host::nginx_version" example:"1.26.2" doc:"The version of nginx to write for."`

	DynamicModules        Opt[[]string] `param:"dynamic_modules" type:"Array[String]" nginx:"load_module,each" example:"[ngx_stream_module]" doc:"Modules to load, each a name under modules/ or a full path."`
	Daemon                Opt[string]   `param:"daemon" type:"Optional[Enum['on', 'off']]" nginx:"daemon" doc:"Whether nginx goes into the background."`
	SuperUser             Opt[bool]     `param:"super_user" type:"Boolean" default:"true" doc:"Whether nginx starts as root, and so gets a user directive."`
	DaemonUser            Opt[string]   `param:"daemon_user" type:"String[1]" default:"$host::daemon_user" nginx:"user" needs:"super_user" example:"www" doc:"The user that workers run as."`
	DaemonGroup           Opt[string]   `param:"daemon_group" type:"Optional[String[1]]" needs:"super_user" example:"www" doc:"The group that workers run as."`
	WorkerProcesses       Opt[string]   `param:"worker_processes" type:"Variant[Integer, Enum['auto']]" default:"auto" nginx:"worker_processes" example:"4" doc:"The number of workers, or auto for one a processor."`
	WorkerRlimitNofile    Opt[int]      `param:"worker_rlimit_nofile" type:"Integer" default:"1024" nginx:"worker_rlimit_nofile" example:"8192" doc:"The most files that a worker may have open."`
	PCREJIT               Opt[string]   `param:"pcre_jit" type:"Optional[Enum['on', 'off']]" nginx:"pcre_jit" doc:"Whether regexes are compiled to machine code."`
	PID                   Opt[string]   `param:"pid" type:"Variant[Stdlib::Absolutepath, Boolean]" default:"$host::pid" nginx:"pid" example:"/run/nginx.pid" doc:"The file that holds the master's process id; false leaves it to nginx."`
	IncludeModulesEnabled Opt[bool]     `param:"include_modules_enabled" type:"Boolean" default:"$host::include_modules_enabled" doc:"Whether Debian's modules-enabled directory is included."`
	NginxCfgPrepend       Opt[[]string] `param:"nginx_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs" example:"[env TZ]" doc:"Directives for the top level, before events."`
	AcceptMutex           Opt[string]   `param:"accept_mutex" type:"Enum['on', 'off']" default:"on" modern:"off" nginx:"accept_mutex" doc:"Whether workers take turns to accept connections."`
	AcceptMutexDelay      Opt[string]   `param:"accept_mutex_delay" type:"Nginx::Time" default:"500ms" nginx:"accept_mutex_delay" example:"100ms" doc:"How long a worker waits before it tries for its turn again."`
	WorkerConnections     Opt[int]      `param:"worker_connections" type:"Integer" default:"1024" nginx:"worker_connections" example:"4096" doc:"The most connections that a worker may have open."`
	MultiAccept           Opt[string]   `param:"multi_accept" type:"String" default:"off" nginx:"multi_accept,if-on,onoff" example:"on" doc:"Whether a worker accepts all waiting connections at once."`
	EventsUse             Opt[string]   `param:"events_use" type:"Optional[String]" nginx:"use" example:"epoll" doc:"The kernel interface for events."`
	DebugConnections      Opt[[]string] `param:"debug_connections" type:"Array[Nginx::DebugConnection]" nginx:"debug_connection,each" example:"[192.0.2.1]" doc:"Clients whose connections are logged for debugging."`
	EventsCfgAppend       Opt[[]string] `param:"events_cfg_append,ours" type:"Optional[Nginx::Directives]" nginx:",directives" example:"{worker_aio_requests: 64}" doc:"Directives written last in events."`

	HTTPRawPrepend            Opt[[]string] `param:"http_raw_prepend" type:"Optional[Variant[Array[String], String]]" nginx:",raw" example:"'charset utf-8;'" doc:"nginx text written first in http."`
	HTTPCfgPrepend            Opt[[]string] `param:"http_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs" example:"{underscores_in_headers: on}" doc:"Directives written early in http."`
	HTTPCfgAppend             Opt[[]string] `param:"http_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs" example:"{merge_slashes: off}" doc:"Directives written late in http, before the servers."`
	HTTPRawAppend             Opt[[]string] `param:"http_raw_append" type:"Optional[Variant[Array[String], String]]" nginx:",raw" example:"'log_not_found off;'" doc:"nginx text written last in http, before the servers."`
	MIMETypesPath             Opt[string]   `param:"mime_types_path" type:"Variant[String, Boolean]" default:"mime.types" nginx:"include" example:"mime.types" doc:"The file of media types to include; false includes none."`
	MIMETypes                 Opt[Pairs]    `param:"mime_types" type:"Hash[String[1], String[1]]" default:"$host::mime_types" example:"{text/markdown: md}" doc:"The contents of mime.types: file extensions by media type."`
	MIMETypesPreserveDefaults Opt[bool]     `param:"mime_types_preserve_defaults" type:"Boolean" default:"false" doc:"Whether mime_types adds to the usual types, and does not replace them."`
	LogFormat                 Opt[Pairs]    `param:"log_format" type:"Hash[String[1], Nginx::LogFormat]" nginx:"log_format,text,pairs" example:"{brief: $remote_addr $status}" doc:"Log formats by name, each a string or {format, escape}."`
	HTTPAccessLog             Opt[[]string] `param:"http_access_log" type:"Variant[String, Array[String]]" default:"${log_dir}/access.log" nginx:"access_log,words,each,onoff" example:"/var/log/nginx/all.log" doc:"The access log, or several."`
	HTTPFormatLog             Opt[string]   `param:"http_format_log" type:"Optional[String]" example:"combined" doc:"The format of http_access_log, and of servers' logs by default."`
	NginxErrorLog             Opt[[]string] `param:"nginx_error_log" type:"Variant[String, Array[String]]" default:"${log_dir}/error.log" nginx:"error_log,words,each" example:"/var/log/nginx/problems.log" doc:"The error log, or several."`
	NginxErrorLogSeverity     Opt[string]   `param:"nginx_error_log_severity" type:"Nginx::ErrorLogSeverity" default:"error" doc:"The mildest level that the error log records."`
	LimitReqZone              Opt[[]string] `param:"limit_req_zone" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_req_zone,words,each" example:"$binary_remote_addr zone=per_ip:10m rate=10r/s" doc:"Zones for rate limits."`
	Sendfile                  Opt[string]   `param:"sendfile" type:"Enum['on', 'off']" default:"on" nginx:"sendfile,if-on" doc:"Whether files are sent by the kernel."`
	HTTPTCPNopush             Opt[string]   `param:"http_tcp_nopush" type:"Enum['on', 'off']" default:"off" nginx:"tcp_nopush,if-on" needs:"sendfile=on" doc:"Whether packets are filled before they are sent."`
	HTTPTCPNodelay            Opt[string]   `param:"http_tcp_nodelay" type:"Enum['on', 'off']" default:"on" nginx:"tcp_nodelay" doc:"Whether small packets are sent at once."`
	ServerTokens              Opt[string]   `param:"server_tokens" type:"Enum['on', 'off']" default:"on" modern:"off" nginx:"server_tokens" doc:"Whether headers and error pages show nginx's version."`
	TypesHashMaxSize          Opt[string]   `param:"types_hash_max_size" type:"Variant[Integer, String]" default:"1024" nginx:"types_hash_max_size" example:"2048" doc:"The most buckets in the table of media types."`
	TypesHashBucketSize       Opt[string]   `param:"types_hash_bucket_size" type:"Variant[Integer, String]" default:"512" nginx:"types_hash_bucket_size" example:"128" doc:"The size of a bucket in the table of media types."`
	NamesHashBucketSize       Opt[int]      `param:"names_hash_bucket_size" type:"Integer" default:"64" nginx:"server_names_hash_bucket_size" example:"128" doc:"The size of a bucket in the table of server names. Long names need more."`
	NamesHashMaxSize          Opt[int]      `param:"names_hash_max_size" type:"Integer" default:"512" nginx:"server_names_hash_max_size" example:"4096" doc:"The most buckets in the table of server names. Many names need more."`
	MapHashBucketSize         Opt[int]      `param:"map_hash_bucket_size" type:"Optional[Integer]" nginx:"map_hash_bucket_size" example:"128" doc:"The size of a bucket in the tables of maps."`
	MapHashMaxSize            Opt[int]      `param:"map_hash_max_size" type:"Optional[Integer]" nginx:"map_hash_max_size" example:"4096" doc:"The most buckets in the tables of maps."`
	VariablesHashBucketSize   Opt[int]      `param:"variables_hash_bucket_size,extra" type:"Optional[Integer]" nginx:"variables_hash_bucket_size" example:"128" doc:"The size of a bucket in the table of variables."`
	VariablesHashMaxSize      Opt[int]      `param:"variables_hash_max_size,extra" type:"Optional[Integer]" nginx:"variables_hash_max_size" example:"2048" doc:"The most buckets in the table of variables."`
	KeepaliveTimeout          Opt[string]   `param:"keepalive_timeout" type:"Nginx::Time" default:"65s" nginx:"keepalive_timeout,words" example:"30s" doc:"How long an idle client connection stays open."`
	KeepaliveRequests         Opt[int]      `param:"keepalive_requests" type:"Integer" default:"100" nginx:"keepalive_requests" example:"1000" doc:"The most requests on one client connection."`
	ClientBodyTimeout         Opt[string]   `param:"client_body_timeout" type:"Nginx::Time" default:"60s" nginx:"client_body_timeout" example:"30s" doc:"The longest pause while a request body is read."`
	SendTimeout               Opt[string]   `param:"send_timeout" type:"Nginx::Time" default:"60s" nginx:"send_timeout" example:"30s" doc:"The longest pause while an answer is sent."`
	LingeringClose            Opt[string]   `param:"lingering_close" type:"Optional[Enum['on', 'off', 'always']]" nginx:"lingering_close" doc:"Whether nginx reads what a client still sends before it closes."`
	LingeringTime             Opt[string]   `param:"lingering_time" type:"Optional[String[1]]" nginx:"lingering_time" example:"30s" doc:"How long nginx may linger in all."`
	LingeringTimeout          Opt[string]   `param:"lingering_timeout" type:"Nginx::Time" default:"5s" nginx:"lingering_timeout" example:"10s" doc:"The longest pause while nginx lingers."`
	AbsoluteRedirect          Opt[string]   `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect" doc:"Whether nginx's own redirects carry the scheme, host and port."`
	ResetTimedoutConnection   Opt[string]   `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" doc:"Whether a connection that timed out is reset, and not closed."`
	ETag                      Opt[string]   `param:"etag" type:"Optional[Enum['on', 'off']]" nginx:"etag" doc:"Whether static files get an ETag header."`
	ClientBodyTempPath        Opt[[]string] `param:"client_body_temp_path" type:"Optional[Variant[Stdlib::Absolutepath, Tuple[Stdlib::Absolutepath, Integer, 1, 4]]]" nginx:"client_body_temp_path,path" example:"/var/cache/nginx/body" doc:"The directory for large request bodies, with up to three levels."`
	ClientMaxBodySize         Opt[string]   `param:"client_max_body_size" type:"Nginx::Size" default:"10m" nginx:"client_max_body_size" example:"64m" doc:"The largest request body; 0 is no limit."`
	ClientBodyBufferSize      Opt[string]   `param:"client_body_buffer_size" type:"Nginx::Size" default:"128k" nginx:"client_body_buffer_size" example:"256k" doc:"How much of a request body is kept in memory."`

	Gzip            Opt[string]   `param:"gzip" type:"Enum['on', 'off']" default:"off" nginx:"gzip,if-on" doc:"Whether answers are compressed."`
	GzipStatic      Opt[string]   `param:"gzip_static" type:"Optional[Enum['on', 'off', 'always']]" nginx:"gzip_static,onoff" example:"on" doc:"Whether a .gz file is sent in place of the file that was asked for."`
	GzipBuffers     Opt[string]   `param:"gzip_buffers" type:"Optional[String]" nginx:"gzip_buffers,words" needs:"gzip=on" example:"16 8k" doc:"The number and size of buffers for compressing."`
	GzipCompLevel   Opt[int]      `param:"gzip_comp_level" type:"Integer" default:"1" nginx:"gzip_comp_level" needs:"gzip=on" example:"5" doc:"How hard to compress, from 1 to 9."`
	GzipDisable     Opt[string]   `param:"gzip_disable" type:"String" default:"msie6" nginx:"gzip_disable,words" needs:"gzip=on" example:"Lynx" doc:"Regexes for user agents that get no compression."`
	GzipMinLength   Opt[int]      `param:"gzip_min_length" type:"Integer" default:"20" nginx:"gzip_min_length" needs:"gzip=on" example:"256" doc:"The shortest answer that is compressed."`
	GzipHTTPVersion Opt[string]   `param:"gzip_http_version" type:"Enum['1.0', '1.1']" default:"1.1" nginx:"gzip_http_version" needs:"gzip=on" doc:"The oldest HTTP version that gets compression."`
	GzipProxied     Opt[[]string] `param:"gzip_proxied" type:"Variant[Nginx::GzipProxied, Array[Nginx::GzipProxied]]" default:"off" nginx:"gzip_proxied,words,unique" needs:"gzip=on" example:"any" doc:"Which requests that came through a proxy get compression."`
	GzipTypes       Opt[[]string] `param:"gzip_types" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"gzip_types,words" needs:"gzip=on" example:"[text/css, application/json]" doc:"Media types to compress, beside text/html."`
	GzipVary        Opt[string]   `param:"gzip_vary" type:"Enum['on', 'off']" default:"off" nginx:"gzip_vary" needs:"gzip=on" doc:"Whether answers say Vary: Accept-Encoding."`

	ProxyRedirect              Opt[string]   `param:"proxy_redirect" type:"Optional[String]" nginx:"proxy_redirect,words,onoff" example:"off" doc:"How Location headers from the proxied server are rewritten."`
	ProxyTempPath              Opt[[]string] `param:"proxy_temp_path" type:"Optional[Variant[Stdlib::Absolutepath, Tuple[Stdlib::Absolutepath, Integer, 1, 4]]]" nginx:"proxy_temp_path,path" example:"/var/cache/nginx/proxy" doc:"The directory for large proxied answers, with up to three levels."`
	ProxyConnectTimeout        Opt[string]   `param:"proxy_connect_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_connect_timeout" example:"5s" doc:"How long connecting to the proxied server may take."`
	ProxySendTimeout           Opt[string]   `param:"proxy_send_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_send_timeout" example:"30s" doc:"The longest pause while a request is sent to the proxied server."`
	ProxyReadTimeout           Opt[string]   `param:"proxy_read_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_read_timeout" example:"30s" doc:"The longest pause while the proxied server's answer is read."`
	ProxyBuffers               Opt[string]   `param:"proxy_buffers" type:"String" default:"32 4k" nginx:"proxy_buffers,words" example:"16 8k" doc:"The number and size of buffers for a proxied answer."`
	ProxyBufferSize            Opt[string]   `param:"proxy_buffer_size" type:"Nginx::Size" default:"8k" nginx:"proxy_buffer_size" example:"16k" doc:"The size of the buffer for a proxied answer's headers."`
	ProxyBusyBuffersSize       Opt[string]   `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" nginx:"proxy_busy_buffers_size" example:"16k" doc:"How much buffer may be busy sending while the rest is still read."`
	ProxyMaxTempFileSize       Opt[string]   `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" nginx:"proxy_max_temp_file_size" example:"512m" doc:"How much of an answer may be buffered on disk; 0 is none."`
	ProxyHTTPVersion           Opt[string]   `param:"proxy_http_version" type:"Optional[String]" nginx:"proxy_http_version" example:"'1.1'" doc:"The HTTP version spoken to the proxied server."`
	ProxySetHeader             Opt[[]string] `param:"proxy_set_header" type:"Array" default:"[Host $host, X-Real-IP $remote_addr, X-Forwarded-For $proxy_add_x_forwarded_for, X-Forwarded-Host $host, X-Forwarded-Proto $scheme, Proxy \"\"]" nginx:"proxy_set_header,words,each" example:"[Host $host, X-Real-IP $remote_addr]" doc:"Request headers for the proxied server, each a name and a value."`
	ProxyHideHeader            Opt[[]string] `param:"proxy_hide_header" type:"Array" nginx:"proxy_hide_header,each" example:"[X-Powered-By]" doc:"Headers of the proxied server that the client does not get."`
	ProxyPassHeader            Opt[[]string] `param:"proxy_pass_header" type:"Array" nginx:"proxy_pass_header,each" example:"[Server]" doc:"Headers of the proxied server that nginx would hide, and should not."`
	ProxyIgnoreHeader          Opt[[]string] `param:"proxy_ignore_header" type:"Array" needs:"location.proxy" example:"[Set-Cookie]" doc:"The default for each location's proxy_ignore_header."`
	ProxyHeadersHashBucketSize Opt[int]      `param:"proxy_headers_hash_bucket_size" type:"Integer" default:"64" nginx:"proxy_headers_hash_bucket_size" example:"128" doc:"The size of a bucket in the table of proxied headers."`
	ProxyCachePath             Opt[Pairs]    `param:"proxy_cache_path" type:"Optional[Variant[Hash, String]]" example:"/var/cache/nginx/pages" doc:"The directory of the proxy cache, or a hash of directories and their zones."`
	ProxyCacheLevels           Opt[string]   `param:"proxy_cache_levels" type:"String" default:"1" needs:"proxy_cache_path" example:"'1:2'" doc:"The levels of subdirectories in the proxy cache."`
	ProxyCacheKeysZone         Opt[string]   `param:"proxy_cache_keys_zone" type:"String" default:"d2:100m" needs:"proxy_cache_path=DIRECTORY" example:"pages:10m" doc:"The name and size of the proxy cache's zone."`
	ProxyCacheMaxSize          Opt[string]   `param:"proxy_cache_max_size" type:"Nginx::Size" default:"500m" needs:"proxy_cache_path" example:"1g" doc:"The most that the proxy cache may hold."`
	ProxyCacheInactive         Opt[string]   `param:"proxy_cache_inactive" type:"Nginx::Time" default:"20m" needs:"proxy_cache_path" example:"1h" doc:"How long an unused entry stays in the proxy cache."`
	ProxyUseTempPath           Opt[string]   `param:"proxy_use_temp_path" type:"Optional[Enum['on', 'off']]" needs:"proxy_cache_path" doc:"Whether entries are written to proxy_temp_path first."`
	ProxyCacheLoaderFiles      Opt[int]      `param:"proxy_cache_loader_files" type:"Optional[Integer]" needs:"proxy_cache_path" example:"200" doc:"The most entries loaded in one round at start-up."`
	ProxyCacheLoaderSleep      Opt[string]   `param:"proxy_cache_loader_sleep" type:"Optional[String]" needs:"proxy_cache_path" example:"100ms" doc:"The pause between rounds of loading."`
	ProxyCacheLoaderThreshold  Opt[string]   `param:"proxy_cache_loader_threshold" type:"Optional[String]" needs:"proxy_cache_path" example:"300ms" doc:"The longest round of loading."`
	FastCGICachePath           Opt[string]   `param:"fastcgi_cache_path" type:"Optional[String]" example:"/var/cache/nginx/fastcgi" doc:"The directory of the FastCGI cache."`
	FastCGICacheLevels         Opt[string]   `param:"fastcgi_cache_levels" type:"String" default:"1" needs:"fastcgi_cache_path" example:"'1:2'" doc:"The levels of subdirectories in the FastCGI cache."`
	FastCGICacheKeysZone       Opt[string]   `param:"fastcgi_cache_keys_zone" type:"String" default:"d3:100m" needs:"fastcgi_cache_path" example:"scripts:10m" doc:"The name and size of the FastCGI cache's zone."`
	FastCGICacheMaxSize        Opt[string]   `param:"fastcgi_cache_max_size" type:"Nginx::Size" default:"500m" needs:"fastcgi_cache_path" example:"1g" doc:"The most that the FastCGI cache may hold."`
	FastCGICacheInactive       Opt[string]   `param:"fastcgi_cache_inactive" type:"Nginx::Time" default:"20m" needs:"fastcgi_cache_path" example:"1h" doc:"How long an unused entry stays in the FastCGI cache."`
	FastCGICacheKey            Opt[string]   `param:"fastcgi_cache_key" type:"Optional[String]" nginx:"fastcgi_cache_key" example:"$scheme$host$request_uri" doc:"What tells entries of the FastCGI cache apart."`
	FastCGICacheUseStale       Opt[string]   `param:"fastcgi_cache_use_stale" type:"Optional[String]" nginx:"fastcgi_cache_use_stale,words,onoff" example:"error timeout" doc:"When an outdated FastCGI entry may be served."`

	SPDY                   Opt[string] `param:"spdy" type:"Enum['on', 'off']" default:"off" needs:"server.ssl" doc:"The default for each server's spdy."`
	HTTP2                  Opt[string] `param:"http2" type:"Enum['on', 'off']" default:"off" needs:"server.ssl" doc:"The default for each server's http2."`
	HTTP3                  Opt[string] `param:"http3,ours" type:"Enum['on', 'off']" default:"off" needs:"server.ssl" doc:"The default for each server's http3."`
	SSLDHParam             Opt[string] `param:"ssl_dhparam" type:"Optional[Stdlib::Unixpath]" nginx:"ssl_dhparam" example:"/etc/ssl/dhparam.pem" doc:"The file of Diffie-Hellman parameters."`
	SSLECDHCurve           Opt[string] `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" example:"X25519:prime256v1" doc:"The curves offered for key exchange."`
	SSLSessionCache        Opt[string] `param:"ssl_session_cache" type:"String" default:"shared:SSL:10m" nginx:"ssl_session_cache,words,onoff" example:"shared:TLS:20m" doc:"Where TLS sessions are kept for reuse."`
	SSLSessionTimeout      Opt[string] `param:"ssl_session_timeout" type:"Nginx::Time" default:"5m" nginx:"ssl_session_timeout" example:"1h" doc:"How long a TLS session may be reused."`
	SSLSessionTickets      Opt[string] `param:"ssl_session_tickets" type:"Optional[Enum['on', 'off']]" modern:"off" nginx:"ssl_session_tickets,onoff" example:"off" doc:"Whether sessions may be resumed through tickets."`
	SSLSessionTicketKey    Opt[string] `param:"ssl_session_ticket_key" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_session_ticket_key" example:"/etc/ssl/ticket.key" doc:"The file with the key that encrypts session tickets."`
	SSLBufferSize          Opt[string] `param:"ssl_buffer_size" type:"Optional[String]" nginx:"ssl_buffer_size" example:"4k" doc:"The size of the TLS records that are sent."`
	SSLProtocols           Opt[string] `param:"ssl_protocols" type:"String" default:"TLSv1 TLSv1.1 TLSv1.2" modern:"TLSv1.2 TLSv1.3" nginx:"ssl_protocols,words" example:"TLSv1.2 TLSv1.3" doc:"The TLS versions allowed."`
	SSLCiphers             Opt[string] `param:"ssl_ciphers" type:"String" default:"ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-RSA-CHACHA20-POLY1305:ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256:ECDHE-ECDSA-AES256-GCM-SHA384:ECDHE-RSA-AES256-GCM-SHA384:DHE-RSA-AES128-GCM-SHA256:DHE-RSA-AES256-GCM-SHA384:ECDHE-ECDSA-AES128-SHA256:ECDHE-RSA-AES128-SHA256:ECDHE-ECDSA-AES128-SHA:ECDHE-RSA-AES256-SHA384:ECDHE-RSA-AES128-SHA:ECDHE-ECDSA-AES256-SHA384:ECDHE-ECDSA-AES256-SHA:ECDHE-RSA-AES256-SHA:DHE-RSA-AES128-SHA256:DHE-RSA-AES128-SHA:DHE-RSA-AES256-SHA256:DHE-RSA-AES256-SHA:ECDHE-ECDSA-DES-CBC3-SHA:ECDHE-RSA-DES-CBC3-SHA:EDH-RSA-DES-CBC3-SHA:AES128-GCM-SHA256:AES256-GCM-SHA384:AES128-SHA256:AES256-SHA256:AES128-SHA:AES256-SHA:DES-CBC3-SHA:!DSS" modern:"ECDHE+AESGCM:ECDHE+CHACHA20" nginx:"ssl_ciphers" example:"HIGH:!aNULL:!MD5" doc:"The ciphers allowed, as OpenSSL names them."`
	SSLPreferServerCiphers Opt[string] `param:"ssl_prefer_server_ciphers" type:"Enum['on', 'off']" default:"on" modern:"off" nginx:"ssl_prefer_server_ciphers" doc:"Whether the server's order of ciphers beats the client's."`
	SSLCRL                 Opt[string] `param:"ssl_crl" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_crl" example:"/etc/ssl/revoked.pem" doc:"The file of revoked client certificates."`
	SSLStapling            Opt[string] `param:"ssl_stapling" type:"Enum['on', 'off']" default:"off" nginx:"ssl_stapling" doc:"Whether OCSP answers are sent with the certificate."`
	SSLStaplingFile        Opt[string] `param:"ssl_stapling_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_stapling_file" example:"/etc/ssl/ocsp.der" doc:"A file with the OCSP answer to staple."`
	SSLStaplingResponder   Opt[string] `param:"ssl_stapling_responder" type:"Optional[String]" nginx:"ssl_stapling_responder" example:"http://ocsp.example.com" doc:"The OCSP responder, in place of the certificate's own."`
	SSLStaplingVerify      Opt[string] `param:"ssl_stapling_verify" type:"Enum['on', 'off']" default:"off" nginx:"ssl_stapling_verify" doc:"Whether OCSP answers are verified."`
	SSLTrustedCertificate  Opt[string] `param:"ssl_trusted_certificate" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_trusted_certificate" example:"/etc/ssl/ca.pem" doc:"Authorities that are trusted without being named to clients."`
	SSLVerifyDepth         Opt[int]    `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" example:"2" doc:"The longest chain allowed for a client certificate."`
	SSLPasswordFile        Opt[string] `param:"ssl_password_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_password_file" example:"/etc/ssl/passwords" doc:"The file of passphrases for private keys."`

	Mail                  Opt[bool]     `param:"mail" type:"Boolean" default:"false" doc:"Whether there is a mail block, which mail hosts need."`
	Stream                Opt[bool]     `param:"stream" type:"Boolean" default:"false" doc:"Whether there is a stream block, which stream hosts need."`
	StreamCfgPrepend      Opt[[]string] `param:"stream_cfg_prepend,ours" type:"Optional[Nginx::Directives]" nginx:",directives" needs:"stream" example:"{tcp_nodelay: on}" doc:"Directives written first in stream."`
	StreamLogFormat       Opt[Pairs]    `param:"stream_log_format" type:"Hash[String[1], Nginx::LogFormat]" nginx:"log_format,text,pairs" needs:"stream" example:"{basic: $remote_addr $status}" doc:"Log formats for stream, by name."`
	StreamAccessLog       Opt[[]string] `param:"stream_access_log" type:"Variant[String, Array[String]]" default:"${log_dir}/stream-access.log" nginx:"access_log,words,each,onoff" needs:"stream" example:"off" doc:"The access log for stream, or several."`
	StreamCustomFormatLog Opt[string]   `param:"stream_custom_format_log" type:"Optional[String]" needs:"stream" example:"basic" doc:"The format of stream_access_log. nginx has no default one."`

	Servers                []Server     `param:"nginx_servers" type:"Hash" old:"nginx_vhosts" defaults:"nginx_servers_defaults" example:"{example.com: {www_root: /srv/www}}" doc:"Servers, by title."`
	ServersDefaults        *Server      `param:"nginx_servers_defaults" type:"Hash" old:"nginx_vhosts_defaults" example:"{listen_port: 8080}" doc:"Parameters for each of nginx_servers that lacks them."`
	Locations              []Location   `param:"nginx_locations" type:"Hash" defaults:"nginx_locations_defaults" example:"{/status: {server: example.com, stub_status: true}}" doc:"Locations, by title. Each names its server."`
	LocationsDefaults      *Location    `param:"nginx_locations_defaults" type:"Hash" example:"{expires: 1h}" doc:"Parameters for each of nginx_locations that lacks them."`
	Upstreams              []Upstream   `param:"nginx_upstreams" type:"Hash" defaults:"nginx_upstreams_defaults" example:"{app: {members: {one: {server: 127.0.0.1, port: 3000}}}}" doc:"Upstreams, by name."`
	UpstreamsDefaults      *Upstream    `param:"nginx_upstreams_defaults" type:"Nginx::UpstreamDefaults" old:"nginx_upstream_defaults" example:"{keepalive: 16}" doc:"Parameters for each of nginx_upstreams that lacks them."`
	StringMappings         []Map        `param:"string_mappings" type:"Hash" defaults:"string_mappings_defaults" example:"{kind: {string: $uri, mappings: {/a: one}}}" doc:"Maps, by the name of the variable that they set."`
	StringMappingsDefaults *Map         `param:"string_mappings_defaults" type:"Hash" example:"{default: none}" doc:"Parameters for each of string_mappings that lacks them."`
	GeoMappings            []Geo        `param:"geo_mappings" type:"Hash" defaults:"geo_mappings_defaults" example:"{office: {networks: {192.0.2.0/24: 1}}}" doc:"Geos, by the name of the variable that they set."`
	GeoMappingsDefaults    *Geo         `param:"geo_mappings_defaults" type:"Hash" example:"{default: '0'}" doc:"Parameters for each of geo_mappings that lacks them."`
	Snippets               []Snippet    `param:"nginx_snippets" type:"Hash" defaults:"nginx_snippets_defaults" example:"{common: {raw_content: 'etag off;'}}" doc:"Snippets, by title."`
	SnippetsDefaults       *Snippet     `param:"nginx_snippets_defaults" type:"Hash" example:"{mode: '0640'}" doc:"Parameters for each of nginx_snippets that lacks them."`
	StreamHosts            []StreamHost `param:"nginx_streamhosts" type:"Hash" defaults:"nginx_streamhosts_defaults" example:"{db: {listen_port: 5432, proxy: '127.0.0.1:5433'}}" doc:"Stream hosts, by title."`
	StreamHostsDefaults    *StreamHost  `param:"nginx_streamhosts_defaults" type:"Hash" example:"{proxy_read_timeout: 10m}" doc:"Parameters for each of nginx_streamhosts that lacks them."`
	MailHosts              []MailHost   `param:"nginx_mailhosts" type:"Hash" defaults:"nginx_mailhosts_defaults" example:"{mail.example.com: {listen_port: 587}}" doc:"Mail hosts, by title."`
	MailHostsDefaults      *MailHost    `param:"nginx_mailhosts_defaults" type:"Hash" example:"{xclient: off}" doc:"Parameters for each of nginx_mailhosts that lacks them."`

	ConfTemplate              Opt[string] `param:"conf_template" type:"String[1]" default:"nginx/conf.d/nginx.conf.erb" doc:"Only the default is accepted; use --templates in place of ERB."`
	FastCGIConfTemplate       Opt[string] `param:"fastcgi_conf_template" type:"String[1]" default:"nginx/server/fastcgi.conf.erb" doc:"Only the default is accepted; use --templates in place of ERB."`
	UWSGIParamsTemplate       Opt[string] `param:"uwsgi_params_template" type:"String[1]" default:"nginx/server/uwsgi_params.erb" doc:"Only the default is accepted; use --templates in place of ERB."`
	TempDir                   Opt[string] `param:"temp_dir,ignored" type:"Stdlib::Absolutepath" default:"/tmp" example:"/var/tmp" doc:"Where old releases of the module kept fragments."`
	PackageEnsure             Opt[string] `param:"package_ensure,ignored" type:"String" default:"installed" example:"latest" doc:"The version of the package."`
	PackageName               Opt[string] `param:"package_name,ignored" type:"String" example:"nginx-full" doc:"The name of the package."`
	PackageSource             Opt[string] `param:"package_source,ignored" type:"Nginx::Package_source" default:"nginx" doc:"The repository of the package."`
	PackageFlavor             Opt[string] `param:"package_flavor,ignored" type:"Optional[String]" example:"lua" doc:"The flavour of the package, on OpenBSD."`
	ManageRepo                Opt[bool]   `param:"manage_repo,ignored" type:"Boolean" doc:"Whether Puppet sets up the repository."`
	RepoRelease               Opt[string] `param:"repo_release,ignored" type:"Optional[String]" example:"bookworm" doc:"The release of the repository."`
	RepoSource                Opt[string] `param:"repo_source,ignored" type:"Optional[Stdlib::HTTPUrl]" example:"https://mirror.example.com/nginx" doc:"The address of the repository."`
	PurgePassengerRepo        Opt[bool]   `param:"purge_passenger_repo,ignored" type:"Boolean" default:"true" doc:"Whether Puppet removes Passenger's repository."`
	PassengerPackageEnsure    Opt[string] `param:"passenger_package_ensure,ignored" type:"String" default:"installed" example:"latest" doc:"The version of Passenger's package."`
	PassengerPackageName      Opt[string] `param:"passenger_package_name,ignored" type:"String[1]" example:"passenger" doc:"The name of Passenger's package."`
	ServiceEnsure             Opt[string] `param:"service_ensure,ignored" type:"Stdlib::Ensure::Service" default:"running" doc:"Whether the service runs."`
	ServiceEnable             Opt[bool]   `param:"service_enable,ignored" type:"Boolean" default:"true" doc:"Whether the service starts at boot."`
	ServiceFlags              Opt[string] `param:"service_flags,ignored" type:"Optional[String]" example:"-q" doc:"Flags for the service, on OpenBSD."`
	ServiceRestart            Opt[string] `param:"service_restart,ignored" type:"Optional[String]" example:"nginx -s reload" doc:"The command that restarts the service."`
	ServiceName               Opt[string] `param:"service_name,ignored" type:"String" default:"nginx" example:"openresty" doc:"The name of the service."`
	ServiceManage             Opt[bool]   `param:"service_manage,ignored" type:"Boolean" default:"true" doc:"Whether Puppet manages the service."`
	ServiceConfigCheck        Opt[bool]   `param:"service_config_check,ignored" type:"Boolean" default:"false" doc:"Whether Puppet tests the configuration before a restart."`
	ServiceConfigCheckCommand Opt[string] `param:"service_config_check_command,ignored" type:"String" default:"nginx -t" example:"nginx -tq" doc:"The command for that test."`
}
