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
