package mend

// A Description says what a mend does.
type Description struct {
	Name string
	// Does is what nginxgen writes, and Reason what goes wrong with Puppet's output.
	Does, Reason string
}

// Describe returns m's row of [Table].
func (m Mend) Describe() Description { return Table()[m] }

// String returns m's name.
func (m Mend) String() string { return m.Describe().Name }

// Table describes every mend.
func Table() []Description {
	return []Description{
		WrittenOrder: {"written-order",
			"Locations, the keys of directive parameters, map keys and error pages come as written. Servers and members keep Puppet's order.",
			"The module sorts them, and in nginx the first regex, rule or return wins."},
		OwnFiles: {"own-files",
			"Under order: written, a server's file gets a number only if its place decides a request.",
			"With a number on every file, adding or removing one site renames the others."},
		GuardsReach: {"guards-reach",
			"A server's location_allow and location_deny, and the guards in its locations_defaults, hold in each location that has none of its own, but for the ACME path.",
			"The module writes the first into the location / alone, and leaves the second out of it."},
		DenyAdds: {"deny-adds",
			"A location's location_deny is followed by the rules from above, unless it has a rule for all.",
			"A block with any rule of its own inherits none, so one more deny lets everyone else in."},
		NarrowDenyFirst: {"narrow-deny-first",
			"An address in location_deny comes before a wider network in location_allow.",
			"The module writes every allow first, so that deny never acts."},
		EveryBlock: {"location-in-every-block",
			"A location that names its server and does not say ssl is in each block that serves content. The ACME path stays on plain HTTP too.",
			"The module puts it in the plain block alone, so over HTTPS its guard is gone and its scripts are sent as source."},
		CertificateRedirect: {"client-certificate-redirect",
			"A server that demands a client certificate, and names no plain port, redirects plain HTTP to HTTPS.",
			"The module serves the same site on port 80, to anyone."},
		WWWRedirect: {"www-redirect",
			"A server that adds or removes www gets the site's certificate, keeps the port, and never doubles the www.",
			"The module shows another site's certificate, drops the port, and redirects www.example.com to www.www.example.com."},
		IPv6Default: {"ipv6-default-server",
			"Without ipv6_listen_options, a server is the default over IPv6 if it is so over IPv4.",
			"The module's options make the first server the default over IPv6."},
		IPv6MailTLS: {"ipv6-mail-tls",
			"A mail host's ssl_port speaks TLS over IPv6 too.",
			"The module leaves ssl off that listen, so it asks for passwords in plain text."},
		DefaultsYield: {"defaults-yield",
			"A default is left out where the user sets the same in its block or above it, as with timeouts and index files.",
			"The module writes its defaults into each location, where they beat what the server sets."},
		ProxyHeaders: {"proxy-headers-merge",
			"The default headers for a proxied server are merged by name with those that the user sets in the location or above it.",
			"The module's defaults hide the server's headers, and a second Host is sent beside the first."},
		CacheOptions: {"cache-options",
			"An option of one cache, such as inactive, is not followed by that of the class.",
			"The module appends the class's options, and nginx obeys the last."},
		MediaTypes: {"media-types",
			"With mime_types_preserve_defaults, a type's extensions add to its usual ones.",
			"The module replaces them, so adding mjs loses js."},
		GatewayParams: {"gateway-params",
			"A FastCGI or uwsgi parameter takes the place of the stock one of its name. Under an alias, SCRIPT_FILENAME is the file itself.",
			"The module sends both values, and some programs take the first. Under an alias its value names no file."},
		FileLimit: {"file-limit",
			"Above 1024 worker_connections, the default worker_rlimit_nofile is twice their number. false or 0 leaves it out.",
			"The module's limit stays 1024, so workers run out of files first."},
		HeadersAdd: {"headers-add",
			"add_header, and the Alt-Svc of http3, add to the headers from above. One of the same name replaces that, and false removes it.",
			"A block with any add_header of its own inherits none, so one header for caching drops those for security."},
		AlwaysFlag: {"always-flag",
			"A header's value that ends in the word always is sent without that word, and with errors too.",
			"The module sends the word as part of the value."},
		SafeValues: {"safe-values",
			"TLS is 1.2 and 1.3 with forward secrecy. server_tokens, accept_mutex, ssl_session_tickets and ssl_prefer_server_ciphers are off.",
			"The module's defaults allow TLS 1.0 and 3DES, refuse TLS 1.3, and show nginx's version."},
		CacheKey: {"cache-key",
			"Where nothing sets proxy_cache_key, the key holds the request's host.",
			"nginx's own key lacks it, so sites that share an upstream get each other's pages."},
		NoHTTPProxy: {"no-http-proxy",
			"FastCGI gets an empty HTTP_PROXY.",
			"A client's Proxy header would reach the program as the proxy for its own requests."},
		GRPCHTTP2: {"grpc-http2",
			"A server with grpc speaks HTTP/2: over TLS, or on its plain port if it has no TLS.",
			"gRPC clients speak nothing else."},
		VerifyClient: {"verify-client",
			"ssl_verify_client is written without ssl_client_cert too. The authorities are then those of ssl_trusted_cert.",
			"The module drops it, and so asks for no certificate."},
		AbsentMember: {"absent-member",
			"A member with ensure: absent is left out.",
			"The module writes it all the same, so it gets requests."},
		NoErrorLog: {"no-error-log",
			"error_log: off logs nothing.",
			"nginx takes off for the name of a file."},
		PrivateSecrets: {"private-secrets",
			"A file that holds a secret, and is given no mode, cannot be read by other users.",
			"The module's mode is 0644."},
		ModesKept: {"modes-kept",
			"A file that is given no mode keeps a stricter one that it has on the disk.",
			"The module's default would open it to every user."},
	}
}
