package route

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/routing"
)

// A request is what arrives at nginx.
type request struct {
	method, scheme, port string
	// target is the path and query as they were sent.
	target string
	header http.Header
	// host is the Host header as nginx compares it.
	host string
	// address is where the request arrives, if that is known.
	address netip.Addr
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
		port:   cmp.Or(address.Port, map[string]string{"http": "80", "https": "443"}[parts.Scheme]),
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
	q.host = strings.ToLower(q.header.Get("Host"))
	if named, err := model.ParseAddress(q.host, false); err == nil {
		q.host = strings.TrimSuffix(named.Host, ".")
	}
	if q.address, _ = address.IP(); r.Address != "" {
		if q.address, err = netip.ParseAddr(strings.Trim(r.Address, "[]")); err != nil {
			return request{}, fmt.Errorf("%q is not an IP address", r.Address)
		}
	}
	return q, nil
}

// normalize decodes a path, and resolves its dots and, if asked, its doubled
// slashes. It reports whether nginx accepts the path.
func normalize(path string, mergeSlashes bool) (string, bool) {
	decoded, err := url.PathUnescape(path)
	if err != nil || strings.Contains(decoded, "\x00") {
		return "", false
	}
	var kept []string
	segments := strings.Split(decoded, "/")[1:]
	for i, segment := range segments {
		switch {
		case segment == ".." && len(kept) == 0:
			return "", false
		case segment == "..":
			kept = kept[:len(kept)-1]
		case segment != "." && (segment != "" || !mergeSlashes):
			kept = append(kept, segment)
			continue
		}
		if i == len(segments)-1 {
			kept = append(kept, "") // the path ends in a slash
		}
	}
	return "/" + strings.Join(kept, "/"), true
}

// escape encodes what nginx does when it builds a URI from a decoded path. more
// are further characters to encode.
func escape(path, more string) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if c <= ' ' || c >= 0x7f || strings.IndexByte("#%?\"<>\\^`{|}"+more, c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
