package schema

import (
	"reflect"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// Settings are nginxgen's own: the keys under nginxgen::, which Puppet ignores.
type Settings struct {
	// Whether servers, members, locations and hash keys all come in Puppet's order, or all as written.
	// If it is not set, servers and members keep Puppet's order, and the rest follow defaults.
	// Example: written
	Order Opt[Order] `param:"order,ours" type:"Optional[Enum['puppet', 'written']]"`
	// What to write: safe mends the module's faults, modern also keeps the written order of servers and
	// members, puppet writes what the module does, and none only what is given.
	// Example: puppet
	Defaults Opt[string] `param:"defaults,ours" type:"Enum['safe', 'modern', 'puppet', 'none']" default:"safe"`
	// Whether nginx.conf and mime.types are written. If not, the host's own must include the other files.
	// Example: false
	ManageMainFile Opt[bool] `param:"manage_main_file,ours" type:"Boolean" default:"true"`
	// The release of Puppet's module to follow, over what a Puppetfile or the module itself says.
	// Example: 3.3.0
	ModuleVersion Opt[string] `param:"module_version,ours" type:"Optional[String[1]]"`
	// Codes of warnings and refusals to waive: everywhere, or for the titles given.
	// Example: [old-name, {no-effect: [example.com]}]
	Allow Opt[[]Waiver] `param:"allow,ours" type:"Optional[Variant[Hash[String, Variant[Boolean, Array[String]]], Array[Variant[String, Hash[String, Variant[Boolean, Array[String]]]]]]]"`
	// Names that are defined where the checks cannot see: directives, variables, zones, log_formats
	// and upstreams.
	// Example: {variables: [tenant], upstreams: [backend]}
	External Opt[External] `param:"external,ours" type:"Optional[Struct[{Optional['directives'] => Array[String], Optional['variables'] => Array[String], Optional['zones'] => Array[String], Optional['log_formats'] => Array[String], Optional['upstreams'] => Array[String]}]]"`
	// URLs, each with the server, location, upstream, status or redirect that it must reach.
	// Example: [{url: 'http://example.com/', location: /}]
	Expect Opt[[]Expectation] `param:"expect,ours" type:"Optional[Array[Struct[{'url' => String[1], Optional['method'] => String[1], Optional['headers'] => Hash[String, String], Optional['server'] => String, Optional['location'] => String, Optional['upstream'] => String, Optional['status'] => Integer[100, 999], Optional['redirect'] => String, Optional['client'] => Stdlib::IP::Address, Optional['every'] => Boolean}]]]"`
}

// Order is a value of the setting nginxgen::order.
type Order string

// The values of Order.
const PuppetOrder, WrittenOrder Order = "puppet", "written"

// Defaults is a value of the setting nginxgen::defaults.
type Defaults string

const (
	// SafeDefaults writes what the declarations say, and refuses them where that is not plain.
	SafeDefaults = "safe"
	// ModernDefaults is SafeDefaults with servers and members in their written order too.
	ModernDefaults = "modern"
	// PuppetDefaults writes what Puppet's module does, and only warns of its faults.
	PuppetDefaults = "puppet"
	// NoDefaults writes only what is given.
	NoDefaults = "none"
)

// A Waiver drops the warnings and refusals of a code: in the declarations of some titles, or with
// none everywhere.
type Waiver struct {
	Code   diag.Code
	Titles []string
}

// External lists the names that are defined where the checks cannot see.
type External struct {
	Directives []string `param:"directives"`
	Variables  []string `param:"variables"`
	Zones      []string `param:"zones"`
	LogFormats []string `param:"log_formats"`
	Upstreams  []string `param:"upstreams"`
}

// An Expectation is a request, and where it must end. What is left empty is not tested.
type Expectation struct {
	URL     string `param:"url,required"`
	Method  string `param:"method"`
	Headers Pairs  `param:"headers"`
	// Client is the IP address that the request comes from.
	Client string `param:"client"`

	// Server and Location are titles.
	Server   string `param:"server"`
	Location string `param:"location"`
	Upstream string `param:"upstream"`
	Status   int    `param:"status"`
	Redirect string `param:"redirect"`
	// Every says whether each way that the request may take must end so, or only one.
	Every Opt[bool] `param:"every"`
}

func (w Waiver) encode(at source.Pos) *value.Value {
	code := value.NewString(string(w.Code), at)
	if len(w.Titles) == 0 {
		return code
	}
	return value.NewHash([]value.Entry{{Key: code, Value: encodeValue(reflect.ValueOf(w.Titles), at)}}, at)
}

// waivers reads a list whose items are codes, or hashes that give each code its titles.
func (d decoder) waivers(v *value.Value) (waivers []Waiver) {
	for _, item := range v.List() {
		if item.IsScalar() {
			waivers = append(waivers, Waiver{Code: diag.Code(item.Text)})
			continue
		}
		for _, e := range d.entries(item) {
			if e.Value.Is(value.Bool) && e.Value.Truthy() {
				waivers = append(waivers, Waiver{Code: diag.Code(e.Key.Text)})
			} else if !e.Value.Is(value.Bool) && len(e.Value.List()) > 0 {
				waivers = append(waivers, Waiver{diag.Code(e.Key.Text), e.Value.Texts()})
			}
		}
	}
	return waivers
}
