package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/reports"
)

// deployFlags are the same for plan, apply and rollback.
type deployFlags struct {
	inputs
	ConfDir string `placeholder:"DIR" predictor:"file" help:"The directory of the configuration, in place of conf_dir."`
	nginxFlag
	NoReload      bool          `help:"Leave the running nginx alone."`
	ReloadCommand string        `placeholder:"COMMAND" help:"Run this in place of signalling nginx."`
	ReloadTimeout time.Duration `placeholder:"TIME" help:"Give that command this long (default: 90s)."`
	AllowRemoval  bool          `help:"Go on even if the input shows signs of having lost something."`
	Probe         []string      `placeholder:"URL" sep:"none" help:"After the reload, require a status below 400 from this URL."`
	secretsFlag
	formatFlag
}

type deployFunc func(context.Context, nginxgen.Input, nginxgen.DeployOptions) (*nginxgen.Deployment, error)

// deploy runs plan, apply or rollback. An interrupt makes it go back, and not just stop.
func (f *deployFlags) deploy(c *console, in nginxgen.Input, digest string, run deployFunc) (*nginxgen.Deployment, error) {
	if in.IsFleet() {
		return nil, usagef("this command works on this machine alone, so --facts must be one file")
	}
	if i := slices.IndexFunc(f.Probe, func(url string) bool { return !isURL(url) }); i >= 0 {
		return nil, usagef("--probe takes a URL that starts with http:// or https://, not %q", f.Probe[i])
	}
	if f.ReloadTimeout < 0 {
		return nil, usagef("--reload-timeout takes a time above zero, not %v", f.ReloadTimeout)
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader that has gone must not end the run halfway
	in.ConfDir = f.ConfDir
	d, err := run(ctx, in, nginxgen.DeployOptions{
		Nginx: f.Nginx, NoReload: f.NoReload, ReloadCommand: f.ReloadCommand, Probes: f.Probe, ShowSecrets: f.ShowSecrets,
		ReloadTimeout: f.ReloadTimeout, AllowRemoval: f.AllowRemoval, Digest: digest, Notify: func(message string) { c.notef("%s", message) },
	})
	if err == nil {
		c.warn(d.Warnings)
		c.flush()
	}
	if list, diagnosed := errors.AsType[diag.List](err); diagnosed && errors.Is(err, nginxgen.ErrRestoreFailed) {
		c.warn(list)
		return nil, statusStuck
	}
	return d, err
}

// reportDone prints what apply or rollback did. It never fails, since a failure would say that nothing was done.
func (f *deployFlags) reportDone(c *console, d *nginxgen.Deployment) error {
	var err error
	if f.Format == "json" {
		err = writeJSON(c.stdout, d)
	} else {
		c.noteCopies(d.Dir, d.Changes)
		err = c.print(reports.Applied(d))
	}
	if err != nil {
		fmt.Fprintf(c.stderr, "nginxgen: the new configuration is in place, but its report is lost: %v\n", err)
	}
	return nil
}

func isURL(text string) bool {
	text = strings.ToLower(text)
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}
