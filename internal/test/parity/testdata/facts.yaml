networking: {fqdn: web01.example.com, hostname: web01, domain: example.com, ip: 192.0.2.10}
os: {family: Debian, name: Debian, release: {major: '12', full: '12.5'}}
processors: {count: 4}
fqdn: web01.example.com
role: web
services: [api, shop]
is_virtual: true
puppetversion: '7.23.0'
