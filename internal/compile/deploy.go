package compile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/host/machine"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
)

// A deployer is a compile for this machine, on its way to the disk.
type deployer struct {
	*compilation
	options DeployOptions
	result  *Output
	dir     *disk.Dir
	changes *deploy.Plan
	// removed are the sites that would stop being served, and held is why that is refused, or "".
	removed []string
	held    string
}

// DeployOptions say how to reach nginx, and which changes to accept.
type DeployOptions struct {
	deploy.Options
	AllowRemoval, ShowSecrets bool
	Digest                    string
}

// A Deployment is a plan, and what came of it.
type Deployment struct {
	*deploy.Plan
	Dir    string
	Status deploy.Status
	// Recovered is set if an earlier apply had been cut off.
	Recovered bool
	Secrets   *report.Secrets
	Warnings  diag.List
	// RemovedSites, Held and Awaiting are as in deployer and lower.Tree.
	RemovedSites []string
	Held         string
	Awaiting     []lower.Awaited
	// Traffic is set in a plan.
	Traffic routing.Difference
}

func (d *deployer) outcome(status deploy.Status, recovered bool) *Deployment {
	done := &Deployment{
		Plan: d.changes, Dir: d.dir.Path, Status: status, Recovered: recovered,
		Secrets: &d.report.Secrets, Warnings: d.report.List(), RemovedSites: d.removed, Held: d.held,
	}
	if d.result != nil {
		done.Awaiting = d.result.tree.Awaiting
	}
	return done
}

// Plan returns what Apply would do.
func Plan(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	d, err := prepare(ctx, in, options)
	if err != nil {
		return nil, err
	}
	defer d.dir.Close()
	unlock, err := d.dir.RLock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := d.plan(); err != nil {
		return nil, err
	}
	d.changes.WarnOfMissingCertificates(d.report)
	if _, err := d.report.Verdict(d.Strict); err != nil {
		return nil, err
	}
	if !d.changes.Reloads() && !d.changes.Interrupted && !d.changes.OwesReload(ctx, options.Options) {
		return d.outcome(deploy.Unneeded, false), nil
	}
	planned := d.outcome(deploy.Needed, d.changes.Interrupted)
	// On a host that serves nothing yet, every request changes, which is no news.
	if body, secrets := d.changes.Served(); len(model.Build(body, known.Main).Sockets()) > 0 {
		from, to := diff.Side{Body: body, Secrets: secrets}, diff.Side{Body: d.changes.Loaded, Secrets: planned.Secrets}
		if options.ShowSecrets {
			from.Secrets, to.Secrets = &report.Secrets{}, &report.Secrets{}
		}
		const mostNames = 64 // keeps a plan quick when every server changes
		difference, err := diff.Compare(ctx, from, to, diff.Options{MostNames: mostNames})
		if err != nil {
			return nil, err
		}
		planned.Traffic = *difference
		read := func(o *Output) diff.Side { return diff.Side{Body: o.whole, Secrets: to.Secrets} }
		if planned.Traffic.Migration, err = d.migration(ctx, from, d.result, difference.Directives, read); err != nil {
			return nil, err
		}
	}
	return planned, nil
}

// Apply puts the configuration in place, or leaves the old one there.
func Apply(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	if in.PlaceholderSecrets {
		return nil, errors.New("a configuration with placeholders for its secrets is only for checking, and is never applied")
	}
	d, err := prepare(ctx, in, options)
	if err != nil {
		return nil, err
	}
	defer d.dir.Close()
	return d.inSession(ctx, func(session *deploy.Session) (deploy.Status, error) {
		if err := d.plan(); err != nil {
			return "", err
		}
		if err := d.refusal(); err != nil {
			return "", err
		}
		return session.Apply(ctx, d.changes)
	})
}

// Rollback returns to the state before the last apply.
func Rollback(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	d := &deployer{compilation: &compilation{Project: &Project{Input: in}, report: &report.Report{}}, options: options}
	if in.ConfDir == "" {
		d.compilation = Load(in).start(target{facts: factsOf(ctx, in, options)})
		in.ConfDir = d.module().Variables(d.declarations(d.peers()))["conf_dir"].Text
	}
	if _, err := d.report.Verdict(false); err != nil {
		return nil, err
	}
	if err := d.open(in.ConfDir); err != nil {
		return nil, err
	}
	defer d.dir.Close()
	if !d.dir.Exists() {
		return nil, fmt.Errorf("there is no apply to roll back in %s", d.dir.Path)
	}
	return d.inSession(ctx, func(session *deploy.Session) (status deploy.Status, err error) {
		if d.changes, err = session.PlanRollback(d.report); err != nil {
			return "", err
		}
		if _, err := d.report.Verdict(false); err != nil {
			return "", err
		}
		d.removed = d.changes.HideSecretNames(d.changes.RemovedSites())
		return session.Apply(ctx, d.changes)
	})
}

func (d *deployer) inSession(ctx context.Context, work func(*deploy.Session) (deploy.Status, error)) (*Deployment, error) {
	session, err := deploy.Begin(ctx, d.dir, d.options.Options)
	if err != nil {
		return nil, err
	}
	defer session.End()
	status, err := work(session)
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
	e := d.report.Errorf(report.Deploy, failure.Pos, "%v", failure.Cause)
	if failure.Stuck == nil {
		e.Hint("The old configuration is in place, as it was.")
	} else {
		e.Hint("Going back failed too: %v\nThe directory holds one whole configuration, but nginx may be running the other. Run apply again to tidy up.", failure.Stuck)
	}
	_, list := d.report.Verdict(false)
	return deployError{list, failure}
}

// A deployError is a diag.List through which errors.Is also finds the cause, such
// as context.Canceled or deploy.ErrRefused.
type deployError struct{ list, cause error }

func (e deployError) Error() string { return e.list.Error() }

func (e deployError) Unwrap() []error { return []error{e.list, e.cause} }

// LocalFacts returns the facts of this machine.
func LocalFacts(ctx context.Context, nginx string) Source {
	return Source{Name: "(this machine's facts)", Data: []byte(value.YAMLWriter{}.Write(machine.Facts(ctx, nginx))), InMemory: true}
}

func factsOf(ctx context.Context, in Input, options DeployOptions) Source {
	if in.Facts.isZero() {
		return LocalFacts(ctx, options.Nginx)
	}
	return in.Facts
}

// prepare compiles, but leaves the checks until the foreign files have been read.
func prepare(ctx context.Context, in Input, options DeployOptions) (d *deployer, err error) {
	if in.Only != "" {
		return nil, errFragments
	}
	if in.ConfDir != "" {
		if in.ConfDir, err = filepath.Abs(in.ConfDir); err != nil {
			return nil, err
		}
	}
	d = &deployer{compilation: Load(in).start(target{facts: factsOf(ctx, in, options)}), options: options}
	d.isMissing = func(name string) bool {
		_, err := os.Stat(name)
		return errors.Is(err, fs.ErrNotExist)
	}
	if d.result = d.build(); d.report.Errors() > 0 {
		_, err := d.report.Verdict(in.Strict)
		return nil, err
	}
	if d.result.Skipped {
		return nil, errors.New("nothing includes the class nginx on this host, so it has no configuration to put in place")
	}
	return d, d.open(d.result.tree.ConfDir)
}

func (d *deployer) open(confDir string) (err error) {
	if d.dir, err = disk.Open(confDir); err == nil {
		d.dir.Waiting = func() { d.options.Notifyf("Waiting for another run of nginxgen to finish with %s.", d.dir.Path) }
	}
	return err
}

func (d *deployer) plan() error {
	goal, err := d.goal()
	if err != nil {
		return err
	}
	if d.changes, err = deploy.NewPlan(d.dir, goal, d.report); err != nil {
		return err
	}
	if d.report.Errors() == 0 {
		if d.removed = d.changes.RemovedSites(); !d.options.AllowRemoval {
			d.held = d.objection()
		}
		d.removed = d.changes.HideSecretNames(d.removed)
		d.changes.WarnOfMissingPasswords(d.report)
		d.warnOfReadableSecrets(goal)
	}
	if d.report.Errors() == 0 && !d.NoCheck {
		d.result.loaded, d.result.userGlob = d.changes.Loaded, false
		d.result.check(d.report)
	}
	_, err = d.report.Verdict(d.Strict)
	return err
}
