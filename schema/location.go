package schema

// A Location is a location block.
type Location struct {
	Title string

	// Whether it is written.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['present', 'absent']" default:"present"`
	// What it matches, with any modifier.
	// Example: ~* \.(png|jpg)$
	Location Opt[string] `param:"location" type:"String" default:"$name"`
	// The title of its server, or of several.
	// Example: example.com
	Server Opt[[]string] `param:"server" type:"Optional[Variant[String[1], Array[String[1], 1]]]" old:"vhost"`
	// Its rank among the server's locations, lowest first.
	// Example: 450
	Priority Opt[int] `param:"priority" type:"Integer[401, 599]" default:"500"`
	// Whether it is in the TLS server too. If it is not given, it is in each block that serves content.
	SSL Opt[bool] `param:"ssl" type:"Boolean" default:"false"`
	// Whether it is in the TLS server alone.
	SSLOnly Opt[bool] `param:"ssl_only" type:"Boolean" default:"false"`

	// Whether only nginx's own redirects may reach it.
	Internal Opt[bool] `param:"internal" type:"Boolean" default:"false" nginx:"internal,flag"`
	// Whether MP4 files may be played from any point.
	MP4 Opt[bool] `param:"mp4" type:"Boolean" default:"false" nginx:"mp4,flag"`
	// Whether FLV files may be played from any point.
	FLV Opt[bool] `param:"flv" type:"Boolean" default:"false" nginx:"flv,flag"`
	// Whether any or all of the access rules must allow a request.
	LocationSatisfy Opt[Satisfy] `param:"location_satisfy" type:"Optional[Enum['any', 'all']]" nginx:"satisfy"`
	// How long clients may cache an answer.
	// Example: 30d
	Expires Opt[string] `param:"expires" type:"Optional[String]" nginx:"expires,words,onoff"`
	// Addresses that are allowed.
	// Example: [192.0.2.0/24]
	LocationAllow Opt[[]string] `param:"location_allow" type:"Optional[Array]" nginx:"allow,each,unique"`
	// Addresses that are denied. Without all, the rules from above decide for the others.
	// Example: [all]
	LocationDeny Opt[[]string] `param:"location_deny" type:"Optional[Array]" nginx:"deny,each,unique"`
	// Whether nginx's own redirects carry the scheme, host and port.
	AbsoluteRedirect Opt[Switch] `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect"`
	// The realm for which a password is asked, or off.
	// Example: Staff only
	AuthBasic Opt[string] `param:"auth_basic" type:"Optional[String]" nginx:"auth_basic,quoted,onoff"`
	// The file of user names and password hashes.
	// Example: /etc/nginx/htpasswd
	AuthBasicUserFile Opt[string] `param:"auth_basic_user_file" type:"Optional[String]" nginx:"auth_basic_user_file"`
	// User names and their password hashes, which become the file of passwords.
	// Example: {ann: $6$salt$hash}
	AuthBasicUsers Opt[Pairs] `param:"auth_basic_users,ours" type:"Optional[Hash[String[1], String]]"`
	// The URI whose answer decides whether a request is allowed.
	// Example: /auth
	AuthRequest Opt[string] `param:"auth_request" type:"Optional[String]" nginx:"auth_request,onoff"`
	// Rewrites, in order.
	// Example: ['^/old/(.*)$ /new/$1 permanent']
	RewriteRules Opt[[]string] `param:"rewrite_rules" type:"Array" nginx:"rewrite,words,each"`
	// The status to answer with, and any URL or text. It comes after rewrite_rules.
	// Example: 301 /new/
	Return Opt[string] `param:"return,ours" type:"Optional[String[1]]" nginx:"return,words"`
	// The zone of a rate limit, with its options, or several.
	// Example: per_ip burst=20
	LimitZone Opt[[]string] `param:"limit_zone" type:"Optional[Variant[String[1], Array[String[1], 1]]]" nginx:"limit_req zone=,words,each" since:"1.1.0"`
	// A zone of limit_conn_zone and the most connections for each key of it, or several such.
	// Example: per_ip_connections 10
	LimitConn Opt[[]string] `param:"limit_conn,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_conn,words,each"`
	// Whether a connection that timed out is reset, and not closed.
	ResetTimedoutConnection Opt[Switch] `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" since:"3.1.0"`
	// The directory that stands for the matched part of the path.
	// Example: /srv/files/
	LocationAlias Opt[string] `param:"location_alias" type:"Optional[String]" nginx:"alias"`
	// Whether a .gz file is sent in place of the file that was asked for.
	// Example: on
	GzipStatic Opt[Eagerness] `param:"gzip_static" type:"Optional[Enum['on', 'off', 'always']]" nginx:"gzip_static,onoff" since:"2.0.0"`
	// Response headers, by name, beside the server's. To send one with errors too, end it in always.
	// Example: {X-Frame-Options: DENY}
	AddHeader Opt[Pairs] `param:"add_header" type:"Hash" nginx:"add_header,text,pairs"`
	// The media type of an answer whose extension gives none.
	// Example: text/plain
	DefaultType Opt[string] `param:"default_type,extra" type:"Optional[String[1]]" nginx:"default_type"`
	// Error pages, by status, in place of the server's.
	// Example: {404: /missing.html}
	ErrorPages Opt[Pairs] `param:"error_pages,extra" type:"Optional[Hash]" nginx:"error_page,words,pairs"`
	// The largest request body; 0 is no limit.
	// Example: 64m
	ClientMaxBodySize Opt[Size] `param:"client_max_body_size,extra" type:"Optional[Nginx::Size]" nginx:"client_max_body_size" since:"8.0.0"`
	// How long an idle client connection stays open.
	// Example: 30s
	KeepaliveTimeout Opt[Time] `param:"keepalive_timeout,extra" type:"Optional[String[1]]" nginx:"keepalive_timeout,words"`
	// The access log, with any format, or several, in place of the server's; off for none.
	// Example: off
	AccessLog Opt[[]string] `param:"access_log" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"access_log,words,each,onoff" since:"7.0.0"`
	// Whether a missing file is logged as an error.
	// Example: off
	LogNotFound Opt[Switch] `param:"log_not_found" type:"Optional[Enum['on', 'off']]" nginx:"log_not_found" since:"7.0.0"`
	// The proxies that are trusted to give the client's address.
	// Example: [192.0.2.0/24]
	SetRealIPFrom Opt[[]string] `param:"set_real_ip_from,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"set_real_ip_from,each" since:"8.0.0"`
	// The header in which a trusted proxy gives the client's address.
	// Example: X-Forwarded-For
	RealIPHeader Opt[string] `param:"real_ip_header,extra" type:"Optional[String[1]]" nginx:"real_ip_header" since:"8.0.0"`
	// Whether trusted addresses in that header are passed over, to find the client behind them.
	RealIPRecursive Opt[Switch] `param:"real_ip_recursive,extra" type:"Optional[Enum['on', 'off']]" nginx:"real_ip_recursive" since:"8.0.0"`
	// The WebDAV methods that are allowed.
	// Example: [PUT, DELETE]
	DAVMethods Opt[[]string] `param:"dav_methods,extra" type:"Optional[Variant[Enum['off'], Array[Enum['PUT', 'DELETE', 'MKCOL', 'COPY', 'MOVE'], 1]]]" nginx:"dav_methods" since:"8.0.0"`
	// The permissions of what WebDAV creates.
	// Example: user:rw group:r
	DAVAccess Opt[string] `param:"dav_access,extra" type:"Optional[String[1]]" nginx:"dav_access,words" since:"8.0.0"`
	// Whether PUT creates the directories that it needs.
	CreateFullPutPath Opt[Switch] `param:"create_full_put_path,extra" type:"Optional[Enum['on', 'off']]" nginx:"create_full_put_path" since:"8.0.0"`
	// The fewest parts that a path must have for DELETE to remove it.
	// Example: 2
	MinDeleteDepth Opt[int] `param:"min_delete_depth,extra" type:"Optional[Integer[0]]" nginx:"min_delete_depth" since:"8.0.0"`
	// The most members that one request is tried on.
	// Example: 3
	ProxyNextUpstreamTries Opt[int] `param:"proxy_next_upstream_tries,extra" type:"Optional[Integer]" nginx:"proxy_next_upstream_tries" needs:"proxy" since:"8.2.0"`
	// How long a request may be passed on to further members.
	// Example: 10s
	ProxyNextUpstreamTimeout Opt[Time] `param:"proxy_next_upstream_timeout,extra" type:"Optional[Nginx::Time]" nginx:"proxy_next_upstream_timeout" needs:"proxy" since:"8.2.0"`
	// How long to wait between two reads of a request's body.
	// Example: 30s
	ClientBodyTimeout Opt[Time] `param:"client_body_timeout,extra" type:"Optional[Nginx::Time]" nginx:"client_body_timeout" since:"8.0.0"`
	// How much of a request's body is kept in memory.
	// Example: 1m
	ClientBodyBufferSize Opt[Size] `param:"client_body_buffer_size,extra" type:"Optional[Nginx::Size]" nginx:"client_body_buffer_size" since:"8.0.0"`
	// How long to wait between two writes to the client.
	// Example: 30s
	SendTimeout Opt[Time] `param:"send_timeout,extra" type:"Optional[Nginx::Time]" nginx:"send_timeout" since:"8.0.0"`
	// The log_format of each access_log.
	// Example: main
	FormatLog Opt[string] `param:"format_log" type:"Optional[String[1]]" default:"$nginx::http_format_log" needs:"access_log" since:"7.0.0"`
	// Where errors are logged, or absent for wherever the server logs them.
	// Example: /var/log/nginx/api.error.log
	ErrorLog Opt[[]string] `param:"error_log" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"error_log,words,each" since:"7.0.0"`
	// The gRPC server to pass requests to.
	// Example: grpc://127.0.0.1:9000
	GRPC Opt[string] `param:"grpc" type:"Optional[String]" nginx:"grpc_pass" since:"7.0.0"`
	// Whether it shows nginx's counters.
	StubStatus Opt[bool] `param:"stub_status" type:"Optional[Boolean]" nginx:"stub_status,if-on"`
	// The files to try, then the fallback.
	// Example: [$uri, =404]
	TryFiles Opt[[]string] `param:"try_files" type:"Optional[Array]" nginx:"try_files,words"`
	// Files to include.
	// Example: [snippets/common.conf]
	Include Opt[[]string] `param:"include" type:"Optional[Array]" nginx:"include,each"`

	// The directory of files to serve.
	// Example: /srv/www
	WWWRoot Opt[string] `param:"www_root" type:"Optional[String]" nginx:"root"`
	// The files to try when a directory is asked for.
	// Example: [index.html]
	IndexFiles Opt[[]string] `param:"index_files" type:"Array" default:"[index.html, index.htm, index.php]" nginx:"index,words" needs:"!proxy,!fastcgi,!uwsgi"`
	// Whether a directory without an index file is listed.
	// Example: on
	Autoindex Opt[Switch] `param:"autoindex" type:"Optional[String]" nginx:"autoindex,onoff" needs:"!proxy,!fastcgi,!uwsgi"`
	// Whether listings give sizes in bytes, and not rounded.
	AutoindexExactSize Opt[Switch] `param:"autoindex_exact_size" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_exact_size" needs:"!proxy,!fastcgi,!uwsgi" since:"1.1.0"`
	// The format of directory listings.
	AutoindexFormat Opt[ListingFormat] `param:"autoindex_format" type:"Optional[Enum['html', 'xml', 'json', 'jsonp']]" nginx:"autoindex_format" needs:"!proxy,!fastcgi,!uwsgi" since:"1.1.0"`
	// Whether listings give local times, and not UTC.
	AutoindexLocaltime Opt[Switch] `param:"autoindex_localtime" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_localtime" needs:"!proxy,!fastcgi,!uwsgi" since:"1.1.0"`

	// The URL to pass requests to.
	// Example: http://127.0.0.1:3000
	Proxy Opt[string] `param:"proxy" type:"Optional[String]" nginx:"proxy_pass"`
	// The longest pause while the proxied server's answer is read.
	// Example: 30s
	ProxyReadTimeout Opt[Time] `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" nginx:"proxy_read_timeout" needs:"proxy"`
	// How long connecting to the proxied server may take.
	// Example: 5s
	ProxyConnectTimeout Opt[Time] `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" nginx:"proxy_connect_timeout" needs:"proxy"`
	// The longest pause while a request is sent to the proxied server.
	// Example: 30s
	ProxySendTimeout Opt[Time] `param:"proxy_send_timeout" type:"String" default:"$nginx::proxy_send_timeout" nginx:"proxy_send_timeout" needs:"proxy"`
	// How Location headers from the proxied server are rewritten.
	// Example: off
	ProxyRedirect Opt[string] `param:"proxy_redirect" type:"Optional[Variant[String, Array[String]]]" default:"$nginx::proxy_redirect" nginx:"proxy_redirect,words,each,onoff" needs:"proxy"`
	// The HTTP version spoken to the proxied server.
	// Example: '1.1'
	ProxyHTTPVersion Opt[HTTPVersion] `param:"proxy_http_version" type:"Optional[String]" nginx:"proxy_http_version" needs:"proxy"`
	// The method sent in place of the client's.
	// Example: POST
	ProxyMethod Opt[string] `param:"proxy_method" type:"Optional[String]" nginx:"proxy_method" needs:"proxy"`
	// The body sent in place of the client's.
	// Example: $request_body
	ProxySetBody Opt[string] `param:"proxy_set_body" type:"Optional[String]" nginx:"proxy_set_body" needs:"proxy"`
	// Whether the answer is buffered.
	// Example: off
	ProxyBuffering Opt[Switch] `param:"proxy_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_buffering,onoff" needs:"proxy"`
	// Whether the request body is read in full before it is passed on.
	// Example: off
	ProxyRequestBuffering Opt[Switch] `param:"proxy_request_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_request_buffering,onoff" needs:"proxy" since:"2.0.0"`
	// How much buffer may be busy sending while the rest is still read.
	// Example: 16k
	ProxyBusyBuffersSize Opt[Size] `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" nginx:"proxy_busy_buffers_size" needs:"proxy"`
	// How much of an answer may be buffered on disk; 0 is none.
	// Example: 512m
	ProxyMaxTempFileSize Opt[Size] `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" nginx:"proxy_max_temp_file_size" needs:"proxy"`
	// Request headers for the proxied server, each a name and a value.
	// Example: [Host $host, X-Real-IP $remote_addr]
	ProxySetHeader Opt[[]string] `param:"proxy_set_header" type:"Array" default:"$nginx::proxy_set_header" nginx:"proxy_set_header,words,each" needs:"proxy"`
	// Request headers to add to those, by name. Each replaces any of its own name.
	// Example: {X-Request-Id: $request_id}
	ProxyAddHeader Opt[Pairs] `param:"proxy_add_header,ours" type:"Optional[Hash]" nginx:"proxy_set_header,text,pairs" needs:"proxy"`
	// Whether a WebSocket is passed on to the proxied server.
	WebSocket Opt[bool] `param:"websocket,ours" type:"Optional[Boolean]" needs:"proxy"`
	// Whether nginx names the proxied server in its TLS handshake, as a shared host needs.
	ProxySSLServerName Opt[Switch] `param:"proxy_ssl_server_name,extra" type:"Optional[Enum['on', 'off']]" nginx:"proxy_ssl_server_name" needs:"proxy"`
	// The name that is sent and verified, if not the host in proxy.
	// Example: api.example.org
	ProxySSLName Opt[string] `param:"proxy_ssl_name,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_name" needs:"proxy"`
	// Whether the proxied server's certificate is verified, which needs proxy_ssl_trusted_certificate.
	ProxySSLVerify Opt[Switch] `param:"proxy_ssl_verify,extra" type:"Optional[Enum['on', 'off']]" nginx:"proxy_ssl_verify" needs:"proxy"`
	// The longest chain of certificates that is followed for that.
	// Example: 3
	ProxySSLVerifyDepth Opt[int] `param:"proxy_ssl_verify_depth,extra" type:"Optional[Integer[0]]" nginx:"proxy_ssl_verify_depth" needs:"proxy"`
	// The certificates of the authorities that are trusted for that.
	// Example: /etc/ssl/certs/ca-certificates.crt
	ProxySSLTrustedCertificate Opt[string] `param:"proxy_ssl_trusted_certificate,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_trusted_certificate" needs:"proxy"`
	// The certificate that nginx shows to the proxied server.
	// Example: /etc/ssl/client.crt
	ProxySSLCertificate Opt[string] `param:"proxy_ssl_certificate,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_certificate" needs:"proxy"`
	// The key of that certificate.
	// Example: /etc/ssl/client.key
	ProxySSLCertificateKey Opt[string] `param:"proxy_ssl_certificate_key,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_certificate_key" needs:"proxy"`
	// Headers of the proxied server that the client does not get.
	// Example: [X-Powered-By]
	ProxyHideHeader Opt[[]string] `param:"proxy_hide_header" type:"Array" default:"$nginx::proxy_hide_header" nginx:"proxy_hide_header,each" needs:"proxy"`
	// Headers of the proxied server that nginx does not act on.
	// Example: [Set-Cookie]
	ProxyIgnoreHeader Opt[[]string] `param:"proxy_ignore_header" type:"Array" default:"$nginx::proxy_ignore_header" nginx:"proxy_ignore_headers,words,each" needs:"proxy"`
	// Headers of the proxied server that nginx would hide, and should not.
	// Example: [Server]
	ProxyPassHeader Opt[[]string] `param:"proxy_pass_header" type:"Array" default:"$nginx::proxy_pass_header" nginx:"proxy_pass_header,each" needs:"proxy"`
	// The zone that caches answers.
	// Example: pages
	ProxyCache Opt[string] `param:"proxy_cache" type:"Optional[String]" nginx:"proxy_cache,onoff" needs:"proxy"`
	// How long answers are cached, by status.
	// Example: 200 10m
	ProxyCacheValid Opt[[]string] `param:"proxy_cache_valid" type:"Optional[Variant[Array, String, Hash[String[1], String[1]]]]" nginx:"proxy_cache_valid,words,each" needs:"proxy"`
	// When an outdated entry may be served.
	// Example: error timeout
	ProxyCacheUseStale Opt[string] `param:"proxy_cache_use_stale" type:"Optional[String]" nginx:"proxy_cache_use_stale,words,onoff" needs:"proxy"`
	// What tells entries apart.
	// Example: $scheme$host$request_uri
	ProxyCacheKey Opt[string] `param:"proxy_cache_key" type:"Optional[String]" nginx:"proxy_cache_key" needs:"proxy"`
	// Values that skip the cache when they are not empty or 0.
	// Example: $http_pragma
	ProxyCacheBypass Opt[[]string] `param:"proxy_cache_bypass" type:"Optional[Variant[Array, String]]" nginx:"proxy_cache_bypass,words,each" needs:"proxy"`
	// Whether one request at a time fills an entry.
	ProxyCacheLock Opt[Switch] `param:"proxy_cache_lock" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_lock" needs:"proxy"`
	// Whether an outdated entry is served while it is renewed.
	ProxyCacheBackgroundUpdate Opt[Switch] `param:"proxy_cache_background_update" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_background_update" needs:"proxy" since:"4.3.0"`
	// Whether HEAD becomes GET for caching.
	ProxyCacheConvertHead Opt[Switch] `param:"proxy_cache_convert_head" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_convert_head" needs:"proxy" since:"4.3.0"`
	// Which failures move a request on to the next member.
	// Example: error timeout
	ProxyNextUpstream Opt[string] `param:"proxy_next_upstream" type:"Optional[String]" nginx:"proxy_next_upstream,words,onoff" needs:"proxy"`

	// The FastCGI server to pass requests to.
	// Example: 127.0.0.1:9000
	FastCGI Opt[string] `param:"fastcgi" type:"Optional[String]" nginx:"fastcgi_pass"`
	// The file of FastCGI parameters to include. The default one is written.
	// Example: fastcgi_params
	FastCGIParams Opt[string] `param:"fastcgi_params" type:"String" default:"${nginx::conf_dir}/fastcgi.conf" nginx:"include" needs:"fastcgi"`
	// The script for a path that ends in a slash.
	// Example: index.php
	FastCGIIndex Opt[string] `param:"fastcgi_index" type:"Optional[String]" nginx:"fastcgi_index" needs:"fastcgi"`
	// A regex that splits the path into script and rest.
	// Example: ^(.+\.php)(/.+)$
	FastCGISplitPath Opt[string] `param:"fastcgi_split_path" type:"Optional[String]" nginx:"fastcgi_split_path_info" needs:"fastcgi"`
	// The SCRIPT_FILENAME, unless fastcgi_param has one.
	// Example: $document_root/index.php
	FastCGIScript Opt[string] `param:"fastcgi_script" type:"Optional[String]" needs:"fastcgi"`
	// More FastCGI parameters, by name.
	// Example: {APP_ENV: production}
	FastCGIParam Opt[Pairs] `param:"fastcgi_param" type:"Optional[Hash]" nginx:"fastcgi_param,pairs" needs:"fastcgi"`
	// The uwsgi server to pass requests to.
	// Example: 127.0.0.1:3031
	UWSGI Opt[string] `param:"uwsgi" type:"Optional[String]" nginx:"uwsgi_pass"`
	// The file of uwsgi parameters to include. The default one is written.
	// Example: uwsgi_params
	UWSGIParams Opt[string] `param:"uwsgi_params" type:"String" default:"${nginx::conf_dir}/uwsgi_params" nginx:"include" needs:"uwsgi"`
	// More uwsgi parameters, by name.
	// Example: {UWSGI_SCHEME: $scheme}
	UWSGIParam Opt[Pairs] `param:"uwsgi_param" type:"Optional[Hash]" nginx:"uwsgi_param,pairs" needs:"uwsgi"`
	// The longest pause while the uwsgi server's answer is read.
	// Example: 30s
	UWSGIReadTimeout Opt[Time] `param:"uwsgi_read_timeout" type:"Optional[String]" nginx:"uwsgi_read_timeout" needs:"uwsgi"`

	// Directives written early in the location.
	// Example: ['if ($arg_old) { return 410; }']
	LocationCustomCfgPrepend Variant `param:"location_custom_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys"`
	// Directives written after location_custom_cfg_prepend.
	// Example: {charset: utf-8}
	LocationCfgPrepend Variant `param:"location_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys"`
	// nginx text written before the generated directives.
	// Example: 'set $early 1;'
	RawPrepend Opt[[]string] `param:"raw_prepend" type:"Optional[Variant[String, Array]]" nginx:",raw"`
	// Directives written after the generated ones.
	// Example: {log_not_found: off}
	LocationCustomCfg Variant `param:"location_custom_cfg" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys"`
	// Directives written after location_custom_cfg.
	// Example: {etag: off}
	LocationCfgAppend Variant `param:"location_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys"`
	// Directives written after location_cfg_append.
	// Example: ['limit_except GET { deny all; }']
	LocationCustomCfgAppend Variant `param:"location_custom_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys"`
	// nginx text written after the generated directives.
	// Example: 'set $late 1;'
	RawAppend Opt[[]string] `param:"raw_append" type:"Optional[Variant[String, Array]]" nginx:",raw"`
	// Nested locations, by title. They come last, and inherit no parameter.
	// Example: {'~ \.php$': {fastcgi: '127.0.0.1:9000'}}
	Locations []Location `param:"locations,ours" type:"Hash"`
}
