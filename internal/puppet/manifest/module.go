package manifest

import (
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/value"
)

// A Module stands in for Puppet's nginx module, whose own manifests are never run.
type Module interface {
	// ResourceType returns today's name of one of its resource types, or "" for any
	// other type. ResourceTypes returns them all.
	ResourceType(name string) string
	ResourceTypes() []string
	// Collection returns the class's parameter that declares resources of a type, or "".
	Collection(typeName string) string
	// Takes reports whether the class has, or once had, a parameter.
	Takes(parameter string) bool
	// Ignores reports whether a parameter of the class has no bearing on the configuration.
	Ignores(parameter string) bool
	// Declares reports whether the class, with these variables, declares a resource of a core type.
	Declares(typeName, title string, variables map[string]*value.Value) bool
	// ConfDirs returns the paths that stand for conf_dir.
	ConfDirs(Declarations) []string
	// Variables returns what each parameter of the class is, with defaults filled in.
	Variables(Declarations) map[string]*value.Value
}

// Declarations are all that one host's manifests and data say to the module.
type Declarations struct {
	// Class holds the keys under nginx::, and Settings those under nginxgen::.
	Class, Settings []value.Entry
	Resources       []Resource
	// Defaults reach the resources that the class makes from its collections, and
	// LateDefaults those that these in turn make, once all classes have run.
	Defaults, LateDefaults ResourceDefaults
	// Files are the resources that write a file, wherever it is.
	Files []Resource
	// Exports are what the host offers to others.
	Exports []*Export

	// Template runs an ERB template that a parameter of the module names.
	Template func(name *value.Value) *value.Value
	// Collect returns the exported resources of a type that have the given parameters.
	Collect func(typeName string, where map[string]string) []Resource

	// Classified is set if code or a classifier chose the host's classes. UsesNginx is
	// set if that led to the module, and Incomplete if some of the code is missing.
	Classified, UsesNginx, Incomplete bool
}

// A Resource is a declaration that a manifest or a catalog makes.
type Resource struct {
	// Type is today's name, in lower case.
	Type   string
	Title  *value.Value
	Params []value.Entry
	// Defaults reach the resources that this one holds or implies.
	Defaults ResourceDefaults
	// Uncertainty is why a file may not be declared after all, or nil.
	Uncertainty *value.Problem
	// Amends is set if Params change a file that the module declares.
	Amends bool
}

// Param returns the value of a parameter, or nil.
func (r Resource) Param(name string) *value.Value { return (&value.Value{Entries: r.Params}).Get(name) }

// WritesFile reports whether a type of resource writes a file, or a part of one.
func WritesFile(typeName string) bool {
	return slices.Contains([]string{"file", "concat", "concat::fragment", "concat_file", "concat_fragment", "file_line"}, typeName)
}

// ResourceDefaults holds what Type { … } gives each type.
type ResourceDefaults map[string][]value.Entry

// Metaparameters returns the names that Puppet allows on every resource.
func Metaparameters() []string {
	return []string{"alias", "audit", "before", "loglevel", "noop", "notify", "require", "schedule", "stage", "subscribe", "tag"}
}

// IsMetaparameter reports whether name is one of those.
func IsMetaparameter(name string) bool { return slices.Contains(Metaparameters(), name) }
