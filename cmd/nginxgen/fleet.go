package main

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/nginxgen/nginxgen"
)

func (f *inputs) isFleet() bool {
	info, err := os.Stat(f.Facts)
	return err == nil && info.IsDir()
}

// fleet compiles each host and passes it to use, with progress on a terminal.
func (c *console) fleet(in nginxgen.Input, factsDir string, use func(nginxgen.Host) error) error {
	var mu sync.Mutex
	var done, failed int
	showsProgress := isTerminal(c.stderr) && c.format == "text"
	warnings, err := nginxgen.CompileFleet(context.Background(), in, factsDir, func(host nginxgen.Host) (err error) {
		if host.Result != nil {
			err = use(host)
		}
		mu.Lock()
		defer mu.Unlock()
		if done++; host.Result == nil || err != nil {
			failed++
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
		c.summary = fmt.Sprintf("%s done, %d failed.", count(done-failed, "host"), failed)
	}
	return err
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
