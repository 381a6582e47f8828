nginx::limit_req_zone: $binary_remote_addr zone=logins:10m rate=10r/m
nginx::limit_conn_zone: $binary_remote_addr zone=connections:10m
nginx::http_cfg_append: [limit_req_status 429, limit_conn_status 429]
nginx::nginx_servers:
  example.com:
    proxy: http://127.0.0.1:3000
    limit_conn: connections 20
    locations:
      = /login:
        proxy: http://127.0.0.1:3000
        limit_zone: logins burst=2 nodelay
