package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A job is what gets timed.
type job interface{ run() error }

// A sequence is commands that run one after another.
type sequence []command

func (commands sequence) run() error {
	for _, c := range commands {
		if err := c.run(); err != nil {
			return err
		}
	}
	return nil
}

// A command is a program and its arguments.
type command []string

func (c command) run() error {
	var stderr strings.Builder
	cmd := exec.Command(c[0], c[1:]...)
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(c, " "), err, stderr.String())
	}
	return nil
}

// sideBySide returns the median time of each job. They take turns, so that a
// busy moment of the machine slows them all equally.
func sideBySide(rounds int, jobs ...job) ([]time.Duration, error) {
	times := make([][]time.Duration, len(jobs))
	for round := range rounds + 1 {
		for i, j := range jobs {
			start := time.Now()
			if err := j.run(); err != nil {
				return nil, err
			}
			if round > 0 { // the first warms the caches
				times[i] = append(times[i], time.Since(start))
			}
		}
	}
	medians := make([]time.Duration, len(jobs))
	for i := range times {
		slices.Sort(times[i])
		medians[i] = times[i][rounds/2]
	}
	return medians, nil
}

// peakMegabytes returns the most memory that c holds, in three runs. It asks GNU
// time, since a child of this process would count this one's memory too.
func peakMegabytes(c command) (float64, error) {
	peak := 0
	for range 3 {
		var stderr strings.Builder
		cmd := exec.Command("time", append([]string{"-f", "\n%M"}, c...)...)
		cmd.Stderr = &stderr
		if err := cmd.Run(); err != nil {
			return 0, fmt.Errorf("GNU time: %w\n%s", err, stderr.String())
		}
		lines := strings.Fields(stderr.String())
		kilobytes, err := strconv.Atoi(lines[len(lines)-1])
		if err != nil {
			return 0, err
		}
		peak = max(peak, kilobytes)
	}
	return float64(peak) * 1024 / 1e6, nil
}
