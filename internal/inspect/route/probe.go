package route

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// A Dimension is a part of a request, or of the live system, that can vary by itself.
type Dimension struct {
	Kind Kind
	// Name is that of the header or the variable, for the kinds that have several.
	Name string
	// Inputs is the form of what decides a variable, where the configuration has a say in it.
	Inputs Form
}

// A Kind is one of those below, or a set of them.
type Kind uint16

const (
	// Target is the path as nginx normalises it, and the query.
	Target Kind = 1 << iota
	// Spelling is how the client writes that path: "" for the usual way, or such as Escaped.
	Spelling
	// Host is the name, and HostSuffix what follows it in the header, such as a port.
	Host
	HostSuffix
	Method
	// Client is the address that connects, as ClientBits spells it.
	Client
	// Address is one that a header or a variable holds, spelled in the same way, or "".
	Address
	// Certificate is how the client's would be verified: Valid, Invalid or Missing.
	Certificate
	Header
	// Share is where the hash of a split_clients falls, in hundredths of a percent, with four digits.
	Share
	// Live is a variable whose value only the live system knows.
	Live
)

// The values of a Spelling, beside the usual one.
const (
	// Escaped has every letter, digit and dot escaped.
	Escaped = "escaped"
	// Doubled starts with two slashes.
	Doubled = "doubled"
	// Winding has a doubled slash, a . and a .. before its last segment.
	Winding = "winding"
	// Verbatim takes the path for what is sent, so that a % in it starts an escape.
	Verbatim = "verbatim"
)

// The values of a Certificate.
const Valid, Invalid, Missing = "SUCCESS", "FAILED:unable to verify the first certificate", "NONE"

// A Probe is a request that stands for a class, and says how closely to follow it.
type Probe struct {
	Listener model.Address
	Scheme   string
	// Values has the text of each dimension that is not as usual.
	Values map[Dimension]string
	// HostVaries is set if the host is not one name, but any of a class.
	HostVaries bool
	// Named is a wildcard or a regex that every host of the class matches, or "".
	Named string
	// Fixed holds Target if the class has no other path, and Host if it has no other name.
	Fixed Kind
	// Strict has a file's walk go on to the method and the disk. Without it, the answer says
	// only that files are served, which is enough to show two answers equal.
	Strict bool
	// Faults has the trace also follow what may go wrong, such as an upstream that is down.
	Faults bool
	// Eager names the variables whose tests are not deferred.
	Eager []string
	// Focus holds the rows of long tables that are tested for.
	Focus []*Row
}

// Value returns the text of a dimension.
func (p *Probe) Value(d Dimension) string {
	if value, given := p.Values[d]; given {
		return value
	}
	return p.Usual(d)
}

// Usual returns the plainest text of a dimension.
func (p *Probe) Usual(d Dimension) string {
	switch d.Kind {
	case Target:
		return "/"
	case Host:
		return "other.example"
	case HostSuffix:
		if p.Listener.Port != "" && p.Listener.Port != defaultPort(p.Scheme) {
			return ":" + p.Listener.Port
		}
	case Method:
		return http.MethodGet
	case Client:
		if p.Listener.IsSocket() {
			return socketClient
		} else if strings.HasPrefix(p.Listener.Host, "[") {
			return AddressBits("2001:db8::7")
		}
		return AddressBits("203.0.113.7")
	case Certificate:
		return Valid
	case Share:
		return "9999"
	case Live:
		return d.Name
	}
	return ""
}

// Of returns the text of a kind that has only one dimension.
func (p *Probe) Of(kind Kind) string { return p.Value(Dimension{Kind: kind}) }

// QuestionMark stands for %3F in the path of a Target, where a real ? would start the query. No path can hold a zero byte.
const QuestionMark = "\x00"

// target returns the path and the query as they are sent.
func (p *Probe) target() string {
	path, query, _ := strings.Cut(p.Of(Target), "?")
	return withQuery(spell(path, p.Of(Spelling)), query)
}

func spell(path, spelling string) string {
	path = strings.ReplaceAll(path, QuestionMark, "?")
	switch spelling {
	case Doubled:
		return "/" + escape(path, "")
	case Escaped:
		return escape(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.")
	case Winding:
		last := strings.LastIndexByte(path, '/')
		return escape(path[:last]+"//./a/.."+path[last:], "")
	case Verbatim:
		return escapeIf(path, isUnsendable)
	}
	return escape(path, "")
}

// isSampleSpelling reports whether the spelling is only tried on this one request. What is sent is then
// so unlike the path that a test of it says nothing about other paths.
func (p *Probe) isSampleSpelling() bool {
	return p.Of(Spelling) != "" && p.Of(Spelling) != Verbatim
}

// address returns where the request arrives. These two stand for any address that has no listener of its own.
func (p *Probe) address() netip.Addr {
	switch ip, isIP := p.Listener.IP(); {
	case !isIP:
		return netip.AddrFrom4([4]byte{203, 0, 113, 254})
	case ip.IsUnspecified():
		return netip.MustParseAddr("2001:db8:ffff::ffff")
	default:
		return ip
	}
}

func (p *Probe) request() request {
	q := request{method: p.Of(Method), scheme: p.Scheme, port: p.Listener.Port, target: p.target(), host: p.Of(Host), address: p.address()}
	q.lacksHost = q.host == ""
	if _, isIP := (model.Address{Host: q.host}).IP(); !isIP {
		q.tlsName = q.host
	}
	return q
}

// Request returns what a client would send.
func (p *Probe) Request() routing.Request {
	host := cmp.Or(p.Of(Host), "203.0.113.254")
	request := routing.Request{
		URL:    fmt.Sprintf("%s://%s%s%s", p.Scheme, host, p.Usual(Dimension{Kind: HostSuffix}), p.target()),
		Method: p.Of(Method), Client: spellBits(p.Of(Client)), Address: p.address().String(), Header: http.Header{},
	}
	for _, kind := range []Kind{Header, Address} { // an address takes the place of other text
		for d, value := range p.Values {
			if d.Kind != kind || value == "" || strings.HasPrefix(d.Name, "$") {
				continue
			}
			if kind == Address {
				value = spellBits(value)
			}
			request.Header.Set(d.Name, value)
		}
	}
	if suffix := (Dimension{Kind: HostSuffix}); p.Value(suffix) != p.Usual(suffix) {
		request.Header.Set("Host", host+p.Value(suffix))
	}
	return request
}

// Condition says in words what a dimension holds, if [Probe.Request] cannot show it.
func (p *Probe) Condition(d Dimension) string {
	switch value := p.Value(d); {
	case d.Kind == Certificate:
		return map[string]string{Valid: "the client has a valid certificate", Invalid: "the client has an invalid certificate", Missing: "the client has no certificate"}[value]
	case d.Kind == Share:
		return fmt.Sprintf("the hash of %s falls at %s.%s%%", d.Name, strings.TrimPrefix(value[:2], "0"), value[2:])
	case d.Kind == Address && strings.HasPrefix(d.Name, "$"):
		return d.Name + " is " + cmp.Or(spellBits(value), "no address")
	case d.Kind == Live && value == d.Name:
		return d.Name + " has any other value"
	case d.Kind == Live:
		return fmt.Sprintf("%s is %q", d.Name, value)
	}
	return ""
}
