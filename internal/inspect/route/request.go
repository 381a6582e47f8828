package route

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// A request is what arrives at nginx.
type request struct {
	method, scheme, port string
	// target is the path and query as they were sent.
	target string
	header http.Header
	// host is the Host header as nginx compares it, or "" if it is malformed.
	host string
	// lacksHost is set for a request of HTTP/1.0 that has no such header.
	lacksHost bool
	// tlsName is what a client names in its handshake: the URL's host, unless that is an address.
	tlsName string
	// address is where the request arrives, if that is known.
	address netip.Addr
	// client is where it comes from, if that is known.
	client netip.Addr
}

func parseRequest(r routing.Request) (request, error) {
	sent, _, _ := strings.Cut(r.URL, "#")
	parts := model.ParseTarget(sent)
	address, err := model.ParseAddress(parts.Host, false)
	if parts.Scheme != "http" && parts.Scheme != "https" {
		return request{}, fmt.Errorf("the URL %q must start with http:// or https://", r.URL)
	}
	if err != nil {
		return request{}, fmt.Errorf("the URL %q is wrong: %w", r.URL, err)
	}
	q := request{
		method: strings.ToUpper(cmp.Or(r.Method, http.MethodGet)), scheme: parts.Scheme,
		port:   cmp.Or(address.Port, defaultPort(parts.Scheme)),
		target: "/" + strings.TrimPrefix(parts.URI, "/"), header: http.Header{},
	}
	for name, values := range r.Header {
		for _, v := range values {
			q.header.Add(name, v)
		}
	}
	if q.header.Get("Host") == "" {
		q.header.Set("Host", parts.Host)
	}
	if strings.Trim(q.method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-") != "" {
		return request{}, fmt.Errorf("%q is not a method", r.Method)
	}
	if hosts := q.header.Values("Host"); len(hosts) == 1 {
		q.host = hostName(hosts[0])
	}
	if _, isIP := address.IP(); !isIP {
		q.tlsName = hostName(parts.Host)
	}
	q.address, _ = address.IP()
	if r.Address != "" {
		if q.address, err = netip.ParseAddr(strings.Trim(r.Address, "[]")); err != nil {
			return request{}, fmt.Errorf("%q is not an IP address", r.Address)
		}
	}
	if r.Client != "" {
		if q.client, err = netip.ParseAddr(strings.Trim(r.Client, "[]")); err != nil {
			return request{}, fmt.Errorf("the client %q is not an IP address", r.Client)
		}
	}
	q.client = q.client.Unmap()
	return q, nil
}

func defaultPort(scheme string) string {
	if scheme == "https" {
		return "443"
	}
	return "80"
}

func (q request) destination() string {
	if q.address.IsValid() {
		return net.JoinHostPort(q.address.String(), q.port)
	}
	return "port " + q.port
}

// pathHas reports whether the path was sent with any of the characters.
func (q request) pathHas(chars string) bool {
	path, _, _ := strings.Cut(q.target, "?")
	return strings.ContainsAny(path, chars)
}

// hostName is ngx_http_validate_host. It returns "" for what nginx refuses.
func hostName(header string) string {
	if strings.Contains(header, "..") || strings.Contains(header, "/") || hasBlank(header) {
		return ""
	}
	name, _, _ := strings.Cut(header, ":")
	if end := strings.Index(header, "]"); strings.HasPrefix(header, "[") && end > 0 {
		name = header[:end+1]
	}
	return strings.ToLower(strings.TrimSuffix(name, "."))
}

func hasBlank(s string) bool {
	return strings.ContainsFunc(s, func(c rune) bool { return c <= ' ' || c == 0x7f })
}

// IsHost reports whether a request can have a name, as nginx compares it.
func IsHost(name string) bool {
	return name != "" && hostName(name) == name && !strings.ContainsAny(name, "?#")
}
