require 'json'
require 'set'
require 'tmpdir'
require_relative '../../puppet_x/nginxgen/division'

Puppet::Type.newtype(:nginxgen_apply) do
  @doc = "Runs nginxgen apply on the agent's catalog, in place of Puppet's own writes under conf_dir."

  newparam(:name) { desc 'The directory of the configuration.' }
  newparam(:command) { desc 'The nginxgen executable.' }
  newparam(:arguments) { desc 'More flags for plan and apply.' }
  newparam(:settings) { desc 'The keys under nginxgen::.' }

  newproperty(:configuration) do
    desc 'Whether the files are as the catalog declares them.'
    defaultto :current

    def retrieve
      resource.run('plan', '--detailed-exitcode').exitstatus == 2 ? :outdated : :current
    end

    def sync
      resource.run('apply').each_line { |line| resource.notice(line.chomp) }
    end
  end

  # The certificates and packages that a file requires are then in place for nginx's test.
  def autorequire(_catalog = nil)
    taken = division.files.reject { |file| division.left_to_puppet?(file) }
    needed = (division.order.before(taken) + division.files).reject { |other| other == self || other.type == :component || other.type == :stage || division.late?(other) }
    needed.map { |other| Puppet::Relationship.new(other, self) }
  end

  # This runs once concat has generated its files, and before any resource is applied.
  def pre_run_check
    division.files.reject { |file| division.left_to_puppet?(file) }.each do |file|
      next file[:purge] = false if division.directory?(file)

      hold_back_for(file)
      # Without the schedule each run would report a change, and --ignoreschedules needs noop.
      file[:schedule] = 'never' if catalog.resource(:schedule, 'never')
      file[:noop] = true
    end
  end

  def run(*words)
    Dir.mktmpdir('nginxgen') do |dir|
      inputs = { 'settings.json' => self[:settings], 'catalog.json' => { name: catalog.name, resources: declared } }
      paths = inputs.map { |file, data| File.join(dir, file).tap { |path| File.write(path, JSON.pretty_generate(data)) } }
      output = Puppet::Util::Execution.execute([self[:command], *words, *paths, *self[:arguments]], combine: true, failonfail: false)
      raise Puppet::Error, "nginxgen #{words.first} failed:\n#{output}" unless [0, 2].include?(output.exitstatus)

      output
    end
  end

  private

  def division
    @division ||= PuppetX::Nginxgen::Division.new(self)
  end

  # nginxgen writes all of the module's files or none, so one that may not be written now holds back the rest.
  def hold_back_for(file)
    given = file.original_parameters
    self[:schedule] = given[:schedule] if given[:schedule]
    return unless given[:noop].to_s == 'true' && !self[:noop]

    warning("#{file.ref} has noop, so none of nginx's configuration is written")
    self[:noop] = true
  end

  # Returns the resources that bear on nginx, as a compiled catalog lists them.
  def declared
    left, taken = division.files.partition { |file| division.left_to_puppet?(file) }
    left_names = left.flat_map { |file| [file.title, division.path(file)] }.to_set
    ours = catalog.resources.select do |other|
      next !left_names.include?(other.original_parameters[:target] || other.title) if other.ref.start_with?('Concat')

      other.ref == 'Class[Nginx]' || other.ref.start_with?('Nginx::Resource::')
    end
    (ours | taken).map { |other| entry(other) } + left.uniq { |file| division.path(file) }.map { |file| kept(file) }
  end

  def entry(other)
    type, title = other.ref.match(/\A(.*?)\[(.*)\]\z/m).captures
    parameters = other.original_parameters.reject { |name, _| Puppet::Type.metaparam?(name) }
    secrets = other.parameters.values.select { |parameter| parameter.respond_to?(:sensitive) && parameter.sensitive }.map(&:name)
    { type: type, title: title, tags: other.tags.to_a, file: other.file, line: other.line, parameters: plain(parameters), sensitive_parameters: secrets }
  end

  # nginxgen neither writes nor purges a file that may not be replaced.
  def kept(file)
    return entry(file) if division.directory?(file)

    tags = division.modules?(file) ? file.tags.to_a : []
    { type: 'File', title: division.path(file), tags: tags, file: file.file, line: file.line, parameters: { replace: false } }
  end

  def plain(value)
    case value
    when Hash then value.to_h { |key, item| [key.to_s, plain(item)] }
    when Array then value.map { |item| plain(item) }
    when Puppet::Pops::Types::PSensitiveType::Sensitive then { __ptype: 'Sensitive', __pvalue: plain(value.unwrap) }
    when String, Numeric, true, false, nil then value
    else value.respond_to?(:resolve) && value.class.name.end_with?('DeferredValue') ? plain(value.resolve) : value.to_s
    end
  end
end
