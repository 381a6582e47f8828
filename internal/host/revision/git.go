package revision

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/limit"
)

// A git runs the program in one directory.
type git struct {
	ctx context.Context
	dir string
	// isSubmodule is set if what the environment says of a repository is about another.
	isSubmodule bool
}

func (g git) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(g.ctx, "git", args...)
	// A hook gets GIT_DIR without GIT_WORK_TREE, and git then takes any directory for the top.
	keeps := os.Getenv("GIT_WORK_TREE") != "" && !g.isSubmodule
	cmd.Dir, cmd.Env = g.dir, slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return name == "GIT_INDEX_FILE" || !keeps && (name == "GIT_DIR" || name == "GIT_WORK_TREE")
	})
	return cmd
}

func (g git) run(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := g.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), nil
}

// list runs a command that ends each item with a zero byte.
func (g git) list(args ...string) ([]string, error) {
	out, err := g.run(args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// A store reads the objects of one repository, through a single process. It is safe for concurrent use.
type store struct {
	git
	mu      sync.Mutex
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

// read returns a blob, or of one that is past the size limit, enough to show that.
func (s *store) read(id string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.start(); err != nil {
		return nil, err
	}
	fmt.Fprintln(s.in, id) // if this fails, so does the reading
	header, err := s.out.ReadString('\n')
	var size int64
	if _, scanErr := fmt.Sscanf(header, id+" blob %d", &size); err != nil || scanErr != nil {
		return nil, fmt.Errorf("git does not have its object %s", id)
	}
	data := make([]byte, min(size, limit.FileSize+1))
	if _, err := io.ReadFull(s.out, data); err != nil {
		return nil, err
	}
	_, err = io.CopyN(io.Discard, s.out, size-int64(len(data))+1)
	return data, err
}

func (s *store) start() error {
	if s.process != nil {
		return nil
	}
	process := s.command("cat-file", "--batch")
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := cmp.Or(inErr, outErr, process.Start()); err != nil {
		return err
	}
	s.process, s.in, s.out = process, in, bufio.NewReader(out)
	return nil
}

func (s *store) close() {
	if s.process != nil {
		s.in.Close()
		s.process.Wait() // all that it had to say has been read
	}
}
