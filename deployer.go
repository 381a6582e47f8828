package nginxgen

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/source"
)

// A deployer is a compile for this machine, on its way to the disk.
type deployer struct {
	options DeployOptions
	report  *report.Report
	// These four are unset in a rollback.
	compilation     *compile.Compilation
	output          *compile.Output
	noCheck, strict bool

	dir     *disk.Dir
	changes *deploy.Plan
	// removed are the sites that would stop being served, and objection is why the change is refused.
	removed   []string
	objection compile.Objection
	// opened is what an apply opens.
	opened routing.Difference
}

func (o DeployOptions) thisMachine(ctx context.Context, in Input) target {
	if in.Facts.isZero() {
		return target{facts: FromBytes("(this machine's facts)", LocalFacts(ctx, o.Nginx))}
	}
	return target{facts: in.Facts}
}

// reach returns how to reach the running nginx.
func (o DeployOptions) reach() deploy.Options {
	return deploy.Options{Nginx: o.Nginx, NoReload: o.NoReload, ReloadCommand: o.ReloadCommand, ReloadTimeout: o.ReloadTimeout, Probes: o.Probes, Notify: o.Notify}
}

// prepare compiles, but leaves the checks until the foreign files have been read.
func prepare(ctx context.Context, in Input, options DeployOptions) (d *deployer, err error) {
	if in.Only != "" {
		return nil, compile.ErrFragments
	}
	if in.ConfDir != "" {
		if in.ConfDir, err = filepath.Abs(in.ConfDir); err != nil {
			return nil, err
		}
	}
	host := load(in).host(options.thisMachine(ctx, in))
	host.IsMissing = func(name string) bool {
		_, err := os.Stat(name)
		return errors.Is(err, fs.ErrNotExist)
	}
	c := host.Start()
	d = &deployer{options: options, report: c.Report, compilation: c, output: c.Build(), noCheck: in.NoCheck, strict: in.Strict}
	if d.report.Errors() > 0 {
		return nil, d.verdict()
	}
	if d.output.Skipped {
		return nil, errors.New("nothing includes the class nginx on this host, so it has no configuration to put in place")
	}
	return d, d.open(d.output.Tree().ConfDir)
}

func (d *deployer) verdict() error {
	_, err := d.report.Verdict(d.strict)
	return err
}

func (d *deployer) open(confDir string) (err error) {
	if d.dir, err = disk.Open(confDir); err == nil {
		d.dir.Waiting = func() {
			d.options.reach().Notifyf("Waiting for another run of nginxgen to finish with %s.", d.dir.Path)
		}
	}
	return err
}

// plan works out the changes, and checks them.
func (d *deployer) plan() error {
	goal, err := d.output.Goal(d.dir)
	if err != nil {
		return err
	}
	if d.changes, err = deploy.NewPlan(d.dir, goal, d.report); err != nil {
		return err
	}
	if d.report.Errors() > 0 {
		return d.verdict()
	}
	removed := d.changes.RemovedSites()
	if !d.options.AllowRemoval {
		d.objection = d.compilation.Objection(d.output, d.changes, removed)
	}
	d.removed = d.changes.HideSecretNames(removed)
	d.changes.WarnOfMissingPasswords(d.report)
	d.output.WarnOfReadableSecrets(goal, d.dir)
	if !d.noCheck {
		d.output.CheckAsLoaded(d.changes.Loaded)
	}
	return d.verdict()
}

func (d *deployer) planRollback(session *deploy.Session) (err error) {
	if d.changes, err = session.PlanRollback(d.report); err != nil {
		return err
	}
	if err := d.verdict(); err != nil {
		return err
	}
	d.removed = d.changes.HideSecretNames(d.changes.RemovedSites())
	return nil
}

// foretell returns what an apply would do.
func (d *deployer) foretell(ctx context.Context) (*Deployment, error) {
	unlock, err := d.dir.RLock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := d.plan(); err != nil {
		return nil, err
	}
	d.changes.WarnOfMissingCertificates(d.report)
	if err := d.verdict(); err != nil {
		return nil, err
	}
	if !d.changes.Reloads() && !d.changes.Interrupted && !d.changes.OwesReload(ctx, d.options.reach()) {
		return d.outcome(deploy.Unneeded, false), nil
	}
	planned := d.outcome(deploy.Needed, d.changes.Interrupted)
	return planned, d.addRequests(ctx, planned)
}

// compare returns what the change does to requests, or nil, and its old side.
func (d *deployer) compare(ctx context.Context) (*routing.Difference, diff.Side, error) {
	served, oldSecrets := d.changes.Served()
	// On a host that serves nothing yet, every request changes, which is no news.
	if len(model.Build(served, known.Main).Sockets()) == 0 {
		return nil, diff.Side{}, nil
	}
	from := diff.Side{Body: served, Secrets: d.toHide(oldSecrets)}
	difference, err := diff.Compare(ctx, from, diff.Side{Body: d.changes.Loaded, Secrets: d.toHide(&d.report.Secrets)}, diff.Options{})
	return difference, from, err
}

func (d *deployer) toHide(secrets *report.Secrets) *report.Secrets {
	if d.options.ShowSecrets {
		return &report.Secrets{}
	}
	return secrets
}

// noteOpenings finds the requests that an apply opens, or may.
func (d *deployer) noteOpenings(ctx context.Context) error {
	if !d.changes.Reloads() {
		return nil
	}
	difference, _, err := d.compare(ctx)
	if difference != nil {
		d.opened.Requests = slices.DeleteFunc(difference.Requests, func(r routing.RequestChange) bool { return r.Effect != routing.Opened })
		d.opened.Undecided = slices.DeleteFunc(difference.Undecided, func(u routing.UndecidedBlock) bool { return !u.MayOpen })
	}
	return err
}

// addRequests adds those that a plan changes.
func (d *deployer) addRequests(ctx context.Context, planned *Deployment) error {
	difference, from, err := d.compare(ctx)
	if difference == nil {
		return err
	}
	planned.Requests, planned.Undecided = difference.Requests, difference.Undecided
	planned.Migration, err = d.compilation.Migration(ctx, from, d.output, difference.Directives, func(o *compile.Output) diff.Side {
		return diff.Side{Body: o.OwnSide().Body, Secrets: d.toHide(&d.report.Secrets)}
	})
	return err
}

// refusal returns why apply must not carry its plan out, or nil.
func (d *deployer) refusal() error {
	switch digest := d.changes.Digest(); {
	case d.options.Digest != "" && !strings.EqualFold(d.options.Digest, digest):
		d.report.Errorf(report.Deploy, source.Pos{}, "the change has the digest %s, so it is not the one that was reviewed", digest).
			Hint("The input or the host has changed since. Run plan again.")
		return deployError{d.verdict(), ErrNotReviewed}
	case d.objection.Reason != "" && len(d.removed) > 0:
		d.report.Errorf(report.Removal, source.Pos{}, "this would remove %s, and %s", strings.Join(d.removed, ", "), d.objection.Reason).
			Hint("Nothing was changed. To remove them all the same, add --allow-removal.")
		return deployError{d.verdict(), ErrRemoval}
	case d.objection.Reason != "":
		var pos source.Pos
		if at := d.objection.At; at.File != "" {
			pos = (&source.File{Name: at.File}).At(at.Line, at.Column)
		}
		d.report.Errorf(report.Removal, pos, "%s", d.objection.Reason).
			Hint("Nothing was changed. Mend that or waive its code, or add --allow-removal.")
		return deployError{d.verdict(), ErrRemoval}
	}
	return nil
}

// inSession locks the directory, has plan set the changes, and makes them.
func (d *deployer) inSession(ctx context.Context, plan func(*deploy.Session) error) (*Deployment, error) {
	session, err := deploy.Begin(ctx, d.dir, d.options.reach())
	if err != nil {
		return nil, err
	}
	defer session.End()
	if err := plan(session); err != nil {
		return nil, err
	}
	status, err := session.Apply(ctx, d.changes)
	if failure, ok := errors.AsType[*deploy.Failure](err); ok {
		return nil, d.failed(failure)
	} else if err != nil {
		return nil, err
	}
	d.changes.Replaced = session.Replaced()
	return d.outcome(status, session.Recovered()), nil
}

// failed returns a failure as diagnostics, at the line of the input that caused it.
func (d *deployer) failed(failure *deploy.Failure) error {
	e := d.report.Errorf(report.Deploy, failure.Blame.Pos, "%s", report.Foreign(failure.Error())).In(failure.Blame.Decl)
	if failure.Stuck == nil {
		e.Hint("The old configuration is in place, as it was.")
	} else {
		e.Hint("Going back failed too: %s", report.Foreign(failure.Stuck.Error())).
			Hint("The directory holds one whole configuration, but nginx may be running the other. Run apply again to tidy up.")
	}
	return deployError{d.verdict(), failure}
}

// A deployError is a diag.List through which errors.Is also finds the cause, such
// as context.Canceled or ErrRefused.
type deployError struct{ list, cause error }

func (e deployError) Error() string   { return e.list.Error() }
func (e deployError) Unwrap() []error { return []error{e.list, e.cause} }

func (d *deployer) outcome(status deploy.Status, wasInterrupted bool) *Deployment {
	secrets, hide := &d.report.Secrets, d.report.Secrets.Hide
	if d.options.ShowSecrets {
		secrets, hide = nil, func(text string) string { return text }
	}
	done := &Deployment{
		Dir: d.dir.Path, Changes: describeChanges(d.changes, secrets, hide), Reload: Reload(status), Interrupted: wasInterrupted,
		RemovedSites: each(d.removed, hide), RemovalRefused: hide(d.objection.Reason), Requests: d.opened.Requests, Undecided: d.opened.Undecided,
		Digest: d.changes.Digest(), Warnings: d.report.List(),
	}
	if len(d.changes.Replaced) > 0 {
		done.Replaced = changesOf(d.changes.Replaced)
	}
	for _, dir := range d.changes.Dirs {
		done.Directories = append(done.Directories, hide(dir.Path))
	}
	if d.output != nil {
		for _, a := range d.output.Tree().Awaiting {
			done.AwaitedCertificates = append(done.AwaitedCertificates, AwaitedCertificate{hide(a.Certificate), hide(a.Webroot), each(a.Names, hide)})
		}
	}
	return done
}

func each(texts []string, change func(string) string) (changed []string) {
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}
