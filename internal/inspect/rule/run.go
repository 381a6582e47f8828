package rule

import (
	"slices"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Invalid, as an entry of a rule's Names, stands for each directive that
// is unknown, out of place or of the wrong shape.
const Invalid = "(invalid)"

// Run applies each set of rules to s. The sets run at the same time.
func Run(s Subject, r *report.Report, sets ...[]Rule) {
	found := surveyOf(&s)
	reports := make([]report.Report, len(sets))
	var group sync.WaitGroup
	for i, rules := range sets {
		group.Go(func() {
			runner := runner{
				Context: Context{Subject: &s, survey: found, report: &reports[i], memory: map[any]any{}},
				rules:   rules, usages: map[known.Context]map[string]*Usage{},
			}
			runner.run()
		})
	}
	group.Wait()
	for i := range reports {
		r.Merge(&reports[i])
	}
}

type runner struct {
	Context
	rules  []Rule
	usages map[known.Context]map[string]*Usage
}

func (r *runner) run() {
	r.block(r.Root)
	for i := range r.rules {
		r.rule = &r.rules[i]
		if r.rule.Whole != nil {
			r.rule.Whole(&r.Context)
		}
	}
}

// block tests directives in the order that nginx reads them.
func (r *runner) block(b *model.Block) {
	if b.Context == 0 {
		return
	}
	if r.usages[b.Context] == nil {
		r.usages[b.Context] = map[string]*Usage{}
	}
	usages, children := r.usages[b.Context], b.Blocks
	for _, d := range b.Body {
		if d.Form == directive.Comment {
			continue
		}
		r.Usage = usages[d.Name]
		if r.Usage == nil {
			r.Usage = UsageOf(r.Subject, d.Name, b.Context)
			r.Usage.tests = r.asking(d.Name, true)
			usages[d.Name] = r.Usage
		}
		tests := r.Usage.tests
		if !r.Usage.Fits(d) {
			tests = r.asking(Invalid, false)
		}
		for _, r.rule = range tests {
			r.rule.Directive(&r.Context, b, d)
		}
		if d.Form == directive.Block {
			r.block(children[0])
			children = children[1:]
		}
	}
	for i := range r.rules {
		r.rule = &r.rules[i]
		if r.rule.In&b.Context != 0 {
			r.rule.Block(&r.Context, b)
		}
	}
}

// asking returns the rules that test directives of a name.
func (r *runner) asking(name string, orAll bool) []*Rule {
	var tests []*Rule
	for i, rule := range r.rules {
		if rule.Directive != nil && (slices.Contains(rule.Names, name) || orAll && rule.Names == nil) {
			tests = append(tests, &r.rules[i])
		}
	}
	return tests
}
