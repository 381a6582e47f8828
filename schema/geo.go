package schema

// A Geo sets the variable that its title names, from the client's address.
type Geo struct {
	declared `kind:"geo"`

	Title string

	Ensure         Opt[string]   `param:"ensure" type:"Enum['present', 'absent']" default:"present" doc:"Whether it is written. With absent, its file is removed."`
	Address        Opt[string]   `param:"address" type:"Optional[String]" example:"$http_x_real_ip" doc:"The variable that holds the address, if not the client's."`
	Ranges         Opt[bool]     `param:"ranges" type:"Boolean" default:"false" nginx:"ranges,flag" doc:"Whether networks are written as ranges."`
	Default        Opt[string]   `param:"default" type:"Optional[String]" nginx:"default" example:"'0'" doc:"The result when no network matches."`
	Delete         Opt[string]   `param:"delete" type:"Optional[String]" nginx:"delete" example:"192.0.2.0/25" doc:"A network to take out."`
	Proxies        Opt[[]string] `param:"proxies" type:"Optional[Array]" nginx:"proxy,each" example:"[192.0.2.1]" doc:"Proxies whose X-Forwarded-For is trusted."`
	ProxyRecursive Opt[bool]     `param:"proxy_recursive" type:"Optional[Boolean]" nginx:"proxy_recursive,flag" needs:"proxies" doc:"Whether trusted addresses in X-Forwarded-For are passed over."`
	Networks       Opt[Pairs]    `param:"networks,required" type:"Hash" example:"{192.0.2.0/24: 1}" doc:"Results by network."`
}
