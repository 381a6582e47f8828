package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/nginxgen/nginxgen/diag"
)

// A console is where a command reads and writes. It holds diagnostics back, so
// that they come as one list in one format.
type console struct {
	// projectDir is set if the inputs come from a project's file.
	projectDir string

	stdin          io.Reader
	stdout, stderr *os.File

	diagnostics diag.List
	// format is "text" or "json". As JSON, the list is written even when empty.
	format  string
	flushed bool
	// summary is the last line, after all diagnostics.
	summary string
}

func (c *console) warn(list diag.List) { c.diagnostics = append(c.diagnostics, list...) }

// flush writes the diagnostics so far.
func (c *console) flush() {
	switch {
	case c.format != "json":
		c.diagnostics.Print(c.stderr, colored(c.stderr))
	case !c.flushed || len(c.diagnostics) > 0:
		writeJSON(c.stderr, append(diag.List{}, c.diagnostics...))
	}
	c.diagnostics, c.flushed = nil, true
}

// notef tells the user of something that is neither output nor a mistake.
func (c *console) notef(format string, args ...any) {
	if c.format != "json" {
		c.flush()
		fmt.Fprintf(c.stderr, format+"\n", args...)
	}
}

func (c *console) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

func writeJSON(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func colored(f *os.File) bool {
	return isTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}
