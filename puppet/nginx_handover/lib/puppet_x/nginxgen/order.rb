module PuppetX
  module Nginxgen
    # Order is what a catalog says must come before what. Each resource has a start and an end, and
    # a class or a defined type holds its contents between the two.
    class Order
      # The automatic relationships of `asker` are left out, since they are worked out from this.
      def initialize(catalog, asker)
        @later = Hash.new { |hash, step| hash[step] = [] }
        @earlier = Hash.new { |hash, step| hash[step] = [] }
        @dependents = Hash.new { |hash, resource| hash[resource] = [] }
        catalog.edges.each do |edge|
          link([edge.source, :start], [edge.target, :start])
          link([edge.target, :end], [edge.source, :end])
        end
        catalog.resources.each do |resource|
          link([resource, :start], [resource, :end])
          resource.builddepends.each { |edge| @dependents[edge.source] << edge.target }
          automatic = resource == asker ? [] : %i[require subscribe before notify].flat_map { |kind| resource.autorelation(kind, catalog) }
          (resource.builddepends + automatic).each { |edge| link([edge.source, :end], [edge.target, :start]) }
        end
      end

      # Returns the resources that cannot start until `resource` has ended.
      def after(resource)
        reach(@later, [[resource, :end]], :start)
      end

      # Returns the resources that must end before one of `resources` starts.
      def before(resources)
        reach(@earlier, resources.map { |resource| [resource, :start] }, :end)
      end

      # Returns the resources that the manifests put directly after `resource`.
      def dependents(resource)
        @dependents[resource]
      end

      private

      def link(first, second)
        @later[first] << second
        @earlier[second] << first
      end

      def reach(links, queue, side)
        seen = Set.new
        links[queue.pop].each { |step| queue << step if seen.add?(step) } until queue.empty?
        seen.filter_map { |resource, at| resource if at == side }.to_set
      end
    end
  end
end
