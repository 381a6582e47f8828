nginx::nginx_servers:
  example.com:
    proxy: http://127.0.0.1:3000
    locations:
      ^~ /admin/:
        proxy: http://127.0.0.1:3000
        location_allow: [192.0.2.0/24]
        location_deny: [all]
        auth_basic: Staff
        auth_basic_user_file: /srv/staff.htpasswd
nginxgen::expect:
  - {url: 'http://example.com/admin/a.php', client: 203.0.113.7, status: 403}
