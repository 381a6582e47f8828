package differential

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net"
	"net/http"
	"net/textproto"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/routing"
)

// These are one:1 and two:2.
const passwordOne, passwordTwo = "Basic b25lOjE=", "Basic dHdvOjI="

// A host has the files and the backends that sites use.
type host struct {
	testing.TB
	dir   string
	words *strings.Replacer
}

func newHost(t testing.TB) *host {
	h := &host{TB: t, dir: nginxtest.Dir(t)}
	h.words = strings.NewReplacer("WWW", h.dir+"/www", "DIR", h.dir, "ONE", startBackend(t), "TWO", startBackend(t))
	require.NoError(t, os.WriteFile(h.dir+"/one", []byte("one:{PLAIN}1\n"), 0o644))
	require.NoError(t, os.WriteFile(h.dir+"/two", []byte("two:{PLAIN}2\n"), 0o644))
	return h
}

// conf returns a site as diff reads it.
func (h *host) conf(site node) string {
	return strings.Replace(h.words.Replace(site.String()), "http {", "events {} http { port_in_redirect off; root "+h.dir+"/www;", 1)
}

// serve returns the port of an nginx that runs a site, or 0 if it refuses it. That nginx takes
// the client's address from a header.
func (h *host) serve(site node) (port int, stop func()) {
	dir, port := nginxtest.Dir(h), nginxtest.Port(h)
	settings := "http { access_log off; set_real_ip_from 127.0.0.1; real_ip_header Client;"
	for _, name := range strings.Fields("client_body proxy fastcgi scgi uwsgi") {
		settings += fmt.Sprintf("%s_temp_path %s/%[1]s;", name, dir)
	}
	text := strings.NewReplacer("http {", settings, "LISTEN", "127.0.0.1:"+strconv.Itoa(port)).Replace(h.conf(site))
	// A member that has failed once must still get the next request.
	text = regexp.MustCompile(`(server [\d.:]+);`).ReplaceAllString(text, "$1 max_fails=0;")
	require.NoError(h, os.WriteFile(dir+"/nginx.conf", []byte("error_log /dev/null; pid "+dir+"/nginx.pid;"+text), 0o644))
	if _, loads := nginxtest.Test(h, dir+"/nginx.conf"); !loads {
		return 0, nil
	}
	return port, nginxtest.Start(h, dir+"/nginx.conf").Stop
}

// fill makes the directory of files as some conditions say, and otherwise empty.
func (h *host) fill(conditions ...string) {
	require.NoError(h, os.RemoveAll(h.dir+"/www"))
	for _, ending := range []string{" is a directory", " is a file", " exists"} {
		for _, condition := range conditions {
			path, holds := strings.CutSuffix(condition, ending)
			if _, err := os.Stat(path); !holds || err == nil {
				continue
			}
			require.True(h, strings.HasPrefix(filepath.Clean(path), h.dir+"/"), path)
			if ending == " is a directory" || slices.Contains(conditions, path+" is not a file") {
				require.NoError(h, os.MkdirAll(path, 0o755))
				continue
			}
			dir, _ := filepath.Split(path) // as it is spelled, since a path that climbs passes through it
			require.NoError(h, os.MkdirAll(dir, 0o755))
			require.NoError(h, os.WriteFile(path, nil, 0o644))
			// Its time tells a file from others, even in the answer to HEAD.
			require.NoError(h, os.Chtimes(path, time.Time{}, time.Unix(int64(crc32.ChecksumIEEE([]byte(filepath.Clean(path)))>>2), 0)))
		}
	}
}

// startBackend returns the address of a server that tells what it got, and fails as a header says. It is no http.Server,
// which would refuse some that nginx sends.
func startBackend(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			in := textproto.NewReader(bufio.NewReader(conn))
			line, _ := in.ReadLine()
			header, _ := in.ReadMIMEHeader()
			if fault := header.Get("Fault"); fault != "down" {
				fmt.Fprintf(conn, "HTTP/1.0 %s OK\r\nX-Got: %s %q %q %q\r\n\r\n", cmp.Or(fault, "200"), listener.Addr(), line, header["Host"], header["X-A"])
			}
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

// ask returns what a client sees. It writes the request by hand, since net/http would tidy it.
func (h *host) ask(port int, request routing.Example) string {
	conn, err := net.Dial("tcp", "127.0.0.1:"+strconv.Itoa(port))
	require.NoError(h, err)
	defer conn.Close()
	name, target, _ := strings.Cut(strings.TrimPrefix(request.URL, "http://"), "/")
	sent := fmt.Sprintf("%s /%s HTTP/1.1\r\nConnection: close\r\nHost: %s\r\nClient: %s\r\n", request.Method, target, name, cmp.Or(request.Client, "203.0.113.7"))
	if own := request.Headers["Host"]; own != "" {
		sent = strings.Replace(sent, "Host: "+name, "Host: "+own, 1)
	}
	for _, condition := range request.When {
		if strings.HasSuffix(condition, "without Host") {
			sent = strings.NewReplacer("HTTP/1.1", "HTTP/1.0", "Host: "+name+"\r\n", "").Replace(sent)
		} else if fault, fails := strings.CutPrefix(condition, "the upstream "); fails {
			sent += "Fault: " + fault[strings.LastIndexByte(fault, ' ')+1:] + "\r\n"
		}
	}
	for name, value := range request.Headers {
		if value != "" && name != "Host" {
			sent += name + ": " + value + "\r\n"
		}
	}
	_, err = io.WriteString(conn, sent+"\r\n")
	require.NoError(h, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: request.Method})
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return "closed"
	}
	require.NoError(h, err, request)
	body, _ := io.ReadAll(response.Body)
	seen := []string{response.Status, string(body)}
	for _, name := range strings.Fields("Location Last-Modified X-A X-B X-Got WWW-Authenticate") {
		seen = append(seen, strings.Join(response.Header.Values(name), ","))
	}
	return fmt.Sprintf("%q", seen)
}
