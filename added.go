package nginxgen

import (
	"context"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/fleet"
)

// Findings are what [CheckChange] finds.
type Findings struct {
	// Added are the diagnostics that only the new side has, and Known counts the others.
	Added diag.List
	Known int
	// Hosts counts those of a fleet that have nginx, and LeftOut those that were not chosen.
	Hosts, LeftOut int
	// Broken names the hosts that have an error on both sides, which may hide one that the change adds.
	// Outside a fleet, that name is "".
	Broken []string
}

// CheckChange runs the checks on both sides of a change, and returns what it adds. The sides are as for [Diff].
// It fails only if there is nothing to compare. Whether the change is sound is for [diag.List.HasErrors] to say.
func CheckChange(ctx context.Context, before, after Side) (*Findings, error) {
	after, strict := withoutStrict(after)
	before, _ = withoutStrict(before)
	var p pair
	defer p.close()
	err := p.open(ctx, before, after, toCheck, toCheck)
	if err != nil {
		return nil, err
	}
	found, targets := &Findings{}, []target{{}}
	isFleet := p.to.input != nil && p.to.input.IsFleet()
	if isFleet {
		if targets, found.LeftOut, err = p.gather(); err != nil {
			return nil, err
		}
	} else if p.to.input != nil {
		targets[0].facts = p.to.input.Facts
	}
	var added, known fleet.Report
	var mu sync.Mutex
	var unread diag.List
	wereRead := 0
	err = fleet.Each(ctx, targets, func(_ int, t target) {
		now, hasNginx := p.to.diagnose(t)
		var old diag.List
		if len(now) > 0 {
			old, _ = p.from.diagnose(p.from.targetLike(t, p.to))
		}
		fresh, kept := report.Since(old, now)
		added.Add(t.name, fresh)
		known.Add(t.name, kept)
		mu.Lock()
		defer mu.Unlock()
		if hasNginx {
			found.Hosts++
		}
		if kept.HasErrors() {
			found.Broken = append(found.Broken, t.name)
		}
		if slices.ContainsFunc(kept, report.StopsReading) {
			unread = now
		} else if hasNginx {
			wereRead++
		}
	})
	switch {
	case err != nil:
		return nil, err
	case wereRead == 0 && unread != nil: // success would say that something was looked at
		return nil, unread
	}
	found.Added, found.Known = added.List(), len(known.List())
	if isFleet && found.Hosts == 0 {
		found.Added = append(found.Added, p.to.input.withoutNginx()...)
	}
	for i := range found.Added {
		if !isFleet {
			found.Added[i].Hosts = nil
		}
		if strict {
			found.Added[i].Severity = diag.Error
		}
	}
	slices.Sort(found.Broken)
	return found, nil
}

// withoutStrict returns a side whose warnings stay warnings, so that an old one is told from a new error.
func withoutStrict(s Side) (_ Side, wasStrict bool) {
	switch of := s.(type) {
	case Input:
		wasStrict, of.Strict = of.Strict, false
		return of, wasStrict
	case Conf:
		wasStrict, of.Strict = of.Strict, false
		return of, wasStrict
	}
	return s, false
}

// diagnose returns all the diagnostics of a host.
func (s *side) diagnose(t target) (list diag.List, hasNginx bool) {
	h, err := s.host(t)
	if err == nil {
		return slices.Concat(s.warnings, h.Warnings), !h.output.Skipped
	}
	return report.ListOf(err), true
}
