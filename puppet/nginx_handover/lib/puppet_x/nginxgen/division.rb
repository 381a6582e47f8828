require_relative 'order'

module PuppetX
  module Nginxgen
    # A Division says which files under conf_dir nginxgen writes, and which stay with Puppet.
    class Division
      # These mean the same to nginxgen as to Puppet. A file with any other attribute stays with Puppet.
      HONOURED = %i[
        name path ensure content target owner group mode force show_diff checksum order ensure_newline
        tag alias loglevel require subscribe before notify
      ].freeze
      # These are honoured only with the value that they have anyway.
      USUAL = { replace: 'true', backup: 'false', noop: 'false', format: 'plain', recurse: 'false', purge: 'false' }.freeze

      attr_reader :files, :order

      def initialize(apply)
        @catalog = apply.catalog
        @files = @catalog.resources.select { |other| %i[file concat_file].include?(other.type) && path(other).start_with?("#{apply[:name].chomp('/')}/") }
        @concats = @files.select { |other| other.type == :concat_file }.to_h { |other| [path(other), other] }
        @fragments = @catalog.resources.select { |other| other.type == :concat_fragment }.group_by { |other| other[:target] }
        @order = Order.new(@catalog, apply)
        @late = @order.after(apply)
      end

      def path(file)
        file[:path] || file.title
      end

      def directory?(file)
        file.type == :file && file[:ensure] == :directory
      end

      # Reports whether a resource comes after the configuration is in place, as one that requires Class['nginx'] does.
      def late?(resource)
        @late.include?(resource)
      end

      # Reports whether the nginx module declares a file. nginxgen makes those itself, so Puppet must not.
      def modules?(file)
        declaration(file).tags.any? { |tag| tag == 'nginx::config' || tag.start_with?('nginx::resource::') }
      end

      def left_to_puppet?(file)
        file = declaration(file)
        return file.original_parameters.key?(:source) if directory?(file)
        return !written?(file) if modules?(file)

        !written?(file) || !honoured?(file) || late?(file) || awaited?(file)
      end

      private

      # The file that concat generates has no attributes of its own.
      def declaration(file)
        @concats[path(file)] || file
      end

      def written?(file)
        given = file.original_parameters
        return false if given[:source] || given[:replace].to_s == 'false' || !given.values.all? { |value| text?(value) }
        return fragments(file).all? { |part| !part[:source] && text?(part.original_parameters[:content]) } if file.type == :concat_file

        given[:content] || given[:target] || given[:ensure].to_s == 'absent' || given[:ensure].to_s.start_with?('/')
      end

      def fragments(concat)
        [concat.title, path(concat)].uniq.flat_map { |name| @fragments.fetch(name, []) }
      end

      # A Deferred has no value until Puppet gets to its resource, and JSON cannot carry bytes.
      def text?(value)
        case value
        when String then value.dup.force_encoding('UTF-8').valid_encoding? && !value.include?("\0")
        when Puppet::Pops::Types::PSensitiveType::Sensitive then text?(value.unwrap)
        when Array then value.all? { |item| text?(item) }
        else !value.class.name.match?(/Deferred|Binary/)
        end
      end

      def honoured?(file)
        file.original_parameters.all? do |name, value|
          # concat asks for a backup unless it is told not to.
          HONOURED.include?(name) || USUAL[name] == value.to_s || file.type == :concat_file && [name, value] == [:backup, 'puppet']
        end
      end

      # A resource that waits for a file, or is refreshed by it, needs Puppet to be the one that writes it.
      def awaited?(file)
        declared = file.type == :concat_file ? [file, @catalog.resource("Concat[#{file.title}]")] : [file]
        declared.flat_map { |each| @order.dependents(each) }.any? do |other|
          !other.ref.match?(/\A(Class\[Nginx(::Service)?\]|Service\[nginx\]|Nginx::Resource::|Nginxgen_apply\[)/) && path_of(other) != path(file)
        end
      end

      def path_of(resource)
        path(resource) if resource.type == :file
      end
    end
  end
end
