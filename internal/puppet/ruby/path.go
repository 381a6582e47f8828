package ruby

import (
	"path"
	"strings"
)

// Dirname is File.dirname, which unlike path.Dir leaves . and .. as they are.
func Dirname(name string) string {
	dir, _ := path.Split(strings.TrimRight(name, "/"))
	dir = strings.Trim(dir, "/")
	switch {
	case path.IsAbs(name):
		return "/" + dir
	case dir == "":
		return "."
	}
	return dir
}

// Basename is File.basename. The suffix .* stands for any extension.
func Basename(name, suffix string) string {
	if name == "" {
		return ""
	}
	base := path.Base(name)
	if suffix == ".*" {
		suffix = path.Ext(strings.TrimLeft(base, "."))
	}
	if base == suffix {
		return base
	}
	return strings.TrimSuffix(base, suffix)
}
