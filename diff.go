package nginxgen

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/compile"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/routing"
)

// A Comparison is what a change does.
type Comparison struct {
	// Changes has one item for each group of hosts that change alike. It is empty if none does.
	Changes []routing.Difference `json:"changes"`
	// Hosts counts those of a fleet that were compared, and Failed names the others.
	Hosts  int      `json:"hosts,omitempty"`
	Failed []string `json:"failed,omitempty"`
	// LeftOut counts those that [Input.Hosts] and [Input.SkipHosts] leave out.
	LeftOut int `json:"left_out,omitempty"`
	// Added and Removed name the hosts that only the new side has, or only the old.
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Unseen says what could not be compared as it should, such as a submodule that is not checked out.
	Unseen   []string  `json:"unseen,omitempty"`
	Warnings diag.List `json:"-"`
}

// Diff returns the directives and the requests that differ between two configurations. It runs
// no checks, and shows no secret.
//
// If after is a fleet, as it is when its Facts are a directory, each host is compared with itself.
// A Conf is then a directory with an entry for each host. Where some hosts fail, Diff returns
// what the others show, together with the error.
func Diff(ctx context.Context, before, after Side) (*Comparison, error) {
	d := &differ{}
	defer d.close()
	if err := d.open(ctx, before, after, oldInDiff, newInDiff); err != nil {
		return nil, err
	}
	found, err := d.compare(ctx)
	if found != nil {
		found.Unseen = d.unseen()
	}
	return found, err
}

// A differ compares two sides, host by host.
type differ struct {
	pair
	shared diff.Shared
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
	difference, warnings, err := d.host(ctx, t, onBothSides)
	if err != nil {
		return nil, err
	}
	result := &Comparison{Changes: []routing.Difference{}, Warnings: warnings}
	if difference != nil && !difference.IsEmpty() {
		result.Changes = append(result.Changes, *difference)
	}
	return result, nil
}

// A presence says which sides have a host.
type presence uint8

const (
	onBothSides presence = iota
	onlyBefore
	onlyAfter
)

func noHost() hostSide {
	output := compile.Parsed(nil, "", &report.Report{})
	output.Skipped = true
	return hostSide{Side: output.Side(), Result: &Result{output: output}}
}

// host compares one. It returns no difference if neither side gives it nginx.
func (d *differ) host(ctx context.Context, t target, where presence) (*routing.Difference, diag.List, error) {
	from, to := noHost(), noHost()
	var oldErr, err error
	var loading sync.WaitGroup
	loading.Go(func() { from, oldErr = d.from.host(d.from.targetLike(t, d.to)) })
	if where != onlyBefore {
		to, err = d.to.host(t)
	}
	loading.Wait()
	// The old code may well have no word for a new host. If it has, the host may only have got its facts.
	if where == onlyAfter && oldErr != nil && d.from.input != nil {
		from, oldErr = noHost(), nil
	}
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
	d.hideIgnored(from)
	d.hideIgnored(to)
	difference, err := diff.Compare(ctx, from.Side, to.Side, diff.Options{Shared: &d.shared})
	if err == nil && d.from.conf != nil && d.to.input != nil && where != onlyBefore {
		difference.Migration, err = d.to.input.host(t).Migration(ctx, from.Side, to.output, difference.Directives, func(o *compile.Output) diff.Side {
			again := hostSide{Side: o.Side(), Result: &Result{output: o}}
			again.borrow(from)
			return again.Side
		})
	}
	return difference, append(onTheOldSide(unseen), to.Warnings...), err
}

func (d *differ) fleet(ctx context.Context) (*Comparison, error) {
	targets, leftOut, err := d.gather()
	if err != nil {
		return nil, err
	}
	result, where := &Comparison{LeftOut: leftOut}, map[string]presence{}
	olds := d.from.hosts()
	for _, name := range olds {
		where[name] = onlyBefore
	}
	for _, t := range targets {
		if _, wasThere := where[t.name]; wasThere || olds == nil {
			where[t.name] = onBothSides
		} else {
			where[t.name], result.Added = onlyAfter, append(result.Added, t.name)
		}
	}
	for _, name := range olds {
		if where[name] == onlyBefore && d.to.input.choice().Has(name) {
			targets, result.Removed = append(targets, target{name: name}), append(result.Removed, name)
		}
	}
	var found fleet.Report
	var groups fleet.Groups
	err = fleet.Each(ctx, targets, func(_ int, t target) {
		difference, warnings, err := d.host(ctx, t, where[t.name])
		found.Add(t.name, warnings)
		found.AddError(t.name, err)
		groups.Add(t.name, difference, err)
	})
	if err != nil {
		return nil, err
	}
	list := found.List()
	result.Changes = groups.Changes()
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
