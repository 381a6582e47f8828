package nginx

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
)

type process struct {
	pid, parent int
	title       string
}

// processes lists those of nginx. A Linux container often has /proc and no ps.
func processes(ctx context.Context) []process {
	if runtime.GOOS != "linux" {
		return processesByPS(ctx)
	}
	var list []process
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		title, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline")
		if !strings.HasPrefix(string(title), "nginx: ") {
			continue
		}
		p := process{pid: pid, title: strings.TrimRight(string(title), "\x00 ")}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		var state string
		fmt.Sscan(string(stat[strings.LastIndexByte(string(stat), ')')+1:]), &state, &p.parent)
		list = append(list, p)
	}
	return list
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
