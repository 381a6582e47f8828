package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// mostGrowth is how many times the CPU that ten times the input may cost.
const mostGrowth = 15

// growth runs each shape whose name matches at its size and at ten times that.
// It fails if any grows faster than its input.
func (b *bench) growth(names *regexp.Regexp) {
	fmt.Print("| Shape | n | CPU at n | At 10n | Ratio |\n| --- | --- | --- | --- | --- |\n")
	var steep []string
	for _, s := range shapes() {
		if !names.MatchString(s.name) {
			continue
		}
		small, large := b.costsOf(s)
		if b.err != nil {
			return
		}
		ratio := large.Seconds() / small.Seconds()
		fmt.Printf("| %s | %d | %d ms | %d ms | %.1f |\n", s.name, s.n, small.Milliseconds(), large.Milliseconds(), ratio)
		if ratio > mostGrowth {
			steep = append(steep, s.name)
		}
	}
	if steep != nil {
		b.err = fmt.Errorf("these grow faster than their input: %s", strings.Join(steep, "; "))
	}
}

// costsOf returns the least processor time of three runs, at a shape's size and at ten times that.
// The sizes take turns, so that a busy minute of the machine slows both.
func (b *bench) costsOf(s shape) (small, large time.Duration) {
	var smalls, larges []time.Duration
	for range 3 {
		smalls, larges = append(smalls, b.cpuOf(s, s.n)), append(larges, b.cpuOf(s, 10*s.n))
	}
	return slices.Min(smalls), slices.Min(larges)
}

// cpuOf returns the processor time of a shape's last command, at size n.
func (b *bench) cpuOf(s shape, n int) (spent time.Duration) {
	dir := filepath.Join(b.dir, "shape")
	defer os.RemoveAll(dir)
	for name, text := range s.files(n) {
		b.write(filepath.Join("shape", name), strings.ReplaceAll(text, "$PWD", dir))
	}
	for line := range strings.SplitSeq(s.commands, "; ") {
		if b.err != nil {
			return 0
		}
		var stderr strings.Builder
		cmd := exec.Command(b.binary, strings.Fields(line)...)
		cmd.Dir, cmd.Stderr = dir, &stderr
		err := cmd.Run()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			b.err = err
			return 0
		}
		// A shape that ends early, or at a limit, would measure nothing.
		if said := stderr.String(); (err != nil) != s.fails || !strings.Contains(said, s.says) || strings.Contains(said, "[limit]") {
			b.err = fmt.Errorf("%s, at %d, ends in an unexpected way: %v\n%.1000s", s.name, n, err, said)
		}
		spent = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return spent
}
