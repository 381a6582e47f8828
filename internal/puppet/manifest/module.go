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
	// Ignores reports whether a parameter of the class has no bearing on the configuration.
	Ignores(parameter string) bool
	// Variables returns what each parameter of the class is, with defaults filled in.
	Variables(Declarations) map[string]*value.Value
}

// Declarations are all that one host's manifests and data say to the module.
type Declarations struct {
	// Class holds the keys under nginx::, and Settings those under nginxgen::.
	Class, Settings []value.Entry
	Resources       []Resource
	// Defaults reach the resources that the class makes from its collections.
	Defaults ResourceDefaults
}

// A Resource is a declaration that a manifest or a catalog makes.
type Resource struct {
	// Type is today's name, in lower case.
	Type   string
	Title  *value.Value
	Params []value.Entry
	// Defaults reach the resources that this one holds or implies.
	Defaults ResourceDefaults
}

// ResourceDefaults holds what Type { … } gives each type.
type ResourceDefaults map[string][]value.Entry

// Metaparameters returns the names that Puppet allows on every resource.
func Metaparameters() []string {
	return []string{"alias", "audit", "before", "loglevel", "noop", "notify", "require", "schedule", "stage", "subscribe", "tag"}
}

// IsMetaparameter reports whether name is one of those.
func IsMetaparameter(name string) bool { return slices.Contains(Metaparameters(), name) }
