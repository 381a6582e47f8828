package main

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/compile"
)

func isDir(name string) bool { return source.IsDir(source.OS{}, name) }

func (f *inputs) factsDir() string {
	if !isDir(f.Facts) {
		return ""
	}
	return f.Facts
}

// isFleet reports whether a directory gives many hosts, and nothing picks one of them.
func (f *inputs) isFleet() bool {
	holdsCatalogs := func(name string) bool { return compile.HoldsCatalogs(source.OS{}, name) }
	return isDir(f.Facts) || f.Facts+f.Node == "" && (isDir(f.ENC) || slices.ContainsFunc(f.Inputs, holdsCatalogs))
}

// fleet compiles each host and passes it to use, with progress on a terminal.
func (c *console) fleet(in nginxgen.Input, factsDir string, use func(nginxgen.Host) error) error {
	var mu sync.Mutex
	var done, failed, skipped int
	showsProgress := isTerminal(c.stderr) && c.format == "text"
	warnings, err := nginxgen.CompileFleet(context.Background(), in, factsDir, func(host nginxgen.Host) (err error) {
		if host.Result != nil {
			err = use(host)
		}
		mu.Lock()
		defer mu.Unlock()
		if done++; host.Result == nil || err != nil {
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
		c.summary = fmt.Sprintf("%s done, %d failed.", count(done-failed-skipped, "host"), failed)
	}
	if skipped > 0 {
		c.summary += fmt.Sprintf(" %d skipped, without nginx.", skipped)
	}
	return err
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
