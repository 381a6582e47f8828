# @summary Has nginxgen write nginx's configuration, and leaves the package and the service to Puppet.
#
# Include it after the class nginx has been declared.
#
# @param command The nginxgen executable.
# @param arguments More flags for plan and apply, such as ['--probe', 'http://127.0.0.1/healthz'].
class nginx_handover (
  String[1]     $command   = 'nginxgen',
  Array[String] $arguments = [],
) {
  include nginx

  # A catalog holds no Hiera keys that Puppet has no use for, so these are carried over.
  $release  = { 'nginxgen::module_version' => load_module_metadata('nginx', true)['version'] }
  $settings = ['order', 'defaults', 'module_version', 'manage_main_file', 'allow', 'external', 'expect'].reduce($release) |$found, $setting| {
    $key = "nginxgen::${setting}"
    $found + { $key => lookup($key, { 'default_value' => $found[$key] }) }
  }

  nginxgen_apply { $nginx::conf_dir:
    command   => $command,
    arguments => $arguments,
    settings  => $settings.filter |$key, $value| { $value != undef },
    require   => Class['nginx::config'],
    before    => Class['nginx::service'],
  }
}
