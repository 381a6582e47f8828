package nginx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// A Refusal is nginx's own reason for not taking a configuration.
type Refusal struct {
	Message string
	// Line is where in the file, or 0 if nginx does not say.
	Line int
}

func (r *Refusal) Error() string { return r.Message }

// Test runs nginx -t on a file, with the options of a master if there is one.
func (b Binary) Test(ctx context.Context, file string, master *Master) error {
	args := []string{"-t", "-q", "-c", file}
	if master != nil && master.Prefix != "" {
		args = append(args, "-p", master.Prefix)
	}
	if master != nil && master.Globals != "" {
		args = append(args, "-g", master.Globals)
	}
	output, err := b.command(ctx, args...).CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); !ran || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if refusal := refusalIn(string(output), file); refusal != nil {
		return refusal
	}
	return &Refusal{Message: fmt.Sprintf("%v: %s", err, strings.Join(strings.Fields(string(output)), " "))}
}

// refusalIn returns the first fatal message in nginx's output or log, or nil.
func refusalIn(log, file string) *Refusal {
	// It is anchored, since a client can get any text into the middle of a line.
	found := regexp.MustCompile(`(?m)^(?:nginx:|[\d/]+ [\d:]+) \[emerg\] (?:\d+#\d+: )?(.*)`).FindStringSubmatch(log)
	if found == nil {
		return nil
	}
	refusal := &Refusal{Message: found[1]}
	if message, line, placed := strings.Cut(found[1], " in "+file+":"); placed {
		refusal.Message = message
		refusal.Line, _ = strconv.Atoi(line)
	}
	return refusal
}
