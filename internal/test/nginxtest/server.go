package nginxtest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is how long nginx may take to start, on the busiest of machines.
const patience = 30 * time.Second

// A Server is a running nginx.
type Server struct {
	// PID is the master's process id.
	PID int

	process *os.Process
	exited  chan struct{}
	stderr  string // a file, which a reloaded nginx goes on writing
}

// Start runs nginx in the foreground until the test ends, and returns when its
// sockets are open. The configuration must listen on loopback only, must not hold
// a daemon directive, and must put nginx.pid beside itself, as [Preamble] does.
func Start(t testing.TB, confPath string) *Server {
	t.Helper()
	cmd := command(t, confPath, "-g", "daemon off;")
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	require.NoError(t, err)
	defer stderr.Close()
	cmd.Stderr = stderr
	require.NoError(t, cmd.Start())

	s := &Server{PID: cmd.Process.Pid, process: cmd.Process, exited: make(chan struct{}), stderr: stderr.Name()}
	go func() {
		defer close(s.exited)
		cmd.Wait()
	}()
	t.Cleanup(s.Stop)

	// nginx writes its pid file after it has opened its sockets.
	pidFile := filepath.Join(filepath.Dir(confPath), "nginx.pid")
	deadline := time.After(patience)
	for !s.wrote(pidFile) {
		select {
		case <-s.exited:
			t.Fatalf("nginx did not start:\n%s", s.Stderr())
		case <-deadline:
			t.Fatalf("nginx did not write %s:\n%s", pidFile, s.Stderr())
		case <-time.After(5 * time.Millisecond):
		}
	}
	return s
}

func (s *Server) wrote(pidFile string) bool {
	data, _ := os.ReadFile(pidFile)
	return strings.TrimSpace(string(data)) == strconv.Itoa(s.PID)
}

// Stderr returns what nginx has written to standard error.
func (s *Server) Stderr() string {
	data, _ := os.ReadFile(s.stderr)
	return string(data)
}

// Stop ends nginx and waits for it. It may be called more than once.
func (s *Server) Stop() {
	s.process.Signal(syscall.SIGTERM)
	<-s.exited
}
