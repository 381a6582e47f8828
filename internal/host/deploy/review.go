package deploy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"strings"

	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file holds what makes a plan easy to review.

// Digest identifies the change and all that nginx will then read, so that only the one that was reviewed is applied.
func (p *Plan) Digest() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q\n", p.dir.Path)
	for _, c := range p.Changes {
		for _, e := range []*disk.Entry{c.Old, c.New} {
			if e == nil {
				fmt.Fprintf(sum, "%q none\n", c.Path)
			} else {
				fmt.Fprintf(sum, "%q %q %d %v\n", c.Path, e.Digest(), e.Mode, e.Owner)
			}
		}
	}
	for _, dir := range p.Dirs {
		fmt.Fprintf(sum, "%q %d %v\n", dir.Path, dir.Mode, dir.Owner)
	}
	fmt.Fprintf(sum, "%s %v\n", p.flat.digest(), p.identify().Files)
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if isPasswordFile(d) && p.fileOf(d) != "" {
			fmt.Fprintf(sum, "%q\n", p.stamp(p.fileOf(d), true))
		}
	})
	const digits = 24
	return hex.EncodeToString(sum.Sum(nil))[:digits]
}

// Renames returns, for each new file that is an old one under another name, the change
// that removes the old one. The two differ only in a leading number, or hold the same.
func (p *Plan) Renames() map[string]disk.Change {
	renames, taken := map[string]disk.Change{}, map[string]bool{}
	for _, identity := range []func(name string, e *disk.Entry) string{
		func(name string, e *disk.Entry) string { return unnumbered(name) },
		func(name string, e *disk.Entry) string { return path.Dir(name) + "\n" + p.canonical(name, e) },
	} {
		removed := map[string]disk.Change{}
		for _, c := range p.Changes {
			if c.New == nil && !taken[c.Path] && p.canonical(c.Path, c.Old) != "" {
				removed[identity(c.Path, c.Old)] = c
			}
		}
		for _, c := range p.Changes {
			if _, done := renames[c.Path]; c.Old != nil || done || len(removed) == 0 {
				continue
			}
			if old, found := removed[identity(c.Path, c.New)]; found && !taken[old.Path] {
				renames[c.Path], taken[old.Path] = old, true
			}
		}
	}
	return renames
}

// unnumbered returns a path without the number that keeps files in their written order.
func unnumbered(name string) string {
	dir, base := path.Split(name)
	if number, rest, found := strings.Cut(base, "-"); found && len(number) > 1 && strings.Trim(number, "0123456789") == "" {
		return dir + rest
	}
	return name
}
