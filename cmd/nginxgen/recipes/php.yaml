nginx::nginx_servers:
  example.com:
    www_root: /srv/www
    try_files: [$uri, /index.php$is_args$args]
    locations:
      '~ \.php$':
        fastcgi: unix:/run/php/php-fpm.sock
        try_files: [$uri, =404]
