package repo

import (
	"iter"
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// A Puppetfile lists the modules that an environment takes from elsewhere.
type Puppetfile struct {
	Pos     source.Pos
	Modules []Module
}

// A Module is a Puppet module at some version.
type Module struct {
	// Owner is its author on the Forge, or "" if only its name is given.
	Owner, Name string
	// Version is a release, or any other reference to a commit. It is "" for the latest.
	Version string
	Pos     source.Pos
	// Dependencies are those that its metadata.json lists.
	Dependencies []Module
}

// moduleNamed reads "owner-name", "owner/name" or "name".
func moduleNamed(name string, pos source.Pos) Module {
	i := strings.LastIndexAny(name, "-/")
	return Module{Owner: strings.ToLower(name[:max(i, 0)]), Name: strings.ToLower(name[i+1:]), Pos: pos}
}

// readPuppetfile reads each call of mod that has a literal name. The file is Ruby, and
// whatever else it does is passed over.
func readPuppetfile(file *source.File, r *report.Report) Puppetfile {
	const quoted = `['"]([^'"]*)['"]`
	var (
		call  = regexp.MustCompile(`^\s*mod[\s(]*` + quoted + `(?:\s*,\s*` + quoted + `)?(?:\s*,\s*['"]([<>=~][^'"]*)['"])?`)
		pin   = regexp.MustCompile(`\b(?:ref|tag|commit|branch|version)(?::|\s*=>)\s*` + quoted)
		nginx = regexp.MustCompile(`\bmod\b[^,]*\bnginx\b`)
	)
	list := Puppetfile{Pos: source.Pos{File: file}}
	for pos, statement := range statementsOf(file) {
		args := call.FindStringSubmatch(statement)
		if args == nil {
			if nginx.MatchString(statement) {
				r.Warnf(report.Unsupported, pos, "this is not read, so the release of the nginx module is not known").
					Hint("Write it as mod 'puppet-nginx', '6.0.1', or set nginxgen::module_version.")
			}
			continue
		}
		m := moduleNamed(args[1], pos)
		m.Version = strings.TrimSpace(args[2] + " " + args[3])
		if m.Version == "" {
			if option := pin.FindStringSubmatch(statement); option != nil {
				m.Version = option[1]
			}
		}
		list.Modules = append(list.Modules, m)
	}
	return list
}

// statementsOf yields those of a file of Ruby, each on one line and without comments.
func statementsOf(file *source.File) iter.Seq2[source.Pos, string] {
	comment := regexp.MustCompile(`(?m)(?s:^=begin\b.*?^=end\b).*|(^|[ \t])#.*`)
	lines := strings.Split(comment.ReplaceAllStringFunc(file.Text, func(text string) string {
		return strings.Repeat("\n", strings.Count(text, "\n"))
	}), "\n")
	return func(yield func(source.Pos, string) bool) {
		for i := 0; i < len(lines); {
			pos := file.At(i+1, 0)
			var joined strings.Builder
			for goesOn := true; goesOn && i < len(lines); i++ {
				code := strings.TrimSpace(lines[i])
				joined.WriteString(strings.TrimSuffix(code, `\`) + " ")
				goesOn = code == "" && joined.Len() > 1 || code != "" && strings.ContainsAny(code[len(code)-1:], `,{(\`)
			}
			for statement := range strings.SplitSeq(joined.String(), ";") {
				if !yield(pos, statement) {
					return
				}
			}
		}
	}
}
