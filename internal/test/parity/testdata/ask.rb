# Reads a JSON array of questions, and prints an array of Puppet's answers.
# A question has code that sets $result, and may have the path of a hiera.yaml.
require 'json'
require 'puppet'
require 'tmpdir'
require 'yaml'

FACTS = YAML.safe_load_file(File.join(__dir__, 'facts.yaml')).freeze
NAME = FACTS.dig('networking', 'fqdn')

def evaluate(question, env)
  Puppet[:hiera_config] = question['hiera'] || File::NULL
  node = Puppet::Node.new(NAME, environment: env)
  node.fact_merge(Puppet::Node::Facts.new(NAME, FACTS.dup))
  node.trusted_data = Puppet.lookup(:trusted_information).to_h
  compiler = Puppet::Parser::Compiler.new(node)
  compiler.compile do |catalog|
    result = Puppet::Pops::Parser::EvaluatingParser.new.evaluate_string(compiler.topscope, "#{question['code']}\n;$result")
    return { json: JSON.generate(result) }
  end
rescue StandardError, ScriptError => e
  { error: e.message }
end

Dir.mktmpdir do |scratch|
  Puppet.initialize_settings(%w[confdir vardir codedir logdir rundir].flat_map { |dir| ["--#{dir}", scratch] })
  Puppet.push_context(Puppet.base_context(Puppet.settings))
  Puppet[:log_level] = 'crit'
  env = Puppet::Node::Environment.create(:production, [ARGV.fetch(0)])
  trusted = Puppet::Context::TrustedInformation.new('local', NAME, {})
  Puppet.override(current_environment: env, trusted_information: trusted) do
    puts JSON.generate(JSON.parse($stdin.read).map { |question| evaluate(question, env) })
  end
end
