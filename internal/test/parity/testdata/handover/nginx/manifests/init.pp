# This stands in for the real module: it has the same classes, and writes files that nginx would refuse.
class nginx ($conf_dir, $log_dir, $pid, $snippets_dir, $include_modules_enabled, $daemon_user, $http_raw_prepend, $confd_purge,
  $client_body_temp_path, $proxy_temp_path, $global_owner, $global_group, $root_group, $log_user, $log_group,
  $sites_available_owner, $sites_available_group) {
  include nginx::config, nginx::service
}

class nginx::config {
  file { [$nginx::conf_dir, "${nginx::conf_dir}/sites-available"]: ensure => directory }
  file { "${nginx::conf_dir}/conf.d": ensure => directory, recurse => true, purge => true }
  file { "${nginx::conf_dir}/nginx.conf": content => 'from Puppet', notify => Class['nginx::service'] }
}

class nginx::service {
  file { "${nginx::log_dir}.service": content => 'still with Puppet' }
}

define nginx::resource::server ($listen_ip, $listen_port, $raw_append) {
  $path = "${nginx::conf_dir}/sites-available/${title}.conf"
  concat { $path: notify => Class['nginx::service'] }
  concat::fragment { $title: target => $path, content => 'from Puppet' }
}
