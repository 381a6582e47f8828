package main

import "runtime/debug"

// version returns what the go command stamped the binary with: a tag, or a date
// and a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
