package ruletest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nginxgen/nginxgen/internal/test/nginxtest"
)

// An Nginx is a real nginx and a directory for it, which holds site.crt and site.key.
type Nginx struct {
	Version, Dir string

	build string // what nginx -V prints
	user  string // a directive, or ""
}

// NewNginx returns the nginx that [nginxtest.Binary] finds.
func NewNginx(t testing.TB) *Nginx {
	t.Helper()
	build, err := exec.Command(nginxtest.Binary(t), "-V").CombinedOutput()
	require.NoError(t, err)
	n := &Nginx{Dir: nginxtest.Dir(t), build: string(build)}
	n.Version = n.builtWith("nginx/")
	n.user = userDirective(t)
	n.writeCertificate(t, "site")
	n.writeCertificate(t, "other")
	return n
}

// userDirective names the group of nobody, which builds of nginx guess differently.
func userDirective(t testing.TB) string {
	if os.Geteuid() != 0 {
		return ""
	}
	nobody, err := user.Lookup("nobody")
	require.NoError(t, err)
	group, err := user.LookupGroupId(nobody.Gid)
	require.NoError(t, err)
	return "user nobody " + group.Name + ";\n"
}

// builtWith returns the rest of the word of nginx -V that starts with prefix.
func (n *Nginx) builtWith(prefix string) string {
	for word := range strings.FieldsSeq(n.build) {
		if rest, ok := strings.CutPrefix(word, prefix); ok {
			return rest
		}
	}
	return ""
}

// writeCertificate uses ECDSA, which every version of TLS can sign with.
func (n *Nginx) writeCertificate(t testing.TB, name string) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	n.Write(t, name+".crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	n.Write(t, name+".key", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}

// Write puts a file in Dir, and returns its path.
func (n *Nginx) Write(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(n.Dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// Prepare returns conf with the modules that it needs, and with the files that
// nginx writes by default kept in Dir. ok is false if this nginx lacks a module.
func (n *Nginx) Prepare(conf string) (prepared string, ok bool) {
	preamble := n.user + "pid nginx.pid;\n"
	for _, protocol := range []string{"stream", "mail"} {
		if !strings.Contains(conf, protocol+" {") {
			continue
		}
		load, found := n.loadModule(protocol)
		if !found || strings.Contains(conf, "ssl") && !strings.Contains(n.build, "--with-"+protocol+"_ssl_module") {
			return "", false
		}
		preamble += load
	}
	return preamble + httpBlock.ReplaceAllString(conf, "$0 access_log access.log; client_body_temp_path .body; "+
		"proxy_temp_path .proxy; fastcgi_temp_path .fastcgi; scgi_temp_path .scgi; uwsgi_temp_path .uwsgi;"), true
}

var httpBlock = regexp.MustCompile(`(?m)^http \{`)

func (n *Nginx) loadModule(name string) (directive string, found bool) {
	if strings.Contains(n.build, "--with-"+name+" ") {
		return "", true
	}
	dir := n.builtWith("--modules-path=")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(n.builtWith("--prefix="), dir)
	}
	path := filepath.Join(dir, "ngx_"+name+"_module.so")
	_, err := os.Stat(path)
	return "load_module " + path + ";\n", err == nil
}

// Test runs nginx -t on a prepared configuration, which must be [Confined].
func (n *Nginx) Test(t testing.TB, prepared string) (output string, loads bool) {
	t.Helper()
	return nginxtest.Test(t, n.writeConfined(t, prepared))
}

// Start runs nginx on a prepared configuration, which must be [Confined], until the test ends.
func (n *Nginx) Start(t testing.TB, prepared string) *nginxtest.Server {
	t.Helper()
	return nginxtest.Start(t, n.writeConfined(t, prepared))
}

func (n *Nginx) writeConfined(t testing.TB, prepared string) (path string) {
	t.Helper()
	require.True(t, Confined(Parse(t, prepared)), "nginx may not be given this:\n%s", prepared)
	return n.Write(t, "nginx.conf", prepared)
}
