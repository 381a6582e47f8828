package value

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/nginxgen/nginxgen/internal/base/report"
)

// syntaxError reports what the YAML library refused, with a hint for the slips
// that are common in nginx data.
func (y *yamlReader) syntaxError(err error) {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		y.report.Errorf(report.Syntax, y.file.At(1, 1), "invalid YAML: %v", err)
		return
	}
	pos := y.file.At(load.Mark.Line, load.Mark.Column)
	if load.Mark.Line == 0 {
		read := y.file.Text[:min(load.Mark.Index, len(y.file.Text))]
		pos = y.file.At(1+strings.Count(read, "\n"), 0)
	}
	if load.Message == errTooDeep.Error() { // the library keeps only its text
		y.tooDeep(pos)
		return
	}
	e := y.report.Errorf(report.Syntax, pos, "invalid YAML: %s", load.Message)
	if load.ContextMsg != "" && load.ContextMark.Line > 0 && load.ContextMark.Line != load.Mark.Line {
		e.Also(y.file.At(load.ContextMark.Line, load.ContextMark.Column), "%s", load.ContextMsg)
	}
	above, line := y.file.Line(int(pos.Line)-1), y.file.Line(int(pos.Line))
	rest := string([]rune(line)[min(max(int(pos.Col)-1, 0), len([]rune(line))):])
	switch {
	case strings.Contains(load.Message, "UTF-8"):
		e.Hint("Save the file as UTF-8.")
	case strings.Contains(line[:len(line)-len(strings.TrimLeft(line, " \t"))], "\t"):
		e.Hint("This line is indented with a tab, and YAML takes only spaces.")
	case strings.Contains(above+line, "\u00a0"):
		e.Hint("This line or the one above holds a no-break space, which YAML takes for a letter. Use a plain space.")
	case strings.HasPrefix(strings.TrimSpace(y.file.Text), "//") || strings.HasPrefix(strings.TrimSpace(line), "//"):
		e.Hint("Neither JSON nor YAML has // comments.")
	case strings.HasPrefix(rest, "%{") || strings.HasPrefix(line, "%{"):
		e.Hint(`Put a value that starts with %%{ in quotes: "%%{facts.networking.fqdn}".`)
	case strings.Contains(load.ContextMsg+load.Message, "alias") && strings.Contains(line, "*"), strings.HasPrefix(rest, "*."):
		e.Hint("YAML reads * as an alias. Put a wildcard in quotes: '*.example.com'.")
	case strings.HasPrefix(rest, "@"):
		e.Hint("Put a value that starts with @ in quotes: '@fallback'.")
	case strings.Contains(load.Message, "unknown escape"):
		e.Hint("Put a regex in single quotes, where a backslash is plain text.")
	case strings.Contains(load.Message, "mapping values are not allowed"):
		e.Hint(`Check the indentation, and put text that holds ": " in quotes.`)
	}
}
