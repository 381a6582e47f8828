require 'json'
require 'tmpdir'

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
  %i[file concat_file].each do |type|
    autorequire(type) { within_conf_dir.select { |other| other.type == type }.map(&:title) }
  end

  # This runs once concat has generated its files, and before any resource is applied.
  def pre_run_check
    within_conf_dir.each do |other|
      next if left_to_puppet?(other)

      if other.type == :file && other[:ensure] == :directory
        other[:purge] = false
      else
        # Without the schedule each run would report a change, and --ignoreschedules needs noop.
        other[:schedule] = 'never' if catalog.resource(:schedule, 'never')
        other[:noop] = true
      end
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

  def within_conf_dir
    catalog.resources.select do |other|
      %i[file concat_file].include?(other.type) && (other[:path] || other.title).start_with?("#{self[:name].chomp('/')}/")
    end
  end

  # nginxgen cannot know what is copied from a source or kept as it is, so it never writes those.
  def left_to_puppet?(other)
    given = other.original_parameters
    copied = catalog.resources.any? { |part| part.type == :concat_fragment && part[:source] && part[:target] == other[:path] }
    copied || given[:source] || given[:replace] == false || other.type == :file && !concatenated?(other) && !written?(given)
  end

  def concatenated?(file)
    catalog.resources.any? { |other| other.type == :concat_file && other[:path] == file[:path] }
  end

  def written?(given)
    given[:content] || given[:target] || %w[absent directory].include?(given[:ensure].to_s) || given[:ensure].to_s.start_with?('/')
  end

  # Returns the resources that bear on nginx, as a compiled catalog lists them.
  def declared
    catalog.resources.filter_map do |other|
      type, title = other.ref.match(/\A(.*?)\[(.*)\]\z/m).captures
      next unless other.ref == 'Class[Nginx]' || type.start_with?('Nginx::Resource::', 'Concat') || within_conf_dir_by_ref.include?(other.ref)

      parameters = other.original_parameters.reject { |name, _| Puppet::Type.metaparam?(name) }
      { type: type, title: title, tags: other.tags.to_a, file: other.file, line: other.line, parameters: plain(parameters) }
    end
  end

  def within_conf_dir_by_ref
    @within_conf_dir_by_ref ||= within_conf_dir.to_set(&:ref)
  end

  def plain(value)
    case value
    when Hash then value.to_h { |key, item| [key.to_s, plain(item)] }
    when Array then value.map { |item| plain(item) }
    when Puppet::Pops::Types::PSensitiveType::Sensitive then { __ptype: 'Sensitive', __pvalue: plain(value.unwrap) }
    when String, Numeric, true, false, nil then value
    else value.to_s
    end
  end
end
