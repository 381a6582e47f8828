package schema

// A Server is a virtual host: one file, with a server block for plain HTTP, for
// TLS, or for each.
type Server struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['absent', 'present']" default:"present"`
	// The host names that it answers for.
	// Example: [example.com, www.example.com]
	ServerName Opt[[]string] `param:"server_name" type:"Array[String]" default:"[$name]" nginx:"server_name,words" none:"keep"`
	// Whole listen directives. They make one server block, in place of all other listen parameters.
	// Example: ['8080', '[::]:8080']
	Listen Opt[[]string] `param:"listen,ours" type:"Optional[Array[String[1]]]" nginx:"listen,words,each"`
	// The IPv4 address to listen on, or several.
	// Example: 127.0.0.1
	ListenIP Opt[[]string] `param:"listen_ip" type:"Variant[Array, String]" default:"*" needs:"!listen"`
	// The port for plain HTTP, or several. With ssl, a port that is also an ssl_port serves TLS alone.
	// Example: [80, 8080]
	ListenPort Opt[[]int] `param:"listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"80" needs:"!listen"`
	// Arguments added to each IPv4 listen.
	// Example: backlog=1024
	ListenOptions Opt[string] `param:"listen_options" type:"Optional[String]" needs:"!listen"`
	// Whether to listen on a Unix socket too.
	ListenUnixSocketEnable Opt[bool] `param:"listen_unix_socket_enable" type:"Boolean" default:"false" needs:"!listen"`
	// The Unix socket, or several.
	// Example: /run/site.sock
	ListenUnixSocket Opt[[]string] `param:"listen_unix_socket" type:"Variant[Array[Stdlib::Absolutepath], Stdlib::Absolutepath]" default:"/var/run/nginx.sock" needs:"listen_unix_socket_enable"`
	// Arguments added to each socket's listen.
	// Example: backlog=64
	ListenUnixSocketOptions Opt[string] `param:"listen_unix_socket_options" type:"Optional[String]" needs:"listen_unix_socket_enable"`
	// Whether to listen on IPv6 too.
	IPv6Enable Opt[bool] `param:"ipv6_enable" type:"Boolean" default:"false" needs:"!listen"`
	// The IPv6 address to listen on, or several.
	// Example: '::1'
	IPv6ListenIP Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array, String]" default:"::" needs:"ipv6_enable"`
	// The IPv6 port for plain HTTP, or several.
	// Example: 8080
	IPv6ListenPort Opt[[]int] `param:"ipv6_listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"$listen_port" needs:"ipv6_enable"`
	// Arguments added to each IPv6 listen. The default goes to an address's first listener only.
	// Example: backlog=512
	IPv6ListenOptions Opt[string] `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" none:"drop"`
	// Whether www.NAME redirects to NAME.
	RewriteWWWToNonWWW Opt[bool] `param:"rewrite_www_to_non_www" type:"Boolean" default:"false"`
	// Whether NAME redirects to www.NAME.
	RewriteNonWWWToWWW Opt[bool] `param:"rewrite_non_www_to_www" type:"Boolean" default:"false"`

	// Whether there is a TLS server too.
	SSL Opt[bool] `param:"ssl" type:"Boolean" default:"false"`
	// The port for TLS, or several.
	// Example: 8443
	SSLPort Opt[[]int] `param:"ssl_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"443" needs:"ssl"`
	// Whether IPv4 listens on ssl_port say ssl.
	SSLListenOption Opt[bool] `param:"ssl_listen_option" type:"Boolean" default:"true" needs:"ssl"`
	// Whether plain HTTP redirects to HTTPS.
	SSLRedirect Opt[bool] `param:"ssl_redirect" type:"Boolean" default:"false" old:"rewrite_to_https"`
	// The port that the redirect names, if not ssl_port.
	// Example: 8443
	SSLRedirectPort Opt[int] `param:"ssl_redirect_port" type:"Optional[Integer]" needs:"ssl_redirect"`
	// The one of the server's names that requests for the others are redirected to.
	// Example: example.com
	CanonicalName Opt[string] `param:"canonical_name,ours" type:"Optional[Pattern[/\\A[A-Za-z0-9_.-]+\\z/]]"`
	// A directory from which /.well-known/acme-challenge/ is served, over plain HTTP too.
	// Example: /var/lib/acme
	ACMEWebroot Opt[string] `param:"acme_webroot,ours" type:"Optional[String[1]]"`
	// The certificate, or several; false for none.
	// Example: /etc/ssl/site.crt
	SSLCert Opt[[]string] `param:"ssl_cert" type:"Optional[Variant[String, Boolean, Array[String]]]" nginx:"ssl_certificate,each" needs:"ssl"`
	// The private key, or several; false for none.
	// Example: /etc/ssl/site.key
	SSLKey Opt[[]string] `param:"ssl_key" type:"Optional[Variant[String, Boolean, Array[String]]]" nginx:"ssl_certificate_key,each" needs:"ssl"`
	// The authorities of client certificates. Setting it turns their check on.
	// Example: /etc/ssl/clients.pem
	SSLClientCert Opt[string] `param:"ssl_client_cert" type:"Optional[String]" nginx:"ssl_client_certificate" needs:"ssl"`
	// How strictly client certificates are checked.
	// Example: optional
	SSLVerifyClient Opt[Verification] `param:"ssl_verify_client" type:"String" default:"on" nginx:"ssl_verify_client,onoff" needs:"ssl,ssl_client_cert"`
	// The file of Diffie-Hellman parameters.
	// Example: /etc/ssl/dhparam.pem
	SSLDHParam Opt[string] `param:"ssl_dhparam" type:"Optional[String]" nginx:"ssl_dhparam" needs:"ssl"`
	// The curves offered for key exchange.
	// Example: X25519:prime256v1
	SSLECDHCurve Opt[string] `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" needs:"ssl"`
	// Where TLS sessions are kept for reuse.
	// Example: shared:TLS:20m
	SSLCache Opt[string] `param:"ssl_cache" type:"Optional[String]" nginx:"ssl_session_cache,words,onoff" needs:"ssl"`
	// Whether every TLS handshake is refused, as a default server may want.
	SSLRejectHandshake Opt[Switch] `param:"ssl_reject_handshake" type:"Optional[Enum['on', 'off']]" nginx:"ssl_reject_handshake" needs:"ssl" since:"unreleased"`
	// Whether TLS 1.3 takes a request before the handshake ends, at the risk of replay.
	SSLEarlyData Opt[Switch] `param:"ssl_early_data" type:"Optional[Enum['on', 'off']]" nginx:"ssl_early_data" needs:"ssl" since:"unreleased"`
	// How long a TLS session may be reused.
	// Example: 1h
	SSLSessionTimeout Opt[Time] `param:"ssl_session_timeout" type:"Optional[String]" nginx:"ssl_session_timeout" needs:"ssl"`
	// Whether sessions may be resumed through tickets.
	// Example: off
	SSLSessionTickets Opt[Switch] `param:"ssl_session_tickets" type:"Optional[Enum['on', 'off']]" nginx:"ssl_session_tickets,onoff" needs:"ssl"`
	// The file with the key that encrypts session tickets.
	// Example: /etc/ssl/ticket.key
	SSLSessionTicketKey Opt[string] `param:"ssl_session_ticket_key" type:"Optional[String]" nginx:"ssl_session_ticket_key" needs:"ssl"`
	// The size of the TLS records that are sent.
	// Example: 4k
	SSLBufferSize Opt[Size] `param:"ssl_buffer_size" type:"Optional[String]" nginx:"ssl_buffer_size" needs:"ssl"`
	// The TLS versions allowed.
	// Example: TLSv1.2 TLSv1.3
	SSLProtocols Opt[string] `param:"ssl_protocols" type:"Optional[String]" nginx:"ssl_protocols,words" needs:"ssl"`
	// The ciphers allowed, as OpenSSL names them.
	// Example: HIGH:!aNULL:!MD5
	SSLCiphers Opt[string] `param:"ssl_ciphers" type:"Optional[String]" nginx:"ssl_ciphers" needs:"ssl"`
	// Whether the server's order of ciphers beats the client's.
	SSLPreferServerCiphers Opt[Switch] `param:"ssl_prefer_server_ciphers" type:"Optional[Enum['on', 'off']]" nginx:"ssl_prefer_server_ciphers" needs:"ssl"`
	// The file of revoked client certificates.
	// Example: /etc/ssl/revoked.pem
	SSLCRL Opt[string] `param:"ssl_crl" type:"Optional[String]" nginx:"ssl_crl" needs:"ssl"`
	// Whether OCSP answers are sent with the certificate.
	SSLStapling Opt[bool] `param:"ssl_stapling" type:"Boolean" default:"false" nginx:"ssl_stapling,if-on" needs:"ssl"`
	// A file with the OCSP answer to staple.
	// Example: /etc/ssl/ocsp.der
	SSLStaplingFile Opt[string] `param:"ssl_stapling_file" type:"Optional[String]" nginx:"ssl_stapling_file" needs:"ssl"`
	// The OCSP responder, in place of the certificate's own.
	// Example: http://ocsp.example.com
	SSLStaplingResponder Opt[string] `param:"ssl_stapling_responder" type:"Optional[String]" nginx:"ssl_stapling_responder" needs:"ssl"`
	// Whether OCSP answers are verified.
	SSLStaplingVerify Opt[bool] `param:"ssl_stapling_verify" type:"Boolean" default:"false" nginx:"ssl_stapling_verify,if-on" needs:"ssl"`
	// Authorities that are trusted without being named to clients.
	// Example: /etc/ssl/ca.pem
	SSLTrustedCert Opt[string] `param:"ssl_trusted_cert" type:"Optional[String]" nginx:"ssl_trusted_certificate" needs:"ssl"`
	// The longest chain allowed for a client certificate.
	// Example: 2
	SSLVerifyDepth Opt[int] `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" needs:"ssl"`
	// The file of passphrases for private keys.
	// Example: /etc/ssl/passwords
	SSLPasswordFile Opt[string] `param:"ssl_password_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_password_file" needs:"ssl" since:"1.1.0"`
	// Whether SPDY is offered. nginx dropped it in 1.9.5.
	SPDY Opt[Switch] `param:"spdy" type:"Enum['on', 'off']" default:"$nginx::spdy" needs:"ssl" none:"drop"`
	// Whether HTTP/2 is offered.
	HTTP2 Opt[Switch] `param:"http2" type:"Enum['on', 'off']" default:"$nginx::http2" nginx:"http2" needs:"ssl"`
	// Whether HTTP/3 is offered, on QUIC listeners that an Alt-Svc header announces.
	HTTP3 Opt[Switch] `param:"http3,ours" type:"Enum['on', 'off']" default:"$nginx::http3" needs:"ssl"`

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
	// The longest pause while a request body is read.
	// Example: 30s
	ClientBodyTimeout Opt[Time] `param:"client_body_timeout" type:"Optional[String]" nginx:"client_body_timeout"`
	// How long reading a request's headers may take.
	// Example: 10s
	ClientHeaderTimeout Opt[Time] `param:"client_header_timeout" type:"Optional[String]" nginx:"client_header_timeout"`
	// The largest request body; 0 is no limit.
	// Example: 64m
	ClientMaxBodySize Opt[Size] `param:"client_max_body_size" type:"Optional[String]" nginx:"client_max_body_size"`
	// How long an idle client connection stays open.
	// Example: 30s
	KeepaliveTimeout Opt[Time] `param:"keepalive_timeout,extra" type:"Optional[String[1]]" nginx:"keepalive_timeout,words"`
	// A zone of limit_conn_zone and the most connections for each key of it, or several such.
	// Example: per_ip_connections 10
	LimitConn Opt[[]string] `param:"limit_conn,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"limit_conn,words,each"`
	// Media types to compress, beside text/html.
	// Example: text/css application/json
	GzipTypes Opt[string] `param:"gzip_types" type:"Optional[String]" nginx:"gzip_types,words"`
	// Whether a .gz file is sent in place of the file that was asked for.
	// Example: on
	GzipStatic Opt[Eagerness] `param:"gzip_static" type:"Optional[String]" nginx:"gzip_static,onoff" since:"2.0.0"`
	// The name servers for names that are resolved at run time.
	// Example: [127.0.0.53, valid=30s]
	Resolver Opt[[]string] `param:"resolver" type:"Array" nginx:"resolver,words"`
	// Response headers, by name. To send one with errors too, end it in always.
	// Example: {X-Frame-Options: DENY}
	AddHeader Opt[Pairs] `param:"add_header" type:"Hash" nginx:"add_header,text,pairs"`
	// Whether maintenance_value answers every request.
	Maintenance Opt[bool] `param:"maintenance" type:"Boolean" default:"false"`
	// The directives for maintenance.
	// Example: return 503 Back soon
	MaintenanceValue Opt[string] `param:"maintenance_value" type:"String" default:"return 503" nginx:",directives" needs:"maintenance"`
	// The status to answer every request with, and any URL or text. No location is reached.
	// Example: 301 https://example.org$request_uri
	Return Opt[string] `param:"return,ours" type:"Optional[String[1]]" nginx:"return,words"`
	// Whether nginx's own redirects carry the scheme, host and port.
	AbsoluteRedirect Opt[Switch] `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect"`
	// Whether a connection that timed out is reset, and not closed.
	ResetTimedoutConnection Opt[Switch] `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" when:"a server without TLS" since:"3.1.0"`
	// The access log, or several; off for none, absent to inherit. By default it is named after the
	// title.
	// Example: /var/log/nginx/site.log
	AccessLog Opt[[]string] `param:"access_log" type:"Optional[Variant[String, Array]]" nginx:"access_log,words,each,onoff"`
	// The format of the access log.
	// Example: combined
	FormatLog Opt[string] `param:"format_log" type:"Optional[String]" default:"$nginx::http_format_log" when:"a log of its own"`
	// The proxies that are trusted to give the client's address.
	// Example: [192.0.2.0/24]
	SetRealIPFrom Opt[[]string] `param:"set_real_ip_from,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"set_real_ip_from,each" since:"8.0.0"`
	// The header in which a trusted proxy gives the client's address.
	// Example: X-Forwarded-For
	RealIPHeader Opt[string] `param:"real_ip_header,extra" type:"Optional[String[1]]" nginx:"real_ip_header" since:"8.0.0"`
	// Whether trusted addresses in that header are passed over, to find the client behind them.
	RealIPRecursive Opt[Switch] `param:"real_ip_recursive,extra" type:"Optional[Enum['on', 'off']]" nginx:"real_ip_recursive" since:"8.0.0"`
	// The error log, or several; absent to inherit. By default it is named after the title.
	// Example: /var/log/nginx/site.err
	ErrorLog Opt[[]string] `param:"error_log" type:"Optional[Variant[String, Array]]" nginx:"error_log,words,each"`
	// The mildest level that the error log records.
	ErrorLogSeverity Opt[LogLevel] `param:"error_log_severity" type:"Optional[Nginx::ErrorLogSeverity]" when:"a log of its own" since:"6.0.0"`
	// Error pages, by status.
	// Example: {404: /missing.html}
	ErrorPages Opt[Pairs] `param:"error_pages" type:"Optional[Hash]" nginx:"error_page,words,pairs"`
	// Lua code for the log phase.
	// Example: ngx.log(ngx.INFO, 1)
	LogByLua Opt[string] `param:"log_by_lua" type:"Optional[String]" nginx:"log_by_lua,single-quoted" when:"a server without TLS"`
	// A Lua file for the log phase.
	// Example: /etc/nginx/log.lua
	LogByLuaFile Opt[string] `param:"log_by_lua_file" type:"Optional[String]" nginx:"log_by_lua_file,quoted" when:"a server without TLS"`
	// CGI parameters for Passenger 4.
	// Example: {SITE: shop}
	PassengerCGIParam Opt[Pairs] `param:"passenger_cgi_param" type:"Optional[Hash]" nginx:"passenger_set_cgi_param,pairs"`
	// Request headers for Passenger.
	// Example: {X-Site: shop}
	PassengerSetHeader Opt[Pairs] `param:"passenger_set_header" type:"Optional[Hash]" nginx:"passenger_set_header,pairs"`
	// Environment variables for Passenger.
	// Example: {SITE: shop}
	PassengerEnvVar Opt[Pairs] `param:"passenger_env_var" type:"Optional[Hash]" nginx:"passenger_env_var,pairs"`
	// URLs that Passenger asks for at start-up.
	// Example: http://example.com/
	PassengerPreStart Opt[[]string] `param:"passenger_pre_start" type:"Optional[Variant[Array[String], String]]" nginx:"passenger_pre_start,each" when:"a server without TLS"`
	// Files to include.
	// Example: [snippets/common.conf]
	IncludeFiles Opt[[]string] `param:"include_files" type:"Optional[Array[String]]" nginx:"include,each"`
	// nginx text written before the generated directives.
	// Example: 'set $early 1;'
	RawPrepend Opt[[]string] `param:"raw_prepend" type:"Optional[Variant[Array[String], String]]" nginx:",raw"`
	// nginx text written after the generated directives.
	// Example: 'set $late 1;'
	RawAppend Opt[[]string] `param:"raw_append" type:"Optional[Variant[Array[String], String]]" nginx:",raw"`
	// Directives written early in the server.
	// Example: {charset: utf-8}
	ServerCfgPrepend Variant `param:"server_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" old:"vhost_cfg_prepend"`
	// Directives written after the locations.
	// Example: {etag: off}
	ServerCfgAppend Variant `param:"server_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" old:"vhost_cfg_append"`
	// Directives written early in the TLS server alone.
	// Example: {keepalive_timeout: 70s}
	ServerCfgSSLPrepend Variant `param:"server_cfg_ssl_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" needs:"ssl" old:"vhost_cfg_ssl_prepend"`
	// Directives written after the locations of the TLS server alone.
	// Example: {log_not_found: off}
	ServerCfgSSLAppend Variant `param:"server_cfg_ssl_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" needs:"ssl" old:"vhost_cfg_ssl_append"`

	// Whether there is a location / that takes the parameters below.
	UseDefaultLocation Opt[bool] `param:"use_default_location" type:"Boolean" default:"true" none:"drop" when:"a server that does more than redirect"`
	// The directory of files to serve. Inline locations inherit it.
	// Example: /srv/www
	WWWRoot Opt[string] `param:"www_root" type:"Optional[String]" nginx:"root" implied:"www_root"`
	// The files to try when a directory is asked for.
	// Example: [index.html]
	IndexFiles Opt[[]string] `param:"index_files" type:"Array" default:"[index.html, index.htm, index.php]" nginx:"index,words" implied:"index_files" when:"a server that does more than redirect"`
	// Whether a directory without an index file is listed.
	// Example: on
	Autoindex Opt[Switch] `param:"autoindex" type:"Optional[String]" nginx:"autoindex,onoff" implied:"autoindex"`
	// Whether listings give sizes in bytes, and not rounded.
	AutoindexExactSize Opt[Switch] `param:"autoindex_exact_size" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_exact_size" implied:"autoindex_exact_size" since:"1.1.0"`
	// The format of directory listings.
	AutoindexFormat Opt[ListingFormat] `param:"autoindex_format" type:"Optional[Enum['html', 'xml', 'json', 'jsonp']]" nginx:"autoindex_format" implied:"autoindex_format" since:"1.1.0"`
	// Whether listings give local times, and not UTC.
	AutoindexLocaltime Opt[Switch] `param:"autoindex_localtime" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_localtime" implied:"autoindex_localtime" since:"1.1.0"`
	// [Location.TryFiles] for location /.
	TryFiles Opt[[]string] `param:"try_files" type:"Optional[Array[String]]" implied:"try_files"`
	// [Location.RewriteRules] for location /.
	RewriteRules Opt[[]string] `param:"rewrite_rules" type:"Array" implied:"rewrite_rules"`
	// [Location.LocationSatisfy] for location /.
	LocationSatisfy Opt[Satisfy] `param:"location_satisfy" type:"Optional[Enum['any', 'all']]" implied:"location_satisfy"`
	// Addresses that are allowed, in each location that has no rules of its own.
	// Example: [192.0.2.0/24]
	LocationAllow Opt[[]string] `param:"location_allow" type:"Array" implied:"location_allow"`
	// Addresses that are denied, in each location that has no rules of its own.
	// Example: [all]
	LocationDeny Opt[[]string] `param:"location_deny" type:"Array" implied:"location_deny"`
	// [Location.Proxy] for location /.
	Proxy Opt[string] `param:"proxy" type:"Optional[String]" implied:"proxy"`
	// [Location.ProxyRedirect] for location /.
	ProxyRedirect Opt[string] `param:"proxy_redirect" type:"Optional[Variant[String, Array[String]]]" implied:"proxy_redirect"`
	// [Location.ProxyReadTimeout] for location /.
	ProxyReadTimeout Opt[Time] `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" implied:"proxy_read_timeout"`
	// [Location.ProxySendTimeout] for location /.
	ProxySendTimeout Opt[Time] `param:"proxy_send_timeout" type:"String" default:"$nginx::proxy_send_timeout" implied:"proxy_send_timeout"`
	// [Location.ProxyConnectTimeout] for location /.
	ProxyConnectTimeout Opt[Time] `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" implied:"proxy_connect_timeout"`
	// [Location.ProxySetHeader] for location /.
	ProxySetHeader Opt[[]string] `param:"proxy_set_header" type:"Array[String]" default:"$nginx::proxy_set_header" implied:"proxy_set_header"`
	// [Location.ProxyAddHeader] for location /.
	ProxyAddHeader Opt[Pairs] `param:"proxy_add_header,ours" type:"Optional[Hash]" implied:"proxy_add_header"`
	// [Location.WebSocket] for location /.
	WebSocket Opt[bool] `param:"websocket,ours" type:"Optional[Boolean]" implied:"websocket"`
	// [Location.ProxySSLServerName] for location /.
	ProxySSLServerName Opt[Switch] `param:"proxy_ssl_server_name,ours" type:"Optional[Enum['on', 'off']]" implied:"proxy_ssl_server_name"`
	// [Location.ProxySSLName] for location /.
	ProxySSLName Opt[string] `param:"proxy_ssl_name,ours" type:"Optional[String[1]]" implied:"proxy_ssl_name"`
	// [Location.ProxySSLVerify] for location /.
	ProxySSLVerify Opt[Switch] `param:"proxy_ssl_verify,ours" type:"Optional[Enum['on', 'off']]" implied:"proxy_ssl_verify"`
	// [Location.ProxySSLVerifyDepth] for location /.
	ProxySSLVerifyDepth Opt[int] `param:"proxy_ssl_verify_depth,ours" type:"Optional[Integer[0]]" implied:"proxy_ssl_verify_depth"`
	// [Location.ProxySSLTrustedCertificate] for location /.
	ProxySSLTrustedCertificate Opt[string] `param:"proxy_ssl_trusted_certificate,ours" type:"Optional[String[1]]" implied:"proxy_ssl_trusted_certificate"`
	// [Location.ProxySSLCertificate] for location /.
	ProxySSLCertificate Opt[string] `param:"proxy_ssl_certificate,ours" type:"Optional[String[1]]" implied:"proxy_ssl_certificate"`
	// [Location.ProxySSLCertificateKey] for location /.
	ProxySSLCertificateKey Opt[string] `param:"proxy_ssl_certificate_key,ours" type:"Optional[String[1]]" implied:"proxy_ssl_certificate_key"`
	// [Location.ProxyHideHeader] for location /.
	ProxyHideHeader Opt[[]string] `param:"proxy_hide_header" type:"Array[String]" default:"$nginx::proxy_hide_header" implied:"proxy_hide_header"`
	// [Location.ProxyPassHeader] for location /.
	ProxyPassHeader Opt[[]string] `param:"proxy_pass_header" type:"Array[String]" default:"$nginx::proxy_pass_header" implied:"proxy_pass_header"`
	// [Location.ProxyCache] for location /.
	ProxyCache Opt[string] `param:"proxy_cache" type:"Optional[String]" implied:"proxy_cache"`
	// [Location.ProxyCacheKey] for location /.
	ProxyCacheKey Opt[string] `param:"proxy_cache_key" type:"Optional[String]" implied:"proxy_cache_key"`
	// [Location.ProxyCacheUseStale] for location /.
	ProxyCacheUseStale Opt[string] `param:"proxy_cache_use_stale" type:"Optional[String]" implied:"proxy_cache_use_stale"`
	// [Location.ProxyCacheValid] for location /.
	ProxyCacheValid Opt[[]string] `param:"proxy_cache_valid" type:"Optional[Variant[Array[String], String, Hash[String[1], String[1]]]]" implied:"proxy_cache_valid"`
	// [Location.ProxyCacheLock] for location /.
	ProxyCacheLock Opt[Switch] `param:"proxy_cache_lock" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_lock"`
	// [Location.ProxyCacheBackgroundUpdate] for location /.
	ProxyCacheBackgroundUpdate Opt[Switch] `param:"proxy_cache_background_update" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_background_update" since:"4.3.0"`
	// [Location.ProxyCacheConvertHead] for location /.
	ProxyCacheConvertHead Opt[Switch] `param:"proxy_cache_convert_head" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_convert_head" since:"4.3.0"`
	// [Location.ProxyCacheBypass] for location /.
	ProxyCacheBypass Opt[[]string] `param:"proxy_cache_bypass" type:"Optional[Variant[Array[String], String]]" implied:"proxy_cache_bypass"`
	// [Location.ProxyMethod] for location /.
	ProxyMethod Opt[string] `param:"proxy_method" type:"Optional[String]" implied:"proxy_method"`
	// [Location.ProxyHTTPVersion] for location /.
	ProxyHTTPVersion Opt[HTTPVersion] `param:"proxy_http_version" type:"Optional[String]" implied:"proxy_http_version"`
	// [Location.ProxySetBody] for location /.
	ProxySetBody Opt[string] `param:"proxy_set_body" type:"Optional[String]" implied:"proxy_set_body"`
	// [Location.ProxyBuffering] for location /.
	ProxyBuffering Opt[Switch] `param:"proxy_buffering" type:"Optional[String]" implied:"proxy_buffering"`
	// [Location.ProxyRequestBuffering] for location /.
	ProxyRequestBuffering Opt[Switch] `param:"proxy_request_buffering" type:"Optional[String]" implied:"proxy_request_buffering" since:"2.0.0"`
	// [Location.ProxyMaxTempFileSize] for location /.
	ProxyMaxTempFileSize Opt[Size] `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" implied:"proxy_max_temp_file_size"`
	// [Location.ProxyBusyBuffersSize] for location /.
	ProxyBusyBuffersSize Opt[Size] `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" implied:"proxy_busy_buffers_size"`
	// [Location.FastCGI] for location /.
	FastCGI Opt[string] `param:"fastcgi" type:"Optional[String]" implied:"fastcgi"`
	// [Location.FastCGIIndex] for location /.
	FastCGIIndex Opt[string] `param:"fastcgi_index" type:"Optional[String]" implied:"fastcgi_index"`
	// [Location.FastCGIParam] for location /.
	FastCGIParam Opt[Pairs] `param:"fastcgi_param" type:"Optional[Hash]" implied:"fastcgi_param"`
	// [Location.FastCGIParams] for location /.
	FastCGIParams Opt[string] `param:"fastcgi_params" type:"String" default:"${nginx::conf_dir}/fastcgi.conf" implied:"fastcgi_params"`
	// [Location.FastCGIScript] for location /.
	FastCGIScript Opt[string] `param:"fastcgi_script" type:"Optional[String]" implied:"fastcgi_script"`
	// [Location.UWSGI] for location /.
	UWSGI Opt[string] `param:"uwsgi" type:"Optional[String]" implied:"uwsgi"`
	// [Location.UWSGIParams] for location /.
	UWSGIParams Opt[string] `param:"uwsgi_params" type:"String" default:"${nginx::conf_dir}/uwsgi_params" implied:"uwsgi_params"`
	// [Location.UWSGIReadTimeout] for location /.
	UWSGIReadTimeout Opt[Time] `param:"uwsgi_read_timeout" type:"Optional[String]" implied:"uwsgi_read_timeout"`
	// [Location.DAVMethods] for location /.
	DAVMethods Opt[[]string] `param:"dav_methods" type:"Optional[Variant[Enum['off'], Array[Enum['PUT', 'DELETE', 'MKCOL', 'COPY', 'MOVE'], 1]]]" implied:"dav_methods" since:"8.0.0"`
	// [Location.DAVAccess] for location /.
	DAVAccess Opt[string] `param:"dav_access" type:"Optional[String[1]]" implied:"dav_access" since:"8.0.0"`
	// [Location.CreateFullPutPath] for location /.
	CreateFullPutPath Opt[Switch] `param:"create_full_put_path" type:"Optional[Enum['on', 'off']]" implied:"create_full_put_path" since:"8.0.0"`
	// [Location.MinDeleteDepth] for location /.
	MinDeleteDepth Opt[int] `param:"min_delete_depth" type:"Optional[Integer[0]]" implied:"min_delete_depth" since:"8.0.0"`
	// [Location.ProxyNextUpstreamTries] for location /.
	ProxyNextUpstreamTries Opt[int] `param:"proxy_next_upstream_tries" type:"Optional[Integer]" implied:"proxy_next_upstream_tries" since:"8.2.0"`
	// [Location.ProxyNextUpstreamTimeout] for location /.
	ProxyNextUpstreamTimeout Opt[Time] `param:"proxy_next_upstream_timeout" type:"Optional[Nginx::Time]" implied:"proxy_next_upstream_timeout" since:"8.2.0"`
	// [Location.UWSGIParam] for location /.
	UWSGIParam Opt[Pairs] `param:"uwsgi_param" type:"Optional[Hash]" implied:"uwsgi_param" since:"8.0.0"`
	// [Location.GRPC] for location /.
	GRPC Opt[string] `param:"grpc" type:"Optional[String]" implied:"grpc" since:"7.0.0"`
	// [Location.ProxyNextUpstream] for location /.
	ProxyNextUpstream Opt[string] `param:"proxy_next_upstream" type:"Optional[String[1]]" implied:"proxy_next_upstream" since:"7.0.0"`
	// [Location.LocationCustomCfg] for location /.
	LocationCustomCfg Variant `param:"location_custom_cfg" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg"`
	// [Location.LocationCfgPrepend] for location /.
	LocationCfgPrepend Variant `param:"location_cfg_prepend" type:"Optional[Nginx::Directives]" implied:"location_cfg_prepend"`
	// [Location.LocationCfgAppend] for location /.
	LocationCfgAppend Variant `param:"location_cfg_append" type:"Optional[Nginx::Directives]" implied:"location_cfg_append"`
	// [Location.LocationCustomCfgPrepend] for location /.
	LocationCustomCfgPrepend Variant `param:"location_custom_cfg_prepend" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg_prepend"`
	// [Location.LocationCustomCfgAppend] for location /.
	LocationCustomCfgAppend Variant `param:"location_custom_cfg_append" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg_append"`
	// [Location.RawPrepend] for location /.
	LocationRawPrepend Opt[[]string] `param:"location_raw_prepend" type:"Optional[Variant[Array[String], String]]" implied:"raw_prepend"`
	// [Location.RawAppend] for location /.
	LocationRawAppend Opt[[]string] `param:"location_raw_append" type:"Optional[Variant[Array[String], String]]" implied:"raw_append"`

	// The server's locations, by title.
	// Example: {/static/: {expires: 30d}}
	Locations []Location `param:"locations" type:"Hash" defaults:"locations_defaults"`
	// Parameters for each of locations that lacks them.
	// Example: {index_files: []}
	LocationsDefaults *Location `param:"locations_defaults" type:"Hash"`
	// Maps, by the name of the variable that they set.
	// Example: {kind: {string: $uri, mappings: {/a: one}}}
	StringMappings []Map `param:"string_mappings" type:"Hash"`
	// Geos, by the name of the variable that they set.
	// Example: {office: {networks: {192.0.2.0/24: 1}}}
	GeoMappings []Geo `param:"geo_mappings" type:"Hash"`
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
