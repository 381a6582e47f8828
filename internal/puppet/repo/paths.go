package repo

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
)

// Paths says which paths here stand for those on the Puppet server.
type Paths struct {
	FS fs.FS
	// Given maps directories on the server to directories here.
	Given map[string]string
	// Dir is the repository, or "" if there is none.
	Dir string
}

// Map returns the path that stands for an absolute one, or that path itself.
func (p Paths) Map(name, environment string) string {
	name = path.Clean(name)
	// In reverse order, a directory comes before those that hold it.
	for _, from := range slices.Backward(slices.Sorted(maps.Keys(p.Given))) {
		if rest, found := within(from, name); found {
			return fsutil.Resolve(p.Given[from], rest)
		}
	}
	if p.Dir == "" {
		return name
	}
	homes := []string{"/etc/puppetlabs/code", "/etc/puppet/code", "/etc/puppetlabs/puppet", "/etc/puppet", "/usr/local/etc/puppet"}
	var guesses []string
	for _, home := range homes {
		if rest, found := within(home+"/environments/"+environment, name); found {
			return fsutil.Resolve(p.Dir, rest)
		}
		// Before there were environments, a repository was checked out as that directory.
		if rest, found := within(home, name); found && rest != "" {
			guesses = append(guesses, rest)
		}
	}
	// A server may keep its environments anywhere, each in a directory of its name.
	if _, rest, found := strings.Cut(name, "/"+environment+"/"); found {
		guesses = append(guesses, rest)
	}
	for _, rest := range guesses {
		if _, err := fs.Stat(p.FS, fsutil.Resolve(p.Dir, rest)); err == nil {
			return fsutil.Resolve(p.Dir, rest)
		}
	}
	return name
}

// within returns name as seen from dir, if it is dir or lies under it.
func within(dir, name string) (rest string, found bool) {
	rest, found = strings.CutPrefix(name+"/", strings.TrimSuffix(path.Clean(dir), "/")+"/")
	return strings.TrimSuffix(rest, "/"), found
}
