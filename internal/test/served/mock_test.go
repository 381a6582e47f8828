package served

import (
	"bytes"
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/fcgi"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// mocks holds the loopback addresses of all that the examples pass requests or questions to.
type mocks struct {
	app, beta, private string
	sharedHost         string
	php                string
	resolver           string
}

func startMocks(t *testing.T) *mocks {
	address := func(server *httptest.Server) string {
		t.Cleanup(server.Close)
		return server.Listener.Addr().String()
	}
	return &mocks{
		app:        address(httptest.NewServer(application("app"))),
		beta:       address(httptest.NewServer(application("beta"))),
		private:    address(httptest.NewServer(application("private"))),
		sharedHost: address(httptest.NewTLSServer(http.HandlerFunc(sharedHost))),
		php:        startPHP(t),
		resolver:   startResolver(t),
	}
}

// application answers with its name and the path that it got, and tells more in headers.
func application(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Powered-By", name)
		w.Header().Set("X-Peer", r.RemoteAddr)
		w.Header().Set("X-Got-Tenant", r.Header.Get("X-Tenant"))
		w.Header().Set("X-Links-To", cmp.Or(r.Header.Get("X-Forwarded-Server"), r.Host))
		if r.ProtoAtLeast(1, 1) && r.Header.Get("Upgrade") == "websocket" && strings.EqualFold(r.Header.Get("Connection"), "upgrade") {
			w.WriteHeader(http.StatusSwitchingProtocols)
			return
		}
		fmt.Fprint(w, name, " got ", r.URL.Path)
	}
}

// sharedHost chooses its site by the name in the TLS handshake.
func sharedHost(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, cmp.Or(r.TLS.ServerName, "another site"))
}

// startPHP says which script it would run, from below the site's directory.
func startPHP(t *testing.T) (address string) {
	listener := listenOn(t, "127.0.0.1")
	t.Cleanup(func() { listener.Close() })
	go fcgi.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, script, _ := strings.Cut(fcgi.ProcessEnv(r)["SCRIPT_FILENAME"], "/srv/")
		w.Header().Set("X-Got-Proxy", r.Header.Get("Proxy"))
		fmt.Fprint(w, "PHP runs ", cmp.Or(script, "nothing"))
	}))
	return listener.Addr().String()
}

// startResolver gives every name the address 127.0.0.1, and no other.
func startResolver(t *testing.T) (address string) {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	go func() {
		for {
			query := make([]byte, 512)
			n, peer, err := conn.ReadFrom(query)
			if err != nil {
				return
			}
			// The reply repeats the query, which ends in the type and class of its one question.
			reply := query[:n]
			query[2], query[3] = 0x81, 0x80 // a reply without an error
			if typeA := []byte{0, 1, 0, 1}; bytes.HasSuffix(reply, typeA) {
				query[7] = 1 // the number of answers
				const sameName, oneMinute, loopback = "\xc0\x0c", "\x00\x00\x00\x3c", "\x00\x04\x7f\x00\x00\x01"
				reply = append(reply, sameName+string(typeA)+oneMinute+loopback...)
			}
			conn.WriteTo(reply, peer)
		}
	}()
	return conn.LocalAddr().String()
}
