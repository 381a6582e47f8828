package compile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/host/machine"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/render"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A deployer is a compile for this machine, on its way to the disk.
type deployer struct {
	*compilation
	options deploy.Options
	result  *Output
	dir     *disk.Dir
	changes *deploy.Plan
	// owners spares looking a user up for each file.
	owners map[[2]string]*disk.Owner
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
}

func (d *deployer) outcome(status deploy.Status, recovered bool) *Deployment {
	return &Deployment{d.changes, d.dir.Path, status, recovered, &d.report.Secrets, d.report.List()}
}

// Plan returns what Apply would do.
func Plan(ctx context.Context, in Input, options deploy.Options) (*Deployment, error) {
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
	if d.changes.Reloads() || d.changes.Interrupted {
		return d.outcome(deploy.Needed, d.changes.Interrupted), nil
	}
	return d.outcome(deploy.Unneeded, false), nil
}

// Apply puts the configuration in place, or leaves the old one there.
func Apply(ctx context.Context, in Input, options deploy.Options) (*Deployment, error) {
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
		// An export that failed, or a hierarchy that matches no file, looks just like this.
		if len(d.declared.Class)+len(d.declared.Resources) == 0 && slices.ContainsFunc(d.changes.Changes, func(c disk.Change) bool { return c.New == nil }) {
			return "", errors.New("the input declares nothing for nginx, and would remove files; if that is meant, give it nginx::nginx_servers: {}")
		}
		return session.Apply(ctx, d.changes)
	})
}

// Rollback returns to the state before the last apply.
func Rollback(ctx context.Context, in Input, options deploy.Options) (*Deployment, error) {
	d := &deployer{compilation: &compilation{Project: &Project{Input: in}, report: &report.Report{}}, options: options}
	if in.ConfDir == "" {
		d.compilation = Load(in).start(target{facts: factsOf(ctx, in, options)})
		in.ConfDir = d.module().Variables(d.declarations(d.peers()))["conf_dir"].Text
	}
	if _, err := d.report.Verdict(false); err != nil {
		return nil, err
	}
	var err error
	if d.dir, err = disk.Open(in.ConfDir); err != nil {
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
		return session.Apply(ctx, d.changes)
	})
}

func (d *deployer) inSession(ctx context.Context, work func(*deploy.Session) (deploy.Status, error)) (*Deployment, error) {
	session, err := deploy.Begin(ctx, d.dir, d.options)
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

func factsOf(ctx context.Context, in Input, options deploy.Options) Source {
	if in.Facts.isZero() {
		return LocalFacts(ctx, options.Nginx)
	}
	return in.Facts
}

// prepare compiles, but leaves the checks until the foreign files have been read.
func prepare(ctx context.Context, in Input, options deploy.Options) (d *deployer, err error) {
	if in.Only != "" {
		return nil, errFragments
	}
	if in.ConfDir != "" {
		if in.ConfDir, err = filepath.Abs(in.ConfDir); err != nil {
			return nil, err
		}
	}
	d = &deployer{compilation: Load(in).start(target{facts: factsOf(ctx, in, options)}), options: options, owners: map[[2]string]*disk.Owner{}}
	if d.result = d.build(); d.report.Errors() > 0 {
		_, err := d.report.Verdict(in.Strict)
		return nil, err
	}
	if d.result.Skipped {
		return nil, errors.New("nothing includes the class nginx on this host, so it has no configuration to put in place")
	}
	d.dir, err = disk.Open(d.result.tree.ConfDir)
	return d, err
}

func (d *deployer) plan() error {
	goal, err := d.goal()
	if err != nil {
		return err
	}
	if d.changes, err = deploy.NewPlan(d.dir, goal, d.report); err != nil {
		return err
	}
	if d.report.Errors() == 0 && !d.NoCheck {
		d.result.loaded, d.result.userGlob = d.changes.Loaded, false
		d.result.check(d.report)
	}
	_, err = d.report.Verdict(d.Strict)
	return err
}

func (d *deployer) goal() (deploy.Goal, error) {
	tree := d.result.tree
	files, err := d.result.Files()
	goal := deploy.Goal{Files: entriesOf(files), Bodies: make(map[string][]*directive.Directive, len(files)), Unwanted: tree.Absent}
	owner := func(access lower.Access) *disk.Owner {
		if access.Owner+access.Group == "" { // a file resource need not name either
			return nil
		}
		access.Owner, access.Group = cmp.Or(access.Owner, "0"), cmp.Or(access.Group, "0")
		key := [2]string{access.Owner, access.Group}
		if _, seen := d.owners[key]; !seen {
			found, lookupErr := disk.LookupOwner(access.Owner, access.Group)
			if d.owners[key] = found; lookupErr != nil {
				err = errors.Join(err, fmt.Errorf("cannot give files to %s:%s: %w", access.Owner, access.Group, lookupErr))
			}
		}
		return d.owners[key]
	}
	for i, f := range tree.Files {
		if f.Link != "" {
			continue
		}
		if goal.Files[f.Path].Owner = owner(f.Access); f.Verbatim != nil {
			if f.Verbatim.Included {
				goal.Bodies[f.Path] = f.Body
			}
			if f.Verbatim.Content.IsSecret() {
				goal.Secret = append(goal.Secret, f.Path)
			}
			continue
		}
		if goal.Bodies[f.Path] = f.Body; d.templates != render.Builtin() {
			output := &source.File{Name: d.dir.Abs(f.Path), Text: files[i].Text, Generated: true}
			goal.Bodies[f.Path] = readBack(output, f.Body, &report.Report{}) // assemble has reported its mistakes
		}
		if d.report.Secrets.Any() && holdsSecret(f.Body, &d.report.Secrets) {
			goal.Secret = append(goal.Secret, f.Path)
		}
	}
	for _, dir := range tree.Dirs {
		searchable := dir.Mode | dir.Mode&0o444>>2 // as in Puppet, by whoever may read it
		goal.Dirs = append(goal.Dirs, disk.Directory{Path: dir.Path, Mode: searchable, Owner: owner(dir.Access), Keep: dir.Keep})
		if dir.Purge {
			goal.Purged = append(goal.Purged, dir.Path)
		} else if dir.Declared {
			goal.Unpurged = append(goal.Unpurged, dir.Path)
		}
	}
	for _, f := range tree.Unknown {
		goal.Kept = append(goal.Kept, f.Path)
	}
	return goal, err
}

func holdsSecret(body []*directive.Directive, secrets *report.Secrets) bool {
	return slices.ContainsFunc(body, func(d *directive.Directive) bool {
		return deploy.HoldsSecret(d, secrets) || holdsSecret(d.Body, secrets)
	})
}
