nginx::nginx_servers:
  example.com:
    proxy: http://127.0.0.1:3000
    ssl: true
    ssl_redirect: true
    ssl_cert: /etc/letsencrypt/live/example.com/fullchain.pem
    ssl_key: /etc/letsencrypt/live/example.com/privkey.pem
    acme_webroot: /srv/acme
