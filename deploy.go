package nginxgen

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/decode"
	"github.com/nginxgen/nginxgen/internal/deploy"
	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/report"
)

// DeployOptions say how to reach nginx on this machine.
type DeployOptions struct {
	// Nginx is the path of the executable. The default is the one on PATH.
	Nginx string
	// NoReload leaves the running nginx alone.
	NoReload bool
	// ReloadCommand, if set, is run by sh in place of signalling nginx.
	ReloadCommand string
	// Probes are URLs that must answer with a status below 400 after a reload.
	Probes []string
	// ShowSecrets leaves decrypted values in diffs.
	ShowSecrets bool
}

// A Deployment is what [Apply] or [Rollback] did, or what [Plan] says that Apply
// would do.
type Deployment struct {
	// Dir is conf_dir.
	Dir     string   `json:"dir"`
	Changes []Change `json:"changes"`
	// Directories are those that are made, or given another mode or owner.
	Directories []string `json:"directories,omitempty"`
	Reload      Reload   `json:"reload"`
	// Interrupted is set if an earlier apply had been cut off. Apply and Rollback
	// first take that one back.
	Interrupted bool      `json:"interrupted,omitempty"`
	Warnings    diag.List `json:"-"`
}

// A Reload is what becomes of the running nginx.
type Reload string

const (
	// ReloadUnneeded means that nginx would read nothing new.
	ReloadUnneeded Reload = "unneeded"
	// ReloadNeeded is in a plan only.
	ReloadNeeded Reload = "needed"
	// ReloadDone means that nginx has taken the new configuration up.
	ReloadDone Reload = "done"
	// ReloadSkipped follows from [DeployOptions.NoReload].
	ReloadSkipped Reload = "skipped"
	// ReloadNotRunning means that the files are in place for nginx to start on.
	ReloadNotRunning Reload = "not-running"
)

// Plan returns what [Apply] would change on this machine, and changes nothing.
// Like Apply and Rollback, it uses the machine's own facts if in has none, and
// checks the configuration together with the foreign files that it includes.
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
	outcome := d.describe(ReloadUnneeded)
	if d.changes.Reloads() || d.changes.Interrupted {
		outcome.Reload = ReloadNeeded
	}
	return outcome, nil
}

// Apply compiles in, has nginx test the result, puts it in place, reloads nginx
// and confirms that the reload took. On any failure it restores what was there.
// If it is cut off, the directory holds wholly the old configuration or wholly
// the new. Calls for one directory take turns, across processes too.
func Apply(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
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
		if d.empty && slices.ContainsFunc(d.changes.Changes, func(c disk.Change) bool { return c.New == nil }) {
			return "", errors.New("the input declares nothing for nginx, and would remove files; if that is meant, give it nginx::nginx_servers: {}")
		}
		return session.Apply(ctx, d.changes)
	})
}

// Rollback returns to the state before the last apply, through the same test and
// reload. That apply may be one that was cut off. It needs of in only what decides
// conf_dir.
func Rollback(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	d := &deployer{host: &host{project: &project{Input: in}, report: &report.Report{}}, options: options}
	if in.ConfDir == "" {
		d.host = load(in).host(factsOf(ctx, in, options))
		in.ConfDir = decode.ClassValues(d.declarations())["conf_dir"].Text
	}
	if _, err := verdict(d.report, false); err != nil {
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
		if _, err := verdict(d.report, false); err != nil {
			return "", err
		}
		return session.Apply(ctx, d.changes)
	})
}

func (d *deployer) inSession(ctx context.Context, work func(*deploy.Session) (deploy.Status, error)) (*Deployment, error) {
	o := d.options
	session, err := deploy.Begin(ctx, d.dir, deploy.Options{Nginx: o.Nginx, NoReload: o.NoReload, ReloadCommand: o.ReloadCommand, Probes: o.Probes})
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
	outcome := d.describe(Reload(status))
	outcome.Interrupted = session.Recovered()
	return outcome, nil
}

// failed returns a failure as diagnostics, at the line of the input that caused it.
func (d *deployer) failed(failure *deploy.Failure) error {
	e := d.report.Errorf(report.Deploy, failure.Pos, "%v", failure.Cause)
	if failure.Stuck == nil {
		e.Hint("The old configuration is in place, as it was.")
	} else {
		e.Hint("Going back failed too: %v\nThe directory holds one whole configuration, but nginx may be running the other. Run apply again to tidy up.", failure.Stuck)
	}
	_, list := verdict(d.report, false)
	return deployError{list, failure.Cause}
}

// A deployError is a diag.List through which errors.Is also finds the cause, such
// as context.Canceled.
type deployError struct{ list, cause error }

func (e deployError) Error() string   { return e.list.Error() }
func (e deployError) Unwrap() []error { return []error{e.list, e.cause} }
