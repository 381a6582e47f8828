// Package nginxtest runs a real nginx for tests, confined to a temporary
// directory and the loopback interface.
package nginxtest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Binary returns the path of nginx: $NGINX, or the one on PATH or in /usr/sbin.
// Where there is none it skips the test, or fails it if $CI is set.
func Binary(t testing.TB) string {
	t.Helper()
	if name := os.Getenv("NGINX"); name != "" {
		path, err := exec.LookPath(name)
		require.NoError(t, err, "NGINX must name a program")
		return path
	}
	for _, name := range []string{"nginx", "/usr/sbin/nginx"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "nginx is not installed; install it, or set NGINX to its path"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// Port returns a loopback port that is free now.
func Port(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// Dir returns a temporary directory. Unlike that of t.TempDir, it can be read by
// the unprivileged workers of an nginx that root started.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "nginxtest")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	require.NoError(t, os.Chmod(dir, 0o755))
	return dir
}

// Preamble returns the YAML keys that keep a configuration within dir, which is
// its conf_dir and its log_dir. The pid file is dir/nginx.pid. It sets
// nginx::http_raw_prepend, for the temporary paths that have no parameter.
func Preamble(dir string) string {
	return strings.ReplaceAll(`nginx::conf_dir: DIR
nginx::snippets_dir: DIR/snippets
nginx::log_dir: DIR
nginx::pid: DIR/nginx.pid
nginx::super_user: false
nginx::include_modules_enabled: false
nginx::worker_processes: 1
nginx::client_body_temp_path: DIR/.body
nginx::proxy_temp_path: DIR/.proxy
nginx::http_raw_prepend:
  - fastcgi_temp_path DIR/.fastcgi;
  - scgi_temp_path DIR/.scgi;
  - uwsgi_temp_path DIR/.uwsgi;
`, "DIR", dir)
}

// Test runs nginx -t, and returns what it printed and whether it passed.
func Test(t testing.TB, confPath string) (output string, ok bool) {
	t.Helper()
	cmd := command(t, confPath, "-t")
	out, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "running nginx: %v", err)
	return string(out), err == nil
}

// command returns an nginx whose prefix is the directory of its configuration.
func command(t testing.TB, confPath string, args ...string) *exec.Cmd {
	t.Helper()
	confPath, err := filepath.Abs(confPath)
	require.NoError(t, err)
	cmd := exec.Command(Binary(t), append([]string{"-p", filepath.Dir(confPath), "-c", confPath, "-e", "stderr"}, args...)...)
	// nginx itself reads NGINX, as a list of sockets to inherit.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NGINX=") })
	return cmd
}
