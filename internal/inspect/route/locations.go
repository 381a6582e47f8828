package route

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
)

// locations are those of one block, ready to be searched.
type locations struct {
	// paths are the exact ones and the prefixes.
	paths, regexes, named []*model.Block
	// decisivePaths is what decides which regexes are tried, and allPaths what decides the rest.
	// Both are empty where longPaths is set.
	decisivePaths, allPaths choiceOf
	longPaths, longRegexes  *table
	rowOf                   map[placed]*Row
}

// A placed is a location, or if wantsSlash is set, the redirect with which it adds its last slash.
type placed struct {
	*model.Block
	wantsSlash bool
}

func (l *locations) count() int { return len(l.paths) + len(l.regexes) }

func (r *Router) locationsIn(parent *model.Block) *locations {
	return prepare(r, struct{ searched *model.Block }{parent}, func() *locations {
		l := &locations{rowOf: map[placed]*Row{}}
		var paths, regexes []*Row
		for _, b := range parent.Blocks {
			switch m := b.Match; {
			case b.Context != known.Location:
			case m.Kind == model.Named:
				l.named = append(l.named, b)
			case m.Kind == model.Regex:
				l.regexes, regexes = append(l.regexes, b), append(regexes, &Row{Directive: b.Directive, match: m})
			case !parent.InRegex(): // nginx never looks at a prefix that is nested in a regex
				l.paths, paths = append(l.paths, b), append(paths, &Row{Directive: b.Directive, match: m})
				l.rowOf[placed{b, false}] = paths[len(paths)-1]
				if bare, slashed := strings.CutSuffix(m.Pattern, "/"); slashed && passOf(b) != nil {
					paths = append(paths, &Row{Directive: b.Directive, match: exactly(bare)})
					l.rowOf[placed{b, true}] = paths[len(paths)-1]
				}
			}
		}
		if len(regexes) > mostRows*r.options.TableFactor {
			l.longRegexes = r.newTable(regexes, mostRows, r.byShape)
		}
		if len(l.paths) > mostRows*r.options.TableFactor {
			l.longPaths = r.newTable(paths, mostRows, r.byShape)
		} else {
			l.chooseAmong(paths)
		}
		return l
	})
}

// chooseAmong works out the two questions. An exact path or a ^~ stops the regexes, and a prefix
// may nest its own.
func (l *locations) chooseAmong(rows []*Row) {
	var stoppers []string
	for _, b := range l.paths {
		if b.Match.Kind == model.FinalPrefix || b.Match.IsPrefix() && b.Find("location") != nil {
			stoppers = append(stoppers, b.Match.Pattern)
		}
	}
	var decisive, all []model.Match
	for _, row := range rows {
		m := row.match
		all = append(all, m)
		// Beside ^~ /a/, a plain /a/b/ matters too, since it lets regexes be tried again.
		if l.regexes == nil || m.Kind == model.Exact || slices.ContainsFunc(stoppers, func(prefix string) bool { return strings.HasPrefix(m.Pattern, prefix) }) {
			decisive = append(decisive, m)
		}
	}
	l.decisivePaths, l.allPaths = newChoice(decisive), newChoice(all)
}
