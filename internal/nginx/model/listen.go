package model

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// An Address is a host and a port, or a Unix socket.
type Address struct {
	// Host is "*" for any IPv4 address, and starts with "unix:" for a socket.
	Host string
	// Port is "" where none is given. For stream it may be a range.
	Port string
}

func (a Address) String() string {
	if a.Port == "" {
		return a.Host
	}
	return a.Host + ":" + a.Port
}

// IsSocket reports whether a is a Unix socket.
func (a Address) IsSocket() bool { return strings.HasPrefix(a.Host, "unix:") }

// IP returns the host as an address, if it is one.
func (a Address) IP() (netip.Addr, bool) {
	if a.Host == "" || a.Host[0] != '[' && (a.Host[0] < '0' || a.Host[0] > '9') {
		return netip.Addr{}, false // spares ParseAddr building an error
	}
	ip, err := netip.ParseAddr(strings.Trim(a.Host, "[]"))
	return ip, err == nil
}

// IsLocal reports whether only the host itself can connect to a.
func (a Address) IsLocal() bool {
	ip, _ := a.IP()
	return a.IsSocket() || a.Host == "localhost" || ip.IsLoopback()
}

// ParseAddress reads the address of a server to connect to, or with listening
// set, of a listener, which may be a bare port.
func ParseAddress(text string, listening bool) (Address, error) {
	if len(text) >= len("unix:") && strings.EqualFold(text[:len("unix:")], "unix:") {
		if text[len("unix:"):] == "" {
			return Address{}, errors.New("it has no path")
		}
		return Address{Host: "unix:" + text[len("unix:"):]}, nil
	}
	host, port, hasPort := strings.Cut(text, ":")
	if strings.HasPrefix(text, "[") {
		inner, rest, closed := strings.Cut(text[1:], "]")
		ip, err := netip.ParseAddr(inner)
		port, hasPort = strings.CutPrefix(rest, ":")
		if !closed || err != nil || !ip.Is6() || rest != "" && !hasPort {
			return Address{}, errors.New("it is not an IPv6 address in brackets")
		}
		host = "[" + ip.String() + "]"
	} else if listening && !hasPort && (strings.Trim(text, "0123456789-") == "" || isPlaceholder(text)) {
		host, port, hasPort = "*", text, true
	}
	switch {
	case hasPort && !isPort(port, listening) && !HasPlaceholder(port):
		return Address{}, errors.New("its port is not a number from 1 to 65535")
	case host == "":
		return Address{}, errors.New("it has no host")
	case strings.ContainsAny(host, "/?"):
		return Address{}, errors.New("it has a path")
	case host == "0.0.0.0" && listening:
		host = "*"
	}
	return Address{strings.ToLower(host), strings.TrimLeft(port, "0")}, nil
}

func isPort(text string, mayBeRange bool) bool {
	if low, high, isRange := strings.Cut(text, "-"); isRange && mayBeRange {
		return isPort(low, false) && isPort(high, false)
	}
	n, err := strconv.ParseUint(text, 10, 16)
	return err == nil && n > 0
}

// A Listen is one listen of one server.
type Listen struct {
	Server *Block
	// Directive is nil for the port 80 of a server that has no listen.
	Directive *directive.Directive
}

// Has reports whether the listen has an option.
func (l Listen) Has(option string) bool {
	return l.Directive != nil && slices.Contains(l.Directive.Args[1:], option)
}

// Sets reports whether the listen has an option that only one on its address may.
func (l Listen) Sets(what Exclusive) bool {
	return l.Directive != nil && slices.ContainsFunc(l.Directive.Args[1:], func(option string) bool {
		return ExclusiveOption(option) == what
	})
}

// A Socket is an address, and every listen on it, in order.
type Socket struct {
	Address
	Protocol known.Context
	UDP      bool
	Listens  []Listen
	// chosen is the first listen with default_server, if there is one.
	chosen *Listen
}

// Default returns the listen of the server that takes unknown names.
func (s *Socket) Default() Listen {
	return *cmp.Or(s.chosen, &s.Listens[0])
}

// TLS returns the first listen that turns TLS on for the socket, if any does.
func (s *Socket) TLS() (Listen, bool) {
	for _, l := range s.Listens {
		if l.Has("ssl") || l.Has("quic") {
			return l, true
		}
	}
	return Listen{}, false
}

// Sockets returns what the servers within b listen on.
func (b *Block) Sockets() []*Socket {
	type key struct {
		Address
		protocol known.Context
		udp      bool
	}
	var sockets []*Socket
	byKey := map[key]*Socket{}
	add := func(address Address, l Listen) {
		k := key{address, l.Server.Protocol(), l.Has("quic") || l.Has("udp")}
		if byKey[k] == nil {
			byKey[k] = &Socket{Address: address, Protocol: k.protocol, UDP: k.udp}
			sockets = append(sockets, byKey[k])
		}
		s := byKey[k]
		s.Listens = append(s.Listens, l)
		if s.chosen == nil && l.Sets(DefaultServer) {
			s.chosen = new(l)
		}
	}
	for server := range b.Each(known.Server | known.StreamServer | known.MailServer) {
		for d := range server.All("listen") {
			if address, err := ParseAddress(d.Arg(0), true); err == nil {
				if address.Port == "" && !address.IsSocket() {
					address.Port = "80"
				}
				add(address, Listen{server, d})
			}
		}
		if server.Context == known.Server && server.Find("listen") == nil {
			add(Address{"*", "80"}, Listen{Server: server})
		}
	}
	return sockets
}

// UsesTLS reports whether the server b speaks TLS on any of its own listens.
func (b *Block) UsesTLS() bool {
	for d := range b.All("listen") {
		if slices.Contains(d.Args, "ssl") || slices.Contains(d.Args, "quic") {
			return true
		}
	}
	starts := strings.ToLower(b.Effective("starttls").Arg(0))
	return strings.EqualFold(b.Effective("ssl").Arg(0), "on") || starts == "on" || starts == "only"
}

// With returns the first listen that has an option, if any does.
func (s *Socket) With(option string) (Listen, bool) {
	if i := slices.IndexFunc(s.Listens, func(l Listen) bool { return l.Has(option) }); i >= 0 {
		return s.Listens[i], true
	}
	return Listen{}, false
}

// SpeaksTLS reports whether a listen turns TLS on for the socket, or its default server does.
func (s *Socket) SpeaksTLS() bool {
	_, found := s.TLS()
	return found || s.Default().Server.Is("ssl", "on")
}
