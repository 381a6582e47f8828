package repo

import (
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/source"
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
func readPuppetfile(file *source.File) Puppetfile {
	const quoted = `['"]([^'"]*)['"]`
	var (
		comment = regexp.MustCompile(`(^|\s)#.*`)
		call    = regexp.MustCompile(`^\s*mod[\s(]*` + quoted + `(?:\s*,\s*` + quoted + `)?`)
		pin     = regexp.MustCompile(`\b(?:ref|tag|commit|branch|version)(?::|\s*=>)\s*` + quoted)
	)
	list := Puppetfile{Pos: source.Pos{File: file}}
	lines := strings.Split(file.Text, "\n")
	for i := 0; i < len(lines); {
		pos := file.At(i+1, 0)
		var statement strings.Builder
		for goesOn := true; goesOn && i < len(lines); i++ {
			code := strings.TrimSpace(comment.ReplaceAllString(lines[i], ""))
			statement.WriteString(code + " ")
			goesOn = code == "" && statement.Len() > 1 || strings.HasSuffix(code, ",") || strings.HasSuffix(code, "{") || strings.HasSuffix(code, "(")
		}
		if args := call.FindStringSubmatch(statement.String()); args != nil {
			m := moduleNamed(args[1], pos)
			if m.Version = args[2]; m.Version == "" {
				if option := pin.FindStringSubmatch(statement.String()); option != nil {
					m.Version = option[1]
				}
			}
			list.Modules = append(list.Modules, m)
		}
	}
	return list
}
