package deploy

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// The files of a change under way. The flat ones stand beside nginx.conf, since
// nginx finds relative paths from there.
const (
	newFlatFile = ".nginxgen-staged.conf"
	oldFlatFile = ".nginxgen-old.conf"
	// heldMainFile is a second name for an nginx.conf that is to stay, while a flat file has its place.
	heldMainFile = ".nginxgen-main.conf"
	pendingFile  = disk.StateDir + "/pending.json"
	previousFile = disk.StateDir + "/previous.json"
)

// A journal is all that it takes to undo a change. It is pendingFile while the
// change is under way, and previousFile once that has succeeded.
type journal struct {
	Version int `json:"version"`
	// Rollback is set if the change itself takes an apply back.
	Rollback bool          `json:"rollback,omitempty"`
	Changes  []disk.Change `json:"changes"`
	// Record is that from before the change, or nil if there was none.
	Record *disk.Record `json:"record"`
	// Made lists the directories that the change made.
	Made []string `json:"made,omitempty"`
	// Dirs are those that it gave another mode or owner, as they were before.
	Dirs []disk.Directory `json:"dirs,omitempty"`
	// Main is nginx.conf from before, and NextMain after. Each is replaced for a
	// while even if it is to stay the same.
	Main     *disk.Entry `json:"main"`
	NextMain *disk.Entry `json:"next_main"`

	// Flat holds the digests of the two flat files, by which an edit to one is seen.
	Flat []string `json:"flat,omitempty"`

	// replaced are the files that were edited meanwhile and then replaced, each with its copy.
	replaced []disk.Change
}

// loadJournal returns the journal in a file, or nil if there is none.
func loadJournal(dir *disk.Dir, name string) (*journal, error) {
	var j journal
	if found, err := dir.Load(name, &j); !found {
		return nil, err
	}
	return &j, nil
}

// before returns the files that the change touches, as they were.
func (j *journal) before(dir *disk.Dir) map[string]*disk.Entry {
	entries := map[string]*disk.Entry{mainFile: j.Main}
	for _, name := range []string{heldMainFile, mainFile} { // an edit to one that stays is not undone
		if e, _ := dir.Read(name); e != nil && !isFlat(e) {
			entries[mainFile] = e
		}
	}
	for _, c := range j.Changes {
		entries[c.Path] = c.Old
	}
	return entries
}

// recordBefore returns the record as it was.
func (j *journal) recordBefore() disk.Record {
	return *cmp.Or(j.Record, &disk.Record{Version: disk.FormatVersion})
}

// forward makes the changes. From its first step on, nginx would load the new
// configuration and nothing of the old: until the last, nginx.conf is one flat
// file that reads no other.
func (j *journal) forward(dir *disk.Dir) error {
	defer j.keepEdits(dir)()
	if err := j.cover(dir, newFlatFile); err != nil {
		return err
	}
	for _, c := range j.Changes {
		if c.Path != mainFile {
			if err := dir.Put(c.Path, c.New); err != nil {
				return err
			}
		}
	}
	return j.uncover(dir, j.NextMain)
}

func isFlat(e *disk.Entry) bool { return e != nil && bytes.HasPrefix(e.Data, []byte(flatHeader)) }

func (j *journal) changesMain() bool {
	return slices.ContainsFunc(j.Changes, func(c disk.Change) bool { return c.Path == mainFile })
}

// cover puts a flat file in the place of nginx.conf. One that is to stay is held under another name,
// with its ACL, its attributes and its links.
func (j *journal) cover(dir *disk.Dir, flat string) error {
	now, err := dir.Read(mainFile)
	if err == nil && now != nil && !isFlat(now) && !j.changesMain() {
		if err = dir.Put(heldMainFile, nil); err == nil {
			_ = dir.Link(mainFile, heldMainFile) // without hard links, the journal's copy serves
		}
	}
	if err != nil {
		return err
	}
	return dir.Rename(flat, mainFile)
}

// uncover puts back the nginx.conf that is held, or else a wanted one.
func (j *journal) uncover(dir *disk.Dir, wanted *disk.Entry) error {
	now, err := dir.Read(mainFile)
	if err != nil || !j.changesMain() && now != nil && !isFlat(now) {
		return err
	}
	if held, _ := dir.Read(heldMainFile); held != nil {
		return dir.Rename(heldMainFile, mainFile)
	}
	return j.restore(dir, disk.Change{Path: mainFile, Old: wanted})
}

// undo takes the changes back, from wherever they had got to, in the same way.
// Its first step needs no space on the disk, and it may itself be cut off and run
// again.
func (j *journal) undo(dir *disk.Dir) error {
	if dir.Has(newFlatFile) {
		return nil // forward has not taken its first step
	}
	defer j.keepEdits(dir)()
	if dir.Has(oldFlatFile) {
		if err := j.cover(dir, oldFlatFile); err != nil {
			return err
		}
	}
	for _, c := range j.Changes {
		if c.Path != mainFile {
			if err := j.restore(dir, c); err != nil {
				return err
			}
		}
	}
	if err := j.uncover(dir, j.Main); err != nil {
		return err
	}
	for _, was := range slices.DeleteFunc(slices.Clone(j.Dirs), dir.IsAs) {
		if err := dir.Make(was); err != nil {
			return err
		}
	}
	return j.restoreRecord(dir)
}

// discard removes every trace of a change that has been undone.
func (j *journal) discard(dir *disk.Dir) error {
	if err := dir.Put(pendingFile, nil); err != nil {
		return err
	}
	defer dir.Prune(j.Made)
	return sweep(dir)
}

func (j *journal) restore(dir *disk.Dir, c disk.Change) error {
	now, err := dir.Read(c.Path)
	if err = errors.Join(err, dir.Sweep(c.Path)); err != nil || dir.Same(c.Path, now, c.Old) {
		return err
	}
	return dir.Put(c.Path, c.Old)
}

func (j *journal) restoreRecord(dir *disk.Dir) error {
	if j.Record == nil {
		return dir.Put(disk.RecordFile, nil)
	}
	if now, err := dir.Record(); err == nil && now.Equal(*j.Record) {
		return nil
	}
	return dir.Store(disk.RecordFile, j.Record)
}

// sweep removes the files that a change uses on its way.
func sweep(dir *disk.Dir) error {
	if now, _ := dir.Read(mainFile); isFlat(now) && dir.Has(heldMainFile) { // the journal was lost
		if err := dir.Rename(heldMainFile, mainFile); err != nil {
			return err
		}
	}
	return errors.Join(dir.Put(heldMainFile, nil), dir.Put(newFlatFile, nil), dir.Put(oldFlatFile, nil), dir.Sweep(mainFile), dir.Sweep(pendingFile))
}
