package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
)

// fleet compiles each host and passes it to use, with progress on a terminal.
func (c *console) fleet(in nginxgen.Input, use func(nginxgen.Host) error) error {
	var mu sync.Mutex
	var done, failed, skipped int
	showsProgress := isTerminal(c.stderr) && c.format == "text"
	warnings, err := nginxgen.CompileFleet(context.Background(), in, func(host nginxgen.Host) (err error) {
		if host.Result != nil {
			err = use(host)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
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
	return err
}
