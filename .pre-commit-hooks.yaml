- id: nginxgen-check
  name: nginxgen check
  description: Find what nginx would refuse, and what it would load but should not.
  entry: nginxgen check
  language: golang
  files: \.(ya?ml|json|pp)$
  # The files of one site are compiled together, so args names them.
  pass_filenames: false
