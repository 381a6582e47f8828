package schema

// Config is the main class: the keys under nginx:: in Hiera.
type Config struct {
	Settings Settings

	// The directory that holds the configuration.
	// Example: /etc/nginx
	ConfDir Opt[string] `param:"conf_dir" type:"Stdlib::Absolutepath" default:"$host::conf_dir"`
	// Whether servers go in conf.d, with no sites-available and sites-enabled.
	ConfDOnly Opt[bool] `param:"confd_only" type:"Boolean" default:"false"`
	// Whether apply removes foreign files from conf.d, conf.stream.d and conf.mail.d.
	ConfDPurge Opt[bool] `param:"confd_purge" type:"Boolean" default:"false"`
	// Whether apply removes foreign files from sites-available, sites-enabled and streams-enabled.
	ServerPurge Opt[bool] `param:"server_purge" type:"Boolean" default:"false" old:"vhost_purge"`
	// The directory that holds snippets.
	// Example: /etc/nginx/snippets
	SnippetsDir Opt[string] `param:"snippets_dir" type:"Stdlib::Absolutepath" default:"$host::snippets_dir"`
	// Whether apply makes snippets_dir when there is no snippet.
	ManageSnippetsDir Opt[bool] `param:"manage_snippets_dir" type:"Boolean" default:"true"`
	// The user who owns the generated files.
	// Example: root
	GlobalOwner Opt[string] `param:"global_owner" type:"String[1]" default:"root"`
	// The group that owns the generated files.
	// Example: root
	GlobalGroup Opt[string] `param:"global_group" type:"String[1]" default:"$host::global_group"`
	// The permissions of the generated files.
	// Example: '0640'
	GlobalMode Opt[FileMode] `param:"global_mode" type:"Stdlib::Filemode" default:"0644"`
	// The group that owns the files of maps, geos, upstreams and mail hosts.
	// Example: root
	RootGroup Opt[string] `param:"root_group" type:"String[1]" default:"$host::root_group"`
	// The user who owns the sites and streams directories.
	// Example: root
	SitesAvailableOwner Opt[string] `param:"sites_available_owner" type:"String[1]" default:"root"`
	// The group that owns the sites and streams directories.
	// Example: root
	SitesAvailableGroup Opt[string] `param:"sites_available_group" type:"String[1]" default:"$host::sites_available_group"`
	// The permissions of the sites and streams directories.
	// Example: '0750'
	SitesAvailableMode Opt[FileMode] `param:"sites_available_mode" type:"Stdlib::Filemode" default:"0644"`
	// The directory of the default log files.
	// Example: /var/log/web
	LogDir Opt[string] `param:"log_dir" type:"Stdlib::Absolutepath" default:"$host::log_dir" old:"logdir"`
	// Whether apply sets the owner and mode of a log_dir that already exists.
	ManageLogDir Opt[bool] `param:"manage_log_dir" type:"Boolean" default:"true" since:"4.0.0"`
	// The user who owns log_dir.
	// Example: root
	LogUser Opt[string] `param:"log_user" type:"String[1]" default:"$host::log_user"`
	// The group that owns log_dir.
	// Example: adm
	LogGroup Opt[string] `param:"log_group" type:"String[1]" default:"$host::log_group"`
	// The permissions of log_dir.
	// Example: '0750'
	LogMode Opt[FileMode] `param:"log_mode" type:"Stdlib::Filemode" default:"$host::log_mode"`
	// The version of nginx to write for.
	// Example: 1.26.2
	NginxVersion Opt[string] `param:"nginx_version" type:"String[1]" default:"$host::nginx_version"`

	// Modules to load, each a name under modules/ or a full path.
	// Example: [ngx_stream_module]
	DynamicModules Opt[[]string] `param:"dynamic_modules" type:"Array[String]" nginx:"load_module,each"`
	// Whether nginx goes into the background.
	Daemon Opt[Switch] `param:"daemon" type:"Optional[Enum['on', 'off']]" nginx:"daemon"`
	// Whether nginx starts as root, and so gets a user directive.
	SuperUser Opt[bool] `param:"super_user" type:"Boolean" default:"true"`
	// The user that workers run as.
	// Example: www
	DaemonUser Opt[string] `param:"daemon_user" type:"String[1]" default:"$host::daemon_user" nginx:"user" needs:"super_user"`
	// The group that workers run as.
	// Example: www
	DaemonGroup Opt[string] `param:"daemon_group" type:"Optional[String[1]]" needs:"super_user"`
	// The number of workers, or auto for one a processor.
	// Example: 4
	WorkerProcesses Opt[string] `param:"worker_processes" type:"Variant[Integer, Enum['auto']]" default:"auto" nginx:"worker_processes"`
	// The most files that a worker may have open.
	// Example: 8192
	WorkerRlimitNofile Opt[int] `param:"worker_rlimit_nofile" type:"Integer" default:"1024" nginx:"worker_rlimit_nofile"`
	// Whether regexes are compiled to machine code.
	PCREJIT Opt[Switch] `param:"pcre_jit" type:"Optional[Enum['on', 'off']]" nginx:"pcre_jit" since:"3.1.0"`
	// The file that holds the master's process id; false leaves it to nginx.
	// Example: /run/nginx.pid
	PID Opt[string] `param:"pid" type:"Variant[Stdlib::Absolutepath, Boolean]" default:"$host::pid" nginx:"pid"`
	// Whether Debian's modules-enabled directory is included.
	IncludeModulesEnabled Opt[bool] `param:"include_modules_enabled" type:"Boolean" default:"$host::include_modules_enabled" none:"drop" since:"2.0.0"`
	// Directives for the top level, before events.
	// Example: [env TZ]
	NginxCfgPrepend Variant `param:"nginx_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs"`
	// Whether workers take turns to accept connections.
	AcceptMutex Opt[Switch] `param:"accept_mutex" type:"Enum['on', 'off']" default:"on" safe:"off" nginx:"accept_mutex"`
	// How long a worker waits before it tries for its turn again.
	// Example: 100ms
	AcceptMutexDelay Opt[Time] `param:"accept_mutex_delay" type:"Nginx::Time" default:"500ms" nginx:"accept_mutex_delay"`
	// The most connections that a worker may have open.
	// Example: 4096
	WorkerConnections Opt[int] `param:"worker_connections" type:"Integer" default:"1024" nginx:"worker_connections"`
	// Whether a worker accepts all waiting connections at once.
	// Example: on
	MultiAccept Opt[Switch] `param:"multi_accept" type:"String" default:"off" nginx:"multi_accept,if-on,onoff"`
	// The kernel interface for events.
	// Example: epoll
	EventsUse Opt[string] `param:"events_use" type:"Optional[String]" nginx:"use"`
	// Clients whose connections are logged for debugging.
	// Example: [192.0.2.1]
	DebugConnections Opt[[]string] `param:"debug_connections" type:"Array[Nginx::DebugConnection]" nginx:"debug_connection,each" since:"2.0.0"`
	// Directives written last in events.
	// Example: {worker_aio_requests: 64}
	EventsCfgAppend Variant `param:"events_cfg_append,ours" type:"Optional[Nginx::Directives]" nginx:",directives"`

	// nginx text written first in http.
	// Example: 'charset utf-8;'
	HTTPRawPrepend Opt[[]string] `param:"http_raw_prepend" type:"Optional[Variant[Array[String], String]]" nginx:",raw"`
	// Directives written early in http.
	// Example: {underscores_in_headers: on}
	HTTPCfgPrepend Variant `param:"http_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs"`
	// Directives written late in http, before the servers.
	// Example: {merge_slashes: off}
	HTTPCfgAppend Variant `param:"http_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=pairs"`
	// nginx text written last in http, before the servers.
	// Example: 'log_not_found off;'
	HTTPRawAppend Opt[[]string] `param:"http_raw_append" type:"Optional[Variant[Array[String], String]]" nginx:",raw"`
	// The file of media types to include; false includes none.
	// Example: mime.types
	MIMETypesPath Opt[string] `param:"mime_types_path" type:"Variant[String, Boolean]" default:"mime.types" nginx:"include"`
	// The contents of mime.types: file extensions by media type.
	// Example: {text/markdown: md}
	MIMETypes Opt[Pairs] `param:"mime_types" type:"Hash[String[1], String[1]]" default:"$host::mime_types" none:"drop"`
	// Whether mime_types adds to the usual types, and does not replace them.
	MIMETypesPreserveDefaults Opt[bool] `param:"mime_types_preserve_defaults" type:"Boolean" default:"false"`
	// Log formats by name, each a string or {format, escape}.
	// Example: {brief: $remote_addr $status}
	LogFormat Opt[Pairs] `param:"log_format" type:"Hash[String[1], Nginx::LogFormat]" nginx:"log_format,text,pairs"`
	// The access log, or several.
	// Example: /var/log/nginx/all.log
	HTTPAccessLog Opt[[]string] `param:"http_access_log" type:"Variant[String, Array[String]]" default:"${log_dir}/access.log" nginx:"access_log,words,each,onoff"`
	// The format of http_access_log, and of servers' logs by default.
	// Example: combined
	HTTPFormatLog Opt[string] `param:"http_format_log" type:"Optional[String]"`
	// The error log, or several.
	// Example: /var/log/nginx/problems.log
	NginxErrorLog Opt[[]string] `param:"nginx_error_log" type:"Variant[String, Array[String]]" default:"${log_dir}/error.log" nginx:"error_log,words,each"`
	// The mildest level that the error log records.
	NginxErrorLogSeverity Opt[LogLevel] `param:"nginx_error_log_severity" type:"Nginx::ErrorLogSeverity" default:"error" none:"drop"`
	// Zones for rate limits.
	// Example: $binary_remote_addr zone=per_ip:10m rate=10r/s
	LimitReqZone Opt[[]string] `param:"limit_req_zone" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_req_zone,words,each" since:"1.1.0"`
	// Zones for limits on connections.
	// Example: $binary_remote_addr zone=per_ip_connections:10m
	LimitConnZone Opt[[]string] `param:"limit_conn_zone,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_conn_zone,words,each"`
	// Whether files are sent by the kernel.
	Sendfile Opt[Switch] `param:"sendfile" type:"Enum['on', 'off']" default:"on" nginx:"sendfile,if-on"`
	// Whether packets are filled before they are sent.
	HTTPTCPNopush Opt[Switch] `param:"http_tcp_nopush" type:"Enum['on', 'off']" default:"off" nginx:"tcp_nopush,if-on" needs:"sendfile=on"`
	// Whether small packets are sent at once.
	HTTPTCPNodelay Opt[Switch] `param:"http_tcp_nodelay" type:"Enum['on', 'off']" default:"on" nginx:"tcp_nodelay"`
	// Whether headers and error pages show nginx's version.
	ServerTokens Opt[Switch] `param:"server_tokens" type:"Enum['on', 'off']" default:"on" safe:"off" nginx:"server_tokens"`
	// The most buckets in the table of media types.
	// Example: 2048
	TypesHashMaxSize Opt[int] `param:"types_hash_max_size" type:"Variant[Integer, String]" default:"1024" nginx:"types_hash_max_size"`
	// The size of a bucket in the table of media types.
	// Example: 128
	TypesHashBucketSize Opt[int] `param:"types_hash_bucket_size" type:"Variant[Integer, String]" default:"512" nginx:"types_hash_bucket_size"`
	// The size of a bucket in the table of server names. Long names need more.
	// Example: 128
	NamesHashBucketSize Opt[int] `param:"names_hash_bucket_size" type:"Integer" default:"64" nginx:"server_names_hash_bucket_size"`
	// The most buckets in the table of server names. Many names need more.
	// Example: 4096
	NamesHashMaxSize Opt[int] `param:"names_hash_max_size" type:"Integer" default:"512" nginx:"server_names_hash_max_size"`
	// The size of a bucket in the tables of maps.
	// Example: 128
	MapHashBucketSize Opt[int] `param:"map_hash_bucket_size" type:"Optional[Integer]" nginx:"map_hash_bucket_size" since:"4.3.0"`
	// The most buckets in the tables of maps.
	// Example: 4096
	MapHashMaxSize Opt[int] `param:"map_hash_max_size" type:"Optional[Integer]" nginx:"map_hash_max_size" since:"4.3.0"`
	// The size of a bucket in the table of variables.
	// Example: 128
	VariablesHashBucketSize Opt[int] `param:"variables_hash_bucket_size,extra" type:"Optional[Integer]" nginx:"variables_hash_bucket_size" since:"8.0.0"`
	// The most buckets in the table of variables.
	// Example: 2048
	VariablesHashMaxSize Opt[int] `param:"variables_hash_max_size,extra" type:"Optional[Integer]" nginx:"variables_hash_max_size" since:"8.0.0"`
	// How long an idle client connection stays open.
	// Example: 30s
	KeepaliveTimeout Opt[Time] `param:"keepalive_timeout" type:"Nginx::Time" default:"65s" nginx:"keepalive_timeout,words"`
	// The most requests on one client connection.
	// Example: 1000
	KeepaliveRequests Opt[int] `param:"keepalive_requests" type:"Integer" default:"100" nginx:"keepalive_requests"`
	// The longest pause while a request body is read.
	// Example: 30s
	ClientBodyTimeout Opt[Time] `param:"client_body_timeout" type:"Nginx::Time" default:"60s" nginx:"client_body_timeout"`
	// The longest pause while an answer is sent.
	// Example: 30s
	SendTimeout Opt[Time] `param:"send_timeout" type:"Nginx::Time" default:"60s" nginx:"send_timeout"`
	// Whether nginx reads what a client still sends before it closes.
	LingeringClose Opt[Eagerness] `param:"lingering_close" type:"Optional[Enum['on', 'off', 'always']]" nginx:"lingering_close" since:"3.0.0"`
	// How long nginx may linger in all.
	// Example: 30s
	LingeringTime Opt[Time] `param:"lingering_time" type:"Optional[String[1]]" nginx:"lingering_time" since:"3.0.0"`
	// The longest pause while nginx lingers.
	// Example: 10s
	LingeringTimeout Opt[Time] `param:"lingering_timeout" type:"Nginx::Time" default:"5s" nginx:"lingering_timeout"`
	// Whether nginx's own redirects carry the scheme, host and port.
	AbsoluteRedirect Opt[Switch] `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect"`
	// Whether a connection that timed out is reset, and not closed.
	ResetTimedoutConnection Opt[Switch] `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" since:"3.1.0"`
	// Whether static files get an ETag header.
	ETag Opt[Switch] `param:"etag" type:"Optional[Enum['on', 'off']]" nginx:"etag"`
	// The directory for large request bodies, with up to three levels.
	// Example: /var/cache/nginx/body
	ClientBodyTempPath Opt[[]string] `param:"client_body_temp_path" type:"Optional[Variant[Stdlib::Absolutepath, Tuple[Stdlib::Absolutepath, Integer, 1, 4]]]" nginx:"client_body_temp_path,path"`
	// The largest request body; 0 is no limit.
	// Example: 64m
	ClientMaxBodySize Opt[Size] `param:"client_max_body_size" type:"Nginx::Size" default:"10m" nginx:"client_max_body_size"`
	// How much of a request body is kept in memory.
	// Example: 256k
	ClientBodyBufferSize Opt[Size] `param:"client_body_buffer_size" type:"Nginx::Size" default:"128k" nginx:"client_body_buffer_size"`

	// Whether answers are compressed.
	Gzip Opt[Switch] `param:"gzip" type:"Enum['on', 'off']" default:"off" nginx:"gzip,if-on"`
	// Whether a .gz file is sent in place of the file that was asked for.
	// Example: on
	GzipStatic Opt[Eagerness] `param:"gzip_static" type:"Optional[Enum['on', 'off', 'always']]" nginx:"gzip_static,onoff" since:"2.0.0"`
	// The number and size of buffers for compressing.
	// Example: 16 8k
	GzipBuffers Opt[string] `param:"gzip_buffers" type:"Optional[String]" nginx:"gzip_buffers,words" needs:"gzip=on"`
	// How hard to compress, from 1 to 9.
	// Example: 5
	GzipCompLevel Opt[int] `param:"gzip_comp_level" type:"Integer" default:"1" nginx:"gzip_comp_level" needs:"gzip=on"`
	// Regexes for user agents that get no compression.
	// Example: Lynx
	GzipDisable Opt[string] `param:"gzip_disable" type:"String" default:"msie6" nginx:"gzip_disable,words" needs:"gzip=on"`
	// The shortest answer that is compressed.
	// Example: 256
	GzipMinLength Opt[int] `param:"gzip_min_length" type:"Integer" default:"20" nginx:"gzip_min_length" needs:"gzip=on"`
	// The oldest HTTP version that gets compression.
	GzipHTTPVersion Opt[HTTPVersion] `param:"gzip_http_version" type:"Enum['1.0', '1.1']" default:"1.1" nginx:"gzip_http_version" needs:"gzip=on"`
	// Which requests that came through a proxy get compression.
	// Example: any
	GzipProxied Opt[[]string] `param:"gzip_proxied" type:"Variant[Nginx::GzipProxied, Array[Nginx::GzipProxied]]" default:"off" nginx:"gzip_proxied,words,unique" needs:"gzip=on"`
	// Media types to compress, beside text/html.
	// Example: [text/css, application/json]
	GzipTypes Opt[[]string] `param:"gzip_types" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"gzip_types,words" needs:"gzip=on"`
	// Whether answers say Vary: Accept-Encoding.
	GzipVary Opt[Switch] `param:"gzip_vary" type:"Enum['on', 'off']" default:"off" nginx:"gzip_vary" needs:"gzip=on"`

	// How Location headers from the proxied server are rewritten.
	// Example: off
	ProxyRedirect Opt[string] `param:"proxy_redirect" type:"Optional[Variant[String, Array[String]]]" nginx:"proxy_redirect,words,each,onoff"`
	// The directory for large proxied answers, with up to three levels.
	// Example: /var/cache/nginx/proxy
	ProxyTempPath Opt[[]string] `param:"proxy_temp_path" type:"Optional[Variant[Stdlib::Absolutepath, Tuple[Stdlib::Absolutepath, Integer, 1, 4]]]" nginx:"proxy_temp_path,path"`
	// How long connecting to the proxied server may take.
	// Example: 5s
	ProxyConnectTimeout Opt[Time] `param:"proxy_connect_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_connect_timeout"`
	// The longest pause while a request is sent to the proxied server.
	// Example: 30s
	ProxySendTimeout Opt[Time] `param:"proxy_send_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_send_timeout"`
	// The longest pause while the proxied server's answer is read.
	// Example: 30s
	ProxyReadTimeout Opt[Time] `param:"proxy_read_timeout" type:"Nginx::Time" default:"90s" nginx:"proxy_read_timeout"`
	// The number and size of buffers for a proxied answer.
	// Example: 16 8k
	ProxyBuffers Opt[string] `param:"proxy_buffers" type:"String" default:"32 4k" nginx:"proxy_buffers,words"`
	// The size of the buffer for a proxied answer's headers.
	// Example: 16k
	ProxyBufferSize Opt[Size] `param:"proxy_buffer_size" type:"Nginx::Size" default:"8k" nginx:"proxy_buffer_size"`
	// How much buffer may be busy sending while the rest is still read.
	// Example: 16k
	ProxyBusyBuffersSize Opt[Size] `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" nginx:"proxy_busy_buffers_size"`
	// How much of an answer may be buffered on disk; 0 is none.
	// Example: 512m
	ProxyMaxTempFileSize Opt[Size] `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" nginx:"proxy_max_temp_file_size"`
	// The HTTP version spoken to the proxied server.
	// Example: '1.1'
	ProxyHTTPVersion Opt[HTTPVersion] `param:"proxy_http_version" type:"Optional[String]" nginx:"proxy_http_version"`
	// Request headers for the proxied server, each a name and a value.
	// Example: [Host $host, X-Real-IP $remote_addr]
	ProxySetHeader Opt[[]string] `param:"proxy_set_header" type:"Array" default:"[Host $host, X-Real-IP $remote_addr, X-Forwarded-For $proxy_add_x_forwarded_for, X-Forwarded-Host $host, X-Forwarded-Proto $scheme, Proxy \"\"]" nginx:"proxy_set_header,words,each"`
	// Headers of the proxied server that the client does not get.
	// Example: [X-Powered-By]
	ProxyHideHeader Opt[[]string] `param:"proxy_hide_header" type:"Array" nginx:"proxy_hide_header,each"`
	// Headers of the proxied server that nginx would hide, and should not.
	// Example: [Server]
	ProxyPassHeader Opt[[]string] `param:"proxy_pass_header" type:"Array" nginx:"proxy_pass_header,each"`
	// The default for each location's proxy_ignore_header.
	// Example: [Set-Cookie]
	ProxyIgnoreHeader Opt[[]string] `param:"proxy_ignore_header" type:"Array" needs:"location.proxy"`
	// The size of a bucket in the table of proxied headers.
	// Example: 128
	ProxyHeadersHashBucketSize Opt[int] `param:"proxy_headers_hash_bucket_size" type:"Integer" default:"64" nginx:"proxy_headers_hash_bucket_size"`
	// The largest table of the headers that a proxy sets or hides.
	// Example: 1024
	ProxyHeadersHashMaxSize Opt[int] `param:"proxy_headers_hash_max_size,extra" type:"Optional[Integer]" nginx:"proxy_headers_hash_max_size" since:"8.0.0"`
	// The proxies that are trusted to give the client's address.
	// Example: [192.0.2.0/24]
	SetRealIPFrom Opt[[]string] `param:"set_real_ip_from,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"set_real_ip_from,each" since:"8.0.0"`
	// The header in which a trusted proxy gives the client's address.
	// Example: X-Forwarded-For
	RealIPHeader Opt[string] `param:"real_ip_header,extra" type:"Optional[String[1]]" nginx:"real_ip_header" since:"8.0.0"`
	// Whether trusted addresses in that header are passed over, to find the client behind them.
	RealIPRecursive Opt[Switch] `param:"real_ip_recursive,extra" type:"Optional[Enum['on', 'off']]" nginx:"real_ip_recursive" since:"8.0.0"`
	// The directory of the proxy cache, or a hash of directories and their zones.
	// Example: /var/cache/nginx/pages
	ProxyCachePath Opt[CachePaths] `param:"proxy_cache_path" type:"Optional[Variant[Hash, String]]"`
	// The levels of subdirectories in the proxy cache.
	// Example: '1:2'
	ProxyCacheLevels Opt[string] `param:"proxy_cache_levels" type:"String" default:"1" needs:"proxy_cache_path" none:"drop"`
	// The name and size of the proxy cache's zone.
	// Example: pages:10m
	ProxyCacheKeysZone Opt[string] `param:"proxy_cache_keys_zone" type:"String" default:"d2:100m" needs:"proxy_cache_path" when:"proxy_cache_path: DIRECTORY"`
	// The most that the proxy cache may hold.
	// Example: 1g
	ProxyCacheMaxSize Opt[Size] `param:"proxy_cache_max_size" type:"Nginx::Size" default:"500m" needs:"proxy_cache_path" none:"drop"`
	// How long an unused entry stays in the proxy cache.
	// Example: 1h
	ProxyCacheInactive Opt[Time] `param:"proxy_cache_inactive" type:"Nginx::Time" default:"20m" needs:"proxy_cache_path" none:"drop"`
	// Whether entries are written to proxy_temp_path first.
	ProxyUseTempPath Opt[Switch] `param:"proxy_use_temp_path" type:"Optional[Enum['on', 'off']]" needs:"proxy_cache_path"`
	// The most entries loaded in one round at start-up.
	// Example: 200
	ProxyCacheLoaderFiles Opt[int] `param:"proxy_cache_loader_files" type:"Optional[Integer]" needs:"proxy_cache_path"`
	// The pause between rounds of loading.
	// Example: 100ms
	ProxyCacheLoaderSleep Opt[Time] `param:"proxy_cache_loader_sleep" type:"Optional[String]" needs:"proxy_cache_path"`
	// The longest round of loading.
	// Example: 300ms
	ProxyCacheLoaderThreshold Opt[Time] `param:"proxy_cache_loader_threshold" type:"Optional[String]" needs:"proxy_cache_path"`
	// The directory of the FastCGI cache.
	// Example: /var/cache/nginx/fastcgi
	FastCGICachePath Opt[CachePaths] `param:"fastcgi_cache_path" type:"Optional[Variant[String, Hash]]"`
	// The levels of subdirectories in the FastCGI cache.
	// Example: '1:2'
	FastCGICacheLevels Opt[string] `param:"fastcgi_cache_levels" type:"String" default:"1" needs:"fastcgi_cache_path" none:"drop"`
	// The name and size of the FastCGI cache's zone.
	// Example: scripts:10m
	FastCGICacheKeysZone Opt[string] `param:"fastcgi_cache_keys_zone" type:"String" default:"d3:100m" needs:"fastcgi_cache_path"`
	// The most that the FastCGI cache may hold.
	// Example: 1g
	FastCGICacheMaxSize Opt[Size] `param:"fastcgi_cache_max_size" type:"Nginx::Size" default:"500m" needs:"fastcgi_cache_path" none:"drop"`
	// How long an unused entry stays in the FastCGI cache.
	// Example: 1h
	FastCGICacheInactive Opt[Time] `param:"fastcgi_cache_inactive" type:"Nginx::Time" default:"20m" needs:"fastcgi_cache_path" none:"drop"`
	// What tells entries of the FastCGI cache apart.
	// Example: $scheme$host$request_uri
	FastCGICacheKey Opt[string] `param:"fastcgi_cache_key" type:"Optional[String]" nginx:"fastcgi_cache_key"`
	// When an outdated FastCGI entry may be served.
	// Example: error timeout
	FastCGICacheUseStale Opt[string] `param:"fastcgi_cache_use_stale" type:"Optional[String]" nginx:"fastcgi_cache_use_stale,words,onoff"`

	// The default for each server's spdy.
	SPDY Opt[Switch] `param:"spdy" type:"Enum['on', 'off']" default:"off" needs:"server.ssl" none:"drop"`
	// The default for each server's http2.
	HTTP2 Opt[Switch] `param:"http2" type:"Enum['on', 'off']" default:"off" needs:"server.ssl" none:"drop"`
	// The default for each server's http3.
	HTTP3 Opt[Switch] `param:"http3,ours" type:"Enum['on', 'off']" default:"off" needs:"server.ssl"`
	// The file of Diffie-Hellman parameters.
	// Example: /etc/ssl/dhparam.pem
	SSLDHParam Opt[string] `param:"ssl_dhparam" type:"Optional[Stdlib::Unixpath]" nginx:"ssl_dhparam"`
	// The curves offered for key exchange.
	// Example: X25519:prime256v1
	SSLECDHCurve Opt[string] `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" since:"2.0.0"`
	// Where TLS sessions are kept for reuse.
	// Example: shared:TLS:20m
	SSLSessionCache Opt[string] `param:"ssl_session_cache" type:"String" default:"shared:SSL:10m" nginx:"ssl_session_cache,words,onoff" since:"2.0.0"`
	// How long a TLS session may be reused.
	// Example: 1h
	SSLSessionTimeout Opt[Time] `param:"ssl_session_timeout" type:"Nginx::Time" default:"5m" nginx:"ssl_session_timeout" since:"2.0.0"`
	// Whether sessions may be resumed through tickets.
	// Example: off
	SSLSessionTickets Opt[Switch] `param:"ssl_session_tickets" type:"Optional[Enum['on', 'off']]" safe:"off" nginx:"ssl_session_tickets,onoff" since:"2.0.0"`
	// The file with the key that encrypts session tickets.
	// Example: /etc/ssl/ticket.key
	SSLSessionTicketKey Opt[string] `param:"ssl_session_ticket_key" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_session_ticket_key" since:"2.0.0"`
	// The size of the TLS records that are sent.
	// Example: 4k
	SSLBufferSize Opt[Size] `param:"ssl_buffer_size" type:"Optional[String]" nginx:"ssl_buffer_size" since:"2.0.0"`
	// The TLS versions allowed.
	// Example: TLSv1.2 TLSv1.3
	SSLProtocols Opt[string] `param:"ssl_protocols" type:"String" default:"TLSv1 TLSv1.1 TLSv1.2" safe:"TLSv1.2 TLSv1.3" nginx:"ssl_protocols,words"`
	// The ciphers allowed, as OpenSSL names them.
	// Example: HIGH:!aNULL:!MD5
	SSLCiphers Opt[string] `param:"ssl_ciphers" type:"String" default:"ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-RSA-CHACHA20-POLY1305:ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256:ECDHE-ECDSA-AES256-GCM-SHA384:ECDHE-RSA-AES256-GCM-SHA384:DHE-RSA-AES128-GCM-SHA256:DHE-RSA-AES256-GCM-SHA384:ECDHE-ECDSA-AES128-SHA256:ECDHE-RSA-AES128-SHA256:ECDHE-ECDSA-AES128-SHA:ECDHE-RSA-AES256-SHA384:ECDHE-RSA-AES128-SHA:ECDHE-ECDSA-AES256-SHA384:ECDHE-ECDSA-AES256-SHA:ECDHE-RSA-AES256-SHA:DHE-RSA-AES128-SHA256:DHE-RSA-AES128-SHA:DHE-RSA-AES256-SHA256:DHE-RSA-AES256-SHA:ECDHE-ECDSA-DES-CBC3-SHA:ECDHE-RSA-DES-CBC3-SHA:EDH-RSA-DES-CBC3-SHA:AES128-GCM-SHA256:AES256-GCM-SHA384:AES128-SHA256:AES256-SHA256:AES128-SHA:AES256-SHA:DES-CBC3-SHA:!DSS" safe:"ECDHE+AESGCM:ECDHE+CHACHA20" nginx:"ssl_ciphers"`
	// Whether the server's order of ciphers beats the client's.
	SSLPreferServerCiphers Opt[Switch] `param:"ssl_prefer_server_ciphers" type:"Enum['on', 'off']" default:"on" safe:"off" nginx:"ssl_prefer_server_ciphers"`
	// The file of revoked client certificates.
	// Example: /etc/ssl/revoked.pem
	SSLCRL Opt[string] `param:"ssl_crl" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_crl" since:"2.0.0"`
	// Whether OCSP answers are sent with the certificate.
	SSLStapling Opt[Switch] `param:"ssl_stapling" type:"Enum['on', 'off']" default:"off" nginx:"ssl_stapling"`
	// A file with the OCSP answer to staple.
	// Example: /etc/ssl/ocsp.der
	SSLStaplingFile Opt[string] `param:"ssl_stapling_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_stapling_file" since:"2.0.0"`
	// The OCSP responder, in place of the certificate's own.
	// Example: http://ocsp.example.com
	SSLStaplingResponder Opt[string] `param:"ssl_stapling_responder" type:"Optional[String]" nginx:"ssl_stapling_responder" since:"2.0.0"`
	// Whether OCSP answers are verified.
	SSLStaplingVerify Opt[Switch] `param:"ssl_stapling_verify" type:"Enum['on', 'off']" default:"off" nginx:"ssl_stapling_verify" since:"2.0.0"`
	// Authorities that are trusted without being named to clients.
	// Example: /etc/ssl/ca.pem
	SSLTrustedCertificate Opt[string] `param:"ssl_trusted_certificate" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_trusted_certificate" since:"2.0.0"`
	// The longest chain allowed for a client certificate.
	// Example: 2
	SSLVerifyDepth Opt[int] `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" since:"2.0.0"`
	// The file of passphrases for private keys.
	// Example: /etc/ssl/passwords
	SSLPasswordFile Opt[string] `param:"ssl_password_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_password_file" since:"2.0.0"`

	// Whether there is a mail block, which mail hosts need.
	Mail Opt[bool] `param:"mail" type:"Boolean" default:"false"`
	// Whether there is a stream block, which stream hosts need.
	Stream Opt[bool] `param:"stream" type:"Boolean" default:"false"`
	// Directives written first in stream.
	// Example: {tcp_nodelay: on}
	StreamCfgPrepend Variant `param:"stream_cfg_prepend,ours" type:"Optional[Nginx::Directives]" nginx:",directives" needs:"stream"`
	// Log formats for stream, by name.
	// Example: {basic: $remote_addr $status}
	StreamLogFormat Opt[Pairs] `param:"stream_log_format" type:"Hash[String[1], Nginx::LogFormat]" nginx:"log_format,text,pairs" needs:"stream" since:"4.2.0"`
	// The access log for stream, or several.
	// Example: off
	StreamAccessLog Opt[[]string] `param:"stream_access_log" type:"Variant[String, Array[String]]" default:"${log_dir}/stream-access.log" nginx:"access_log,words,each,onoff" needs:"stream" since:"4.2.0"`
	// The format of stream_access_log. nginx has no default one.
	// Example: basic
	StreamCustomFormatLog Opt[string] `param:"stream_custom_format_log" type:"Optional[String]" needs:"stream" since:"4.2.0"`

	// Servers, by title.
	// Example: {example.com: {www_root: /srv/www}}
	Servers []Server `param:"nginx_servers" type:"Hash" old:"nginx_vhosts" defaults:"nginx_servers_defaults"`
	// Parameters for each of nginx_servers that lacks them.
	// Example: {listen_port: 8080}
	ServersDefaults *Server `param:"nginx_servers_defaults" type:"Hash" old:"nginx_vhosts_defaults"`
	// Locations, by title. Each names its server.
	// Example: {/status: {server: example.com, stub_status: true}}
	Locations []Location `param:"nginx_locations" type:"Hash" defaults:"nginx_locations_defaults"`
	// Parameters for each of nginx_locations that lacks them.
	// Example: {expires: 1h}
	LocationsDefaults *Location `param:"nginx_locations_defaults" type:"Hash"`
	// Upstreams, by name.
	// Example: {app: {members: {one: {server: 127.0.0.1, port: 3000}}}}
	Upstreams []Upstream `param:"nginx_upstreams" type:"Hash" defaults:"nginx_upstreams_defaults"`
	// Parameters for each of nginx_upstreams that lacks them.
	// Example: {keepalive: 16}
	UpstreamsDefaults *Upstream `param:"nginx_upstreams_defaults" type:"Nginx::UpstreamDefaults" old:"nginx_upstream_defaults"`
	// Maps, by the name of the variable that they set.
	// Example: {kind: {string: $uri, mappings: {/a: one}}}
	StringMappings []Map `param:"string_mappings" type:"Hash" defaults:"string_mappings_defaults"`
	// Parameters for each of string_mappings that lacks them.
	// Example: {default: none}
	StringMappingsDefaults *Map `param:"string_mappings_defaults" type:"Hash"`
	// Geos, by the name of the variable that they set.
	// Example: {office: {networks: {192.0.2.0/24: 1}}}
	GeoMappings []Geo `param:"geo_mappings" type:"Hash" defaults:"geo_mappings_defaults"`
	// Parameters for each of geo_mappings that lacks them.
	// Example: {default: '0'}
	GeoMappingsDefaults *Geo `param:"geo_mappings_defaults" type:"Hash"`
	// Snippets, by title.
	// Example: {common: {raw_content: 'etag off;'}}
	Snippets []Snippet `param:"nginx_snippets" type:"Hash" defaults:"nginx_snippets_defaults" since:"4.0.0"`
	// Parameters for each of nginx_snippets that lacks them.
	// Example: {mode: '0640'}
	SnippetsDefaults *Snippet `param:"nginx_snippets_defaults" type:"Hash" since:"4.0.0"`
	// Stream hosts, by title.
	// Example: {db: {listen_port: 5432, proxy: '127.0.0.1:5433'}}
	StreamHosts []StreamHost `param:"nginx_streamhosts" type:"Hash" defaults:"nginx_streamhosts_defaults"`
	// Parameters for each of nginx_streamhosts that lacks them.
	// Example: {proxy_read_timeout: 10m}
	StreamHostsDefaults *StreamHost `param:"nginx_streamhosts_defaults" type:"Hash"`
	// Mail hosts, by title.
	// Example: {mail.example.com: {listen_port: 587}}
	MailHosts []MailHost `param:"nginx_mailhosts" type:"Hash" defaults:"nginx_mailhosts_defaults"`
	// Parameters for each of nginx_mailhosts that lacks them.
	// Example: {xclient: off}
	MailHostsDefaults *MailHost `param:"nginx_mailhosts_defaults" type:"Hash"`

	// Only the default is accepted; use --templates in place of ERB.
	ConfTemplate Opt[string] `param:"conf_template" type:"String[1]" default:"nginx/conf.d/nginx.conf.erb"`
	// Only the default is accepted; use --templates in place of ERB.
	FastCGIConfTemplate Opt[string] `param:"fastcgi_conf_template" type:"String[1]" default:"nginx/server/fastcgi.conf.erb" since:"3.1.0"`
	// Only the default is accepted; use --templates in place of ERB.
	UWSGIParamsTemplate Opt[string] `param:"uwsgi_params_template" type:"String[1]" default:"nginx/server/uwsgi_params.erb" since:"3.1.0"`
	// Where old releases of the module kept fragments.
	// Example: /var/tmp
	TempDir Opt[string] `param:"temp_dir,ignored" type:"Stdlib::Absolutepath" default:"/tmp"`
	// The version of the package.
	// Example: latest
	PackageEnsure Opt[string] `param:"package_ensure,ignored" type:"String" default:"installed"`
	// The name of the package.
	// Example: nginx-full
	PackageName Opt[string] `param:"package_name,ignored" type:"String"`
	// The package of the mail module.
	MailPackageName Opt[string] `param:"mail_package_name,ignored" type:"Optional[String[1]]" since:"7.0.0"`
	// The module declares this and never uses it.
	GRPC Opt[string] `param:"grpc,ignored" type:"Optional[String]" since:"7.0.0"`
	// The repository of the package.
	PackageSource Opt[string] `param:"package_source,ignored" type:"Nginx::Package_source" default:"nginx"`
	// The flavour of the package, on OpenBSD.
	// Example: lua
	PackageFlavor Opt[string] `param:"package_flavor,ignored" type:"Optional[String]"`
	// Whether Puppet sets up the repository.
	ManageRepo Opt[bool] `param:"manage_repo,ignored" type:"Boolean"`
	// The release of the repository.
	// Example: bookworm
	RepoRelease Opt[string] `param:"repo_release,ignored" type:"Optional[String]"`
	// The address of the repository.
	// Example: https://mirror.example.com/nginx
	RepoSource Opt[string] `param:"repo_source,ignored" type:"Optional[Stdlib::HTTPUrl]"`
	// Whether Puppet removes Passenger's repository.
	PurgePassengerRepo Opt[bool] `param:"purge_passenger_repo,ignored" type:"Boolean" default:"true"`
	// The version of Passenger's package.
	// Example: latest
	PassengerPackageEnsure Opt[string] `param:"passenger_package_ensure,ignored" type:"String" default:"installed"`
	// The name of Passenger's package.
	// Example: passenger
	PassengerPackageName Opt[string] `param:"passenger_package_name,ignored" type:"String[1]" since:"2.0.0"`
	// Whether the service runs.
	ServiceEnsure Opt[string] `param:"service_ensure,ignored" type:"Stdlib::Ensure::Service" default:"running"`
	// Whether the service starts at boot.
	ServiceEnable Opt[bool] `param:"service_enable,ignored" type:"Boolean" default:"true"`
	// Flags for the service, on OpenBSD.
	// Example: -q
	ServiceFlags Opt[string] `param:"service_flags,ignored" type:"Optional[String]"`
	// The command that restarts the service.
	// Example: nginx -s reload
	ServiceRestart Opt[string] `param:"service_restart,ignored" type:"Optional[String]"`
	// The name of the service.
	// Example: openresty
	ServiceName Opt[string] `param:"service_name,ignored" type:"String" default:"nginx"`
	// Whether Puppet manages the service.
	ServiceManage Opt[bool] `param:"service_manage,ignored" type:"Boolean" default:"true"`
	// Whether Puppet tests the configuration before a restart.
	ServiceConfigCheck Opt[bool] `param:"service_config_check,ignored" type:"Boolean" default:"false" since:"2.1.0"`
	// The command for that test.
	// Example: nginx -tq
	ServiceConfigCheckCommand Opt[string] `param:"service_config_check_command,ignored" type:"String" default:"nginx -t" since:"3.0.0"`
}
