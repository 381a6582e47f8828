package schema

// Settings are nginxgen's own: the keys under nginxgen::, which Puppet ignores.
type Settings struct {
	declared `kind:"nginxgen"`

	// Whether servers, members, locations and hash keys all come in Puppet's order, or all as written.
	// If it is not set, servers and members keep Puppet's order, and the rest follow defaults.
	// Example: written
	Order Opt[string] `param:"order,ours" type:"Optional[Enum['puppet', 'written']]" json:",omitzero"`
	// What to write: safe mends the module's faults, modern also keeps the written order of servers and
	// members, puppet writes what the module does, and none only what is given.
	// Example: puppet
	Defaults Opt[string] `param:"defaults,ours" type:"Enum['safe', 'modern', 'puppet', 'none']" default:"safe" json:",omitzero"`
	// Whether nginx.conf and mime.types are written. If not, the host's own must include the other files.
	// Example: false
	ManageMainFile Opt[bool] `param:"manage_main_file,ours" type:"Boolean" default:"true" json:",omitzero"`
	// The release of Puppet's module to follow, over what a Puppetfile or the module itself says.
	// Example: 3.3.0
	ModuleVersion Opt[string] `param:"module_version,ours" type:"Optional[String[1]]" json:",omitzero"`
	// Codes of warnings and refusals to waive: everywhere, or for the titles given.
	// Example: [old-name, {no-effect: [example.com]}]
	Allow Opt[Pairs] `param:"allow,ours" type:"Optional[Variant[Hash[String, Variant[Boolean, Array[String]]], Array[Variant[String, Hash[String, Variant[Boolean, Array[String]]]]]]]" json:",omitzero"`
	// Names that are defined where the checks cannot see: directives, variables, zones, log_formats
	// and upstreams.
	// Example: {variables: [tenant], upstreams: [backend]}
	External Opt[Pairs] `param:"external,ours" type:"Optional[Struct[{Optional['directives'] => Array[String], Optional['variables'] => Array[String], Optional['zones'] => Array[String], Optional['log_formats'] => Array[String], Optional['upstreams'] => Array[String]}]]" json:",omitzero"`
	// URLs, each with the server, location, upstream, status or redirect that it must reach.
	// Example: [{url: 'http://example.com/', location: /}]
	Expect Opt[[]Pairs] `param:"expect,ours" type:"Optional[Array[Struct[{'url' => String[1], Optional['method'] => String[1], Optional['headers'] => Hash[String, String], Optional['server'] => String, Optional['location'] => String, Optional['upstream'] => String, Optional['status'] => Integer[100, 999], Optional['redirect'] => String, Optional['client'] => Stdlib::IP::Address, Optional['every'] => Boolean}]]]" json:",omitzero"`
}

// Defaults is a value of the setting nginxgen::defaults.
type Defaults string

const (
	// SafeDefaults writes what the declarations say, and refuses them where that is not plain.
	SafeDefaults Defaults = "safe"
	// ModernDefaults is SafeDefaults with servers and members in their written order too.
	ModernDefaults Defaults = "modern"
	// PuppetDefaults writes what Puppet's module does, and only warns of its faults.
	PuppetDefaults Defaults = "puppet"
	// NoDefaults writes only what is given.
	NoDefaults Defaults = "none"
)
