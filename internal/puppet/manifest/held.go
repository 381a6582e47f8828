package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
)

// This file lets collectors change the resources that the module makes for itself: from the class's
// collections, and from the locations and members that a server or an upstream holds.

const (
	serverType   = "nginx::resource::server"
	locationType = "nginx::resource::location"
	upstreamType = "nginx::resource::upstream"
	memberType   = "nginx::resource::upstream::member"
)

// amendHeld lays what collectors change over the class's parameters and over the declared resources.
func (e *evaluator) amendHeld(in *Declarations) {
	if !slices.ContainsFunc(e.collectors, func(c *collector) bool { return e.isForNginx(c.typeName) && c.changesLocal() }) {
		return
	}
	within := cmp.Or(e.classes["nginx"], &class{scope: e.node}).scope
	nameOf := func(p value.Entry) string {
		return strings.Replace(strings.TrimPrefix(p.Key.Text, "nginx::"), "nginx_vhosts", "nginx_servers", 1)
	}
	for _, typeName := range e.Module.ResourceTypes() {
		collection := e.Module.Collection(typeName)
		var defaults []value.Entry
		for _, p := range in.Class {
			if nameOf(p) == collection+"_defaults" {
				defaults = p.Value.Pairs()
			}
		}
		for i, p := range in.Class {
			if nameOf(p) == collection {
				in.Class[i].Value = e.amendEach(p.Value, resource{typeName: typeName, params: defaults, scope: within})
			}
		}
	}
	for _, r := range e.resources {
		if !r.virtual {
			r.params = value.Overlay(r.params, e.amendWithin(r))
		}
	}
}

// changesLocal reports whether c sets parameters on resources of the host's own.
func (c *collector) changesLocal() bool { return len(c.params) > 0 && !c.exportedOnly }

// amendEach returns a hash of titles and parameters, changed by the collectors. Each of its resources starts as like.
func (e *evaluator) amendEach(collection *value.Value, like resource) *value.Value {
	if !collection.Is(value.Hash) {
		return collection
	}
	entries := slices.Clone(collection.Entries)
	for i, entry := range entries {
		if !entry.Value.Is(value.Hash) && !entry.Value.Is(value.Null) {
			continue
		}
		r := like
		r.title, r.params = entry.Key, value.Overlay(like.params, entry.Value.Pairs())
		before := r.params
		for _, c := range e.collectors {
			if c.typeName == r.typeName && c.changesLocal() && c.generation <= r.generation && e.spend(1, c.pos) {
				e.offer(c, &r)
			}
		}
		changes := slices.DeleteFunc(value.Overlay(slices.Clone(r.params), e.amendWithin(&r)), func(p value.Entry) bool { return slices.Contains(before, p) })
		if len(changes) > 0 {
			entries[i].Value = value.NewHash(value.Overlay(entry.Value.Pairs(), e.located(changes)), entry.Key.Pos)
		}
	}
	return value.NewHash(entries, collection.Pos)
}

// amendWithin returns the parameter in which r holds other resources, changed by the collectors.
func (e *evaluator) amendWithin(r *resource) []value.Entry {
	held, parameter, defaults, parent := locationType, "locations", "locations_defaults", "server"
	switch r.typeName {
	case serverType:
		e.refuseChangeToRoot(r)
	case upstreamType:
		held, parameter, defaults, parent = memberType, "members", "member_defaults", "upstream"
	default:
		return nil
	}
	like := resource{typeName: held, scope: r.scope.inner(nil), generation: r.generation + 1}
	like.scope.resource = r
	like.params = value.Overlay([]value.Entry{{Key: r.title.As(value.String, parent), Value: r.title}}, r.param(defaults).Pairs())
	for _, p := range slices.Backward(r.params) {
		if p.Key.Text == parameter {
			return []value.Entry{{Key: p.Key, Value: e.amendEach(p.Value, like)}}
		}
	}
	return nil
}

// refuseChangeToRoot reports the collectors that select the location / of a server, which is made of the server's own parameters.
func (e *evaluator) refuseChangeToRoot(server *resource) {
	if server.param("use_default_location").IsFalse() {
		return
	}
	text := func(s string) *value.Value { return server.title.As(value.String, s) }
	root := &resource{typeName: locationType, title: text(server.title.Text + "-default"), scope: server.scope.inner(nil)}
	root.scope.resource = server
	root.params = value.Overlay(server.params, []value.Entry{{Key: text("server"), Value: server.title}, {Key: text("location"), Value: text("/")}})
	for _, c := range e.collectors {
		if c.typeName == locationType && c.changesLocal() && c.selects(root).Truthy() {
			e.report.Errorf(report.Unsupported, c.pos, "this collector changes the location / that a server makes for itself, which nginxgen cannot follow").
				Hint("Set the parameters on the server, or give a compiled catalog as the input.")
		}
	}
}
