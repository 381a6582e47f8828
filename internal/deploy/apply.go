package deploy

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/nginx"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

// Options say how to reach nginx.
type Options struct {
	// Nginx is the path of the executable, or "" for the usual one.
	Nginx    string
	NoReload bool
	// ReloadCommand, if set, is run by sh in place of signalling the master.
	ReloadCommand string
	// Probes are URLs that must answer after a reload.
	Probes []string
}

// A Session holds the lock on a directory.
type Session struct {
	Options
	Dir *disk.Dir
	// Recovered is set if an earlier change had been cut off, and was taken back.
	Recovered bool

	lock *flock.Flock
}

// A Status is what became of the running nginx.
type Status string

// The statuses.
const (
	Reloaded   Status = "done"
	Unneeded   Status = "unneeded"
	NotRunning Status = "not-running"
	Skipped    Status = "skipped"
)

// Begin waits for the lock on dir, and takes back any change that was cut off.
// The lock is on the directory itself, so taking it writes nothing, and it ends
// with the process.
func Begin(ctx context.Context, dir *disk.Dir, options Options) (*Session, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("nginxgen cannot deploy on Windows; use render --out")
	}
	if err := dir.Create(); err != nil {
		return nil, err
	}
	dir.Durable = true
	s := &Session{Options: options, Dir: dir, lock: flock.New(dir.Path, flock.SetFlag(os.O_RDONLY))}
	if _, err := s.lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir.Path, err)
	}
	var pending journal
	var err error
	if s.Recovered, err = dir.Load(pendingFile, &pending); s.Recovered {
		err = pending.undo(dir)
	} else if err == nil {
		err = sweep(dir)
	}
	if err != nil {
		return nil, errors.Join(err, s.End())
	}
	return s, nil
}

// End releases the lock.
func (s *Session) End() error { return s.lock.Unlock() }

// A Failure is a change that was not made, or was taken back.
type Failure struct {
	Cause error
	// Pos is where the user wrote what is at fault, if that is known.
	Pos source.Pos
	// Stuck is why the old configuration could not be put back, if it could not.
	Stuck error
}

func (f *Failure) Error() string { return f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }

// Apply carries a plan out. Any error is a *Failure.
func (s *Session) Apply(ctx context.Context, p *Plan) (Status, error) {
	return s.carryOut(ctx, p, true)
}

// carryOut makes a change. If it is undoable, a rollback can then take it back.
func (s *Session) carryOut(ctx context.Context, p *Plan, undoable bool) (Status, error) {
	if len(p.Changes) == 0 && !s.Recovered {
		if err := s.settle(p); err != nil {
			return "", &Failure{Cause: err}
		}
		return Unneeded, nil
	}
	c := change{Session: s, plan: p, flat: flatFileOf(p.Loaded)}
	status, err := c.make(ctx)
	if err == nil {
		err = c.commit(undoable)
	}
	if err == nil {
		return status, nil
	}
	failure := &Failure{Cause: err, Stuck: c.takeBack(context.WithoutCancel(ctx))}
	if refusal, ok := errors.AsType[*nginx.Refusal](err); ok {
		failure.Pos = c.flat.origin(refusal.Line, refusal.Message)
	}
	return "", failure
}

// settle does what nginx cannot notice: directories, and the record.
func (s *Session) settle(p *Plan) error {
	for _, dir := range p.Dirs {
		if err := s.Dir.Make(dir); err != nil {
			return err
		}
	}
	if p.after.Equal(p.before) {
		return nil
	}
	return s.Dir.Store(disk.RecordFile, p.after)
}

// A change is one plan being carried out.
type change struct {
	*Session
	journal
	plan *Plan
	flat *flatFile
	// old is the configuration that was there, or nil if nginx could not load it.
	old    []*directive.Directive
	server *server
	// begun is set once the journal may be on disk, and asked once nginx may have
	// seen the new files.
	begun, asked bool
}

func (c *change) make(ctx context.Context) (_ Status, err error) {
	var mistakes report.Report
	if c.old = flatten(c.Dir, nil, nil, &mistakes); mistakes.Errors() > 0 {
		c.old = nil
	}
	if c.server, err = findServer(ctx, c.Session, c.old, c.plan.Loaded); err != nil {
		return "", err
	}
	for _, step := range []func() error{c.stage, func() error { return c.server.test(ctx) }, c.begin, ctx.Err, func() error { return c.forward(c.Dir) }} {
		if err := step(); err != nil {
			return "", err
		}
	}
	switch {
	case !c.plan.Reloads() && !c.Recovered: // after a crash there is no telling what nginx has
		return Unneeded, nil
	case c.NoReload:
		return Skipped, nil
	case c.server.master == nil:
		return NotRunning, nil
	}
	c.asked = true
	if err := c.server.reload(ctx); err != nil {
		return "", err
	}
	return Reloaded, probeAll(ctx, c.Dir, c.Probes)
}

// stage writes the file to test, and makes the directories that the test needs.
func (c *change) stage() error {
	for _, change := range c.plan.Changes {
		if change.New != nil {
			c.Made = append(c.Made, c.Dir.Missing(path.Dir(change.Path))...)
		}
	}
	c.Made = append(c.Made, c.Dir.Missing(disk.StateDir)...)
	for _, dir := range c.plan.Dirs {
		if missing := c.Dir.Missing(dir.Path); len(missing) > 0 {
			c.Made = append(c.Made, missing...)
			if err := c.Dir.Make(dir); err != nil {
				return err
			}
		}
	}
	slices.Sort(c.Made)
	c.Made = slices.Compact(c.Made)
	return c.Dir.Put(newFlatFile, &disk.Entry{Data: c.flat.text, Mode: 0o600})
}

// begin writes all that the way back needs, before the live tree is touched.
func (c *change) begin() (err error) {
	c.Version, c.Changes, c.NextMain = disk.FormatVersion, c.plan.Changes, c.plan.goal.Files[mainFile]
	if c.Main, err = c.Dir.Read(mainFile); err != nil {
		return err
	}
	if c.NextMain == nil {
		c.NextMain = c.Main
	}
	if len(c.Dir.Missing(disk.RecordFile)) == 0 {
		c.Record = &c.plan.before
	}
	if c.old != nil {
		if err := c.Dir.Put(oldFlatFile, &disk.Entry{Data: flatFileOf(c.old).text, Mode: 0o600}); err != nil {
			return err
		}
	}
	c.begun = true
	return c.Dir.Store(pendingFile, &c.journal)
}

// commit makes the change final, at the moment when the journal stops being pending.
func (c *change) commit(undoable bool) (err error) {
	if err := c.Dir.KeepCopies(c.plan.Changes); err != nil {
		return err
	}
	if err := c.settle(c.plan); err != nil {
		return err
	}
	if undoable && len(c.Changes) > 0 {
		err = c.Dir.Rename(pendingFile, previousFile)
	} else {
		err = c.Dir.Put(pendingFile, nil)
	}
	if err == nil {
		// What is left cannot undo the change, and the next run would tidy it too.
		sweep(c.Dir)
		if !undoable {
			c.Dir.Put(previousFile, nil)
		}
	}
	return err
}

func (c *change) takeBack(ctx context.Context) error {
	if !c.begun {
		defer c.Dir.Prune(c.Made)
		return sweep(c.Dir)
	}
	if err := c.undo(c.Dir); err != nil || !c.asked {
		return err
	}
	return c.server.reloadOld(ctx)
}
