package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

// hostFlags choose among the hosts of a fleet.
type hostFlags struct {
	Hosts     []string `group:"Input" placeholder:"PATTERN" help:"Take only the hosts of a fleet that match, as in 'web*'."`
	SkipHosts []string `group:"Input" placeholder:"PATTERN" help:"Leave out the hosts that match."`
}

func (f hostFlags) choose(in *nginxgen.Input) error {
	in.Hosts, in.SkipHosts = f.Hosts, f.SkipHosts
	if len(f.Hosts)+len(f.SkipHosts) > 0 && !in.IsFleet() {
		return usagef("--hosts and --skip-hosts need a fleet")
	}
	return nil
}

// fleet compiles each host and passes it to use, with progress on a terminal.
func (c *console) fleet(in nginxgen.Input, use func(nginxgen.Host) error) error {
	var mu sync.Mutex
	var done, failed, skipped, leftOut int
	showsProgress := isTerminal(c.stderr) && c.format == "text"
	warnings, err := nginxgen.CompileFleet(context.Background(), in, func(host nginxgen.Host) (err error) {
		if host.Result != nil {
			err = use(host)
		}
		mu.Lock()
		defer mu.Unlock()
		done, leftOut = done+1, host.LeftOut
		if host.Result == nil || err != nil {
			failed++
		} else if host.Skipped {
			skipped++
		}
		if showsProgress {
			fmt.Fprintf(c.stderr, "\r%d of %d hosts", done, host.FleetSize)
		}
		return err
	})
	if showsProgress {
		fmt.Fprint(c.stderr, "\r\x1b[K")
	}
	c.warn(warnings)
	if done > 0 {
		c.summary = fmt.Sprintf("%s done, %d failed.", phrasing.Count(done-failed-skipped, "host"), failed)
	}
	if skipped > 0 {
		c.summary += fmt.Sprintf(" %d skipped, without nginx.", skipped)
	}
	if leftOut > 0 {
		c.summary += fmt.Sprintf(" %d left out.", leftOut)
	}
	return err
}
