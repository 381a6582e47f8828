package nginx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
	old, deserted := master.Workers(ctx), 0
	logs := watch(append(r.Logs, master.Log, "/proc/"+strconv.Itoa(master.PID)+"/fd/2"))
	if err := r.Ask(); err != nil {
		return err
	}
	for start, pause := time.Now(), 5*time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		current := r.Find()
		now := current.Workers(ctx)
		if len(now) > 0 && !slices.ContainsFunc(now, func(pid int) bool { return slices.Contains(old, pid) }) {
			return nil
		}
		log, late := logs.news(), time.Since(start) > r.Patience
		// The old workers stop only once the new ones have been started.
		deserted++
		if len(old) == 0 || current == nil || current.PID != master.PID || len(now) > 0 || master.isStartingWorkers(ctx) {
			deserted = 0
		}
		if deserted > 1 {
			return whyWorkersDied(log)
		}
		// nginx tries a port five times before it gives up.
		retrying := strings.Contains(log, "bind() to") && !strings.Contains(log, "still could not bind")
		if refusal := refusalIn(log, ""); refusal != nil && (late || !retrying) {
			return refusal
		} else if late {
			return ErrUnconfirmed
		}
	}
}

func whyWorkersDied(log string) error {
	// It is anchored, since a client can get any text into the middle of a line.
	found := regexp.MustCompile(`(?m)^(?:nginx:|[\d/]+ [\d:]+) \[(?:emerg|alert)\] (?:\d+#\d+: )?(.*)`).FindStringSubmatch(log)
	if found == nil {
		return errors.New("its new workers exited at once, and its log cannot be read")
	}
	return fmt.Errorf("its new workers exited at once: %w", &Refusal{Message: found[1]})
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
