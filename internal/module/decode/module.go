package decode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/internal/puppet/repo"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/source"
)

// A Module is the nginx module as one host has it. It is what the evaluator of
// manifests knows of the module.
type Module struct {
	// Facts is nil if none were given.
	Facts *value.Value
	// ConfDir, if set, replaces the default conf_dir and the user's.
	ConfDir string
	// Installed is the module that the repository has or asks for, or nil.
	Installed *repo.Module
	// ChosenDefaults, if set, replaces the setting nginxgen::defaults.
	ChosenDefaults schema.Defaults
	// Unmended are mends to leave out, so that what they do can be seen.
	Unmended mend.Set
}

// Input is all that one host's inputs declare.
type Input struct {
	Module
	manifest.Declarations
}

// Input returns declarations as Decode takes them.
func (m Module) Input(declared manifest.Declarations) Input { return Input{m, declared} }

// TypeName returns the resource type that declares a kind, or "" if there is none.
func TypeName(kind source.Kind) string {
	switch kind {
	case source.Class, source.Settings:
		return ""
	case source.Member:
		return "nginx::resource::upstream::member"
	}
	return "nginx::resource::" + string(kind)
}

// ResourceKind returns the kind that a resource type declares, or nil.
func ResourceKind(typeName string) *param.Kind {
	name, ours := strings.CutPrefix(typeName, "nginx::resource::")
	if ours && name == "vhost" {
		return Kind(source.Server)
	}
	if kind := Kind(source.Kind(strings.TrimPrefix(name, "upstream::"))); ours && kind != nil && TypeName(kind.Name) == typeName {
		return kind
	}
	return nil
}

// ResourceType implements manifest.Module.
func (Module) ResourceType(name string) string {
	if kind := ResourceKind(name); kind != nil {
		return TypeName(kind.Name)
	}
	return ""
}

// ResourceTypes implements manifest.Module.
func (Module) ResourceTypes() (names []string) {
	for _, k := range Kinds() {
		if name := TypeName(k.Name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Collection implements manifest.Module.
func (Module) Collection(typeName string) string {
	for _, s := range Kind(source.Class).Specs {
		if s.IsCollection() && TypeName(s.Of.Name) == typeName {
			return s.Name
		}
	}
	return ""
}

// Takes implements manifest.Module.
func (Module) Takes(parameter string) bool {
	class, name := Kind(source.Class), strings.TrimPrefix(parameter, "config::")
	return class.Spec(name) != nil || IsRetired(class, name)
}

// Ignores implements manifest.Module.
func (Module) Ignores(parameter string) bool {
	s := Kind(source.Class).Spec(parameter)
	return s != nil && s.Ignored
}

// Declares implements manifest.Module.
func (Module) Declares(typeName, title string, variables map[string]*value.Value) bool {
	switch typeName {
	case "class":
		return slices.Contains([]string{"nginx::config", "nginx::package", "nginx::params", "nginx::service"}, strings.ToLower(strings.TrimPrefix(title, "::")))
	case "package", "service":
		given := variables[typeName+"_name"]
		return title == cmp.Or(given.String(), "nginx") && !variables["service_manage"].IsFalse() || typeName == "package" && title == "nginx"
	case "file":
		name, within := strings.CutPrefix(title, variables["conf_dir"].String())
		paths := []string{"", "/nginx.conf", "/mime.types", "/conf.d", "/conf.stream.d", "/conf.mail.d"}
		if !variables["confd_only"].Truthy() {
			paths = append(paths, "/sites-available", "/sites-enabled", "/streams-available", "/streams-enabled")
		}
		return within && slices.Contains(paths, name) || title == variables["log_dir"].String() ||
			title == variables["snippets_dir"].String() && variables["manage_snippets_dir"].Truthy()
	}
	return false
}

// ConfDirs implements manifest.Module.
func (m Module) ConfDirs(declared manifest.Declarations) []string {
	dirs := []string{m.Variables(declared)["conf_dir"].Text}
	if m.ConfDir != "" { // the manifests may still spell out the directory that it replaces
		dirs = append(dirs, Module{Facts: m.Facts}.ConfDirs(declared)...)
	}
	return dirs
}

// Variables implements manifest.Module.
func (m Module) Variables(declared manifest.Declarations) map[string]*value.Value {
	d, held := decodeClass(m.Input(declared), &report.Report{}) // Decode will report the mistakes
	values := map[string]*value.Value{}
	for _, s := range d.class.Kind.Specs {
		if s.Of != nil {
			values[s.Name] = cmp.Or(held[s], value.NewHash(nil, source.Pos{}))
		} else if b := d.class.Binding(s); !s.Ignored {
			values[s.Name] = &value.Value{}
			if b != nil && b.Value != nil {
				values[s.Name] = b.Value
			}
		}
	}
	return values
}
