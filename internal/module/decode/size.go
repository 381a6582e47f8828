package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// A size bounds what an input expands to. A default is written once, but counts for every
// declaration that gets it, so a small file can ask for more than any memory holds.
type size struct{ declarations, values *limit.Budget }

func newSize() size { return size{limit.NewBudget(limit.Declarations), limit.NewBudget(limit.Values)} }

func (s size) isTooLarge() bool { return s.declarations.IsSpent() || s.values.IsSpent() }

// reportExcess reports a limit that the declarations at pos have passed.
func (d *decoder) reportExcess(pos source.Pos) {
	const hint = "A default or an alias counts once for each declaration that gets it."
	if d.declarations.IsSpent() {
		d.report.Errorf(report.Limit, pos, "this expands past the limit of %d declarations", limit.Declarations).Hint(hint)
	} else if d.values.IsSpent() {
		d.report.Errorf(report.Limit, pos, "this expands past the limit of %d MiB of parameters", limit.Values>>20).Hint(hint)
	}
}
