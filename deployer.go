package nginxgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/nginxgen/nginxgen/internal/deploy"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/lower"
	"github.com/nginxgen/nginxgen/internal/render"
	"github.com/nginxgen/nginxgen/internal/report"
	"github.com/nginxgen/nginxgen/internal/source"
)

// A deployer is a compile for this machine, on its way to the disk.
type deployer struct {
	*host
	options DeployOptions
	result  *Result
	dir     *disk.Dir
	changes *deploy.Plan
	// owners spares looking a user up for each file.
	owners map[[2]string]*disk.Owner
}

func factsOf(ctx context.Context, in Input, options DeployOptions) Source {
	if in.Facts.isZero() {
		return FromBytes("(this machine's facts)", LocalFacts(ctx, options.Nginx))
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
	d = &deployer{host: load(in).host(factsOf(ctx, in, options)), options: options, owners: map[[2]string]*disk.Owner{}}
	if d.result = d.build(); d.report.Errors() > 0 {
		_, err := verdict(d.report, in.Strict)
		return nil, err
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
	_, err = verdict(d.report, d.Strict)
	return err
}

func (d *deployer) goal() (deploy.Goal, error) {
	tree := d.result.tree
	files, err := d.result.Files()
	goal := deploy.Goal{Files: entriesOf(files), Bodies: make(map[string][]*directive.Directive, len(files)), Unwanted: tree.Absent}
	owner := func(access lower.Access) *disk.Owner {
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
		goal.Files[f.Path].Owner, goal.Bodies[f.Path] = owner(f.Access), f.Body
		if d.templates.Custom {
			output := &source.File{Name: d.dir.Abs(f.Path), Text: files[i].Text, Generated: true}
			goal.Bodies[f.Path] = render.ReadBack(output, f.Body, &report.Report{}) // assemble has reported its mistakes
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
		}
	}
	return goal, err
}

func holdsSecret(body []*directive.Directive, secrets *report.Secrets) bool {
	return slices.ContainsFunc(body, func(d *directive.Directive) bool {
		return deploy.HoldsSecret(d, secrets) || holdsSecret(d.Body, secrets)
	})
}

func (d *deployer) describe(reload Reload) *Deployment {
	outcome := &Deployment{
		Dir: d.dir.Path, Changes: changesOf(d.changes.Changes), Reload: reload,
		Interrupted: d.changes.Interrupted, Warnings: d.report.List(),
	}
	secrets := &d.report.Secrets
	if d.options.ShowSecrets {
		secrets = nil
	}
	for i, c := range d.changes.Changes {
		outcome.Changes[i].Diff = d.changes.Diff(c, secrets)
		if c.Old != nil && c.New != nil && c.Old.Link+c.New.Link == "" && (c.Old.Mode != c.New.Mode || c.New.Owner != nil && *c.New.Owner != *cmp.Or(c.Old.Owner, c.New.Owner)) {
			outcome.Changes[i].Permissions = describeAccess(c.Old) + " to " + describeAccess(c.New)
		}
	}
	for _, dir := range d.changes.Dirs {
		outcome.Directories = append(outcome.Directories, dir.Path)
	}
	return outcome
}

func describeAccess(e *disk.Entry) string {
	if e.Owner == nil {
		return fmt.Sprintf("%04o", e.Mode)
	}
	return fmt.Sprintf("%04o %d:%d", e.Mode, e.Owner.UID, e.Owner.GID)
}
