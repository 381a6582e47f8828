package decode

import (
	"net"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

// This file reads the shapes of earlier releases of the module. A parameter that
// only changed its name has an old tag instead.

// classEntries returns the keys under nginx:: as today's class would take them.
func (d *decoder) classEntries(in Input, decl *source.Decl) []value.Entry {
	class := Kind(source.Class)
	today := map[*param.Spec]*value.Value{}
	for _, e := range in.Class {
		if name := strings.TrimPrefix(e.Key.Text, "nginx::"); class.Spec(name) != nil && class.Spec(name).Name == name {
			today[class.Spec(name)] = e.Key
		}
	}
	var entries []value.Entry
	for _, e := range d.modernize(class, decl, in.Class) {
		written := strings.TrimPrefix(e.Key.Text, "nginx::")
		name := strings.TrimPrefix(written, "config::")
		s := class.Spec(name)
		switch {
		case strings.HasPrefix(name, "package::"), strings.HasPrefix(name, "service::"):
		case s != nil && s.Name == "conf_dir" && in.ConfDir != "":
		case s != nil && s.Name != written && today[s] != nil:
			d.report.Warnf(report.NoEffect, e.Key.Pos, "%s has no effect beside its present name, %s", e.Key.Text, s.Key()).Also(today[s].Pos, "this is used")
		case s != nil && s.Name != written:
			d.renamed(e.Key, s.Key())
			entries = append(entries, value.Entry{Key: e.Key.As(value.String, s.Key()), Value: e.Value})
		default:
			entries = append(entries, e)
		}
	}
	return entries
}

// IsRetired reports whether a kind once had a parameter that it has no more.
func IsRetired(kind *param.Kind, name string) bool {
	return slices.Contains(RetiredNames(kind), name)
}

// RetiredNames returns the parameters of earlier releases that have no direct heir.
func RetiredNames(kind *param.Kind) []string {
	switch kind.Name {
	case source.Class:
		return []string{"add_listen_directive", "run_dir", "proxy_conf_template"}
	case source.Server:
		return []string{"add_listen_directive"}
	case source.Location:
		return []string{"option"}
	case source.Upstream:
		return []string{"upstream_fail_timeout", "upstream_max_fails"}
	}
	return nil
}

// modernize returns params without retired parameters, and with members as a hash.
func (d *decoder) modernize(kind *param.Kind, decl *source.Decl, params []value.Entry) []value.Entry {
	bare := func(e value.Entry) string {
		return strings.TrimPrefix(strings.TrimPrefix(e.Key.Text, "nginx::"), "config::")
	}
	isOld := func(e value.Entry) bool {
		return IsRetired(kind, bare(e)) || kind.Name == source.Upstream && e.Key.Text == "members" && e.Value.Is(value.Array)
	}
	if !slices.ContainsFunc(params, isOld) {
		return params
	}
	var kept, memberDefaults []value.Entry
	for _, e := range params {
		old := func(format string, args ...any) {
			d.report.Warnf(report.OldName, e.Key.Pos, format, args...).In(decl)
		}
		switch name := bare(e); {
		case !isOld(e):
			kept = append(kept, e)
		case name == "members":
			if !d.site.Refuses { // only Puppet needs a hash
				old("members is now a hash, such as {one: {server: 127.0.0.1, port: 3000}}")
			}
			d.site.LegacyMembers[decl] = true
			kept = append(kept, value.Entry{Key: e.Key, Value: d.membersFromArray(e.Value)})
		case strings.HasPrefix(name, "upstream_"):
			name = strings.TrimPrefix(name, "upstream_")
			old("%s is now %s in member_defaults", e.Key.Text, name)
			memberDefaults = append(memberDefaults, value.Entry{Key: e.Key.As(value.String, name), Value: e.Value})
		case name == "add_listen_directive":
			old("%s is now decided by nginx::nginx_version: `ssl on` is written before 1.15.0", e.Key.Text)
			d.site.SSLDirective[decl] = e.Value.Truthy()
		case name == "run_dir" && d.site.Release.Has(release.TempPaths): // it only names a directory to make
		case name == "proxy_conf_template" && e.Value.Truthy():
			d.report.Errorf(report.Unsupported, e.Key.Pos, "%s has left the module, and nginxgen does not write its file", e.Key.Text).
				Hint("Put its directives in nginx::http_cfg_append.")
		default:
			old("%s has left the module and has no effect; remove it", e.Key.Text)
		}
	}
	return withMemberDefaults(kept, memberDefaults)
}

func withMemberDefaults(params, defaults []value.Entry) []value.Entry {
	if defaults == nil {
		return params
	}
	key := defaults[0].Key.As(value.String, "member_defaults")
	given := value.NewHash(params, key.Pos).Get(key.Text)
	return value.Overlay(params, []value.Entry{{Key: key, Value: value.NewHash(value.Overlay(defaults, given.Pairs()), key.Pos)}})
}

// membersFromArray reads members such as "10.0.0.1:8080 weight=2".
func (d *decoder) membersFromArray(array *value.Value) *value.Value {
	members := value.NewHash(nil, array.Pos)
	for _, item := range value.Flatten(array.Items) {
		if server := item.Get("server"); server.IsScalar() {
			title := strings.TrimSuffix(server.Text+":"+item.Get("port").String(), ":")
			members.Entries = append(members.Entries, value.Entry{Key: server.As(value.String, title), Value: item})
			continue
		}
		params := value.NewHash(nil, item.Pos)
		set := func(name, text string) {
			if text != "" {
				params.Entries = append(params.Entries, value.Entry{Key: item.As(value.String, name), Value: item.As(value.String, text)})
			}
		}
		address, options, _ := strings.Cut(strings.TrimSpace(item.Text), " ")
		if host, port, err := net.SplitHostPort(address); err == nil && host != "unix" {
			set("server", host)
			set("port", port)
		} else {
			set("server", address)
		}
		set("params_prepend", strings.TrimSpace(options))
		members.Entries = append(members.Entries, value.Entry{Key: item, Value: params})
	}
	return members
}
