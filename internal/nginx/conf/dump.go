package conf

import (
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// splitDump returns the files in the output of nginx -T, and the path of the
// first. files is nil for any other text.
func splitDump(dump *source.File, r *report.Report) (main string, files map[string][]*directive.Directive) {
	var name string
	var text strings.Builder
	start, number := 0, 0
	finish := func() {
		if name != "" {
			b := syntax.NewBuilder(r)
			b.AddRaw([]source.Text{{Text: text.String(), Pos: dump.At(start, 1), Lines: true}})
			files[name] = b.Finish()
		}
		text.Reset()
	}
	for line := range strings.Lines(dump.Text) {
		number++
		heading, isHeading := strings.CutPrefix(strings.TrimSpace(line), "# configuration file ")
		switch isMessage := strings.HasPrefix(line, "nginx: "); {
		case isHeading && strings.HasSuffix(heading, ":"):
			finish()
			name, start = path.Clean(strings.TrimSuffix(heading, ":")), number+1
			if files == nil {
				main, files = name, map[string][]*directive.Directive{}
			}
		case isMessage: // standard error, caught along with the rest
			text.WriteByte('\n')
		case files == nil && strings.TrimSpace(line) != "":
			return "", nil
		default:
			text.WriteString(line)
		}
	}
	finish()
	return main, files
}
