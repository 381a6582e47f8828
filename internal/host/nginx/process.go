package nginx

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/prometheus/procfs"
)

type process struct {
	pid, parent int
	title       string
	// isCut is set if the title lacks its end.
	isCut bool
}

// processes lists those of nginx. A Linux container often has /proc and no ps.
func processes(ctx context.Context) []process {
	if runtime.GOOS != "linux" {
		return processesByPS(ctx)
	}
	var list []process
	all, _ := procfs.AllProcs()
	for _, p := range all {
		// A process may end at any moment, and is then left out.
		words, _ := p.CmdLine()
		if title := strings.TrimSpace(strings.Join(words, " ")); strings.HasPrefix(title, "nginx: ") {
			stat, _ := p.Stat()
			list = append(list, process{pid: p.PID, parent: stat.PPID, title: title, isCut: isCut(p.PID, title)})
		}
	}
	return list
}

// isCut reports whether a master's title is cut short. nginx writes it over its arguments and its
// environment, so the latter must make up for what it puts before the arguments.
func isCut(pid int, title string) bool {
	if !strings.HasPrefix(title, masterTitle) {
		return false
	}
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	return err == nil && len(environment) <= len(masterTitle)
}

func processesByPS(ctx context.Context) []process {
	var list []process
	output, _ := exec.CommandContext(ctx, "ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args=").Output()
	for line := range strings.Lines(string(output)) {
		var p process
		if i := strings.Index(line, "nginx: "); i >= 0 {
			fmt.Sscan(line, &p.pid, &p.parent)
			p.title = strings.TrimSpace(line[i:])
			list = append(list, p)
		}
	}
	return list
}
