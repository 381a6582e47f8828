package deploy

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file keeps track of what the running nginx has read, so that a reload which is
// owed is not forgotten, and a new certificate leads to one.

// readsAtLoad reports whether a directive names a file that nginx reads along with its configuration.
func readsAtLoad(d *directive.Directive) bool {
	_, setting, isTLS := strings.Cut(d.Name, "ssl_")
	return isTLS && slices.Contains([]string{
		"certificate", "certificate_key", "client_certificate", "trusted_certificate", "crl", "dhparam", "password_file", "session_ticket_key", "stapling_file",
	}, setting) || slices.Contains([]string{"geoip_country", "geoip_city", "geoip_org", "js_import", "perl_require"}, d.Name)
}

// fileOf returns the absolute path that a directive names, or "" if it holds a variable.
func (p *Plan) fileOf(d *directive.Directive) string {
	if name := d.Last(); name != "" && !strings.Contains(name, "$") && !strings.HasPrefix(name, "data:") && !strings.HasPrefix(name, "engine:") {
		return fsutil.Resolve(p.dir.Path, name)
	}
	return ""
}

// planned returns the entry that the plan puts at an absolute path, or nil.
func (p *Plan) planned(name string) *disk.Entry {
	return cmp.Or(p.goal.Files[name], p.goal.Files[strings.TrimPrefix(name, p.dir.Path+"/")])
}

// identify returns what nginx would have read once the plan is carried out.
func (p *Plan) identify() *disk.Loaded {
	loaded := &disk.Loaded{Config: p.flat.digest()}
	seen := map[string]bool{}
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if !readsAtLoad(d) {
			return
		}
		name := p.fileOf(d)
		if name == "" || seen[name] {
			return
		}
		seen[name] = true
		if stamp := p.stamp(name, strings.HasSuffix(d.Name, "password_file")); stamp != "" {
			if loaded.Files == nil {
				loaded.Files = map[string]string{}
			}
			loaded.Files[keyOf(name)] = stamp
		}
	})
	return loaded
}

// keyOf stands for a path in the record, which everyone can read, since a path may be a secret.
func keyOf(name string) string { return (&disk.Entry{Data: []byte(name)}).Digest() }

// stamp returns text that changes when a file does, or "" if it cannot be read. A
// password could be guessed from its digest, so such a file goes by its time.
func (p *Plan) stamp(name string, guessable bool) string {
	if e := p.planned(name); e != nil && e.Link == "" {
		return "" // a change to it is among the plan's own
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	} else if guessable {
		return info.ModTime().UTC().Format(time.RFC3339Nano)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return ""
	}
	return (&disk.Entry{Data: data}).Digest()
}

// drifted reports whether anything that nginx reads at load differs from the last apply.
func (p *Plan) drifted() bool {
	before, after := p.before.Loaded, p.after.Loaded
	if before == nil {
		// With the record lost, or only rendered, nothing says that nginx has read these files.
		unapplied := p.dir.Has(disk.StateDir) && !(p.dir.Has(disk.RecordFile) && p.dir.Has(previousFile))
		return unapplied || p.hasFileNewerThanRecord()
	}
	for key, stamp := range after.Files {
		if before.Files[key] != stamp {
			return true
		}
	}
	return before.Config != after.Config
}

// hasFileNewerThanRecord is all that can be told of a tree whose record has no digests yet.
func (p *Plan) hasFileNewerThanRecord() (newer bool) {
	record, err := os.Stat(p.dir.Abs(disk.RecordFile))
	directive.Walk(p.Loaded, func(d *directive.Directive) {
		if err == nil && readsAtLoad(d) {
			info, statErr := os.Stat(p.fileOf(d))
			newer = newer || statErr == nil && info.ModTime().After(record.ModTime())
		}
	})
	return newer
}

// OwesReload reports whether a running nginx is behind the files, whatever the plan changes.
func (p *Plan) OwesReload(ctx context.Context, options Options) bool {
	stale, drifted := cmp.Or(p.before.Loaded, &disk.Loaded{}).Stale, p.drifted()
	if len(stale) == 0 && !drifted {
		return false
	}
	s, err := findServer(ctx, &Session{Options: options, Dir: p.dir}, p.Loaded, p.Loaded)
	if err != nil || s.master == nil {
		return false
	}
	return drifted || slices.ContainsFunc(s.master.Workers(ctx), func(pid int) bool { return slices.Contains(stale, pid) })
}

// oweReload records that workers have not read the files. If it cannot, the change that
// follows a recovery still reloads.
func (s *Session) oweReload(workers []int) {
	if record, err := s.Dir.Record(); err == nil && record.Loaded != nil {
		record.Loaded.Stale = workers
		s.Dir.Store(disk.RecordFile, record)
	}
}
