package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/nginxgen/nginxgen"
)

// deployFlags are the same for plan, apply and rollback.
type deployFlags struct {
	inputs
	ConfDir string `placeholder:"DIR" predictor:"file" help:"The directory of the configuration, in place of conf_dir."`
	nginxFlag
	NoReload      bool          `help:"Leave the running nginx alone."`
	ReloadCommand string        `placeholder:"COMMAND" help:"Run this in place of signalling nginx."`
	ReloadTimeout time.Duration `placeholder:"TIME" help:"Give that command this long (default: 90s)."`
	AllowRemoval  bool          `help:"Remove sites even if the input shows signs of having lost them."`
	Probe         []string      `placeholder:"URL" sep:"none" help:"After the reload, require a status below 400 from this URL."`
	secretsFlag
	formatFlag
}

type deployFunc func(context.Context, nginxgen.Input, nginxgen.DeployOptions) (*nginxgen.Deployment, error)

// deploy runs plan, apply or rollback. An interrupt makes it go back, and not just stop.
func (f *deployFlags) deploy(c *console, in nginxgen.Input, digest string, run deployFunc) (*nginxgen.Deployment, error) {
	if f.isFleet() {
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
	in.ConfDir = f.ConfDir
	d, err := run(ctx, in, nginxgen.DeployOptions{
		Nginx: f.Nginx, NoReload: f.NoReload, ReloadCommand: f.ReloadCommand, Probes: f.Probe, ShowSecrets: f.ShowSecrets,
		ReloadTimeout: f.ReloadTimeout, AllowRemoval: f.AllowRemoval, Digest: digest, Notify: func(message string) { c.notef("%s", message) },
	})
	if err == nil {
		c.warn(d.Warnings)
		c.flush()
	}
	return d, err
}

// reportDone prints what apply or rollback did.
func (f *deployFlags) reportDone(c *console, d *nginxgen.Deployment) error {
	if f.Format == "json" {
		return writeJSON(c.stdout, d)
	}
	c.noteCopies(d.Dir, d.Changes)
	var out strings.Builder
	for _, change := range d.Changes {
		if change.RenamedFrom != "" {
			fmt.Fprintf(&out, "renamed %s to %s\n", oneLine(change.RenamedFrom), oneLine(change.Path))
		} else if !isCosmetic(change) && change.RenamedTo == "" {
			fmt.Fprintf(&out, "%-8s%s\n", change.Action, oneLine(change.Path))
		}
	}
	describeSites(&out, d, "No longer served")
	if len(d.Directories) > 0 {
		fmt.Fprintf(&out, "Directories made or set up: %s.\n", oneLine(strings.Join(d.Directories, ", ")))
	}
	fmt.Fprintf(&out, "%s %s\n", tally(d), map[nginxgen.Reload]string{
		nginxgen.ReloadDone:       "nginx has reloaded.",
		nginxgen.ReloadUnneeded:   "Nothing changed for nginx, so it was not reloaded.",
		nginxgen.ReloadSkipped:    "nginx was not reloaded, as asked.",
		nginxgen.ReloadNotRunning: "nginx is not running, so the files wait for it to start.",
	}[d.Reload])
	return c.print(out.String())
}

// describeSites names the sites that go, and says how to get each certificate that is awaited.
func describeSites(out *strings.Builder, d *nginxgen.Deployment, heading string) {
	for _, site := range d.RemovedSites {
		fmt.Fprintf(out, "%s: %s\n", heading, oneLine(site))
	}
	for _, a := range d.AwaitedCertificates {
		command := "certbot certonly --webroot -w " + shellWord(a.Webroot)
		for _, name := range a.Names {
			command += " -d " + shellWord(name)
		}
		fmt.Fprintf(out, "%s does not exist yet, so its server answers only plain HTTP. With nginx running, get it, then apply again:\n    %s\n", oneLine(a.Path), oneLine(command))
	}
}

func shellWord(text string) string {
	if text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789/._-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// isCosmetic reports whether a change is in comments and spacing alone.
func isCosmetic(c nginxgen.Change) bool {
	return c.Action == nginxgen.Changed && c.Diff == "" && c.Permissions == ""
}

// tally counts the changes, in one sentence.
func tally(d *nginxgen.Deployment) string {
	counts, cosmetic, renamed := map[nginxgen.Action]int{}, 0, 0
	for _, change := range d.Changes {
		switch {
		case isCosmetic(change):
			cosmetic++
		case change.RenamedFrom != "":
			renamed++
		case change.RenamedTo == "":
			counts[change.Action]++
		}
	}
	text := fmt.Sprintf("Files: %d added, %d changed, %d removed", counts[nginxgen.Added], counts[nginxgen.Changed], counts[nginxgen.Removed])
	if renamed > 0 {
		text += fmt.Sprintf(", %d renamed", renamed)
	}
	if cosmetic > 0 {
		text += fmt.Sprintf(", %d with only comments or spacing changed", cosmetic)
	}
	return text + "."
}

func isURL(text string) bool {
	text = strings.ToLower(text)
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}
