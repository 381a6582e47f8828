package nginxgen

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/routing"
)

// A Comparison is what a change does.
type Comparison struct {
	// Changes has one item for each group of hosts that change alike. It is empty if none does.
	Changes []routing.Difference `json:"changes"`
	// Hosts counts those of a fleet that were compared, and Failed names the others.
	Hosts    int       `json:"hosts,omitempty"`
	Failed   []string  `json:"failed,omitempty"`
	Warnings diag.List `json:"-"`
}

// Diff returns the directives and the requests that differ between two configurations. It runs
// no checks, and shows no secret.
//
// If after is a fleet, as it is when its Facts are a directory, each host is compared with itself.
// A Conf is then a directory with an entry for each host. Where some hosts fail, Diff returns
// what the others show, together with the error.
func Diff(ctx context.Context, before, after Side) (*Comparison, error) {
	if before == nil || after == nil {
		return nil, errNoSide
	}
	d := &differ{}
	var oldErr, newErr error
	var opening sync.WaitGroup
	opening.Go(func() { d.from, oldErr = before.open(ctx, true) })
	d.to, newErr = after.open(ctx, false)
	opening.Wait()
	for _, s := range []*side{d.from, d.to} {
		if s != nil && s.close != nil {
			defer s.close()
		}
	}
	if err := cmp.Or(newErr, oldErr); err != nil {
		return nil, err
	}
	return d.compare(ctx)
}

// A differ compares two sides, host by host.
type differ struct {
	from, to *side
	pool     traffic.Pool
}

func (d *differ) compare(ctx context.Context) (*Comparison, error) {
	var t target
	if in := d.to.input; in != nil {
		if d.from.conf != nil {
			d.from.conf.modules = in.project.Code.Modules
		}
		if in.IsFleet() {
			return d.fleet(ctx)
		}
		t.facts = in.Facts
	}
	difference, warnings, err := d.host(ctx, t)
	if err != nil {
		return nil, err
	}
	result := &Comparison{Changes: []routing.Difference{}, Warnings: warnings}
	if difference != nil && !difference.IsEmpty() {
		result.Changes = append(result.Changes, *difference)
	}
	return result, nil
}

// host compares one. It returns no difference if neither side gives it nginx.
func (d *differ) host(ctx context.Context, t target) (*routing.Difference, diag.List, error) {
	var from hostSide
	var oldErr error
	var loading sync.WaitGroup
	loading.Go(func() { from, oldErr = d.from.host(d.from.targetLike(t, d.to)) })
	to, err := d.to.host(t)
	loading.Wait()
	switch list, isList := errors.AsType[diag.List](oldErr); {
	case err != nil:
		return nil, nil, err
	case to.output.Skipped && len(from.Body) == 0 && (d.from.conf != nil || oldErr == nil):
		return nil, to.Warnings, nil
	case isList:
		return nil, nil, onTheOldSide(list)
	case oldErr != nil:
		return nil, nil, oldErr
	}
	// Of the old side's warnings, only those matter that say it was not all seen.
	unseen := slices.DeleteFunc(slices.Clone(from.Warnings), func(w diag.Diagnostic) bool {
		return w.Code != report.UnreadableFile || slices.ContainsFunc(to.Warnings, w.IsLike)
	})
	from.borrow(to)
	to.borrow(from)
	difference, err := diff.Compare(ctx, from.Side, to.Side, diff.Options{Pool: &d.pool})
	if err == nil && d.from.conf != nil && d.to.input != nil {
		difference.Migration, err = d.to.input.host(t).Migration(ctx, from.Side, to.output, difference.Directives, func(o *compile.Output) diff.Side {
			again := hostSide{Side: o.Side(), Result: &Result{output: o}}
			again.borrow(from)
			return again.Side
		})
	}
	return difference, append(onTheOldSide(unseen), to.Warnings...), err
}

func (d *differ) fleet(ctx context.Context) (*Comparison, error) {
	targets, err := d.to.input.gather()
	if err != nil {
		return nil, err
	}
	if old := d.from.input; old != nil && old.exports == nil && old.project.CatalogDir == "" {
		olds := make([]target, len(targets))
		for i, t := range targets {
			olds[i] = d.from.targetLike(t, d.to)
		}
		old.exportsOf(olds)
	}
	var found fleet.Report
	var groups fleet.Groups
	err = fleet.Each(ctx, targets, func(_ int, t target) {
		difference, warnings, err := d.host(ctx, t)
		found.Add(t.name, warnings)
		found.AddError(t.name, err)
		groups.Add(t.name, difference, err)
	})
	if err != nil {
		return nil, err
	}
	result, list := &Comparison{Changes: groups.Changes()}, found.List()
	result.Hosts, result.Failed = groups.Hosts()
	if result.Hosts+len(result.Failed) == 0 { // "no change" would pass any branch
		list = append(list, d.to.input.withoutNginx()...)
		if list.HasErrors() {
			return nil, list
		}
	}
	if list.HasErrors() {
		return result, list
	}
	result.Warnings = list
	return result, nil
}

// onTheOldSide says so in each diagnostic, since the working tree may not have that line.
func onTheOldSide(list diag.List) diag.List {
	const side = "on the old side, "
	list = slices.Clone(list)
	for i, d := range list {
		list[i].Message, list[i].Pattern, list[i].Fix = side+d.Message, side+d.Pattern, nil
	}
	return list
}
