nginx::nginx_servers:
  example.com:
    proxy: http://127.0.0.1:3000
    websocket: true
    proxy_read_timeout: 1h
    proxy_add_header: {X-Request-Id: $request_id}
