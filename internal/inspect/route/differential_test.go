package route_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
	"github.com/nginxgen/nginxgen/routing"
)

const requestsPerSite = 100

func TestRouteAgreesWithNginx(t *testing.T) { compareSites(t, 15) }

// BenchmarkRouteAgreesWithNginx reports how the 20,000 requests ended.
func BenchmarkRouteAgreesWithNginx(b *testing.B) {
	var tally map[string]int
	for b.Loop() {
		tally = compareSites(b, 20_000/requestsPerSite)
	}
	for unit, count := range tally {
		b.ReportMetric(float64(count), unit)
	}
}

func compareSites(t testing.TB, sites int) (tally map[string]int) {
	nginxtest.Binary(t)
	www, backend := writeFiles(t), startBackend(t)
	tally = map[string]int{}
	for seed := range uint64(sites) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), www: www, port: nginxtest.Port(t), backend: backend}
		result, nginx := serve(t, g.site())
		for compared := 0; compared < requestsPerSite; {
			request := g.request()
			route, err := result.Route(request)
			require.NoError(t, err)
			branch, listed := branchThatHolds(t, route)
			if !listed {
				tally["unlisted"]++
				continue
			}
			compared++
			if got, want := predicted(branch, request.Method), ask(t, g.port, request); !got.agrees(want) {
				t.Errorf("seed %d: %v\nnginx: %+v\nroute: %+v\n%s%s", seed, request, want, got, taken(route.Branch), taken(branch))
				continue
			}
			tally["agreed"]++
			tally[string(branch.Outcome.Kind)]++
			if route.Alternatives != nil {
				tally["with-alternatives"]++
			}
		}
		nginx.Stop()
	}
	return tally
}

func taken(b routing.Branch) string {
	var out strings.Builder
	for _, step := range b.Steps {
		if !step.Passed {
			fmt.Fprintf(&out, "  %s %s\n", step.Kind, step.Text)
		}
	}
	return out.String() + "  = " + b.Outcome.Text + "\n"
}

func serve(t testing.TB, site params) (*nginxgen.Result, *nginxtest.Server) {
	dir := nginxtest.Dir(t)
	data, err := json.Marshal(site)
	require.NoError(t, err)
	result, err := nginxgen.Compile(nginxgen.Input{NoCheck: true, Sources: []nginxgen.Source{
		nginxgen.FromBytes("site.json", data), nginxgen.FromBytes("test.yaml", []byte(nginxtest.Preamble(dir))),
	}})
	require.NoError(t, err)
	conf, err := result.Text()
	require.NoError(t, err)
	path := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(path, []byte(conf), 0o644))
	return result, nginxtest.Start(t, path)
}

// writeFiles returns a directory of files that each hold their own path.
func writeFiles(t testing.TB) string {
	www := filepath.Join(nginxtest.Dir(t), "www")
	for _, name := range strings.Fields("index.html a.txt c.txt ab a/a.txt a/b.txt a/c a/a/index.html a/b/index.html a/b/a.txt b/a.txt b/c.php b/b/a c/a/b.txt a+b/a.txt a?b/index.html") {
		path := filepath.Join(www, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(path), 0o644))
	}
	return www
}

// startBackend returns the port of a server that echoes the URI it gets. It is no
// http.Server, which would refuse some that nginx sends.
func startBackend(t testing.TB) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			in := textproto.NewReader(bufio.NewReader(conn))
			line, _ := in.ReadLine()
			in.ReadMIMEHeader()
			uri := line[strings.Index(line, " ")+1 : max(0, strings.LastIndex(line, " "))]
			fmt.Fprintf(conn, "HTTP/1.0 200 OK\r\nX-Upstream-URI: %q\r\n\r\n", uri)
			conn.Close()
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

// An answer is what a client can see of a route. It is zero for a closed connection.
type answer struct {
	block, redirect, upstreamURI, file string
	status                             int
	// toDirectory stands for the redirect to a directory, which route does not spell out.
	toDirectory bool
}

func (a answer) agrees(sent answer) bool {
	if a.toDirectory && strings.Contains(sent.redirect+"?", "/?") {
		a.redirect, a.toDirectory = sent.redirect, false
	}
	return a == sent
}

// ask writes the request by hand, since net/http would tidy it.
func ask(t testing.TB, port int, request routing.Request) answer {
	address := "127.0.0.1:" + strconv.Itoa(port)
	conn, err := net.Dial("tcp", address)
	require.NoError(t, err)
	defer conn.Close()
	var sent strings.Builder
	fmt.Fprintf(&sent, "%s %s HTTP/1.1\r\nConnection: close\r\n", request.Method, strings.TrimPrefix(request.URL, "http://"+address))
	require.NoError(t, request.Header.Write(&sent))
	_, err = io.WriteString(conn, sent.String()+"\r\n")
	require.NoError(t, err)

	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: request.Method})
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return answer{}
	}
	require.NoError(t, err, request)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err, request)
	a := answer{block: response.Header.Get("X-Block"), status: response.StatusCode, redirect: response.Header.Get("Location")}
	a.upstreamURI, _ = strconv.Unquote(response.Header.Get("X-Upstream-URI"))
	if filepath.IsAbs(string(body)) {
		a.file = string(body)
	}
	return a
}

// predicted returns the answer that a branch stands for, given the files on disk.
func predicted(b routing.Branch, method string) answer {
	o := b.Outcome
	if o.Kind == routing.Refused {
		return answer{}
	}
	none := &routing.Block{Title: "none"}
	a := answer{block: cmp.Or(b.Server, none).Title + " " + cmp.Or(b.Location, none).Title, status: cmp.Or(o.Status, 200), upstreamURI: o.URI}
	a.redirect = strings.TrimSpace(strings.Replace(o.Redirect, "$server_addr", "127.0.0.1", 1))
	switch info, err := os.Stat(o.Path); {
	case o.Kind == routing.Undecided:
		a.status = 0
	case o.Kind != routing.File || strings.HasPrefix(o.Text, "a listing"):
	case err != nil:
		a.status = 404
	case info.IsDir():
		a.status, a.toDirectory = 301, true
	case method != "HEAD":
		a.file = filepath.Clean(o.Path)
	}
	return a
}

// branchThatHolds returns the route, or the one alternative that the disk bears out.
func branchThatHolds(t testing.TB, route *routing.Route) (branch routing.Branch, listed bool) {
	if route.Alternatives == nil {
		return route.Branch, true
	}
	var holding []routing.Branch
	for _, alternative := range route.Alternatives {
		for _, when := range append([]string{alternative.When}, alternative.OrWhen...) {
			if !slices.ContainsFunc(strings.Split(when, ", and "), func(condition string) bool { return !holdsOnDisk(t, condition) }) {
				holding = append(holding, alternative.Branch)
			}
		}
	}
	if len(holding) == 0 && route.Incomplete {
		return routing.Branch{}, false
	}
	require.Len(t, holding, 1, "%d alternatives after\n%s", len(route.Alternatives), taken(route.Branch))
	return holding[0], true
}

func holdsOnDisk(t testing.TB, condition string) bool {
	for _, test := range []struct {
		claim, denial string
		holds         func(os.FileInfo) bool
	}{
		{" is a file", " is not a file", func(info os.FileInfo) bool { return !info.IsDir() }},
		{" is a directory", " is not a directory", os.FileInfo.IsDir},
		{" exists", " does not exist", func(os.FileInfo) bool { return true }},
	} {
		for _, ending := range []string{test.claim, test.denial} {
			if path, ok := strings.CutSuffix(condition, ending); ok {
				info, err := os.Stat(path)
				return (err == nil && test.holds(info)) == (ending == test.claim)
			}
		}
	}
	t.Fatalf("the condition %q is not about a file", condition)
	return false
}
