package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/host/nginx"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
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
	// elsewhere is the other file that the master in our pid file runs on, if it does.
	elsewhere string
	// commandFailed is set once the user's reload command has failed.
	commandFailed bool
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

func (s *server) prefix() string {
	return cmp.Or(cmp.Or(s.master, &nginx.Master{}).Prefix, s.build.Options["prefix"], "/usr/local/nginx")
}

// paths returns the files that a directive of the top level names: in the
// configuration that is running, in the new one, and by default.
func (s *server) paths(name, option, usual string) []string {
	var paths []string
	for _, root := range []*directive.Directive{s.old, s.new} {
		named := cmp.Or(root.Find(name).Arg(0), s.build.Options[option], usual)
		paths = append(paths, fsutil.Resolve(s.prefix(), named), fsutil.Resolve(s.Dir.Path, named))
	}
	return slices.Compact(paths)
}

// findMaster returns the master that runs this configuration. A pid file outlives its
// process, can be lost, and may be shared, so it only chooses among those that do.
func (s *server) findMaster(ctx context.Context) (found *nginx.Master) {
	var named []string
	for _, pidFile := range s.paths("pid", "pid-path", "logs/nginx.pid") {
		text, _ := os.ReadFile(pidFile)
		named = append(named, strings.TrimSpace(string(text)))
	}
	for _, m := range nginx.Masters(ctx, s.build) {
		switch isNamed, runsOurs := slices.Contains(named, strconv.Itoa(m.PID)), m.RunsOn(s.Dir.Abs(mainFile)); {
		case isNamed && (runsOurs || m.ConfFile == "" && strings.HasPrefix(s.Dir.Abs(mainFile), m.ConfStart) || s.isIncludedBy(m.ConfFile)):
			return m
		case isNamed:
			s.elsewhere = cmp.Or(m.ConfFile, m.ConfStart+"…")
		case runsOurs:
			found = m
		}
	}
	return found
}

// isIncludedBy reports whether another main file includes ours.
func (s *server) isIncludedBy(name string) (included bool) {
	file, err := fsutil.Read(fsutil.OS{}, name)
	if err != nil {
		return false
	}
	directive.Walk(syntax.Parse(file, &report.Report{}), func(d *directive.Directive) {
		included = included || d.Name == "include" && conf.Matches(fsutil.Resolve(fsutil.Dir(name), d.Arg(0)), s.Dir.Abs(mainFile))
	})
	return included
}

func (s *server) testStaged(ctx context.Context) error {
	// Only a worker tries this, and where nginx logs to a closed stderr, its reason is lost.
	if d := s.new.Find("working_directory"); d != nil && path.IsAbs(d.Arg(0)) && !fsutil.IsDir(fsutil.OS{}, d.Arg(0)) {
		return fmt.Errorf("every worker would exit at once, since its chdir to %q would fail", d.Arg(0))
	}
	return s.test(ctx, newFlatFile)
}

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
	start, before := time.Now(), s.workDirs()
	err := s.binary.Test(ctx, s.Dir.Abs(file), s.master)
	s.loadTime = time.Since(start)
	// The test gives these to the new configuration's user, while the old workers still need them.
	for _, was := range slices.DeleteFunc(before, s.Dir.IsAs) {
		err = errors.Join(err, s.Dir.Make(was))
	}
	if _, refused := errors.AsType[*nginx.Refusal](err); refused {
		return fmt.Errorf("nginx -t refuses the configuration: %w", err)
	}
	return err
}

// workDirs returns the temporary and cache directories of a running nginx, as they are.
func (s *server) workDirs() (dirs []disk.Directory) {
	if s.master == nil {
		return nil
	}
	var names []string
	for option, name := range s.build.Options {
		if strings.HasSuffix(option, "-temp-path") {
			names = append(names, name)
		}
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		names = append(names, kind+"_temp")
	}
	directive.Walk(s.new.Body, func(d *directive.Directive) {
		if strings.HasSuffix(d.Name, "_temp_path") || strings.HasSuffix(d.Name, "_cache_path") {
			names = append(names, d.Arg(0))
		}
	})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if dir, err := s.Dir.Directory(fsutil.Resolve(s.prefix(), name)); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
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

// reloadOld has nginx read the restored files. It does so even after a reload that
// seemed to fail, which may only have been slow. It tries both the user's command and
// the signal, and the signal first if the command has failed or the user is waiting.
func (s *server) reloadOld(ctx context.Context, hurry bool) error {
	if err := s.Dir.Step("reload the old"); err != nil {
		return err
	}
	s.master = s.findMaster(ctx)
	if s.master == nil {
		return errors.New("nginx is no longer running")
	}
	first, second := s.ask, func(context.Context) error { return s.master.Signal() }
	if s.commandFailed || hurry {
		first, second = second, first
	}
	err := s.run(ctx, first)
	if err != nil && s.ReloadCommand != "" {
		err = s.run(ctx, second)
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
	limit := cmp.Or(s.ReloadTimeout, DefaultReloadTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took more than %v", limit))
	defer cancel()
	command := exec.CommandContext(ctx, "sh", "-c", s.ReloadCommand)
	endWithChildren(command)
	command.WaitDelay = time.Second // it may start an nginx that keeps its output open
	if output, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		said := strings.TrimSuffix(": "+strings.Join(strings.Fields(string(output)), " "), ": ")
		s.commandFailed = true
		return fmt.Errorf("the reload command failed: %w%s", cmp.Or(context.Cause(ctx), err), said)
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
