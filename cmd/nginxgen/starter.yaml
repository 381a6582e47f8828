# Print the configuration:  nginxgen render FILE
# Describe a parameter:     nginxgen explain server.www_root

# TLS 1.2 and 1.3, no version banner, and everything in the order written here.
nginxgen::defaults: modern

nginx::nginx_servers:
  example.com:
    www_root: /srv/www/example.com
    # ssl: true
    # ssl_redirect: true
    # ssl_cert: /etc/ssl/example.com.crt
    # ssl_key: /etc/ssl/example.com.key
    locations:
      /static/:
        expires: 30d
      /api/:
        proxy: http://127.0.0.1:3000
