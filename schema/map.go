package schema

// A Map sets the variable that its title names, from another value.
type Map struct {
	declared `kind:"map"`

	Title string

	Ensure       Opt[string]   `param:"ensure" type:"Enum['absent', 'present']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	Context      Opt[string]   `param:"context" type:"Enum['http', 'stream']" default:"http" doc:"Whether it serves http or stream."`
	String       Opt[string]   `param:"string,required" type:"String[2]" example:"$http_host" doc:"The value that is looked up."`
	Hostnames    Opt[bool]     `param:"hostnames" type:"Boolean" default:"false" nginx:"hostnames,flag" doc:"Whether keys may be host names with wildcards."`
	Default      Opt[string]   `param:"default" type:"Optional[String]" nginx:"default" example:"none" doc:"The result when no key matches."`
	IncludeFiles Opt[[]string] `param:"include_files" type:"Array[String]" nginx:"include,each" example:"[maps/more.map]" doc:"Files with more keys."`
	Mappings     Opt[Pairs]    `param:"mappings" type:"Nginx::StringMappings" example:"{example.com: shop}" doc:"Results by key, or an ordered array of {key, value}."`
}
