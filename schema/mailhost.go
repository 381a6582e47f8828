package schema

// A MailHost is a proxy for IMAP, POP3 or SMTP.
type MailHost struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['absent', 'present']" default:"present"`
	// The name in its greeting.
	// Example: [mail.example.com]
	ServerName Opt[[]string] `param:"server_name" type:"Array" default:"[$name]" nginx:"server_name,words" none:"keep"`
	// The IPv4 address to listen on, or several.
	// Example: 127.0.0.1
	ListenIP Opt[[]string] `param:"listen_ip" type:"Variant[Array[String], String]" default:"*"`
	// The port without TLS. If it is ssl_port too, there is TLS alone.
	// Example: 587
	ListenPort Opt[int] `param:"listen_port,required" type:"Stdlib::Port"`
	// Arguments added to each IPv4 listen.
	// Example: backlog=1024
	ListenOptions Opt[string] `param:"listen_options" type:"Optional[String]" when:"a server without TLS"`
	// Whether to listen on IPv6 too.
	IPv6Enable Opt[bool] `param:"ipv6_enable" type:"Boolean" default:"false"`
	// The IPv6 address to listen on, or several.
	// Example: '::1'
	IPv6ListenIP Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array[String], String]" default:"::" needs:"ipv6_enable"`
	// The IPv6 port.
	// Example: 8080
	IPv6ListenPort Opt[int] `param:"ipv6_listen_port" type:"Stdlib::Port" default:"$listen_port" needs:"ipv6_enable"`
	// Arguments added to each IPv6 listen. The default goes to an address's first listener only.
	// Example: backlog=512
	IPv6ListenOptions Opt[string] `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" none:"drop"`
	// The protocol that it proxies.
	Protocol Opt[MailProtocol] `param:"protocol" type:"Optional[Enum['imap', 'pop3', 'sieve', 'smtp']]" nginx:"protocol"`
	// Whether the SMTP server is told about the client through XCLIENT.
	XClient Opt[Switch] `param:"xclient" type:"Enum['on', 'off']" default:"on" nginx:"xclient"`
	// Whether the PROXY protocol is spoken to the backend.
	ProxyProtocol Opt[Switch] `param:"proxy_protocol" type:"Enum['on', 'off']" default:"off" nginx:"proxy_protocol" when:"nginx_version: 1.19.8 or later" since:"4.2.0"`
	// Whether users are authenticated at the SMTP server too.
	ProxySMTPAuth Opt[Switch] `param:"proxy_smtp_auth" type:"Enum['on', 'off']" default:"off" nginx:"proxy_smtp_auth" when:"nginx_version: 1.19.4 or later" since:"4.2.0"`
	// The URL of the service that authenticates users.
	// Example: 127.0.0.1:9000/auth
	AuthHTTP Opt[string] `param:"auth_http" type:"Optional[String]" nginx:"auth_http"`
	// A header for that service, as a name and a value.
	// Example: X-Auth-Key secret
	AuthHTTPHeader Opt[string] `param:"auth_http_header" type:"Optional[String]" nginx:"auth_http_header,words"`
	// Whether the backend's errors reach the client.
	// Example: on
	ProxyPassErrorMessage Opt[Switch] `param:"proxy_pass_error_message" type:"String" default:"off" nginx:"proxy_pass_error_message,onoff"`
	// The ways to log in to IMAP.
	// Example: plain login
	IMAPAuth Opt[string] `param:"imap_auth" type:"Optional[String]" nginx:"imap_auth,words" needs:"protocol=imap"`
	// The IMAP extensions to announce.
	// Example: [IMAP4rev1, UIDPLUS]
	IMAPCapabilities Opt[[]string] `param:"imap_capabilities" type:"Optional[Array]" nginx:"imap_capabilities,words" needs:"protocol=imap"`
	// The size of the buffer for IMAP commands.
	// Example: 8k
	IMAPClientBuffer Opt[Size] `param:"imap_client_buffer" type:"Optional[String]" nginx:"imap_client_buffer" needs:"protocol=imap"`
	// The ways to log in to POP3.
	// Example: plain apop
	POP3Auth Opt[string] `param:"pop3_auth" type:"Optional[String]" nginx:"pop3_auth,words" needs:"protocol=pop3"`
	// The POP3 extensions to announce.
	// Example: [TOP, USER]
	POP3Capabilities Opt[[]string] `param:"pop3_capabilities" type:"Optional[Array]" nginx:"pop3_capabilities,words" needs:"protocol=pop3"`
	// The ways to log in to SMTP.
	// Example: login plain
	SMTPAuth Opt[string] `param:"smtp_auth" type:"Optional[String]" nginx:"smtp_auth,words" needs:"protocol=smtp"`
	// The SMTP extensions to announce.
	// Example: [PIPELINING]
	SMTPCapabilities Opt[[]string] `param:"smtp_capabilities" type:"Optional[Array]" nginx:"smtp_capabilities,words" needs:"protocol=smtp"`

	// Whether there is a TLS server too.
	SSL Opt[bool] `param:"ssl" type:"Boolean" default:"false"`
	// The port for TLS.
	// Example: 465
	SSLPort Opt[int] `param:"ssl_port" type:"Optional[Stdlib::Port]" needs:"ssl"`
	// Whether clients may, or must, turn TLS on.
	StartTLS Opt[StartTLS] `param:"starttls" type:"Enum['on', 'off', 'only']" default:"off" nginx:"starttls" when:"a server without TLS"`
	// The certificate.
	// Example: /etc/ssl/mail.crt
	SSLCert Opt[string] `param:"ssl_cert" type:"Optional[String]" nginx:"ssl_certificate" when:"ssl or starttls"`
	// The private key.
	// Example: /etc/ssl/mail.key
	SSLKey Opt[string] `param:"ssl_key" type:"Optional[String]" nginx:"ssl_certificate_key" when:"ssl or starttls"`
	// The ciphers allowed, as OpenSSL names them.
	// Example: HIGH:!aNULL:!MD5
	SSLCiphers Opt[string] `param:"ssl_ciphers" type:"String" default:"$nginx::ssl_ciphers" nginx:"ssl_ciphers" when:"ssl or starttls"`
	// The authorities of client certificates. Setting it turns their check on.
	// Example: /etc/ssl/clients.pem
	SSLClientCert Opt[string] `param:"ssl_client_cert" type:"Optional[String]" nginx:"ssl_client_certificate" when:"ssl or starttls"`
	// The longest chain allowed for a client certificate.
	// Example: 2
	SSLVerifyDepth Opt[int] `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" when:"ssl or starttls"`
	// The file of revoked client certificates.
	// Example: /etc/ssl/revoked.pem
	SSLCRL Opt[string] `param:"ssl_crl" type:"Optional[String]" nginx:"ssl_crl" when:"ssl or starttls"`
	// The file of Diffie-Hellman parameters.
	// Example: /etc/ssl/dhparam.pem
	SSLDHParam Opt[string] `param:"ssl_dhparam" type:"Optional[String]" default:"$nginx::ssl_dhparam" nginx:"ssl_dhparam" when:"ssl or starttls"`
	// The curves offered for key exchange.
	// Example: X25519:prime256v1
	SSLECDHCurve Opt[string] `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" when:"ssl or starttls"`
	// The file of passphrases for private keys.
	// Example: /etc/ssl/passwords
	SSLPasswordFile Opt[string] `param:"ssl_password_file" type:"Optional[String]" nginx:"ssl_password_file" when:"ssl or starttls"`
	// Whether the server's order of ciphers beats the client's.
	SSLPreferServerCiphers Opt[Switch] `param:"ssl_prefer_server_ciphers" type:"Enum['on', 'off']" default:"$nginx::ssl_prefer_server_ciphers" nginx:"ssl_prefer_server_ciphers" when:"ssl or starttls"`
	// The TLS versions allowed.
	// Example: TLSv1.2 TLSv1.3
	SSLProtocols Opt[string] `param:"ssl_protocols" type:"String" default:"$nginx::ssl_protocols" nginx:"ssl_protocols,words" when:"ssl or starttls"`
	// Where TLS sessions are kept for reuse.
	// Example: shared:TLS:20m
	SSLSessionCache Opt[string] `param:"ssl_session_cache" type:"Optional[String]" nginx:"ssl_session_cache,words,onoff" when:"ssl or starttls"`
	// The file with the key that encrypts session tickets.
	// Example: /etc/ssl/ticket.key
	SSLSessionTicketKey Opt[string] `param:"ssl_session_ticket_key" type:"Optional[String]" nginx:"ssl_session_ticket_key" when:"ssl or starttls"`
	// Whether sessions may be resumed through tickets.
	// Example: off
	SSLSessionTickets Opt[Switch] `param:"ssl_session_tickets" type:"Optional[String]" nginx:"ssl_session_tickets,onoff" when:"ssl or starttls"`
	// How long a TLS session may be reused.
	// Example: 1h
	SSLSessionTimeout Opt[Time] `param:"ssl_session_timeout" type:"String" default:"5m" nginx:"ssl_session_timeout" when:"ssl or starttls"`
	// Authorities that are trusted without being named to clients.
	// Example: /etc/ssl/ca.pem
	SSLTrustedCert Opt[string] `param:"ssl_trusted_cert" type:"Optional[String]" nginx:"ssl_trusted_certificate" when:"ssl or starttls"`

	// Directives written first.
	// Example: {timeout: 30s}
	MailHostCfgPrepend Variant `param:"mailhost_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys"`
	// Directives written late.
	// Example: {proxy_timeout: 1h}
	MailHostCfgAppend Variant `param:"mailhost_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys"`
	// nginx text written before the generated directives.
	// Example: 'proxy_buffer 8k;'
	RawPrepend Opt[[]string] `param:"raw_prepend" type:"Variant[Array[String], String]" nginx:",raw"`
	// nginx text written after the generated directives.
	// Example: 'auth_http_timeout 5s;'
	RawAppend Opt[[]string] `param:"raw_append" type:"Variant[Array[String], String]" nginx:",raw"`
}
