package nginx

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A Master is the master process of a running nginx.
type Master struct {
	PID int
	// Prefix is what it was given with -p, or "".
	Prefix string
}

// FindMaster returns the nginx that a pid file names, if it is running on
// confFile; else nil. A pid file outlives its process, and two configurations may
// name the same one, so neither is taken on trust.
func FindMaster(ctx context.Context, pidFile, confFile string, build Build) *Master {
	text, _ := os.ReadFile(pidFile)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	all := processes(ctx)
	i := slices.IndexFunc(all, func(p process) bool { return p.pid == pid && strings.HasPrefix(p.title, masterTitle) })
	if i < 0 {
		return nil
	}
	option := func(flag string) string {
		_, rest, _ := strings.Cut(all[i].title, " "+flag+" ")
		setting, _, _ := strings.Cut(rest, " -")
		return strings.TrimSpace(setting)
	}
	loaded := option("-c")
	if loaded == "" {
		loaded = build.Options["conf-path"]
	}
	// Its directory is compared, since the file itself is replaced by each apply.
	theirs, err := os.Stat(filepath.Dir(loaded))
	if ours, _ := os.Stat(filepath.Dir(confFile)); filepath.IsAbs(loaded) && err == nil && !os.SameFile(theirs, ours) {
		return nil
	}
	master := &Master{PID: pid}
	if filepath.IsAbs(option("-p")) {
		master.Prefix = option("-p")
	}
	return master
}

const masterTitle = "nginx: master process"

// Signal asks the master to reload.
func (m *Master) Signal() error {
	p, err := os.FindProcess(m.PID)
	if err != nil {
		return err
	}
	return p.Signal(syscall.SIGHUP)
}

// ErrUnconfirmed is a reload that neither took nor left a reason.
var ErrUnconfirmed = errors.New("nginx started no new workers, and logged no reason")

// A Reload is one attempt to make nginx take up its files.
type Reload struct {
	// Ask sends the signal, or runs the user's command.
	Ask func() error
	// Find returns the master, which is another if the command restarts nginx.
	Find func() *Master
	// Logs are where the master may say why it refuses.
	Logs     []string
	Patience time.Duration
}

// Run asks for a reload, and waits until new workers alone take connections. That
// is the only sign that it took: the master does not answer, and if it refuses the
// files, it keeps its old workers.
func (r Reload) Run(ctx context.Context, master *Master) error {
	old := workersOf(ctx, master)
	logs := watch(append(r.Logs, "/proc/"+strconv.Itoa(master.PID)+"/fd/2"))
	if err := r.Ask(); err != nil {
		return err
	}
	for start, pause := time.Now(), 5*time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		now := workersOf(ctx, r.Find())
		if len(now) > 0 && !slices.ContainsFunc(now, func(pid int) bool { return slices.Contains(old, pid) }) {
			return nil
		}
		log, late := logs.news(), time.Since(start) > r.Patience
		// nginx tries a port five times before it gives up.
		retrying := strings.Contains(log, "bind() to") && !strings.Contains(log, "still could not bind")
		if refusal := refusalIn(log, ""); refusal != nil && (late || !retrying) {
			return refusal
		} else if late {
			return ErrUnconfirmed
		}
	}
}

// workersOf returns the workers that take new connections.
func workersOf(ctx context.Context, master *Master) []int {
	var pids []int
	for _, p := range processes(ctx) {
		if master != nil && p.parent == master.PID && strings.HasPrefix(p.title, "nginx: worker") && !strings.Contains(p.title, "shutting down") {
			pids = append(pids, p.pid)
		}
	}
	return pids
}

// A logWatch holds the size that each log had.
type logWatch map[string]int64

func watch(logs []string) logWatch {
	sizes := logWatch{}
	for _, log := range logs {
		if info, err := os.Stat(log); err == nil && info.Mode().IsRegular() {
			sizes[log] = info.Size()
		}
	}
	return sizes
}

// news returns what the logs have gained.
func (w logWatch) news() string {
	const most = 1 << 20
	var text strings.Builder
	for log, size := range w {
		if f, err := os.Open(log); err == nil {
			io.Copy(&text, io.NewSectionReader(f, size, most))
			f.Close()
		}
	}
	return text.String()
}
