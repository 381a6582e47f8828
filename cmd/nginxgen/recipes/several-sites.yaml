nginx::nginx_upstreams:
  shop:
    members: [127.0.0.1:3000, 127.0.0.1:3001 backup]
nginx::nginx_servers_defaults:
  add_header: {X-Content-Type-Options: nosniff}
nginx::nginx_servers:
  example.com:
    listen_options: default_server
    www_root: /srv/www
  shop.example.com:
    proxy: http://shop
  blog.example.com:
    return: 301 http://example.com/blog$request_uri
