package schema

// A Map sets the variable that its title names, from another value.
type Map struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['absent', 'present']" default:"present"`
	// Whether it serves http or stream.
	Context Opt[Context] `param:"context" type:"Enum['http', 'stream']" default:"http" since:"2.0.0"`
	// The value that is looked up.
	// Example: $http_host
	String Opt[string] `param:"string,required" type:"String[2]"`
	// Whether keys may be host names with wildcards.
	Hostnames Opt[bool] `param:"hostnames" type:"Boolean" default:"false" nginx:"hostnames,flag"`
	// The result when no key matches.
	// Example: none
	Default Opt[string] `param:"default" type:"Optional[String]" nginx:"default"`
	// Files with more keys.
	// Example: [maps/more.map]
	IncludeFiles Opt[[]string] `param:"include_files" type:"Array[String]" nginx:"include,each"`
	// Results by key, or an ordered array of {key, value}.
	// Example: {example.com: shop}
	Mappings Opt[Mappings] `param:"mappings" type:"Nginx::StringMappings"`
}
