- id: nginxgen-check
  name: nginxgen check
  description: Find what nginx would refuse, and what it would load but should not.
  entry: nginxgen check
  language: golang
  files: \.(ya?ml|json|pp)$
  # The files of one site are compiled together, so args names them.
  pass_filenames: false
- id: nginxgen-check-conf
  name: nginxgen check --conf
  description: Check a configuration in nginx's own syntax, with its includes.
  entry: nginxgen check
  args: [--conf, nginx.conf]
  language: golang
  files: nginx.*(\.conf|/sites-available/[^/]+)$
  # An included file is checked with the one that includes it, so args names that.
  pass_filenames: false
- id: nginxgen-fmt
  name: nginxgen fmt
  description: Format files in nginx's own syntax.
  entry: nginxgen fmt
  language: golang
  files: nginx.*(\.conf|/sites-available/[^/]+)$
