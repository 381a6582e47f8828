package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/host/nginx"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A server is the nginx that a change is for.
type server struct {
	*Session
	binary nginx.Binary
	build  nginx.Build
	// master is nil if nginx is not running.
	master   *nginx.Master
	old, new *directive.Directive
	// loadTime is how long nginx took to test the new configuration.
	loadTime time.Duration
}

func findServer(ctx context.Context, session *Session, old, new []*directive.Directive) (s *server, err error) {
	s = &server{Session: session, old: syntax.Root(old), new: syntax.Root(new)}
	if s.binary, err = nginx.Find(s.Nginx); err != nil {
		return nil, err
	}
	s.build, _ = s.binary.Build(ctx) // a wrapper may not answer, and the test will tell
	s.master = s.findMaster(ctx)
	return s, nil
}

// paths returns the files that a directive of the top level names: in the
// configuration that is running, in the new one, and by default.
func (s *server) paths(name, option, usual string) []string {
	prefix := cmp.Or(s.build.Options["prefix"], "/usr/local/nginx")
	if s.master != nil {
		prefix = cmp.Or(s.master.Prefix, prefix)
	}
	var paths []string
	for _, root := range []*directive.Directive{s.old, s.new} {
		named := cmp.Or(root.Find(name).Arg(0), s.build.Options[option], usual)
		paths = append(paths, source.Resolve(prefix, named), source.Resolve(s.Dir.Path, named))
	}
	return slices.Compact(paths)
}

func (s *server) findMaster(ctx context.Context) *nginx.Master {
	for _, pidFile := range s.paths("pid", "pid-path", "logs/nginx.pid") {
		if master := nginx.FindMaster(ctx, pidFile, s.Dir.Abs(mainFile), s.build); master != nil {
			return master
		}
	}
	return nil
}

func (s *server) testStaged(ctx context.Context) error { return s.test(ctx, newFlatFile) }

// testInstalled stands in for a reload, as nginx's own word on the files in place.
func (s *server) testInstalled(ctx context.Context) error {
	err := s.test(ctx, mainFile)
	if refusal, ok := errors.AsType[*nginx.Refusal](err); ok {
		refusal.Line = 0 // it is not one of the flat file
	}
	return err
}

func (s *server) test(ctx context.Context, file string) error {
	if err := s.Dir.Step("test " + file); err != nil {
		return err
	}
	start := time.Now()
	err := s.binary.Test(ctx, s.Dir.Abs(file), cmp.Or(s.master, &nginx.Master{}).Prefix)
	s.loadTime = time.Since(start)
	if _, refused := errors.AsType[*nginx.Refusal](err); refused {
		return fmt.Errorf("nginx -t refuses the configuration: %w", err)
	}
	return err
}

func (s *server) reload(ctx context.Context) error {
	if err := s.Dir.Step("reload"); err != nil {
		return err
	}
	err := s.run(ctx, s.ask)
	if errors.Is(err, nginx.ErrUnconfirmed) {
		err = cmp.Or(s.takenPort(), err)
	}
	if err != nil {
		return fmt.Errorf("nginx did not take the configuration up: %w", err)
	}
	return ctx.Err()
}

// reloadOld has nginx read the restored files. It does so even after a reload
// that seemed to fail, which may only have been slow. The user's command may be
// what failed, so if it does again, the signal is sent.
func (s *server) reloadOld(ctx context.Context) error {
	if err := s.Dir.Step("reload the old"); err != nil {
		return err
	}
	if s.master = s.findMaster(ctx); s.master == nil {
		return errors.New("nginx is no longer running")
	}
	limited, cancel := context.WithTimeout(ctx, time.Minute) // nothing else can end a command that hangs
	defer cancel()
	err := s.run(limited, s.ask)
	if err != nil && s.ReloadCommand != "" {
		err = s.run(ctx, func(context.Context) error { return s.master.Signal() })
	}
	return err
}

func (s *server) run(ctx context.Context, ask func(context.Context) error) error {
	// nginx spends 2.5 seconds on a port that is taken.
	const patience = 4 * time.Second
	// Once nginx has been asked it is reading the files, so the wait is not cut short.
	steady := context.WithoutCancel(ctx)
	return nginx.Reload{
		Ask:      func() error { return ask(ctx) },
		Find:     func() *nginx.Master { return s.findMaster(steady) },
		Logs:     s.paths("error_log", "error-log-path", "logs/error.log"),
		Patience: patience + 4*s.loadTime,
	}.Run(steady, s.master)
}

func (s *server) ask(ctx context.Context) error {
	if s.ReloadCommand == "" {
		return s.master.Signal()
	}
	command := exec.CommandContext(ctx, "sh", "-c", s.ReloadCommand)
	command.WaitDelay = time.Second // it may start an nginx that keeps its output open
	if output, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		said := strings.TrimSuffix(": "+strings.Join(strings.Fields(string(output)), " "), ": ")
		return fmt.Errorf("the reload command failed: %w%s", cmp.Or(ctx.Err(), err), said)
	}
	return nil
}

// takenPort looks for the commonest reason for a reload to fail where nginx's
// log cannot be read: a new address that another program holds.
func (s *server) takenPort() error {
	held := map[string]bool{}
	for _, socket := range model.Build(s.old.Body, known.Main).Sockets() {
		held[socket.Address.String()] = true
	}
	for _, socket := range model.Build(s.new.Body, known.Main).Sockets() {
		address := socket.Address.String()
		if held[address] || socket.UDP || socket.IsSocket() {
			continue
		}
		listener, err := net.Listen("tcp", strings.Replace(address, "*", "0.0.0.0", 1))
		if err == nil {
			listener.Close()
		} else if errors.Is(err, syscall.EADDRINUSE) {
			return &nginx.Refusal{Message: "bind() to " + address + " failed (Address already in use)"}
		}
	}
	return nil
}
