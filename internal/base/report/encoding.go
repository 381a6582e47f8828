package report

import (
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// RefusesEncoding reports a file that was saved in a way that Puppet and Ruby cannot read, and returns whether it was.
func (r *Report) RefusesEncoding(file *source.File) bool {
	switch text := strings.TrimRight(file.Text, "\r\n"); {
	case strings.IndexByte(text[:min(len(text), 4)], 0) >= 0:
		r.Errorf(Syntax, source.Whole(file.Name), "this file looks like UTF-16 without a byte order mark").Hint("Save it as UTF-8.")
	case strings.Contains(text, "\r") && !strings.Contains(text, "\n"):
		r.Errorf(Syntax, source.Whole(file.Name), "the lines of this file end in a carriage return alone, so a comment would run to its end").Hint("Save it with LF or CRLF line ends.")
	default:
		return false
	}
	return true
}
