package compile

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/module/lower"
	"github.com/nginxgen/nginxgen/internal/module/mend"
)

const forOthers fs.FileMode = 0o007

// hideSecrets takes each file with a secret from other users, unless its mode is given. The master
// reads what nginx includes. Any other file may be read by the workers, so it goes to their group.
func (o *Output) hideSecrets(workers string) {
	if !o.mends.Has(mend.PrivateSecrets) {
		return
	}
	for _, name := range o.secretFiles() {
		f := cmp.Or(o.tree.File(name), o.tree.HTTPSettings)
		isForWorkers := f.Verbatim != nil && !f.Verbatim.Included
		if isForWorkers && !f.ModeGiven && f.Group == "" {
			f.Group = workers
		}
		if !f.ModeGiven && (!isForWorkers || workers == "" || f.Group == workers || f.Owner == workers) {
			f.Mode &^= forOthers
		}
	}
}

// keepStricterModes leaves each file that is given no mode as closed as it is on the disk.
func (o *Output) keepStricterModes(dir *disk.Dir, entries map[string]*disk.Entry) {
	if !o.mends.Has(mend.ModesKept) {
		return
	}
	for _, f := range slices.DeleteFunc(slices.Clone(o.tree.Written()), func(f *lower.File) bool { return f.ModeGiven || f.Link != "" }) {
		mode, owner, exists := dir.Access(f.Path)
		if entry := entries[f.Path]; exists && entry.Mode&^mode != 0 {
			entry.Mode &= mode
			// Under that mode, whoever reads the file may do so only as its owner or its group.
			if entry.Owner == nil || f.Verbatim != nil && f.Verbatim.Owner+f.Verbatim.Group == "" {
				entry.Owner = owner
			}
		}
	}
}
