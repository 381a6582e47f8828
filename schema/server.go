package schema

// A Server is a virtual host: one file, with a server block for plain HTTP, for
// TLS, or for each.
type Server struct {
	declared `kind:"server"`

	Title string

	Ensure                  Opt[string]   `param:"ensure" type:"Enum['absent', 'present']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	ServerName              Opt[[]string] `param:"server_name" type:"Array[String]" default:"[$name]" nginx:"server_name,words" example:"[example.com, www.example.com]" doc:"The host names that it answers for."`
	Listen                  Opt[[]string] `param:"listen,ours" type:"Optional[Array[String[1]]]" nginx:"listen,words,each" example:"['8080', '[::]:8080']" doc:"Whole listen directives. They make one server block, in place of all other listen parameters."`
	ListenIP                Opt[[]string] `param:"listen_ip" type:"Variant[Array, String]" default:"*" needs:"!listen" example:"127.0.0.1" doc:"The IPv4 address to listen on, or several."`
	ListenPort              Opt[[]int]    `param:"listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"80" needs:"!listen" example:"[80, 8080]" doc:"The port for plain HTTP, or several. With ssl, a port that is also an ssl_port serves TLS alone."`
	ListenOptions           Opt[string]   `param:"listen_options" type:"Optional[String]" needs:"!listen" example:"backlog=1024" doc:"Arguments added to each IPv4 listen."`
	ListenUnixSocketEnable  Opt[bool]     `param:"listen_unix_socket_enable" type:"Boolean" default:"false" needs:"!listen" doc:"Whether to listen on a Unix socket too."`
	ListenUnixSocket        Opt[[]string] `param:"listen_unix_socket" type:"Variant[Array[Stdlib::Absolutepath], Stdlib::Absolutepath]" default:"/var/run/nginx.sock" needs:"listen_unix_socket_enable" example:"/run/site.sock" doc:"The Unix socket, or several."`
	ListenUnixSocketOptions Opt[string]   `param:"listen_unix_socket_options" type:"Optional[String]" needs:"listen_unix_socket_enable" example:"backlog=64" doc:"Arguments added to each socket's listen."`
	IPv6Enable              Opt[bool]     `param:"ipv6_enable" type:"Boolean" default:"false" needs:"!listen" doc:"Whether to listen on IPv6 too."`
	IPv6ListenIP            Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array, String]" default:"::" needs:"ipv6_enable" example:"'::1'" doc:"The IPv6 address to listen on, or several."`
	IPv6ListenPort          Opt[[]int]    `param:"ipv6_listen_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"$listen_port" needs:"ipv6_enable" example:"8080" doc:"The IPv6 port for plain HTTP, or several."`
	IPv6ListenOptions       Opt[string]   `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" example:"backlog=512" doc:"Arguments added to each IPv6 listen. The default goes to an address's first listener only."`
	RewriteWWWToNonWWW      Opt[bool]     `param:"rewrite_www_to_non_www" type:"Boolean" default:"false" doc:"Whether www.NAME redirects to NAME."`
	RewriteNonWWWToWWW      Opt[bool]     `param:"rewrite_non_www_to_www" type:"Boolean" default:"false" doc:"Whether NAME redirects to www.NAME."`

	SSL                    Opt[bool]     `param:"ssl" type:"Boolean" default:"false" doc:"Whether there is a TLS server too."`
	SSLPort                Opt[[]int]    `param:"ssl_port" type:"Variant[Stdlib::Port, Array[Stdlib::Port, 1]]" default:"443" needs:"ssl" example:"8443" doc:"The port for TLS, or several."`
	SSLListenOption        Opt[bool]     `param:"ssl_listen_option" type:"Boolean" default:"true" needs:"ssl" doc:"Whether IPv4 listens on ssl_port say ssl."`
	SSLRedirect            Opt[bool]     `param:"ssl_redirect" type:"Boolean" default:"false" old:"rewrite_to_https" doc:"Whether plain HTTP redirects to HTTPS."`
	SSLRedirectPort        Opt[int]      `param:"ssl_redirect_port" type:"Optional[Integer]" needs:"ssl_redirect" example:"8443" doc:"The port that the redirect names, if not ssl_port."`
	ACMEWebroot            Opt[string]   `param:"acme_webroot,ours" type:"Optional[String[1]]" example:"/var/lib/acme" doc:"A directory from which /.well-known/acme-challenge/ is served, over plain HTTP too."`
	SSLCert                Opt[[]string] `param:"ssl_cert" type:"Optional[Variant[String, Boolean, Array[String]]]" nginx:"ssl_certificate,each" needs:"ssl" example:"/etc/ssl/site.crt" doc:"The certificate, or several; false for none."`
	SSLKey                 Opt[[]string] `param:"ssl_key" type:"Optional[Variant[String, Boolean, Array[String]]]" nginx:"ssl_certificate_key,each" needs:"ssl" example:"/etc/ssl/site.key" doc:"The private key, or several; false for none."`
	SSLClientCert          Opt[string]   `param:"ssl_client_cert" type:"Optional[String]" nginx:"ssl_client_certificate" needs:"ssl" example:"/etc/ssl/clients.pem" doc:"The authorities of client certificates. Setting it turns their check on."`
	SSLVerifyClient        Opt[string]   `param:"ssl_verify_client" type:"String" default:"on" nginx:"ssl_verify_client,onoff" needs:"ssl,ssl_client_cert" example:"optional" doc:"How strictly client certificates are checked."`
	SSLDHParam             Opt[string]   `param:"ssl_dhparam" type:"Optional[String]" nginx:"ssl_dhparam" needs:"ssl" example:"/etc/ssl/dhparam.pem" doc:"The file of Diffie-Hellman parameters."`
	SSLECDHCurve           Opt[string]   `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" needs:"ssl" example:"X25519:prime256v1" doc:"The curves offered for key exchange."`
	SSLCache               Opt[string]   `param:"ssl_cache" type:"Optional[String]" nginx:"ssl_session_cache,words,onoff" needs:"ssl" example:"shared:TLS:20m" doc:"Where TLS sessions are kept for reuse."`
	SSLSessionTimeout      Opt[string]   `param:"ssl_session_timeout" type:"Optional[String]" nginx:"ssl_session_timeout" needs:"ssl" example:"1h" doc:"How long a TLS session may be reused."`
	SSLSessionTickets      Opt[string]   `param:"ssl_session_tickets" type:"Optional[Enum['on', 'off']]" nginx:"ssl_session_tickets,onoff" needs:"ssl" example:"off" doc:"Whether sessions may be resumed through tickets."`
	SSLSessionTicketKey    Opt[string]   `param:"ssl_session_ticket_key" type:"Optional[String]" nginx:"ssl_session_ticket_key" needs:"ssl" example:"/etc/ssl/ticket.key" doc:"The file with the key that encrypts session tickets."`
	SSLBufferSize          Opt[string]   `param:"ssl_buffer_size" type:"Optional[String]" nginx:"ssl_buffer_size" needs:"ssl" example:"4k" doc:"The size of the TLS records that are sent."`
	SSLProtocols           Opt[string]   `param:"ssl_protocols" type:"Optional[String]" nginx:"ssl_protocols,words" needs:"ssl" example:"TLSv1.2 TLSv1.3" doc:"The TLS versions allowed."`
	SSLCiphers             Opt[string]   `param:"ssl_ciphers" type:"Optional[String]" nginx:"ssl_ciphers" needs:"ssl" example:"HIGH:!aNULL:!MD5" doc:"The ciphers allowed, as OpenSSL names them."`
	SSLPreferServerCiphers Opt[string]   `param:"ssl_prefer_server_ciphers" type:"Optional[Enum['on', 'off']]" nginx:"ssl_prefer_server_ciphers" needs:"ssl" doc:"Whether the server's order of ciphers beats the client's."`
	SSLCRL                 Opt[string]   `param:"ssl_crl" type:"Optional[String]" nginx:"ssl_crl" needs:"ssl" example:"/etc/ssl/revoked.pem" doc:"The file of revoked client certificates."`
	SSLStapling            Opt[bool]     `param:"ssl_stapling" type:"Boolean" default:"false" nginx:"ssl_stapling,if-on" needs:"ssl" doc:"Whether OCSP answers are sent with the certificate."`
	SSLStaplingFile        Opt[string]   `param:"ssl_stapling_file" type:"Optional[String]" nginx:"ssl_stapling_file" needs:"ssl" example:"/etc/ssl/ocsp.der" doc:"A file with the OCSP answer to staple."`
	SSLStaplingResponder   Opt[string]   `param:"ssl_stapling_responder" type:"Optional[String]" nginx:"ssl_stapling_responder" needs:"ssl" example:"http://ocsp.example.com" doc:"The OCSP responder, in place of the certificate's own."`
	SSLStaplingVerify      Opt[bool]     `param:"ssl_stapling_verify" type:"Boolean" default:"false" nginx:"ssl_stapling_verify,if-on" needs:"ssl" doc:"Whether OCSP answers are verified."`
	SSLTrustedCert         Opt[string]   `param:"ssl_trusted_cert" type:"Optional[String]" nginx:"ssl_trusted_certificate" needs:"ssl" example:"/etc/ssl/ca.pem" doc:"Authorities that are trusted without being named to clients."`
	SSLVerifyDepth         Opt[int]      `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" needs:"ssl" example:"2" doc:"The longest chain allowed for a client certificate."`
	SSLPasswordFile        Opt[string]   `param:"ssl_password_file" type:"Optional[Stdlib::Absolutepath]" nginx:"ssl_password_file" needs:"ssl" example:"/etc/ssl/passwords" doc:"The file of passphrases for private keys."`
	SPDY                   Opt[string]   `param:"spdy" type:"Enum['on', 'off']" default:"$nginx::spdy" needs:"ssl" doc:"Whether SPDY is offered. nginx dropped it in 1.9.5."`
	HTTP2                  Opt[string]   `param:"http2" type:"Enum['on', 'off']" default:"$nginx::http2" nginx:"http2" needs:"ssl" doc:"Whether HTTP/2 is offered."`
	HTTP3                  Opt[string]   `param:"http3,ours" type:"Enum['on', 'off']" default:"$nginx::http3" needs:"ssl" doc:"Whether HTTP/3 is offered, on QUIC listeners that an Alt-Svc header announces."`

	AuthBasic               Opt[string]   `param:"auth_basic" type:"Optional[String]" nginx:"auth_basic,quoted,onoff" example:"Staff only" doc:"The realm for which a password is asked, or off."`
	AuthBasicUserFile       Opt[string]   `param:"auth_basic_user_file" type:"Optional[String]" nginx:"auth_basic_user_file" example:"/etc/nginx/htpasswd" doc:"The file of user names and password hashes."`
	AuthRequest             Opt[string]   `param:"auth_request" type:"Optional[String]" nginx:"auth_request,onoff" example:"/auth" doc:"The URI whose answer decides whether a request is allowed."`
	ClientBodyTimeout       Opt[string]   `param:"client_body_timeout" type:"Optional[String]" nginx:"client_body_timeout" example:"30s" doc:"The longest pause while a request body is read."`
	ClientHeaderTimeout     Opt[string]   `param:"client_header_timeout" type:"Optional[String]" nginx:"client_header_timeout" example:"10s" doc:"How long reading a request's headers may take."`
	ClientMaxBodySize       Opt[string]   `param:"client_max_body_size" type:"Optional[String]" nginx:"client_max_body_size" example:"64m" doc:"The largest request body; 0 is no limit."`
	KeepaliveTimeout        Opt[string]   `param:"keepalive_timeout,extra" type:"Optional[String[1]]" nginx:"keepalive_timeout,words" example:"30s" doc:"How long an idle client connection stays open."`
	GzipTypes               Opt[string]   `param:"gzip_types" type:"Optional[String]" nginx:"gzip_types,words" example:"text/css application/json" doc:"Media types to compress, beside text/html."`
	GzipStatic              Opt[string]   `param:"gzip_static" type:"Optional[String]" nginx:"gzip_static,onoff" example:"on" doc:"Whether a .gz file is sent in place of the file that was asked for."`
	Resolver                Opt[[]string] `param:"resolver" type:"Array" nginx:"resolver,words" example:"[127.0.0.53, valid=30s]" doc:"The name servers for names that are resolved at run time."`
	AddHeader               Opt[Pairs]    `param:"add_header" type:"Hash" nginx:"add_header,text,pairs" example:"{X-Frame-Options: DENY}" doc:"Response headers, by name. To send one with errors too, write {VALUE: always}."`
	Maintenance             Opt[bool]     `param:"maintenance" type:"Boolean" default:"false" doc:"Whether maintenance_value answers every request."`
	MaintenanceValue        Opt[string]   `param:"maintenance_value" type:"String" default:"return 503" nginx:",directives" needs:"maintenance" example:"return 503 Back soon" doc:"The directives for maintenance."`
	Return                  Opt[string]   `param:"return,ours" type:"Optional[String[1]]" nginx:"return,words" example:"301 https://example.org$request_uri" doc:"The status to answer every request with, and any URL or text. No location is reached."`
	AbsoluteRedirect        Opt[string]   `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect" doc:"Whether nginx's own redirects carry the scheme, host and port."`
	ResetTimedoutConnection Opt[string]   `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" needs:"a server without TLS" doc:"Whether a connection that timed out is reset, and not closed."`
	AccessLog               Opt[[]string] `param:"access_log" type:"Optional[Variant[String, Array]]" nginx:"access_log,words,each,onoff" example:"/var/log/nginx/site.log" doc:"The access log, or several; off for none, absent to inherit. By default it is named after the title."`
	FormatLog               Opt[string]   `param:"format_log" type:"Optional[String]" default:"$nginx::http_format_log" needs:"a log of its own" example:"combined" doc:"The format of the access log."`
	ErrorLog                Opt[[]string] `param:"error_log" type:"Optional[Variant[String, Array]]" nginx:"error_log,words,each" example:"/var/log/nginx/site.err" doc:"The error log, or several; absent to inherit. By default it is named after the title."`
	ErrorLogSeverity        Opt[string]   `param:"error_log_severity" type:"Optional[Nginx::ErrorLogSeverity]" needs:"a log of its own" doc:"The mildest level that the error log records."`
	ErrorPages              Opt[Pairs]    `param:"error_pages" type:"Optional[Hash]" nginx:"error_page,words,pairs" example:"{404: /missing.html}" doc:"Error pages, by status."`
	LogByLua                Opt[string]   `param:"log_by_lua" type:"Optional[String]" nginx:"log_by_lua,single-quoted" needs:"a server without TLS" example:"ngx.log(ngx.INFO, 1)" doc:"Lua code for the log phase."`
	LogByLuaFile            Opt[string]   `param:"log_by_lua_file" type:"Optional[String]" nginx:"log_by_lua_file,quoted" needs:"a server without TLS" example:"/etc/nginx/log.lua" doc:"A Lua file for the log phase."`
	PassengerCGIParam       Opt[Pairs]    `param:"passenger_cgi_param" type:"Optional[Hash]" nginx:"passenger_set_cgi_param,pairs" example:"{SITE: shop}" doc:"CGI parameters for Passenger 4."`
	PassengerSetHeader      Opt[Pairs]    `param:"passenger_set_header" type:"Optional[Hash]" nginx:"passenger_set_header,pairs" example:"{X-Site: shop}" doc:"Request headers for Passenger."`
	PassengerEnvVar         Opt[Pairs]    `param:"passenger_env_var" type:"Optional[Hash]" nginx:"passenger_env_var,pairs" example:"{SITE: shop}" doc:"Environment variables for Passenger."`
	PassengerPreStart       Opt[[]string] `param:"passenger_pre_start" type:"Optional[Variant[Array[String], String]]" nginx:"passenger_pre_start,each" needs:"a server without TLS" example:"http://example.com/" doc:"URLs that Passenger asks for at start-up."`
	IncludeFiles            Opt[[]string] `param:"include_files" type:"Optional[Array[String]]" nginx:"include,each" example:"[snippets/common.conf]" doc:"Files to include."`
	RawPrepend              Opt[[]string] `param:"raw_prepend" type:"Optional[Variant[Array[String], String]]" nginx:",raw" example:"'set $early 1;'" doc:"nginx text written before the generated directives."`
	RawAppend               Opt[[]string] `param:"raw_append" type:"Optional[Variant[Array[String], String]]" nginx:",raw" example:"'set $late 1;'" doc:"nginx text written after the generated directives."`
	ServerCfgPrepend        Opt[[]string] `param:"server_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" old:"vhost_cfg_prepend" example:"{charset: utf-8}" doc:"Directives written early in the server."`
	ServerCfgAppend         Opt[[]string] `param:"server_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" old:"vhost_cfg_append" example:"{etag: off}" doc:"Directives written after the locations."`
	ServerCfgSSLPrepend     Opt[[]string] `param:"server_cfg_ssl_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" needs:"ssl" old:"vhost_cfg_ssl_prepend" example:"{keepalive_timeout: 70s}" doc:"Directives written early in the TLS server alone."`
	ServerCfgSSLAppend      Opt[[]string] `param:"server_cfg_ssl_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=allow-first" needs:"ssl" old:"vhost_cfg_ssl_append" example:"{log_not_found: off}" doc:"Directives written after the locations of the TLS server alone."`

	UseDefaultLocation         Opt[bool]     `param:"use_default_location" type:"Boolean" default:"true" doc:"Whether there is a location / that takes the parameters below."`
	WWWRoot                    Opt[string]   `param:"www_root" type:"Optional[String]" nginx:"root" implied:"www_root" example:"/srv/www" doc:"The directory of files to serve. Inline locations inherit it."`
	IndexFiles                 Opt[[]string] `param:"index_files" type:"Array" default:"[index.html, index.htm, index.php]" nginx:"index,words" implied:"index_files" example:"[index.html]" doc:"The files to try when a directory is asked for."`
	Autoindex                  Opt[string]   `param:"autoindex" type:"Optional[String]" nginx:"autoindex,onoff" implied:"autoindex" example:"on" doc:"Whether a directory without an index file is listed."`
	AutoindexExactSize         Opt[string]   `param:"autoindex_exact_size" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_exact_size" implied:"autoindex_exact_size" doc:"Whether listings give sizes in bytes, and not rounded."`
	AutoindexFormat            Opt[string]   `param:"autoindex_format" type:"Optional[Enum['html', 'xml', 'json', 'jsonp']]" nginx:"autoindex_format" implied:"autoindex_format" doc:"The format of directory listings."`
	AutoindexLocaltime         Opt[string]   `param:"autoindex_localtime" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_localtime" implied:"autoindex_localtime" doc:"Whether listings give local times, and not UTC."`
	TryFiles                   Opt[[]string] `param:"try_files" type:"Optional[Array[String]]" implied:"try_files"`
	RewriteRules               Opt[[]string] `param:"rewrite_rules" type:"Array" implied:"rewrite_rules"`
	LocationSatisfy            Opt[string]   `param:"location_satisfy" type:"Optional[Enum['any', 'all']]" implied:"location_satisfy"`
	LocationAllow              Opt[[]string] `param:"location_allow" type:"Array" implied:"location_allow"`
	LocationDeny               Opt[[]string] `param:"location_deny" type:"Array" implied:"location_deny"`
	Proxy                      Opt[string]   `param:"proxy" type:"Optional[String]" implied:"proxy"`
	ProxyRedirect              Opt[string]   `param:"proxy_redirect" type:"Optional[String]" implied:"proxy_redirect"`
	ProxyReadTimeout           Opt[string]   `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" implied:"proxy_read_timeout"`
	ProxySendTimeout           Opt[string]   `param:"proxy_send_timeout" type:"String" default:"$nginx::proxy_send_timeout" implied:"proxy_send_timeout"`
	ProxyConnectTimeout        Opt[string]   `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" implied:"proxy_connect_timeout"`
	ProxySetHeader             Opt[[]string] `param:"proxy_set_header" type:"Array[String]" default:"$nginx::proxy_set_header" implied:"proxy_set_header"`
	ProxyHideHeader            Opt[[]string] `param:"proxy_hide_header" type:"Array[String]" default:"$nginx::proxy_hide_header" implied:"proxy_hide_header"`
	ProxyPassHeader            Opt[[]string] `param:"proxy_pass_header" type:"Array[String]" default:"$nginx::proxy_pass_header" implied:"proxy_pass_header"`
	ProxyCache                 Opt[string]   `param:"proxy_cache" type:"Optional[String]" implied:"proxy_cache"`
	ProxyCacheKey              Opt[string]   `param:"proxy_cache_key" type:"Optional[String]" implied:"proxy_cache_key"`
	ProxyCacheUseStale         Opt[string]   `param:"proxy_cache_use_stale" type:"Optional[String]" implied:"proxy_cache_use_stale"`
	ProxyCacheValid            Opt[[]string] `param:"proxy_cache_valid" type:"Optional[Variant[Array[String], String]]" implied:"proxy_cache_valid"`
	ProxyCacheLock             Opt[string]   `param:"proxy_cache_lock" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_lock"`
	ProxyCacheBackgroundUpdate Opt[string]   `param:"proxy_cache_background_update" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_background_update"`
	ProxyCacheConvertHead      Opt[string]   `param:"proxy_cache_convert_head" type:"Optional[Enum['on', 'off']]" implied:"proxy_cache_convert_head"`
	ProxyCacheBypass           Opt[[]string] `param:"proxy_cache_bypass" type:"Optional[Variant[Array[String], String]]" implied:"proxy_cache_bypass"`
	ProxyMethod                Opt[string]   `param:"proxy_method" type:"Optional[String]" implied:"proxy_method"`
	ProxyHTTPVersion           Opt[string]   `param:"proxy_http_version" type:"Optional[String]" implied:"proxy_http_version"`
	ProxySetBody               Opt[string]   `param:"proxy_set_body" type:"Optional[String]" implied:"proxy_set_body"`
	ProxyBuffering             Opt[string]   `param:"proxy_buffering" type:"Optional[String]" implied:"proxy_buffering"`
	ProxyRequestBuffering      Opt[string]   `param:"proxy_request_buffering" type:"Optional[String]" implied:"proxy_request_buffering"`
	ProxyMaxTempFileSize       Opt[string]   `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" implied:"proxy_max_temp_file_size"`
	ProxyBusyBuffersSize       Opt[string]   `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" implied:"proxy_busy_buffers_size"`
	FastCGI                    Opt[string]   `param:"fastcgi" type:"Optional[String]" implied:"fastcgi"`
	FastCGIIndex               Opt[string]   `param:"fastcgi_index" type:"Optional[String]" implied:"fastcgi_index"`
	FastCGIParam               Opt[Pairs]    `param:"fastcgi_param" type:"Optional[Hash]" implied:"fastcgi_param"`
	FastCGIParams              Opt[string]   `param:"fastcgi_params" type:"String" default:"${nginx::conf_dir}/fastcgi.conf" implied:"fastcgi_params"`
	FastCGIScript              Opt[string]   `param:"fastcgi_script" type:"Optional[String]" implied:"fastcgi_script"`
	UWSGI                      Opt[string]   `param:"uwsgi" type:"Optional[String]" implied:"uwsgi"`
	UWSGIParams                Opt[string]   `param:"uwsgi_params" type:"String" default:"${nginx::conf_dir}/uwsgi_params" implied:"uwsgi_params"`
	UWSGIReadTimeout           Opt[string]   `param:"uwsgi_read_timeout" type:"Optional[String]" implied:"uwsgi_read_timeout"`
	LocationCustomCfg          Opt[[]string] `param:"location_custom_cfg" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg"`
	LocationCfgPrepend         Opt[[]string] `param:"location_cfg_prepend" type:"Optional[Nginx::Directives]" implied:"location_cfg_prepend"`
	LocationCfgAppend          Opt[[]string] `param:"location_cfg_append" type:"Optional[Nginx::Directives]" implied:"location_cfg_append"`
	LocationCustomCfgPrepend   Opt[[]string] `param:"location_custom_cfg_prepend" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg_prepend"`
	LocationCustomCfgAppend    Opt[[]string] `param:"location_custom_cfg_append" type:"Optional[Nginx::Directives]" implied:"location_custom_cfg_append"`
	LocationRawPrepend         Opt[[]string] `param:"location_raw_prepend" type:"Optional[Variant[Array[String], String]]" implied:"raw_prepend"`
	LocationRawAppend          Opt[[]string] `param:"location_raw_append" type:"Optional[Variant[Array[String], String]]" implied:"raw_append"`

	Locations         []Location  `param:"locations" type:"Hash" defaults:"locations_defaults" example:"{/static/: {expires: 30d}}" doc:"The server's locations, by title."`
	LocationsDefaults *Location   `param:"locations_defaults" type:"Hash" example:"{index_files: []}" doc:"Parameters for each of locations that lacks them."`
	StringMappings    []Map       `param:"string_mappings" type:"Hash" example:"{kind: {string: $uri, mappings: {/a: one}}}" doc:"Maps, by the name of the variable that they set."`
	GeoMappings       []Geo       `param:"geo_mappings" type:"Hash" example:"{office: {networks: {192.0.2.0/24: 1}}}" doc:"Geos, by the name of the variable that they set."`
	Owner             Opt[string] `param:"owner" type:"String" default:"$nginx::global_owner" example:"root" doc:"The user who owns its file."`
	Group             Opt[string] `param:"group" type:"String" default:"$nginx::global_group" example:"root" doc:"The group that owns its file."`
	Mode              Opt[string] `param:"mode" type:"String" default:"$nginx::global_mode" example:"'0640'" doc:"The permissions of its file."`
}
