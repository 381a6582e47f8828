package deploy

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// Options say how to reach nginx.
type Options struct {
	// Nginx is the path of the executable, or "" for the usual one.
	Nginx    string
	NoReload bool
	// ReloadCommand, if set, is run by sh in place of signalling the master.
	ReloadCommand string
	// ReloadTimeout limits that command. If 0, it is DefaultReloadTimeout.
	ReloadTimeout time.Duration
	// Notify, if set, is told what the user should know before the run ends.
	Notify func(message string)
	// Probes are URLs that must answer after a reload.
	Probes []string
}

// DefaultReloadTimeout is as long as systemd waits for a service by default.
const DefaultReloadTimeout = 90 * time.Second

// Notifyf passes a message to Notify.
func (o Options) Notifyf(format string, args ...any) {
	if o.Notify != nil {
		o.Notify(fmt.Sprintf(format, args...))
	}
}

// A Session holds the lock on a directory.
type Session struct {
	Options
	Dir *disk.Dir

	unlock func() error
	// cutOff is the earlier change that Begin took back, if any.
	cutOff   *journal
	replaced []disk.Change
}

// Begin waits for the lock on dir, and takes back any change that was cut off.
func Begin(ctx context.Context, dir *disk.Dir, options Options) (_ *Session, err error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("nginxgen cannot deploy on Windows; use render --out")
	}
	if err := errors.Join(ctx.Err(), dir.Create()); err != nil {
		return nil, err
	}
	dir.Durable = true
	s := &Session{Options: options, Dir: dir}
	if s.unlock, err = dir.Lock(ctx); err != nil {
		return nil, err
	}
	if err := s.tidy(context.WithoutCancel(ctx)); err != nil {
		return nil, errors.Join(err, s.End())
	}
	return s, nil
}

// End releases the lock.
func (s *Session) End() error { return s.unlock() }

// Recovered reports whether an earlier change had been cut off, and was taken back.
func (s *Session) Recovered() bool { return s.cutOff != nil }

// Replaced returns the files that were edited during a change, or after it was cut off, each with its copy.
func (s *Session) Replaced() []disk.Change { return s.replaced }

// tidy takes back a change that was cut off, in nginx too: the change that is to
// follow may yet be refused.
func (s *Session) tidy(ctx context.Context) (err error) {
	if s.cutOff, err = loadJournal(s.Dir, pendingFile); err != nil {
		return err
	}
	if s.cutOff == nil {
		return sweep(s.Dir)
	}
	found := flatten(s.Dir, nil, nil, &report.Report{})
	if err := s.cutOff.undo(s.Dir); err != nil {
		return err
	}
	s.replaced = s.cutOff.replaced
	s.Notifyf("An earlier apply had been cut off, and was taken back first.")
	for _, c := range s.Replaced() {
		s.Notifyf("%q had been edited since then; a copy is at %q.", c.Path, s.Dir.Abs(c.Kept))
	}
	// A failure must not bar the next change, which may be the cure, and reloads in any case.
	if server, err := findServer(ctx, s, flatten(s.Dir, nil, nil, &report.Report{}), found); err == nil && server.master != nil {
		if s.NoReload || server.reloadOld(ctx, false) != nil {
			s.oweReload(server.master.Workers(ctx))
		}
	}
	return s.cutOff.discard(s.Dir)
}
