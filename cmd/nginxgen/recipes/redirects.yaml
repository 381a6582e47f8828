nginx::nginx_servers:
  example.com:
    server_name: [example.com, www.example.com, example.org]
    canonical_name: example.com
    www_root: /srv/www
    locations:
      = /about-us: {return: 301 /about}
      /blog/: {rewrite_rules: ['^/blog/(.*)$ /news/$1 permanent']}
