package schema

// A Location is a location block.
type Location struct {
	declared `kind:"location"`

	Title string

	// Whether it is written.
	Ensure Opt[string] `param:"ensure" type:"Enum['present', 'absent']" default:"present" json:",omitzero"`
	// What it matches, with any modifier.
	// Example: ~* \.(png|jpg)$
	Location Opt[string] `param:"location" type:"String" default:"$name" json:",omitzero"`
	// The title of its server, or of several.
	// Example: example.com
	Server Opt[[]string] `param:"server" type:"Optional[Variant[String[1], Array[String[1], 1]]]" old:"vhost" json:",omitzero"`
	// Its rank among the server's locations, lowest first.
	// Example: 450
	Priority Opt[int] `param:"priority" type:"Integer[401, 599]" default:"500" json:",omitzero"`
	// Whether it is in the TLS server too. If it is not given, it is in each block that serves content.
	SSL Opt[bool] `param:"ssl" type:"Boolean" default:"false" json:",omitzero"`
	// Whether it is in the TLS server alone.
	SSLOnly Opt[bool] `param:"ssl_only" type:"Boolean" default:"false" json:",omitzero"`

	// Whether only nginx's own redirects may reach it.
	Internal Opt[bool] `param:"internal" type:"Boolean" default:"false" nginx:"internal,flag" json:",omitzero"`
	// Whether MP4 files may be played from any point.
	MP4 Opt[bool] `param:"mp4" type:"Boolean" default:"false" nginx:"mp4,flag" json:",omitzero"`
	// Whether FLV files may be played from any point.
	FLV Opt[bool] `param:"flv" type:"Boolean" default:"false" nginx:"flv,flag" json:",omitzero"`
	// Whether any or all of the access rules must allow a request.
	LocationSatisfy Opt[string] `param:"location_satisfy" type:"Optional[Enum['any', 'all']]" nginx:"satisfy" json:",omitzero"`
	// How long clients may cache an answer.
	// Example: 30d
	Expires Opt[string] `param:"expires" type:"Optional[String]" nginx:"expires,words,onoff" json:",omitzero"`
	// Addresses that are allowed.
	// Example: [192.0.2.0/24]
	LocationAllow Opt[[]string] `param:"location_allow" type:"Optional[Array]" nginx:"allow,each,unique" json:",omitzero"`
	// Addresses that are denied. Without all, the rules from above decide for the others.
	// Example: [all]
	LocationDeny Opt[[]string] `param:"location_deny" type:"Optional[Array]" nginx:"deny,each,unique" json:",omitzero"`
	// Whether nginx's own redirects carry the scheme, host and port.
	AbsoluteRedirect Opt[string] `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect" json:",omitzero"`
	// The realm for which a password is asked, or off.
	// Example: Staff only
	AuthBasic Opt[string] `param:"auth_basic" type:"Optional[String]" nginx:"auth_basic,quoted,onoff" json:",omitzero"`
	// The file of user names and password hashes.
	// Example: /etc/nginx/htpasswd
	AuthBasicUserFile Opt[string] `param:"auth_basic_user_file" type:"Optional[String]" nginx:"auth_basic_user_file" json:",omitzero"`
	// User names and their password hashes, which become the file of passwords.
	// Example: {ann: $6$salt$hash}
	AuthBasicUsers Opt[Pairs] `param:"auth_basic_users,ours" type:"Optional[Hash[String[1], String]]" json:",omitzero"`
	// The URI whose answer decides whether a request is allowed.
	// Example: /auth
	AuthRequest Opt[string] `param:"auth_request" type:"Optional[String]" nginx:"auth_request,onoff" json:",omitzero"`
	// Rewrites, in order.
	// Example: ['^/old/(.*)$ /new/$1 permanent']
	RewriteRules Opt[[]string] `param:"rewrite_rules" type:"Array" nginx:"rewrite,words,each" json:",omitzero"`
	// The status to answer with, and any URL or text. It comes after rewrite_rules.
	// Example: 301 /new/
	Return Opt[string] `param:"return,ours" type:"Optional[String[1]]" nginx:"return,words" json:",omitzero"`
	// The zone of a rate limit, with its options, or several.
	// Example: per_ip burst=20
	LimitZone Opt[[]string] `param:"limit_zone" type:"Optional[Variant[String[1], Array[String[1], 1]]]" nginx:"limit_req zone=,words,each" json:",omitzero"`
	// A zone of limit_conn_zone and the most connections for each key of it, or several such.
	// Example: per_ip_connections 10
	LimitConn Opt[[]string] `param:"limit_conn,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_conn,words,each" json:",omitzero"`
	// Whether a connection that timed out is reset, and not closed.
	ResetTimedoutConnection Opt[string] `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" json:",omitzero"`
	// The directory that stands for the matched part of the path.
	// Example: /srv/files/
	LocationAlias Opt[string] `param:"location_alias" type:"Optional[String]" nginx:"alias" json:",omitzero"`
	// Whether a .gz file is sent in place of the file that was asked for.
	// Example: on
	GzipStatic Opt[string] `param:"gzip_static" type:"Optional[Enum['on', 'off', 'always']]" nginx:"gzip_static,onoff" json:",omitzero"`
	// Response headers, by name, beside the server's. To send one with errors too, end it in always.
	// Example: {X-Frame-Options: DENY}
	AddHeader Opt[Pairs] `param:"add_header" type:"Hash" nginx:"add_header,text,pairs" json:",omitzero"`
	// The media type of an answer whose extension gives none.
	// Example: text/plain
	DefaultType Opt[string] `param:"default_type,extra" type:"Optional[String[1]]" nginx:"default_type" json:",omitzero"`
	// Error pages, by status, in place of the server's.
	// Example: {404: /missing.html}
	ErrorPages Opt[Pairs] `param:"error_pages,extra" type:"Optional[Hash]" nginx:"error_page,words,pairs" json:",omitzero"`
	// The largest request body; 0 is no limit.
	// Example: 64m
	ClientMaxBodySize Opt[string] `param:"client_max_body_size,extra,newer" type:"Optional[Nginx::Size]" nginx:"client_max_body_size" json:",omitzero"`
	// How long an idle client connection stays open.
	// Example: 30s
	KeepaliveTimeout Opt[string] `param:"keepalive_timeout,extra" type:"Optional[String[1]]" nginx:"keepalive_timeout,words" json:",omitzero"`
	// The access log, with any format, or several, in place of the server's; off for none.
	// Example: off
	AccessLog Opt[[]string] `param:"access_log,newer" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"access_log,words,each,onoff" json:",omitzero"`
	// Whether a missing file is logged as an error.
	// Example: off
	LogNotFound Opt[string] `param:"log_not_found,newer" type:"Optional[Enum['on', 'off']]" nginx:"log_not_found" json:",omitzero"`
	// The proxies that are trusted to give the client's address.
	// Example: [192.0.2.0/24]
	SetRealIPFrom Opt[[]string] `param:"set_real_ip_from,extra,newer" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"set_real_ip_from,each" json:",omitzero"`
	// The header in which a trusted proxy gives the client's address.
	// Example: X-Forwarded-For
	RealIPHeader Opt[string] `param:"real_ip_header,extra,newer" type:"Optional[String[1]]" nginx:"real_ip_header" json:",omitzero"`
	// Whether trusted addresses in that header are passed over, to find the client behind them.
	RealIPRecursive Opt[string] `param:"real_ip_recursive,extra,newer" type:"Optional[Enum['on', 'off']]" nginx:"real_ip_recursive" json:",omitzero"`
	// The WebDAV methods that are allowed.
	// Example: [PUT, DELETE]
	DAVMethods Opt[[]string] `param:"dav_methods,extra,newer" type:"Optional[Variant[Enum['off'], Array[Enum['PUT', 'DELETE', 'MKCOL', 'COPY', 'MOVE'], 1]]]" nginx:"dav_methods" json:",omitzero"`
	// The permissions of what WebDAV creates.
	// Example: user:rw group:r
	DAVAccess Opt[string] `param:"dav_access,extra,newer" type:"Optional[String[1]]" nginx:"dav_access,words" json:",omitzero"`
	// Whether PUT creates the directories that it needs.
	CreateFullPutPath Opt[string] `param:"create_full_put_path,extra,newer" type:"Optional[Enum['on', 'off']]" nginx:"create_full_put_path" json:",omitzero"`
	// The fewest parts that a path must have for DELETE to remove it.
	// Example: 2
	MinDeleteDepth Opt[int] `param:"min_delete_depth,extra,newer" type:"Optional[Integer[0]]" nginx:"min_delete_depth" json:",omitzero"`
	// The most members that one request is tried on.
	// Example: 3
	ProxyNextUpstreamTries Opt[int] `param:"proxy_next_upstream_tries,extra,newer" type:"Optional[Integer]" nginx:"proxy_next_upstream_tries" needs:"proxy" json:",omitzero"`
	// How long a request may be passed on to further members.
	// Example: 10s
	ProxyNextUpstreamTimeout Opt[string] `param:"proxy_next_upstream_timeout,extra,newer" type:"Optional[Nginx::Time]" nginx:"proxy_next_upstream_timeout" needs:"proxy" json:",omitzero"`
	// How long to wait between two reads of a request's body.
	// Example: 30s
	ClientBodyTimeout Opt[string] `param:"client_body_timeout,extra,newer" type:"Optional[Nginx::Time]" nginx:"client_body_timeout" json:",omitzero"`
	// How much of a request's body is kept in memory.
	// Example: 1m
	ClientBodyBufferSize Opt[string] `param:"client_body_buffer_size,extra,newer" type:"Optional[Nginx::Size]" nginx:"client_body_buffer_size" json:",omitzero"`
	// How long to wait between two writes to the client.
	// Example: 30s
	SendTimeout Opt[string] `param:"send_timeout,extra,newer" type:"Optional[Nginx::Time]" nginx:"send_timeout" json:",omitzero"`
	// The log_format of each access_log.
	// Example: main
	FormatLog Opt[string] `param:"format_log,newer" type:"Optional[String[1]]" needs:"access_log" json:",omitzero"`
	// Where errors are logged, or absent for wherever the server logs them.
	// Example: /var/log/nginx/api.error.log
	ErrorLog Opt[[]string] `param:"error_log,newer" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"error_log,words,each" json:",omitzero"`
	// The gRPC server to pass requests to.
	// Example: grpc://127.0.0.1:9000
	GRPC Opt[string] `param:"grpc,newer" type:"Optional[String]" nginx:"grpc_pass" json:",omitzero"`
	// Whether it shows nginx's counters.
	StubStatus Opt[bool] `param:"stub_status" type:"Optional[Boolean]" nginx:"stub_status,if-on" json:",omitzero"`
	// The files to try, then the fallback.
	// Example: [$uri, =404]
	TryFiles Opt[[]string] `param:"try_files" type:"Optional[Array]" nginx:"try_files,words" json:",omitzero"`
	// Files to include.
	// Example: [snippets/common.conf]
	Include Opt[[]string] `param:"include" type:"Optional[Array]" nginx:"include,each" json:",omitzero"`

	// The directory of files to serve.
	// Example: /srv/www
	WWWRoot Opt[string] `param:"www_root" type:"Optional[String]" nginx:"root" json:",omitzero"`
	// The files to try when a directory is asked for.
	// Example: [index.html]
	IndexFiles Opt[[]string] `param:"index_files" type:"Array" default:"[index.html, index.htm, index.php]" nginx:"index,words" needs:"!proxy,!fastcgi,!uwsgi" json:",omitzero"`
	// Whether a directory without an index file is listed.
	// Example: on
	Autoindex Opt[string] `param:"autoindex" type:"Optional[String]" nginx:"autoindex,onoff" needs:"!proxy,!fastcgi,!uwsgi" json:",omitzero"`
	// Whether listings give sizes in bytes, and not rounded.
	AutoindexExactSize Opt[string] `param:"autoindex_exact_size" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_exact_size" needs:"!proxy,!fastcgi,!uwsgi" json:",omitzero"`
	// The format of directory listings.
	AutoindexFormat Opt[string] `param:"autoindex_format" type:"Optional[Enum['html', 'xml', 'json', 'jsonp']]" nginx:"autoindex_format" needs:"!proxy,!fastcgi,!uwsgi" json:",omitzero"`
	// Whether listings give local times, and not UTC.
	AutoindexLocaltime Opt[string] `param:"autoindex_localtime" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_localtime" needs:"!proxy,!fastcgi,!uwsgi" json:",omitzero"`

	// The URL to pass requests to.
	// Example: http://127.0.0.1:3000
	Proxy Opt[string] `param:"proxy" type:"Optional[String]" nginx:"proxy_pass" json:",omitzero"`
	// The longest pause while the proxied server's answer is read.
	// Example: 30s
	ProxyReadTimeout Opt[string] `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" nginx:"proxy_read_timeout" needs:"proxy" json:",omitzero"`
	// How long connecting to the proxied server may take.
	// Example: 5s
	ProxyConnectTimeout Opt[string] `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" nginx:"proxy_connect_timeout" needs:"proxy" json:",omitzero"`
	// The longest pause while a request is sent to the proxied server.
	// Example: 30s
	ProxySendTimeout Opt[string] `param:"proxy_send_timeout" type:"String" default:"$nginx::proxy_send_timeout" nginx:"proxy_send_timeout" needs:"proxy" json:",omitzero"`
	// How Location headers from the proxied server are rewritten.
	// Example: off
	ProxyRedirect Opt[string] `param:"proxy_redirect" type:"Optional[Variant[String, Array[String]]]" default:"$nginx::proxy_redirect" nginx:"proxy_redirect,words,each,onoff" needs:"proxy" json:",omitzero"`
	// The HTTP version spoken to the proxied server.
	// Example: '1.1'
	ProxyHTTPVersion Opt[string] `param:"proxy_http_version" type:"Optional[String]" nginx:"proxy_http_version" needs:"proxy" json:",omitzero"`
	// The method sent in place of the client's.
	// Example: POST
	ProxyMethod Opt[string] `param:"proxy_method" type:"Optional[String]" nginx:"proxy_method" needs:"proxy" json:",omitzero"`
	// The body sent in place of the client's.
	// Example: $request_body
	ProxySetBody Opt[string] `param:"proxy_set_body" type:"Optional[String]" nginx:"proxy_set_body" needs:"proxy" json:",omitzero"`
	// Whether the answer is buffered.
	// Example: off
	ProxyBuffering Opt[string] `param:"proxy_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_buffering,onoff" needs:"proxy" json:",omitzero"`
	// Whether the request body is read in full before it is passed on.
	// Example: off
	ProxyRequestBuffering Opt[string] `param:"proxy_request_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_request_buffering,onoff" needs:"proxy" json:",omitzero"`
	// How much buffer may be busy sending while the rest is still read.
	// Example: 16k
	ProxyBusyBuffersSize Opt[string] `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" nginx:"proxy_busy_buffers_size" needs:"proxy" json:",omitzero"`
	// How much of an answer may be buffered on disk; 0 is none.
	// Example: 512m
	ProxyMaxTempFileSize Opt[string] `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" nginx:"proxy_max_temp_file_size" needs:"proxy" json:",omitzero"`
	// Request headers for the proxied server, each a name and a value.
	// Example: [Host $host, X-Real-IP $remote_addr]
	ProxySetHeader Opt[[]string] `param:"proxy_set_header" type:"Array" default:"$nginx::proxy_set_header" nginx:"proxy_set_header,words,each" needs:"proxy" json:",omitzero"`
	// Request headers to add to those, by name. Each replaces any of its own name.
	// Example: {X-Request-Id: $request_id}
	ProxyAddHeader Opt[Pairs] `param:"proxy_add_header,ours" type:"Optional[Hash]" nginx:"proxy_set_header,text,pairs" needs:"proxy" json:",omitzero"`
	// Whether a WebSocket is passed on to the proxied server.
	WebSocket Opt[bool] `param:"websocket,ours" type:"Optional[Boolean]" needs:"proxy" json:",omitzero"`
	// Whether nginx names the proxied server in its TLS handshake, as a shared host needs.
	ProxySSLServerName Opt[string] `param:"proxy_ssl_server_name,extra" type:"Optional[Enum['on', 'off']]" nginx:"proxy_ssl_server_name" needs:"proxy" json:",omitzero"`
	// The name that is sent and verified, if not the host in proxy.
	// Example: api.example.org
	ProxySSLName Opt[string] `param:"proxy_ssl_name,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_name" needs:"proxy" json:",omitzero"`
	// Whether the proxied server's certificate is verified, which needs proxy_ssl_trusted_certificate.
	ProxySSLVerify Opt[string] `param:"proxy_ssl_verify,extra" type:"Optional[Enum['on', 'off']]" nginx:"proxy_ssl_verify" needs:"proxy" json:",omitzero"`
	// The longest chain of certificates that is followed for that.
	// Example: 3
	ProxySSLVerifyDepth Opt[int] `param:"proxy_ssl_verify_depth,extra" type:"Optional[Integer[0]]" nginx:"proxy_ssl_verify_depth" needs:"proxy" json:",omitzero"`
	// The certificates of the authorities that are trusted for that.
	// Example: /etc/ssl/certs/ca-certificates.crt
	ProxySSLTrustedCertificate Opt[string] `param:"proxy_ssl_trusted_certificate,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_trusted_certificate" needs:"proxy" json:",omitzero"`
	// The certificate that nginx shows to the proxied server.
	// Example: /etc/ssl/client.crt
	ProxySSLCertificate Opt[string] `param:"proxy_ssl_certificate,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_certificate" needs:"proxy" json:",omitzero"`
	// The key of that certificate.
	// Example: /etc/ssl/client.key
	ProxySSLCertificateKey Opt[string] `param:"proxy_ssl_certificate_key,extra" type:"Optional[String[1]]" nginx:"proxy_ssl_certificate_key" needs:"proxy" json:",omitzero"`
	// Headers of the proxied server that the client does not get.
	// Example: [X-Powered-By]
	ProxyHideHeader Opt[[]string] `param:"proxy_hide_header" type:"Array" default:"$nginx::proxy_hide_header" nginx:"proxy_hide_header,each" needs:"proxy" json:",omitzero"`
	// Headers of the proxied server that nginx does not act on.
	// Example: [Set-Cookie]
	ProxyIgnoreHeader Opt[[]string] `param:"proxy_ignore_header" type:"Array" default:"$nginx::proxy_ignore_header" nginx:"proxy_ignore_headers,words,each" needs:"proxy" json:",omitzero"`
	// Headers of the proxied server that nginx would hide, and should not.
	// Example: [Server]
	ProxyPassHeader Opt[[]string] `param:"proxy_pass_header" type:"Array" default:"$nginx::proxy_pass_header" nginx:"proxy_pass_header,each" needs:"proxy" json:",omitzero"`
	// The zone that caches answers.
	// Example: pages
	ProxyCache Opt[string] `param:"proxy_cache" type:"Optional[String]" nginx:"proxy_cache,onoff" needs:"proxy" json:",omitzero"`
	// How long answers are cached, by status.
	// Example: 200 10m
	ProxyCacheValid Opt[[]string] `param:"proxy_cache_valid" type:"Optional[Variant[Array, String, Hash[String[1], String[1]]]]" nginx:"proxy_cache_valid,words,each" needs:"proxy" json:",omitzero"`
	// When an outdated entry may be served.
	// Example: error timeout
	ProxyCacheUseStale Opt[string] `param:"proxy_cache_use_stale" type:"Optional[String]" nginx:"proxy_cache_use_stale,words,onoff" needs:"proxy" json:",omitzero"`
	// What tells entries apart.
	// Example: $scheme$host$request_uri
	ProxyCacheKey Opt[string] `param:"proxy_cache_key" type:"Optional[String]" nginx:"proxy_cache_key" needs:"proxy" json:",omitzero"`
	// Values that skip the cache when they are not empty or 0.
	// Example: $http_pragma
	ProxyCacheBypass Opt[[]string] `param:"proxy_cache_bypass" type:"Optional[Variant[Array, String]]" nginx:"proxy_cache_bypass,words,each" needs:"proxy" json:",omitzero"`
	// Whether one request at a time fills an entry.
	ProxyCacheLock Opt[string] `param:"proxy_cache_lock" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_lock" needs:"proxy" json:",omitzero"`
	// Whether an outdated entry is served while it is renewed.
	ProxyCacheBackgroundUpdate Opt[string] `param:"proxy_cache_background_update" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_background_update" needs:"proxy" json:",omitzero"`
	// Whether HEAD becomes GET for caching.
	ProxyCacheConvertHead Opt[string] `param:"proxy_cache_convert_head" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_convert_head" needs:"proxy" json:",omitzero"`
	// Which failures move a request on to the next member.
	// Example: error timeout
	ProxyNextUpstream Opt[string] `param:"proxy_next_upstream" type:"Optional[String]" nginx:"proxy_next_upstream,words,onoff" needs:"proxy" json:",omitzero"`

	// The FastCGI server to pass requests to.
	// Example: 127.0.0.1:9000
	FastCGI Opt[string] `param:"fastcgi" type:"Optional[String]" nginx:"fastcgi_pass" json:",omitzero"`
	// The file of FastCGI parameters to include. The default one is written.
	// Example: fastcgi_params
	FastCGIParams Opt[string] `param:"fastcgi_params" type:"String" default:"${nginx::conf_dir}/fastcgi.conf" nginx:"include" needs:"fastcgi" json:",omitzero"`
	// The script for a path that ends in a slash.
	// Example: index.php
	FastCGIIndex Opt[string] `param:"fastcgi_index" type:"Optional[String]" nginx:"fastcgi_index" needs:"fastcgi" json:",omitzero"`
	// A regex that splits the path into script and rest.
	// Example: ^(.+\.php)(/.+)$
	FastCGISplitPath Opt[string] `param:"fastcgi_split_path" type:"Optional[String]" nginx:"fastcgi_split_path_info" needs:"fastcgi" json:",omitzero"`
	// The SCRIPT_FILENAME, unless fastcgi_param has one.
	// Example: $document_root/index.php
	FastCGIScript Opt[string] `param:"fastcgi_script" type:"Optional[String]" needs:"fastcgi" json:",omitzero"`
	// More FastCGI parameters, by name.
	// Example: {APP_ENV: production}
	FastCGIParam Opt[Pairs] `param:"fastcgi_param" type:"Optional[Hash]" nginx:"fastcgi_param,pairs" needs:"fastcgi" json:",omitzero"`
	// The uwsgi server to pass requests to.
	// Example: 127.0.0.1:3031
	UWSGI Opt[string] `param:"uwsgi" type:"Optional[String]" nginx:"uwsgi_pass" json:",omitzero"`
	// The file of uwsgi parameters to include. The default one is written.
	// Example: uwsgi_params
	UWSGIParams Opt[string] `param:"uwsgi_params" type:"String" default:"${nginx::conf_dir}/uwsgi_params" nginx:"include" needs:"uwsgi" json:",omitzero"`
	// More uwsgi parameters, by name.
	// Example: {UWSGI_SCHEME: $scheme}
	UWSGIParam Opt[Pairs] `param:"uwsgi_param" type:"Optional[Hash]" nginx:"uwsgi_param,pairs" needs:"uwsgi" json:",omitzero"`
	// The longest pause while the uwsgi server's answer is read.
	// Example: 30s
	UWSGIReadTimeout Opt[string] `param:"uwsgi_read_timeout" type:"Optional[String]" nginx:"uwsgi_read_timeout" needs:"uwsgi" json:",omitzero"`

	// Directives written early in the location.
	// Example: ['if ($arg_old) { return 410; }']
	LocationCustomCfgPrepend Opt[[]string] `param:"location_custom_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys" json:",omitzero"`
	// Directives written after location_custom_cfg_prepend.
	// Example: {charset: utf-8}
	LocationCfgPrepend Opt[[]string] `param:"location_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" json:",omitzero"`
	// nginx text written before the generated directives.
	// Example: 'set $early 1;'
	RawPrepend Opt[[]string] `param:"raw_prepend" type:"Optional[Variant[String, Array]]" nginx:",raw" json:",omitzero"`
	// Directives written after the generated ones.
	// Example: {log_not_found: off}
	LocationCustomCfg Opt[[]string] `param:"location_custom_cfg" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" json:",omitzero"`
	// Directives written after location_custom_cfg.
	// Example: {etag: off}
	LocationCfgAppend Opt[[]string] `param:"location_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" json:",omitzero"`
	// Directives written after location_cfg_append.
	// Example: ['limit_except GET { deny all; }']
	LocationCustomCfgAppend Opt[[]string] `param:"location_custom_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys" json:",omitzero"`
	// nginx text written after the generated directives.
	// Example: 'set $late 1;'
	RawAppend Opt[[]string] `param:"raw_append" type:"Optional[Variant[String, Array]]" nginx:",raw" json:",omitzero"`
	// Nested locations, by title. They come last, and inherit no parameter.
	// Example: {'~ \.php$': {fastcgi: '127.0.0.1:9000'}}
	Locations []Location `param:"locations,ours" type:"Hash" json:",omitzero"`
}
