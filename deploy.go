package nginxgen

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/deploy"
	"github.com/nginxgen/nginxgen/routing"
)

// DeployOptions say how to reach nginx on this machine.
type DeployOptions struct {
	// Nginx is the path of the executable. The default is the one on PATH.
	Nginx string
	// NoReload leaves the running nginx alone.
	NoReload bool
	// ReloadCommand, if set, is run by sh in place of signalling nginx.
	ReloadCommand string
	// ReloadTimeout limits that command. The default is 90 seconds.
	ReloadTimeout time.Duration
	// Probes are URLs that must answer with a status below 400 after a reload.
	Probes []string
	// ShowSecrets leaves decrypted values in diffs.
	ShowSecrets bool
	// AllowRemoval lets [Apply] go on even if the input shows signs of having lost a site, a guard or anything else.
	AllowRemoval bool
	// Digest, if set, is that of a plan. [Apply] refuses any other change.
	Digest string
	// Notify, if set, is told in a sentence of what should not wait for the result, such as
	// a lock that is held, or a recovery.
	Notify func(message string)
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
	Interrupted bool `json:"interrupted,omitempty"`
	// Replaced are the files that were edited since that apply, or during this one, and that lose the edit.
	Replaced []Change `json:"replaced,omitempty"`
	// RemovedSites are the names that stop being served, each with a port or an address if it keeps another.
	RemovedSites []string `json:"removed_sites,omitempty"`
	// RemovalRefused is, in a plan, why Apply would refuse without [DeployOptions.AllowRemoval].
	RemovalRefused string `json:"removal_refused,omitempty"`
	// AwaitedCertificates are those that do not exist yet. Their servers answer only plain HTTP.
	AwaitedCertificates []AwaitedCertificate `json:"awaited_certificates,omitempty"`
	// Requests and Undecided are, in a plan, what [Diff] says of the files in place and the new ones.
	// After an apply they hold just what was opened, or may have been.
	Requests  []routing.RequestChange  `json:"requests,omitempty"`
	Undecided []routing.UndecidedBlock `json:"undecided,omitempty"`
	// Migration is set, in a plan, if the files in place are Puppet's and the new ones are mended.
	Migration *routing.Migration `json:"migration,omitempty"`
	// Digest identifies the change, for [DeployOptions.Digest].
	Digest   string    `json:"digest"`
	Warnings diag.List `json:"-"`
}

// An AwaitedCertificate is one whose challenge a server with acme_webroot can answer.
type AwaitedCertificate struct {
	// Path is the file that is missing: the certificate, or else its key.
	Path    string   `json:"path"`
	Webroot string   `json:"webroot"`
	Names   []string `json:"names"`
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

// The errors of [Apply] and [Rollback] that a caller may want to tell apart, with
// [errors.Is]. A mistake in the input is none of them.
var (
	// ErrRefused means that nginx -t refused the configuration.
	ErrRefused = deploy.ErrRefused
	// ErrReloadFailed means that the running nginx did not take the configuration
	// up, or that a probe failed once it had.
	ErrReloadFailed = deploy.ErrReloadFailed
	// ErrRemoval means that the input may have lost something by mistake, such as a site or a guard.
	ErrRemoval = errors.New("the input shows a sign of loss")
	// ErrNotReviewed means that the change does not have [DeployOptions.Digest].
	ErrNotReviewed = errors.New("the change is not the one that was reviewed")
	// ErrRestoreFailed means that after another failure, the old configuration could
	// not be put back. Without it, a failure has left the host as it was.
	ErrRestoreFailed = deploy.ErrRestoreFailed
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
	return d.foretell(ctx)
}

// Apply compiles in, has nginx test the result, puts it in place, reloads nginx
// and confirms that the reload took. On any failure it restores what was there.
// If it is cut off, the directory holds wholly the old configuration or wholly
// the new. Calls for one directory take turns, across processes too.
func Apply(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	if in.PlaceholderSecrets {
		return nil, errors.New("a configuration with placeholders for its secrets is only for checking, and is never applied")
	}
	d, err := prepare(ctx, in, options)
	if err != nil {
		return nil, err
	}
	defer d.dir.Close()
	return d.inSession(ctx, func(*deploy.Session) error {
		if err := d.plan(); err != nil {
			return err
		}
		if err := d.refusal(); err != nil {
			return err
		}
		return d.noteOpenings(ctx)
	})
}

// Rollback returns to the state before the last apply, through the same test and
// reload. That apply may be one that was cut off. It needs of in only what decides
// conf_dir.
func Rollback(ctx context.Context, in Input, options DeployOptions) (*Deployment, error) {
	d := &deployer{options: options, report: &report.Report{}}
	if in.ConfDir == "" {
		c := load(in).host(options.thisMachine(ctx, in)).Start()
		in.ConfDir, d.report = c.ConfDir(), c.Report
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
	return d.inSession(ctx, d.planRollback)
}
