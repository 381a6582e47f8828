package schema

// A Location is a location block.
type Location struct {
	declared `kind:"location"`

	Title string

	Ensure   Opt[string]   `param:"ensure" type:"Enum['present', 'absent']" default:"present" doc:"Whether it is written."`
	Location Opt[string]   `param:"location" type:"String" default:"$name" example:"~* \\.(png|jpg)$" doc:"What it matches, with any modifier."`
	Server   Opt[[]string] `param:"server" type:"Optional[Variant[String[1], Array[String[1], 1]]]" old:"vhost" example:"example.com" doc:"The title of its server, or of several."`
	Priority Opt[int]      `param:"priority" type:"Integer[401, 599]" default:"500" example:"450" doc:"Its rank among the server's locations, lowest first."`
	SSL      Opt[bool]     `param:"ssl" type:"Boolean" default:"false" doc:"Whether it is in the TLS server too."`
	SSLOnly  Opt[bool]     `param:"ssl_only" type:"Boolean" default:"false" doc:"Whether it is in the TLS server alone."`

	Internal                Opt[bool]     `param:"internal" type:"Boolean" default:"false" nginx:"internal,flag" doc:"Whether only nginx's own redirects may reach it."`
	MP4                     Opt[bool]     `param:"mp4" type:"Boolean" default:"false" nginx:"mp4,flag" doc:"Whether MP4 files may be played from any point."`
	FLV                     Opt[bool]     `param:"flv" type:"Boolean" default:"false" nginx:"flv,flag" doc:"Whether FLV files may be played from any point."`
	LocationSatisfy         Opt[string]   `param:"location_satisfy" type:"Optional[Enum['any', 'all']]" nginx:"satisfy" doc:"Whether any or all of the access rules must allow a request."`
	Expires                 Opt[string]   `param:"expires" type:"Optional[String]" nginx:"expires,words,onoff" example:"30d" doc:"How long clients may cache an answer."`
	LocationAllow           Opt[[]string] `param:"location_allow" type:"Optional[Array]" nginx:"allow,each,unique" example:"[192.0.2.0/24]" doc:"Addresses that are allowed."`
	LocationDeny            Opt[[]string] `param:"location_deny" type:"Optional[Array]" nginx:"deny,each,unique" example:"[all]" doc:"Addresses that are denied, after those allowed."`
	AbsoluteRedirect        Opt[string]   `param:"absolute_redirect" type:"Optional[Enum['on', 'off']]" nginx:"absolute_redirect" doc:"Whether nginx's own redirects carry the scheme, host and port."`
	AuthBasic               Opt[string]   `param:"auth_basic" type:"Optional[String]" nginx:"auth_basic,quoted,onoff" example:"Staff only" doc:"The realm for which a password is asked, or off."`
	AuthBasicUserFile       Opt[string]   `param:"auth_basic_user_file" type:"Optional[String]" nginx:"auth_basic_user_file" example:"/etc/nginx/htpasswd" doc:"The file of user names and password hashes."`
	AuthRequest             Opt[string]   `param:"auth_request" type:"Optional[String]" nginx:"auth_request,onoff" example:"/auth" doc:"The URI whose answer decides whether a request is allowed."`
	RewriteRules            Opt[[]string] `param:"rewrite_rules" type:"Array" nginx:"rewrite,words,each" example:"['^/old/(.*)$ /new/$1 permanent']" doc:"Rewrites, in order."`
	Return                  Opt[string]   `param:"return,ours" type:"Optional[String[1]]" nginx:"return,words" example:"301 /new/" doc:"The status to answer with, and any URL or text. It comes after rewrite_rules."`
	LimitZone               Opt[[]string] `param:"limit_zone" type:"Optional[Variant[String[1], Array[String[1], 1]]]" nginx:"limit_req zone=,words,each" example:"per_ip burst=20" doc:"The zone of a rate limit, with its options, or several."`
	ResetTimedoutConnection Opt[string]   `param:"reset_timedout_connection" type:"Optional[Enum['on', 'off']]" nginx:"reset_timedout_connection" doc:"Whether a connection that timed out is reset, and not closed."`
	LocationAlias           Opt[string]   `param:"location_alias" type:"Optional[String]" nginx:"alias" example:"/srv/files/" doc:"The directory that stands for the matched part of the path."`
	GzipStatic              Opt[string]   `param:"gzip_static" type:"Optional[Enum['on', 'off', 'always']]" nginx:"gzip_static,onoff" example:"on" doc:"Whether a .gz file is sent in place of the file that was asked for."`
	AddHeader               Opt[Pairs]    `param:"add_header" type:"Hash" nginx:"add_header,text,pairs" example:"{X-Frame-Options: DENY}" doc:"Response headers, by name. To send one with errors too, write {VALUE: always}."`
	DefaultType             Opt[string]   `param:"default_type,extra" type:"Optional[String[1]]" nginx:"default_type" example:"text/plain" doc:"The media type of an answer whose extension gives none."`
	ErrorPages              Opt[Pairs]    `param:"error_pages,extra" type:"Optional[Hash]" nginx:"error_page,words,pairs" example:"{404: /missing.html}" doc:"Error pages, by status, in place of the server's."`
	ClientMaxBodySize       Opt[string]   `param:"client_max_body_size,extra" type:"Optional[Nginx::Size]" nginx:"client_max_body_size" example:"64m" doc:"The largest request body; 0 is no limit."`
	KeepaliveTimeout        Opt[string]   `param:"keepalive_timeout,extra" type:"Optional[String[1]]" nginx:"keepalive_timeout,words" example:"30s" doc:"How long an idle client connection stays open."`
	AccessLog               Opt[[]string] `param:"access_log,extra" type:"Optional[Variant[String[1], Array[String[1]]]]" nginx:"access_log,words,each,onoff" example:"off" doc:"The access log, with any format, or several, in place of the server's; off for none."`
	LogNotFound             Opt[string]   `param:"log_not_found,extra" type:"Optional[Enum['on', 'off']]" nginx:"log_not_found" example:"off" doc:"Whether a missing file is logged as an error."`
	StubStatus              Opt[bool]     `param:"stub_status" type:"Optional[Boolean]" nginx:"stub_status,if-on" doc:"Whether it shows nginx's counters."`
	TryFiles                Opt[[]string] `param:"try_files" type:"Optional[Array]" nginx:"try_files,words" example:"[$uri, =404]" doc:"The files to try, then the fallback."`
	Include                 Opt[[]string] `param:"include" type:"Optional[Array]" nginx:"include,each" example:"[snippets/common.conf]" doc:"Files to include."`

	WWWRoot            Opt[string]   `param:"www_root" type:"Optional[String]" nginx:"root" example:"/srv/www" doc:"The directory of files to serve."`
	IndexFiles         Opt[[]string] `param:"index_files" type:"Array" default:"[index.html, index.htm, index.php]" nginx:"index,words" needs:"!proxy,!fastcgi,!uwsgi" example:"[index.html]" doc:"The files to try when a directory is asked for."`
	Autoindex          Opt[string]   `param:"autoindex" type:"Optional[String]" nginx:"autoindex,onoff" needs:"!proxy,!fastcgi,!uwsgi" example:"on" doc:"Whether a directory without an index file is listed."`
	AutoindexExactSize Opt[string]   `param:"autoindex_exact_size" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_exact_size" needs:"!proxy,!fastcgi,!uwsgi" doc:"Whether listings give sizes in bytes, and not rounded."`
	AutoindexFormat    Opt[string]   `param:"autoindex_format" type:"Optional[Enum['html', 'xml', 'json', 'jsonp']]" nginx:"autoindex_format" needs:"!proxy,!fastcgi,!uwsgi" doc:"The format of directory listings."`
	AutoindexLocaltime Opt[string]   `param:"autoindex_localtime" type:"Optional[Enum['on', 'off']]" nginx:"autoindex_localtime" needs:"!proxy,!fastcgi,!uwsgi" doc:"Whether listings give local times, and not UTC."`

	Proxy                      Opt[string]   `param:"proxy" type:"Optional[String]" nginx:"proxy_pass" example:"http://127.0.0.1:3000" doc:"The URL to pass requests to."`
	ProxyReadTimeout           Opt[string]   `param:"proxy_read_timeout" type:"String" default:"$nginx::proxy_read_timeout" nginx:"proxy_read_timeout" needs:"proxy" example:"30s" doc:"The longest pause while the proxied server's answer is read."`
	ProxyConnectTimeout        Opt[string]   `param:"proxy_connect_timeout" type:"String" default:"$nginx::proxy_connect_timeout" nginx:"proxy_connect_timeout" needs:"proxy" example:"5s" doc:"How long connecting to the proxied server may take."`
	ProxySendTimeout           Opt[string]   `param:"proxy_send_timeout" type:"String" default:"$nginx::proxy_send_timeout" nginx:"proxy_send_timeout" needs:"proxy" example:"30s" doc:"The longest pause while a request is sent to the proxied server."`
	ProxyRedirect              Opt[string]   `param:"proxy_redirect" type:"Optional[String]" default:"$nginx::proxy_redirect" nginx:"proxy_redirect,words,onoff" needs:"proxy" example:"off" doc:"How Location headers from the proxied server are rewritten."`
	ProxyHTTPVersion           Opt[string]   `param:"proxy_http_version" type:"Optional[String]" nginx:"proxy_http_version" needs:"proxy" example:"'1.1'" doc:"The HTTP version spoken to the proxied server."`
	ProxyMethod                Opt[string]   `param:"proxy_method" type:"Optional[String]" nginx:"proxy_method" needs:"proxy" example:"POST" doc:"The method sent in place of the client's."`
	ProxySetBody               Opt[string]   `param:"proxy_set_body" type:"Optional[String]" nginx:"proxy_set_body" needs:"proxy" example:"$request_body" doc:"The body sent in place of the client's."`
	ProxyBuffering             Opt[string]   `param:"proxy_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_buffering,onoff" needs:"proxy" example:"off" doc:"Whether the answer is buffered."`
	ProxyRequestBuffering      Opt[string]   `param:"proxy_request_buffering" type:"Optional[Enum['on', 'off']]" nginx:"proxy_request_buffering,onoff" needs:"proxy" example:"off" doc:"Whether the request body is read in full before it is passed on."`
	ProxyBusyBuffersSize       Opt[string]   `param:"proxy_busy_buffers_size" type:"Optional[Nginx::Size]" nginx:"proxy_busy_buffers_size" needs:"proxy" example:"16k" doc:"How much buffer may be busy sending while the rest is still read."`
	ProxyMaxTempFileSize       Opt[string]   `param:"proxy_max_temp_file_size" type:"Optional[Nginx::Size]" nginx:"proxy_max_temp_file_size" needs:"proxy" example:"512m" doc:"How much of an answer may be buffered on disk; 0 is none."`
	ProxySetHeader             Opt[[]string] `param:"proxy_set_header" type:"Array" default:"$nginx::proxy_set_header" nginx:"proxy_set_header,words,each" needs:"proxy" example:"[Host $host, X-Real-IP $remote_addr]" doc:"Request headers for the proxied server, each a name and a value."`
	ProxyHideHeader            Opt[[]string] `param:"proxy_hide_header" type:"Array" default:"$nginx::proxy_hide_header" nginx:"proxy_hide_header,each" needs:"proxy" example:"[X-Powered-By]" doc:"Headers of the proxied server that the client does not get."`
	ProxyIgnoreHeader          Opt[[]string] `param:"proxy_ignore_header" type:"Array" default:"$nginx::proxy_ignore_header" nginx:"proxy_ignore_headers,words,each" needs:"proxy" example:"[Set-Cookie]" doc:"Headers of the proxied server that nginx does not act on."`
	ProxyPassHeader            Opt[[]string] `param:"proxy_pass_header" type:"Array" default:"$nginx::proxy_pass_header" nginx:"proxy_pass_header,each" needs:"proxy" example:"[Server]" doc:"Headers of the proxied server that nginx would hide, and should not."`
	ProxyCache                 Opt[string]   `param:"proxy_cache" type:"Optional[String]" nginx:"proxy_cache,onoff" needs:"proxy" example:"pages" doc:"The zone that caches answers."`
	ProxyCacheValid            Opt[[]string] `param:"proxy_cache_valid" type:"Optional[Variant[Array, String]]" nginx:"proxy_cache_valid,words,each" needs:"proxy" example:"200 10m" doc:"How long answers are cached, by status."`
	ProxyCacheUseStale         Opt[string]   `param:"proxy_cache_use_stale" type:"Optional[String]" nginx:"proxy_cache_use_stale,words,onoff" needs:"proxy" example:"error timeout" doc:"When an outdated entry may be served."`
	ProxyCacheKey              Opt[string]   `param:"proxy_cache_key" type:"Optional[String]" nginx:"proxy_cache_key" needs:"proxy" example:"$scheme$host$request_uri" doc:"What tells entries apart."`
	ProxyCacheBypass           Opt[[]string] `param:"proxy_cache_bypass" type:"Optional[Variant[Array, String]]" nginx:"proxy_cache_bypass,words,each" needs:"proxy" example:"$http_pragma" doc:"Values that skip the cache when they are not empty or 0."`
	ProxyCacheLock             Opt[string]   `param:"proxy_cache_lock" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_lock" needs:"proxy" doc:"Whether one request at a time fills an entry."`
	ProxyCacheBackgroundUpdate Opt[string]   `param:"proxy_cache_background_update" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_background_update" needs:"proxy" doc:"Whether an outdated entry is served while it is renewed."`
	ProxyCacheConvertHead      Opt[string]   `param:"proxy_cache_convert_head" type:"Optional[Enum['on', 'off']]" nginx:"proxy_cache_convert_head" needs:"proxy" doc:"Whether HEAD becomes GET for caching."`
	ProxyNextUpstream          Opt[string]   `param:"proxy_next_upstream" type:"Optional[String]" nginx:"proxy_next_upstream,words,onoff" needs:"proxy" example:"error timeout" doc:"Which failures move a request on to the next member."`

	FastCGI          Opt[string] `param:"fastcgi" type:"Optional[String]" nginx:"fastcgi_pass" example:"127.0.0.1:9000" doc:"The FastCGI server to pass requests to."`
	FastCGIParams    Opt[string] `param:"fastcgi_params" type:"String" default:"${nginx::conf_dir}/fastcgi.conf" nginx:"include" needs:"fastcgi" example:"fastcgi_params" doc:"The file of FastCGI parameters to include. The default one is written."`
	FastCGIIndex     Opt[string] `param:"fastcgi_index" type:"Optional[String]" nginx:"fastcgi_index" needs:"fastcgi" example:"index.php" doc:"The script for a path that ends in a slash."`
	FastCGISplitPath Opt[string] `param:"fastcgi_split_path" type:"Optional[String]" nginx:"fastcgi_split_path_info" needs:"fastcgi" example:"^(.+\\.php)(/.+)$" doc:"A regex that splits the path into script and rest."`
	FastCGIScript    Opt[string] `param:"fastcgi_script" type:"Optional[String]" needs:"fastcgi" example:"$document_root/index.php" doc:"The SCRIPT_FILENAME, unless fastcgi_param has one."`
	FastCGIParam     Opt[Pairs]  `param:"fastcgi_param" type:"Optional[Hash]" nginx:"fastcgi_param,pairs" needs:"fastcgi" example:"{APP_ENV: production}" doc:"More FastCGI parameters, by name."`
	UWSGI            Opt[string] `param:"uwsgi" type:"Optional[String]" nginx:"uwsgi_pass" example:"127.0.0.1:3031" doc:"The uwsgi server to pass requests to."`
	UWSGIParams      Opt[string] `param:"uwsgi_params" type:"String" default:"${nginx::conf_dir}/uwsgi_params" nginx:"include" needs:"uwsgi" example:"uwsgi_params" doc:"The file of uwsgi parameters to include. The default one is written."`
	UWSGIParam       Opt[Pairs]  `param:"uwsgi_param" type:"Optional[Hash]" nginx:"uwsgi_param,pairs" needs:"uwsgi" example:"{UWSGI_SCHEME: $scheme}" doc:"More uwsgi parameters, by name."`
	UWSGIReadTimeout Opt[string] `param:"uwsgi_read_timeout" type:"Optional[String]" nginx:"uwsgi_read_timeout" needs:"uwsgi" example:"30s" doc:"The longest pause while the uwsgi server's answer is read."`

	LocationCustomCfgPrepend Opt[[]string] `param:"location_custom_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys" example:"['if ($arg_old) { return 410; }']" doc:"Directives written early in the location."`
	LocationCfgPrepend       Opt[[]string] `param:"location_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" example:"{charset: utf-8}" doc:"Directives written after location_custom_cfg_prepend."`
	RawPrepend               Opt[[]string] `param:"raw_prepend" type:"Optional[Variant[String, Array]]" nginx:",raw" example:"'set $early 1;'" doc:"nginx text written before the generated directives."`
	LocationCustomCfg        Opt[[]string] `param:"location_custom_cfg" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" example:"{log_not_found: off}" doc:"Directives written after the generated ones."`
	LocationCfgAppend        Opt[[]string] `param:"location_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" example:"{etag: off}" doc:"Directives written after location_custom_cfg."`
	LocationCustomCfgAppend  Opt[[]string] `param:"location_custom_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=subkeys" example:"['limit_except GET { deny all; }']" doc:"Directives written after location_cfg_append."`
	RawAppend                Opt[[]string] `param:"raw_append" type:"Optional[Variant[String, Array]]" nginx:",raw" example:"'set $late 1;'" doc:"nginx text written after the generated directives."`
	Locations                []Location    `param:"locations,ours" type:"Hash" example:"{'~ \\.php$': {fastcgi: '127.0.0.1:9000'}}" doc:"Nested locations, by title. They come last, and inherit no parameter."`
}
