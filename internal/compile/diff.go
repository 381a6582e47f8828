package compile

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/routing"
)

// A Comparison is what Diff finds. Hosts counts those of a fleet that were compared.
type Comparison struct {
	Changes  []routing.Difference
	Hosts    int
	Failed   []string
	Warnings diag.List
}

// A differ compares two sides, host by host.
type differ struct {
	from, to side
	pool     traffic.Pool
}

// Diff returns how two sides differ. If only some hosts of a fleet fail, it returns both
// what the others show and an error.
func Diff(ctx context.Context, before, after Side) (*Comparison, error) {
	d := &differ{}
	var loading sync.WaitGroup
	loading.Go(func() { d.from = before.load(true) })
	d.to = after.load(false)
	loading.Wait()
	if c, p := d.from.conf, d.to.project; c != nil && p != nil {
		c.modules = p.code.Modules
	}
	t := target{}
	if p := d.to.project; p != nil && p.isFleet() {
		return d.fleet(ctx)
	} else if p != nil {
		t.facts = p.Facts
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
	var from loaded
	var oldErr error
	var loading sync.WaitGroup
	loading.Go(func() { from, oldErr = d.from.loadHost(d.from.targetLike(t, d.to)) })
	to, err := d.to.loadHost(t)
	loading.Wait()
	isSkipped := func(l loaded) bool { return l.output != nil && l.output.Skipped }
	switch list, isList := errors.AsType[diag.List](oldErr); {
	case err != nil:
		return nil, nil, err
	case isSkipped(to) && (isSkipped(from) || d.from.conf != nil && len(from.Body) == 0):
		return nil, to.warnings, nil
	case isList:
		return nil, nil, onTheOldSide(list)
	case oldErr != nil:
		return nil, nil, oldErr
	}
	// Of the old side's warnings, only those matter that say it was not all seen.
	unseen := slices.DeleteFunc(slices.Clone(from.warnings), func(w diag.Diagnostic) bool {
		return w.Code != report.UnreadableFile || slices.ContainsFunc(to.warnings, func(same diag.Diagnostic) bool { return same.Message == w.Message })
	})
	from.borrow(to)
	to.borrow(from)
	difference, err := diff.Compare(ctx, from.Side, to.Side, diff.Options{Pool: &d.pool})
	if err == nil && d.from.conf != nil && to.output != nil {
		host := &compilation{Project: d.to.project, target: t}
		difference.Migration, err = host.migration(ctx, from.Side, to.output, difference.Directives, func(o *Output) diff.Side {
			l := loaded{Side: o.side(), output: o}
			l.borrow(from)
			return l.Side
		})
	}
	return difference, append(onTheOldSide(unseen), to.warnings...), err
}

func (d *differ) fleet(ctx context.Context) (*Comparison, error) {
	hosts, err := d.to.project.gather(d.to.project.factsDir())
	if err != nil {
		return nil, err
	}
	if p := d.from.project; p != nil && p.exports == nil && p.catalogDir == "" {
		olds := make([]target, len(hosts))
		for i, t := range hosts {
			olds[i] = d.from.targetLike(t, d.to)
		}
		p.exportsOf(olds)
	}
	var found fleetReport
	var groups hostGroups
	forEach(hosts, func(_ int, t target) {
		if ctx.Err() == nil {
			difference, warnings, err := d.host(ctx, t)
			found.add(t.name, warnings)
			found.addError(t.name, err)
			groups.add(t.name, difference, err)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := groups.comparison()
	if result.Hosts+len(result.Failed) == 0 { // "no change" would pass any branch
		var r report.Report
		d.to.project.reportNoNginx(diag.Error, &r)
		return nil, append(found.list(), r.List()...)
	}
	if list := found.list(); list.HasErrors() {
		return result, list
	}
	result.Warnings = found.list()
	return result, nil
}
