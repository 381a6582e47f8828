package compile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
)

// A fleetReport holds each mistake once, with its hosts.
type fleetReport struct {
	mu     sync.Mutex
	byText map[string]*diag.Diagnostic
}

func (f *fleetReport) addError(host string, err error) {
	if list, ok := errors.AsType[diag.List](err); ok {
		f.add(host, list)
	} else if err != nil {
		f.add(host, diag.List{{Severity: diag.Error, Code: report.Output, Message: err.Error()}})
	}
}

func (f *fleetReport) add(host string, list diag.List) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byText == nil {
		f.byText = map[string]*diag.Diagnostic{}
	}
	for _, d := range list {
		// Where messages differ only in a host's own title, the mistake is the same.
		key := identity(d, host)
		first := f.byText[key]
		if first == nil {
			d.Source = strings.Clone(d.Source) // or it would keep its whole file in memory
			first, f.byText[key] = &d, &d
		}
		if len(first.Hosts) > 0 && host < first.Hosts[0] { // so that the wording does not depend on timing
			first.Message, first.Hint, first.Notes = d.Message, d.Hint, d.Notes
		}
		if i, listed := slices.BinarySearch(first.Hosts, host); !listed {
			first.Hosts = slices.Insert(first.Hosts, i, host)
		}
	}
}

// identity returns what tells d from other mistakes, with ignored left out of its messages.
func identity(d diag.Diagnostic, ignored string) string {
	key := fmt.Sprintln(d.Position, d.Severity, d.Code, strings.ReplaceAll(d.Message, ignored, ""))
	for _, note := range d.Notes {
		key += fmt.Sprintln(note.Position, strings.ReplaceAll(note.Message, ignored, ""))
	}
	return key
}

func (f *fleetReport) list() diag.List {
	var list diag.List
	// A host whose name happens to be in a shared message was set apart, and joins again.
	listed := map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(f.byText)) {
		d := *f.byText[key]
		exact := identity(d, "")
		if i, same := listed[exact]; same {
			list[i].Hosts = slices.Sorted(slices.Values(slices.Concat(list[i].Hosts, d.Hosts)))
		} else {
			listed[exact], list = len(list), append(list, d)
		}
	}
	report.Sort(list)
	return list
}
