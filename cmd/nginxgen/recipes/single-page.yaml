nginx::nginx_servers:
  example.com:
    www_root: /srv/www
    try_files: [$uri, /index.html]
    locations:
      /assets/: {expires: max}
      /api/: {proxy: 'http://127.0.0.1:3000'}
