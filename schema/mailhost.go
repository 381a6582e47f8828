package schema

// A MailHost is a proxy for IMAP, POP3 or SMTP.
type MailHost struct {
	declared `kind:"mailhost"`

	Title string

	Ensure                Opt[string]   `param:"ensure" type:"Enum['absent', 'present']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	ServerName            Opt[[]string] `param:"server_name" type:"Array" default:"[$name]" nginx:"server_name,words" example:"[mail.example.com]" doc:"The name in its greeting."`
	ListenIP              Opt[[]string] `param:"listen_ip" type:"Variant[Array[String], String]" default:"*" example:"127.0.0.1" doc:"The IPv4 address to listen on, or several."`
	ListenPort            Opt[int]      `param:"listen_port,required" type:"Stdlib::Port" example:"587" doc:"The port without TLS. If it is ssl_port too, there is TLS alone."`
	ListenOptions         Opt[string]   `param:"listen_options" type:"Optional[String]" needs:"a server without TLS" example:"backlog=1024" doc:"Arguments added to each IPv4 listen."`
	IPv6Enable            Opt[bool]     `param:"ipv6_enable" type:"Boolean" default:"false" doc:"Whether to listen on IPv6 too."`
	IPv6ListenIP          Opt[[]string] `param:"ipv6_listen_ip" type:"Variant[Array[String], String]" default:"::" needs:"ipv6_enable" example:"'::1'" doc:"The IPv6 address to listen on, or several."`
	IPv6ListenPort        Opt[int]      `param:"ipv6_listen_port" type:"Stdlib::Port" default:"$listen_port" needs:"ipv6_enable" example:"8080" doc:"The IPv6 port."`
	IPv6ListenOptions     Opt[string]   `param:"ipv6_listen_options" type:"String" default:"default ipv6only=on" needs:"ipv6_enable" example:"backlog=512" doc:"Arguments added to each IPv6 listen. The default goes to an address's first listener only."`
	Protocol              Opt[string]   `param:"protocol" type:"Optional[Enum['imap', 'pop3', 'sieve', 'smtp']]" nginx:"protocol" doc:"The protocol that it proxies."`
	XClient               Opt[string]   `param:"xclient" type:"Enum['on', 'off']" default:"on" nginx:"xclient" doc:"Whether the SMTP server is told about the client through XCLIENT."`
	ProxyProtocol         Opt[string]   `param:"proxy_protocol" type:"Enum['on', 'off']" default:"off" nginx:"proxy_protocol" needs:"nginx_version=1.19.8 or later" doc:"Whether the PROXY protocol is spoken to the backend."`
	ProxySMTPAuth         Opt[string]   `param:"proxy_smtp_auth" type:"Enum['on', 'off']" default:"off" nginx:"proxy_smtp_auth" needs:"nginx_version=1.19.4 or later" doc:"Whether users are authenticated at the SMTP server too."`
	AuthHTTP              Opt[string]   `param:"auth_http" type:"Optional[String]" nginx:"auth_http" example:"127.0.0.1:9000/auth" doc:"The URL of the service that authenticates users."`
	AuthHTTPHeader        Opt[string]   `param:"auth_http_header" type:"Optional[String]" nginx:"auth_http_header,words" example:"X-Auth-Key secret" doc:"A header for that service, as a name and a value."`
	ProxyPassErrorMessage Opt[string]   `param:"proxy_pass_error_message" type:"String" default:"off" nginx:"proxy_pass_error_message,onoff" example:"on" doc:"Whether the backend's errors reach the client."`
	IMAPAuth              Opt[string]   `param:"imap_auth" type:"Optional[String]" nginx:"imap_auth,words" needs:"protocol=imap" example:"plain login" doc:"The ways to log in to IMAP."`
	IMAPCapabilities      Opt[[]string] `param:"imap_capabilities" type:"Optional[Array]" nginx:"imap_capabilities,words" needs:"protocol=imap" example:"[IMAP4rev1, UIDPLUS]" doc:"The IMAP extensions to announce."`
	IMAPClientBuffer      Opt[string]   `param:"imap_client_buffer" type:"Optional[String]" nginx:"imap_client_buffer" needs:"protocol=imap" example:"8k" doc:"The size of the buffer for IMAP commands."`
	POP3Auth              Opt[string]   `param:"pop3_auth" type:"Optional[String]" nginx:"pop3_auth,words" needs:"protocol=pop3" example:"plain apop" doc:"The ways to log in to POP3."`
	POP3Capabilities      Opt[[]string] `param:"pop3_capabilities" type:"Optional[Array]" nginx:"pop3_capabilities,words" needs:"protocol=pop3" example:"[TOP, USER]" doc:"The POP3 extensions to announce."`
	SMTPAuth              Opt[string]   `param:"smtp_auth" type:"Optional[String]" nginx:"smtp_auth,words" needs:"protocol=smtp" example:"login plain" doc:"The ways to log in to SMTP."`
	SMTPCapabilities      Opt[[]string] `param:"smtp_capabilities" type:"Optional[Array]" nginx:"smtp_capabilities,words" needs:"protocol=smtp" example:"[PIPELINING]" doc:"The SMTP extensions to announce."`

	SSL                    Opt[bool]   `param:"ssl" type:"Boolean" default:"false" doc:"Whether there is a TLS server too."`
	SSLPort                Opt[int]    `param:"ssl_port" type:"Optional[Stdlib::Port]" needs:"ssl" example:"465" doc:"The port for TLS."`
	StartTLS               Opt[string] `param:"starttls" type:"Enum['on', 'off', 'only']" default:"off" nginx:"starttls" needs:"a server without TLS" doc:"Whether clients may, or must, turn TLS on."`
	SSLCert                Opt[string] `param:"ssl_cert" type:"Optional[String]" nginx:"ssl_certificate" needs:"ssl or starttls" example:"/etc/ssl/mail.crt" doc:"The certificate."`
	SSLKey                 Opt[string] `param:"ssl_key" type:"Optional[String]" nginx:"ssl_certificate_key" needs:"ssl or starttls" example:"/etc/ssl/mail.key" doc:"The private key."`
	SSLCiphers             Opt[string] `param:"ssl_ciphers" type:"String" default:"$nginx::ssl_ciphers" nginx:"ssl_ciphers" needs:"ssl or starttls" example:"HIGH:!aNULL:!MD5" doc:"The ciphers allowed, as OpenSSL names them."`
	SSLClientCert          Opt[string] `param:"ssl_client_cert" type:"Optional[String]" nginx:"ssl_client_certificate" needs:"ssl or starttls" example:"/etc/ssl/clients.pem" doc:"The authorities of client certificates. Setting it turns their check on."`
	SSLVerifyDepth         Opt[int]    `param:"ssl_verify_depth" type:"Optional[Integer]" nginx:"ssl_verify_depth" needs:"ssl or starttls" example:"2" doc:"The longest chain allowed for a client certificate."`
	SSLCRL                 Opt[string] `param:"ssl_crl" type:"Optional[String]" nginx:"ssl_crl" needs:"ssl or starttls" example:"/etc/ssl/revoked.pem" doc:"The file of revoked client certificates."`
	SSLDHParam             Opt[string] `param:"ssl_dhparam" type:"Optional[String]" default:"$nginx::ssl_dhparam" nginx:"ssl_dhparam" needs:"ssl or starttls" example:"/etc/ssl/dhparam.pem" doc:"The file of Diffie-Hellman parameters."`
	SSLECDHCurve           Opt[string] `param:"ssl_ecdh_curve" type:"Optional[String]" nginx:"ssl_ecdh_curve" needs:"ssl or starttls" example:"X25519:prime256v1" doc:"The curves offered for key exchange."`
	SSLPasswordFile        Opt[string] `param:"ssl_password_file" type:"Optional[String]" nginx:"ssl_password_file" needs:"ssl or starttls" example:"/etc/ssl/passwords" doc:"The file of passphrases for private keys."`
	SSLPreferServerCiphers Opt[string] `param:"ssl_prefer_server_ciphers" type:"Enum['on', 'off']" default:"$nginx::ssl_prefer_server_ciphers" nginx:"ssl_prefer_server_ciphers" needs:"ssl or starttls" doc:"Whether the server's order of ciphers beats the client's."`
	SSLProtocols           Opt[string] `param:"ssl_protocols" type:"String" default:"$nginx::ssl_protocols" nginx:"ssl_protocols,words" needs:"ssl or starttls" example:"TLSv1.2 TLSv1.3" doc:"The TLS versions allowed."`
	SSLSessionCache        Opt[string] `param:"ssl_session_cache" type:"Optional[String]" nginx:"ssl_session_cache,words,onoff" needs:"ssl or starttls" example:"shared:TLS:20m" doc:"Where TLS sessions are kept for reuse."`
	SSLSessionTicketKey    Opt[string] `param:"ssl_session_ticket_key" type:"Optional[String]" nginx:"ssl_session_ticket_key" needs:"ssl or starttls" example:"/etc/ssl/ticket.key" doc:"The file with the key that encrypts session tickets."`
	SSLSessionTickets      Opt[string] `param:"ssl_session_tickets" type:"Optional[String]" nginx:"ssl_session_tickets,onoff" needs:"ssl or starttls" example:"off" doc:"Whether sessions may be resumed through tickets."`
	SSLSessionTimeout      Opt[string] `param:"ssl_session_timeout" type:"String" default:"5m" nginx:"ssl_session_timeout" needs:"ssl or starttls" example:"1h" doc:"How long a TLS session may be reused."`
	SSLTrustedCert         Opt[string] `param:"ssl_trusted_cert" type:"Optional[String]" nginx:"ssl_trusted_certificate" needs:"ssl or starttls" example:"/etc/ssl/ca.pem" doc:"Authorities that are trusted without being named to clients."`

	MailHostCfgPrepend Opt[[]string] `param:"mailhost_cfg_prepend" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" example:"{timeout: 30s}" doc:"Directives written first."`
	MailHostCfgAppend  Opt[[]string] `param:"mailhost_cfg_append" type:"Optional[Nginx::Directives]" nginx:",directives,sort=keys" example:"{proxy_timeout: 1h}" doc:"Directives written late."`
	RawPrepend         Opt[[]string] `param:"raw_prepend" type:"Variant[Array[String], String]" nginx:",raw" example:"'proxy_buffer 8k;'" doc:"nginx text written before the generated directives."`
	RawAppend          Opt[[]string] `param:"raw_append" type:"Variant[Array[String], String]" nginx:",raw" example:"'auth_http_timeout 5s;'" doc:"nginx text written after the generated directives."`
}
