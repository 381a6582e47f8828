package deploy

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file looks after the files that nginx opens only when a request comes, and
// whose loss nginx -t therefore cannot notice.

func isPasswordFile(d *directive.Directive) bool {
	return d.Name == "auth_basic_user_file" || d.Name == "auth_jwt_key_file"
}

// spareFilesInUse drops the removal of each such file that was not asked for by name, and
// reports whether there was any.
func (p *Plan) spareFilesInUse() bool {
	if !slices.ContainsFunc(p.Changes, func(c disk.Change) bool { return c.New == nil }) {
		return false
	}
	inUse := map[string]bool{}
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if isPasswordFile(d) || d.Name == "root" || d.Name == "alias" || strings.HasSuffix(d.Name, "_by_lua_file") || readsAtLoad(d) && p.fileOf(d) == "" {
			// With a variable in it, a path may be any that starts in the same way.
			fixed, _, varies := strings.Cut(d.Arg(0), "$")
			if name := fsutil.Resolve(p.dir.Path, fixed); strings.HasPrefix(name, p.dir.Path+"/") {
				inUse[name] = inUse[name] || varies && !strings.HasSuffix(fixed, "/")
			}
		}
	})
	before := len(p.Changes)
	p.Changes = slices.DeleteFunc(p.Changes, func(c disk.Change) bool {
		if c.New != nil || slices.Contains(p.goal.Unwanted, c.Path) {
			return false
		}
		for name, isPrefix := range inUse {
			if p.dir.Abs(c.Path) == name || (isWithin(p.dir.Abs(c.Path), name) || isPrefix && strings.HasPrefix(p.dir.Abs(c.Path), name)) && c.Foreign && !conf.Matches("*.conf", path.Base(c.Path)) {
				return true
			}
		}
		return false
	})
	return len(p.Changes) < before
}

// WarnOfMissingPasswords warns of each password file that will not be there.
func (p *Plan) WarnOfMissingPasswords(r *report.Report) {
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if !isPasswordFile(d) || p.fileOf(d) == "" || p.planned(p.fileOf(d)) != nil {
			return
		}
		_, err := os.Stat(p.fileOf(d))
		if errors.Is(err, fs.ErrNotExist) || slices.ContainsFunc(p.Changes, func(c disk.Change) bool { return p.dir.Abs(c.Path) == p.fileOf(d) }) {
			r.Warnf(report.UnreadableFile, d.Pos, "%q is not on this host, so nobody can log in here", d.Arg(0)).
				Hint("nginx opens it only when a request comes, so its own test passes.")
		}
	})
}
