package deploy

import (
	"context"
	"fmt"

	"github.com/nginxgen/nginxgen/internal/disk"
	"github.com/nginxgen/nginxgen/internal/report"
)

// PlanRollback returns what it takes to get back to before the last apply.
func (s *Session) PlanRollback(r *report.Report) (*Plan, error) {
	var last journal
	switch found, err := s.Dir.Load(previousFile, &last); {
	case err != nil:
		return nil, err
	case !found:
		return nil, fmt.Errorf("there is no apply to roll back in %s", s.Dir.Path)
	case last.Main == nil:
		return nil, fmt.Errorf("the last apply was the first, so %s has no earlier configuration", s.Dir.Path)
	}
	p := &Plan{dir: s.Dir, goal: Goal{Files: map[string]*disk.Entry{}}, after: disk.Record{Version: disk.FormatVersion}}
	if last.Record != nil {
		p.after = *last.Record
	}
	touched := disk.Record{Files: map[string]string{}}
	var err error
	if p.before, err = s.Dir.Record(); err != nil {
		return nil, err
	}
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
	if p.Changes, err = s.Dir.Compare(p.goal.Files, added, touched); err != nil {
		return nil, err
	}
	p.Loaded = flatten(s.Dir, p.future(), nil, r)
	return p, nil
}

// Rollback carries out a plan from PlanRollback. Any error is a *Failure.
func (s *Session) Rollback(ctx context.Context, p *Plan) (Status, error) {
	return s.carryOut(ctx, p, false)
}
