package decode

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/param"
	"github.com/nginxgen/nginxgen/schema"
)

// Kinds returns every kind of declaration: the main class first, and nginxgen's
// own settings last.
var Kinds = sync.OnceValue(func() []*param.Kind {
	return param.Kinds(reflect.TypeFor[schema.Config](), reflect.TypeFor[schema.Settings]())
})

// Kind returns the kind of a name, or nil.
func Kind(name string) *param.Kind {
	if i := slices.IndexFunc(Kinds(), func(k *param.Kind) bool { return k.Name == name }); i >= 0 {
		return Kinds()[i]
	}
	return nil
}

// KindNames returns the name of every kind.
func KindNames() []string {
	var names []string
	for _, k := range Kinds() {
		names = append(names, k.Name)
	}
	return names
}

// ResourceKind returns the kind of a Puppet resource type, given in lower case,
// or nil. It reports whether the name is that of an earlier release.
func ResourceKind(typeName string) (kind *param.Kind, old bool) {
	switch typeName {
	case "nginx::resource::vhost":
		return Kind("server"), true
	case "nginx::resource::upstream::member":
		return Kind("member"), false
	}
	for _, k := range Kinds() {
		if k.Prefix() == "" && k.Name != "member" && typeName == "nginx::resource::"+k.Name {
			return k, false
		}
	}
	return nil, false
}

// Metaparameters returns the names that Puppet allows on every resource.
func Metaparameters() []string {
	return []string{"alias", "audit", "before", "loglevel", "noop", "notify", "require", "schedule", "stage", "subscribe", "tag"}
}

// IsMetaparameter reports whether name is one of those.
func IsMetaparameter(name string) bool { return slices.Contains(Metaparameters(), name) }

// HoldsDirectives reports whether any kind has a parameter of that name, with or
// without its prefix, whose items are lines of nginx text.
func HoldsDirectives(name string) bool {
	return slices.ContainsFunc(Kinds(), func(k *param.Kind) bool {
		s := k.Spec(strings.TrimPrefix(name, k.Prefix()))
		return s != nil && (s.Quoting == param.Directives || s.Quoting == param.Raw)
	})
}

// ResourceTypes returns the names of the module's resource types.
func ResourceTypes() []string {
	var names []string
	for _, k := range Kinds() {
		if name := "nginx::resource::" + strings.Replace(k.Name, "member", "upstream::member", 1); k.Prefix() == "" {
			names = append(names, name)
		}
	}
	return names
}
