package fleet

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
)

// A Report holds each mistake once, with its hosts. It is safe for concurrent use.
type Report struct {
	mu     sync.Mutex
	byLook map[look]*diag.Diagnostic
}

// AddError adds the diagnostics that an error holds, or else the error itself.
func (f *Report) AddError(host string, err error) {
	if list, ok := errors.AsType[diag.List](err); ok {
		f.Add(host, list)
	} else if err != nil {
		f.Add(host, diag.List{{Severity: diag.Error, Code: report.Output, Message: err.Error(), Pattern: err.Error()}})
	}
}

// Add adds the diagnostics of a host.
func (f *Report) Add(host string, list diag.List) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byLook == nil {
		f.byLook = map[look]*diag.Diagnostic{}
	}
	for _, d := range list {
		// Where values differ only in a host's own name, the mistake is the same.
		key := lookOf(d, host)
		shared := f.byLook[key]
		if shared == nil || host < shared.Hosts[0] { // so that the wording does not depend on timing
			d.Source = strings.Clone(d.Source) // or it would keep its whole file in memory
			d.Hosts = cmp.Or(shared, &diag.Diagnostic{}).Hosts
			shared, f.byLook[key] = &d, &d
		}
		if i, listed := slices.BinarySearch(shared.Hosts, host); !listed {
			shared.Hosts = slices.Insert(shared.Hosts, i, host)
		}
	}
}

// A look is what tells one mistake from another.
type look struct {
	diag.Position
	severity               diag.Severity
	code                   diag.Code
	pattern, values, notes string
}

// lookOf returns that of d, with a host's name left out of its values.
func lookOf(d diag.Diagnostic, host string) look {
	l := look{Position: d.Position, severity: d.Severity, code: d.Code, pattern: d.Pattern}
	for _, value := range d.Values {
		l.values += strconv.Quote(strings.ReplaceAll(value, host, ""))
	}
	for _, note := range d.Notes {
		l.notes += strconv.Quote(note.Position.String())
	}
	return l
}

// List returns the diagnostics in source order.
func (f *Report) List() diag.List {
	var all, list diag.List
	for _, d := range f.byLook {
		all = append(all, *d)
	}
	slices.SortFunc(all, func(a, b diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message), slices.Compare(a.Hosts, b.Hosts))
	})
	// A host whose name happens to be in a shared value was set apart, and joins again.
	listed := map[look]int{}
	for _, d := range all {
		if i, same := listed[lookOf(d, "")]; same {
			list[i].Hosts = slices.Sorted(slices.Values(slices.Concat(list[i].Hosts, d.Hosts)))
		} else {
			listed[lookOf(d, "")], list = len(list), append(list, d)
		}
	}
	report.Sort(list)
	return list
}
