package deploy

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// This file sees to it that no edit is lost which someone saves while a change is under way.

// stillHolds returns an error if a file has changed since the plan was made. What nginx has tested,
// and what was reviewed, is then no longer what would go live.
func (p *Plan) stillHolds() error {
	for _, c := range p.Changes {
		if now, err := p.dir.Read(c.Path); err != nil || !p.dir.Same(c.Path, now, c.Old) {
			return cmp.Or(err, fmt.Errorf("%s was changed while apply ran", p.dir.Abs(c.Path)))
		}
	}
	entries, _ := p.entries()
	if now := flatten(p.dir, entries, p.goal.Bodies, &report.Report{}); !bytes.Equal(flatFileOf(now).text, p.flat.text) {
		return errors.New("a file that nginx includes was changed while apply ran")
	}
	return nil
}

// edit returns what someone else has put at the path of a change, or nil.
func (j *journal) edit(dir *disk.Dir, c disk.Change) (*disk.Entry, error) {
	now, err := dir.Read(c.Path)
	if err != nil || now == nil {
		return nil, err
	}
	expected := []*disk.Entry{c.Old, c.New}
	if c.Path == mainFile {
		held, _ := dir.Read(heldMainFile)
		expected = append(expected, held)
	}
	isNow := func(e *disk.Entry) bool { return e != nil && e.Link == now.Link && bytes.Equal(e.Data, now.Data) }
	if slices.ContainsFunc(expected, isNow) || isFlat(now) && (j.Flat == nil || slices.Contains(j.Flat, now.Digest())) {
		return nil, nil
	}
	return now, nil
}

// keepEdits has dir copy each edited file just before it is replaced, until the returned function is called.
func (j *journal) keepEdits(dir *disk.Dir) (stop func()) {
	changes := map[string]disk.Change{mainFile: {Path: mainFile, Old: j.Main, New: j.NextMain}}
	for _, c := range j.Changes {
		changes[c.Path] = c
	}
	dir.Losing = func(name string) error {
		c, isOurs := changes[name]
		for last := ""; isOurs; { // it may be saved again while the copy is made
			now, err := j.edit(dir, c)
			if now == nil || now.Digest() == last {
				return err
			}
			kept, err := dir.Keep(name, now)
			if err != nil {
				return err
			}
			last, j.replaced = now.Digest(), append(j.replaced, disk.Change{Path: name, Old: now, New: c.Old, Edited: true, Kept: kept})
		}
		return nil
	}
	return func() { dir.Losing = nil }
}
