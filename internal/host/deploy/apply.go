package deploy

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/host/nginx"
)

// A Status is what became of the running nginx.
type Status string

// The statuses.
const (
	Reloaded   Status = "done"
	Needed     Status = "needed"
	Unneeded   Status = "unneeded"
	NotRunning Status = "not-running"
	Skipped    Status = "skipped"
)

// The kinds of Failure, which the root package documents.
var (
	ErrRefused       = errors.New("nginx refused the configuration")
	ErrReloadFailed  = errors.New("the reload failed")
	ErrRestoreFailed = errors.New("the old configuration could not be restored")
)

// A Failure is a change that was not made, or was taken back.
type Failure struct {
	Cause error
	// Blame is what nginx refused, if that is known.
	Blame Blame
	// Stuck is why the old configuration could not be put back, if it could not.
	Stuck error

	inReload bool
}

func (f *Failure) Error() string { return f.Cause.Error() }

// Unwrap returns the cause, and the errors above that apply.
func (f *Failure) Unwrap() []error {
	errs := []error{f.Cause}
	if _, refused := errors.AsType[*nginx.Refusal](f.Cause); f.inReload {
		errs = append(errs, ErrReloadFailed)
	} else if refused {
		errs = append(errs, ErrRefused)
	}
	if f.Stuck != nil {
		errs = append(errs, ErrRestoreFailed)
	}
	return errs
}

// Apply carries a plan out. Any error is a *Failure.
func (s *Session) Apply(ctx context.Context, p *Plan) (Status, error) {
	// After a crash there is no telling what nginx has.
	reloads := s.Recovered() || p.Reloads() || p.OwesReload(ctx, s.Options)
	if len(p.Changes) == 0 && !reloads {
		if err := s.settle(p); err != nil {
			return "", &Failure{Cause: err}
		}
		s.forget(p.undoes)
		return Unneeded, nil
	}
	c := change{Session: s, plan: p, flat: p.flat, reloads: reloads}
	defer func() {
		for _, edited := range c.journal.replaced {
			s.Notifyf("%q was edited while apply ran; a copy is at %q.", edited.Path, s.Dir.Abs(edited.Kept))
		}
		s.replaced = append(s.replaced, c.journal.replaced...)
	}()
	status, err := c.make(ctx)
	inReload := err != nil && c.asked && ctx.Err() == nil
	if err == nil {
		err = c.commit()
	}
	if err == nil {
		return status, nil
	}
	failure := &Failure{Cause: err, inReload: inReload, Stuck: c.takeBack(context.WithoutCancel(ctx), ctx.Err() != nil)}
	if refusal, ok := errors.AsType[*nginx.Refusal](err); ok {
		failure.Blame = c.flat.blame(refusal)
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
	// oldFlat stands for nginx.conf on the way back.
	oldFlat *flatFile
	server  *server
	// reloads is set if nginx has something new to read.
	reloads bool
	// begun is set once the journal may be on disk, and asked once nginx may have
	// seen the new files.
	begun, asked bool
}

func (c *change) make(ctx context.Context) (_ Status, err error) {
	var mistakes report.Report
	old := flatten(c.Dir, nil, nil, &mistakes)
	c.oldFlat = c.flat
	if mistakes.Errors() == 0 { // else the new one is the only whole one
		c.oldFlat = flatFileOf(old)
	}
	if c.server, err = findServer(ctx, c.Session, old, c.plan.Loaded); err != nil {
		return "", err
	}
	for _, step := range []func() error{c.stage, func() error { return c.server.testStaged(ctx) }, c.plan.stillHolds, c.begin, ctx.Err, func() error { return c.forward(c.Dir) }} {
		if err := step(); err != nil {
			return "", err
		}
	}
	switch {
	case !c.reloads:
		return Unneeded, c.server.testInstalled(ctx)
	case c.NoReload:
		c.plan.after.Loaded.Stale = c.server.master.Workers(ctx)
		return Skipped, c.server.testInstalled(ctx)
	case c.server.master == nil:
		if c.server.elsewhere != "" {
			c.Notifyf("The nginx in the pid file runs on %q, which does not include these files.", c.server.elsewhere)
		}
		return NotRunning, c.server.testInstalled(ctx)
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
		if err := c.stageDir(dir); err != nil {
			return err
		}
	}
	slices.Sort(c.Made)
	c.Made = slices.Compact(c.Made)
	return c.Dir.Put(newFlatFile, &disk.Entry{Data: c.flat.text, Mode: 0o600})
}

// stageDir makes a directory that is missing, and notes how any other was.
func (c *change) stageDir(dir disk.Directory) error {
	if missing := c.Dir.Missing(dir.Path); len(missing) > 0 {
		c.Made = append(c.Made, missing...)
		return c.Dir.Make(dir)
	}
	was, err := c.Dir.Directory(dir.Path)
	c.Dirs = append(c.Dirs, was)
	return err
}

// begin writes all that the way back needs, before the live tree is touched.
func (c *change) begin() (err error) {
	c.Version, c.Changes, c.NextMain = disk.FormatVersion, c.plan.Changes, c.plan.goal.Files[mainFile]
	c.Rollback, c.Flat = c.plan.undoes != nil, []string{c.flat.digest(), c.oldFlat.digest()}
	if c.Main, err = c.Dir.Read(mainFile); err != nil {
		return err
	}
	if c.NextMain == nil {
		c.NextMain = c.Main
	}
	if c.Dir.Has(disk.RecordFile) {
		c.Record = &c.plan.before
	}
	if err := c.Dir.Put(oldFlatFile, &disk.Entry{Data: c.oldFlat.text, Mode: 0o600}); err != nil {
		return err
	}
	c.begun = true
	return c.Dir.Store(pendingFile, &c.journal)
}

// commit makes the change final, at the moment when the journal stops being pending.
func (c *change) commit() (err error) {
	if err := c.Dir.KeepCopies(c.plan.Changes); err != nil {
		return err
	}
	if err := c.settle(c.plan); err != nil {
		return err
	}
	if !c.Rollback && len(c.Changes) > 0 {
		err = c.Dir.Rename(pendingFile, previousFile)
	} else {
		err = c.Dir.Put(pendingFile, nil)
	}
	if err == nil {
		// What is left cannot undo the change, and the next run would tidy it too.
		sweep(c.Dir)
		c.forget(c.plan.undoes)
	}
	return err
}

func (c *change) takeBack(ctx context.Context, hurry bool) error {
	if !c.begun {
		defer c.Dir.Prune(c.Made)
		return sweep(c.Dir)
	}
	if err := c.undo(c.Dir); err != nil {
		return err
	}
	// The journal stays until nginx has gone back too, so that the next run sees to that.
	if c.asked {
		if err := c.server.reloadOld(ctx, hurry); err != nil {
			return err
		}
	}
	return c.discard(c.Dir)
}
