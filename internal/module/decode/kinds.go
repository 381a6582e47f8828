package decode

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

// Kinds returns every kind of declaration: the main class first, and nginxgen's
// own settings last.
var Kinds = sync.OnceValue(func() []*param.Kind {
	return param.Kinds(reflect.TypeFor[bound.Config]())
})

// Kind returns the kind of a name, or nil.
func Kind(name source.Kind) *param.Kind {
	if i := slices.IndexFunc(Kinds(), func(k *param.Kind) bool { return k.Name == name }); i >= 0 {
		return Kinds()[i]
	}
	return nil
}

// KindNames returns the name of every kind.
func KindNames() []string {
	var names []string
	for _, k := range Kinds() {
		names = append(names, string(k.Name))
	}
	return names
}

// HoldsDirectives reports whether any kind has a parameter of that name, with or
// without its prefix, whose items are lines of nginx text.
func HoldsDirectives(name string) bool {
	return slices.ContainsFunc(Kinds(), func(k *param.Kind) bool {
		s := k.Spec(strings.TrimPrefix(name, k.Prefix()))
		return s != nil && (s.Quoting == param.Directives || s.Quoting == param.Raw)
	})
}

// HoldsDeclarations reports whether a key of Hiera is one of the class's collections.
func HoldsDeclarations(key string) bool {
	name, ours := strings.CutPrefix(key, "nginx::")
	s := Kind(source.Class).Spec(name)
	return ours && s != nil && s.IsCollection()
}
