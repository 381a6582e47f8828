package rule

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Usage is how a directive may be used in one context, in the versions of
// nginx that may be running. Where those differ, it allows what any of them does.
type Usage struct {
	// All are the directive's entries in nginx's tables. InVersion are those that fit the version,
	// and Here those that also fit the context.
	All, InVersion, Here []known.Directive
	// Foreign is set if a third-party module has a directive of this
	// name, whose rules are not known.
	Foreign bool

	// tests are the rules that ask for the name.
	tests []*Rule
	// firsts are where the name first stands in each open block.
	firsts []sighting
}

type sighting struct {
	block     *model.Block
	directive *directive.Directive
}

// oldest is the first version that is considered when the real one is not known.
const oldest = "1.10.0"

// UsageOf returns how a directive may be used in a context.
func UsageOf(s *Subject, name string, context known.Context) *Usage {
	u := &Usage{All: known.Directives(name)}
	_, u.Foreign = known.ModuleDirective(name)
	u.Foreign = u.Foreign || s.External[Name{Directives, name}]
	for _, entry := range u.All {
		from, to := oldest, s.Version
		if s.Version != "" {
			from = s.Version
		}
		if entry.Until != "" && known.CompareVersions(entry.Until, from) <= 0 || to != "" && known.CompareVersions(entry.Since, to) > 0 {
			continue
		}
		u.InVersion = append(u.InVersion, entry)
		if entry.Contexts&context != 0 {
			u.Here = append(u.Here, entry)
		}
	}
	return u
}

// SurelySince reports whether each nginx that may be running, and that has the
// directive being tested, is the given version or later.
func (c *Context) SurelySince(version string) bool {
	reaches := func(from string) bool { return known.CompareVersions(from, version) >= 0 }
	return reaches(cmp.Or(c.Version, oldest)) || c.Usage.Every(func(entry *known.Directive) bool { return reaches(entry.Since) })
}

// Every reports whether test holds in every version.
func (u *Usage) Every(test func(*known.Directive) bool) bool {
	for i := range u.Here {
		if !test(&u.Here[i]) {
			return false
		}
	}
	return len(u.Here) > 0
}

// Fits reports whether d is in the right place, with the right shape.
func (u *Usage) Fits(d *directive.Directive) bool {
	return slices.ContainsFunc(u.Here, func(entry known.Directive) bool {
		return entry.Block == (d.Form == directive.Block) && entry.Takes(len(d.Args))
	})
}
