# Compiles a catalog for each host of a control repository, and throws it away. As on a Puppet
# server, one process serves them all, so code is parsed only once.
#
#   ruby puppet.rb REPO FACTS MODULEPATH
require 'puppet'
require 'tmpdir'
require 'yaml'

repo, facts_dir, modulepath = ARGV
Dir.mktmpdir do |home|
  Dir.mkdir("#{home}/environments")
  File.symlink(File.expand_path(repo), "#{home}/environments/production")
  Puppet.initialize_settings(["--confdir=#{home}", "--vardir=#{home}", "--codedir=#{home}", "--basemodulepath=#{modulepath}",
                              '--environment_timeout=unlimited', '--log_level=err'])
  Puppet.push_context(Puppet.base_context(Puppet.settings))
  production = Puppet.lookup(:environments).get!(:production)

  Dir["#{facts_dir}/*.yaml"].each do |file|
    certname = File.basename(file, '.yaml')
    node = Puppet::Node.new(certname, environment: production)
    node.fact_merge(Puppet::Node::Facts.new(certname, YAML.safe_load_file(file)))
    trusted = Puppet::Context::TrustedInformation.new('local', certname, {})
    node.trusted_data = trusted.to_h
    Puppet.override(current_environment: production, trusted_information: trusted) do
      abort "#{certname} has no nginx" unless Puppet::Parser::Compiler.compile(node).resource('Class[Nginx]')
    end
  end
end
