package served

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/textproto"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/stretchr/testify/require"
)

// Clients come from loopback too. The network office stands for the examples' 192.0.2.0/24.
const (
	office   = "127.0.2."
	employee = office + "1"
	banned   = office + "66"
	stranger = "127.0.0.2"
)

// A look asks something of a site, and says in a few words what it saw.
type look func(*site) string

// A request is a GET. Each field has a default.
type request struct {
	target string // "/"
	host   string // example.com
	header string // one more line, or none
	from   string // 127.0.0.1
	tls    bool
	to     string // the first address that the configuration listens on, as it is written there
}

// get sees the status, and the body unless that is a stock error page.
func get(r request) look {
	return func(s *site) string {
		response, body, err := s.send(r)
		var malformed textproto.ProtocolError
		switch {
		case errors.As(err, &malformed):
			return "a malformed answer"
		case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET):
			return "no answer"
		}
		require.NoError(s.t, err)
		if strings.HasPrefix(body, "<html>") || body == response.Status {
			body = ""
		}
		firstLine, _, _ := strings.Cut(body, "\n")
		return strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", firstLine))
	}
}

// header sees the status and one header of the answer.
func header(name string, r request) look {
	return func(s *site) string {
		response := s.answer(r)
		value := strings.ReplaceAll(response.Header.Get(name), ":"+portOf(s.addresses[s.first]), "")
		return fmt.Sprint(response.StatusCode, " ", cmp.Or(value, "without it"))
	}
}

// both takes two looks. The second mostly shows that a fix does not just refuse everyone.
func both(first, second look) look {
	return func(s *site) string { return first(s) + ", " + second(s) }
}

// logged sees whether a request for a missing page ends up in a file.
func logged(name string) look {
	return func(s *site) string {
		s.answer(request{target: "/missing"})
		s.answer(request{}) // nginx has logged one request by the time that it answers the next
		text, err := os.ReadFile(filepath.Join(s.nginx.Dir, name))
		switch {
		case errors.Is(err, os.ErrNotExist):
			return "no file"
		case strings.Contains(string(text), "/missing"):
			return "logged"
		}
		require.NoError(s.t, err)
		return "not logged"
	}
}

// handshake sees whether a client that has just one version of TLS gets through.
func handshake(name string, version uint16) look {
	return func(s *site) string {
		conn := s.dial(request{to: "*:443"})
		defer conn.Close()
		err := tls.Client(conn, &tls.Config{ServerName: name, MinVersion: version, MaxVersion: version, InsecureSkipVerify: true}).Handshake()
		if err != nil {
			require.ErrorContains(s.t, err, "protocol version not supported")
			return "refused"
		}
		return "accepted"
	}
}

// withoutName asks for a host as a client that has the site's own certificate, and names no server in its handshake.
func withoutName(host string) look {
	return func(s *site) string {
		own, err := tls.LoadX509KeyPair(s.nginx.Dir+"/site.crt", s.nginx.Dir+"/site.key")
		require.NoError(s.t, err)
		conn := tls.Client(s.dial(request{to: "*:443"}), &tls.Config{Certificates: []tls.Certificate{own}, InsecureSkipVerify: true})
		defer conn.Close()
		_, err = fmt.Fprintf(conn, "GET / HTTP/1.1\r\nHost: %s\r\n\r\n", host)
		require.NoError(s.t, err)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(s.t, err)
		defer response.Body.Close()
		return response.Status
	}
}

// browse follows redirects, as if every name led to the site.
func browse(s *site) string {
	var r request
	for range 10 {
		next, err := s.answer(r).Location()
		if err != nil {
			return get(r)(s)
		}
		r = request{host: next.Host, target: next.RequestURI()}
	}
	return "too many redirects"
}

// connections sees how many connections to the upstream two requests take.
func connections(s *site) string {
	peer := func() string {
		address := s.answer(request{}).Header.Get("X-Peer")
		require.NotEmpty(s.t, address)
		return address
	}
	if first := peer(); first == peer() {
		return "one connection"
	}
	return "two connections"
}

// starting sees the words with which nginx refuses to start, or else takes a look.
func starting(then look) look {
	return func(s *site) string {
		if output, loads := s.nginx.Test(s.t, s.conf); !loads {
			_, message, _ := strings.Cut(output, "[emerg] ")
			_, message, _ = strings.Cut(message, ": ")
			message, _, _ = strings.Cut(message, ",")
			return message
		}
		return then(s)
	}
}

func (s *site) answer(r request) *http.Response {
	response, _, err := s.send(r)
	require.NoError(s.t, err)
	return response
}

// send writes the request itself, since a client would tidy it.
func (s *site) send(r request) (response *http.Response, body string, err error) {
	conn := s.dial(r)
	defer conn.Close()
	if r.tls {
		conn = tls.Client(conn, &tls.Config{ServerName: cmp.Or(r.host, "example.com"), InsecureSkipVerify: true})
	}
	head := fmt.Sprintf("GET %s HTTP/1.1\r\nHost: %s\r\n%s", cmp.Or(r.target, "/"), cmp.Or(r.host, "example.com"), r.header)
	_, err = io.WriteString(conn, strings.TrimSpace(head)+"\r\n\r\n")
	require.NoError(s.t, err)
	if response, err = http.ReadResponse(bufio.NewReader(conn), nil); err != nil {
		return nil, "", err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return response, string(data), err
}

// dial starts nginx if it does not run yet.
func (s *site) dial(r request) net.Conn {
	var dialer net.Dialer
	if r.from != "" {
		listenOn(s.t, r.from).Close()
		dialer.LocalAddr = &net.TCPAddr{IP: net.ParseIP(r.from)}
	}
	if s.server == nil {
		s.server = s.nginx.Start(s.t, s.conf)
	}
	written := cmp.Or(r.to, s.first)
	require.Contains(s.t, s.addresses, written)
	conn, err := dialer.Dial("tcp", s.addresses[written])
	require.NoError(s.t, err)
	// No outcome rests on this deadline. It only ends a test that would hang.
	require.NoError(s.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	return conn
}
