package schema

// A Geo sets the variable that its title names, from the client's address.
type Geo struct {
	Title string

	// Whether it is written. With absent, its file is removed.
	Ensure Opt[Ensure] `param:"ensure" type:"Enum['present', 'absent']" default:"present"`
	// The variable that holds the address, if not the client's.
	// Example: $http_x_real_ip
	Address Opt[string] `param:"address" type:"Optional[String]"`
	// Whether networks are written as ranges.
	Ranges Opt[bool] `param:"ranges" type:"Boolean" default:"false" nginx:"ranges,flag"`
	// The result when no network matches.
	// Example: '0'
	Default Opt[string] `param:"default" type:"Optional[String]" nginx:"default"`
	// A network to take out.
	// Example: 192.0.2.0/25
	Delete Opt[string] `param:"delete" type:"Optional[String]" nginx:"delete"`
	// Proxies whose X-Forwarded-For is trusted.
	// Example: [192.0.2.1]
	Proxies Opt[[]string] `param:"proxies" type:"Optional[Array]" nginx:"proxy,each"`
	// Whether trusted addresses in X-Forwarded-For are passed over.
	ProxyRecursive Opt[bool] `param:"proxy_recursive" type:"Optional[Boolean]" nginx:"proxy_recursive,flag" needs:"proxies"`
	// Results by network.
	// Example: {192.0.2.0/24: 1}
	Networks Opt[Pairs] `param:"networks,required" type:"Hash"`
}
