# Reads a JSON array of questions, and prints an array of Puppet's answers.
# A question has code that sets $result, and may have the path of a hiera.yaml.
# Or it has a site, a whole manifest, whose answer is its files and probes.
require 'json'
require 'puppet'
require 'tmpdir'
require 'yaml'

FACTS = YAML.safe_load_file(File.join(__dir__, 'facts.yaml')).freeze
NAME = FACTS.dig('networking', 'fqdn')
# Like a type of the nginx module, it uses its parameters as they are when it runs.
PROBE = 'define probe($owner = undef, $group = undef) { tidy { $title: matches => {owner => $owner, group => $group} } }'.freeze

def observe(catalog)
  resources = catalog.resources.select { |r| %w[File Tidy].include?(r.type) && !r.virtual? }
  resources.to_h { |r| [r.title, r.type == 'File' ? r.to_hash.slice(:owner, :group) : r[:matches]] }
end

def evaluate(question, env)
  Puppet[:hiera_config] = question['hiera'] || File::NULL
  node = Puppet::Node.new(NAME, environment: env)
  node.fact_merge(Puppet::Node::Facts.new(NAME, FACTS.dup))
  node.trusted_data = Puppet.lookup(:trusted_information).to_h
  compiler = Puppet::Parser::Compiler.new(node)
  compiler.compile do |catalog|
    return { json: JSON.generate(observe(catalog)) } if question['site']

    result = Puppet::Pops::Parser::EvaluatingParser.new.evaluate_string(compiler.topscope, "#{question['code']}\n;$result")
    return { json: JSON.generate(result) }
  end
rescue StandardError, ScriptError => e
  { error: e.message }
end

def answer(question, env, scratch)
  return evaluate(question, env) unless question['site']

  site = File.join(scratch, 'site.pp')
  File.write(site, "#{question['site']}\n#{PROBE}\n")
  own = Puppet::Node::Environment.create(:production, env.modulepath, site)
  Puppet.override(current_environment: own) { evaluate(question, own) }
end

Dir.mktmpdir do |scratch|
  Puppet.initialize_settings(%w[confdir vardir codedir logdir rundir].flat_map { |dir| ["--#{dir}", scratch] })
  Puppet.push_context(Puppet.base_context(Puppet.settings))
  Puppet[:log_level] = 'crit'
  env = Puppet::Node::Environment.create(:production, [ARGV.fetch(0)])
  trusted = Puppet::Context::TrustedInformation.new('local', NAME, {})
  Puppet.override(current_environment: env, trusted_information: trusted) do
    puts JSON.generate(JSON.parse($stdin.read).map { |question| answer(question, env, scratch) })
  end
end
