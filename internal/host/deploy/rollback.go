package deploy

import (
	"fmt"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
)

// PlanRollback returns what it takes to get back to before the last apply. If that
// one was cut off, Begin has done all but test and confirm.
func (s *Session) PlanRollback(r *report.Report) (*Plan, error) {
	takenBack := s.Recovered() && !s.cutOff.Rollback
	last, err := s.cutOff, error(nil)
	if !takenBack {
		last, err = loadJournal(s.Dir, previousFile)
	}
	switch {
	case err != nil:
		return nil, err
	case last == nil:
		return nil, fmt.Errorf("there is no apply to roll back in %s", s.Dir.Path)
	case last.Main == nil:
		return nil, fmt.Errorf("the last apply was the first, so %s has no earlier configuration", s.Dir.Path)
	}
	p := &Plan{dir: s.Dir, goal: Goal{Files: map[string]*disk.Entry{}}, after: last.recordBefore()}
	if p.before, err = s.Dir.Record(); err != nil {
		return nil, err
	}
	if !takenBack {
		if err := p.reverse(last); err != nil {
			return nil, err
		}
	}
	// A rollback has only the text of the files, in which any word may be a secret.
	p.load(r)
	for _, c := range p.Changes {
		if c.New != nil && c.New.Link == "" && (c.New.Mode&readByOthers == 0 || last.Record != nil && last.Record.Loaded == nil) {
			p.wasSecret[c.Path] = true
		}
	}
	if len(p.before.Secret)+len(p.after.Secret)+len(p.wasSecret) > 0 {
		r.Secrets.UsedAnywhere()
	}
	return p, nil
}

// reverse makes p the opposite of an earlier change.
func (p *Plan) reverse(last *journal) (err error) {
	p.undoes, p.Dirs = last, slices.DeleteFunc(slices.Clone(last.Dirs), p.dir.IsAs)
	touched := disk.Record{Files: map[string]string{}}
	var added []string
	for _, c := range last.Changes {
		if digest, ours := p.before.Files[c.Path]; ours {
			touched.Files[c.Path] = digest
		}
		if c.Old == nil {
			added = append(added, c.Path)
		} else {
			p.goal.Files[c.Path] = c.Old
		}
	}
	p.Changes, err = p.dir.Compare(p.goal.Files, added, touched)
	return err
}

// forget drops an apply that has been rolled back. If that fails, the next
// rollback finds nothing to change, and tries again.
func (s *Session) forget(undone *journal) {
	if undone != nil {
		s.Dir.Put(previousFile, nil)
		s.Dir.Prune(undone.Made)
	}
}
