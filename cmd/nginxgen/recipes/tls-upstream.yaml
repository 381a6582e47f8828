nginx::nginx_servers:
  example.com:
    proxy: https://api.example.org
    proxy_add_header: {Host: api.example.org}
    proxy_ssl_server_name: on
    proxy_ssl_verify: on
    proxy_ssl_trusted_certificate: /etc/ssl/certs/ca-certificates.crt
