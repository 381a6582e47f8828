package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const directivesLegend = `# Lists are joined by commas, "2+" is 2 and above, and "-" is nothing.
# Arguments in "expands" count from 0. "until" is the first version without the row.
# name	contexts	arguments	block	once	value	choices	expands	since	until
`

const variablesLegend = `# A name that ends in "*" is a prefix.
# "fixed" is the version from which no configuration may define the name.
# protocol	name	fixed
`

// A span is an unbroken run of releases that agree on a directive.
type span struct {
	directive
	first, last int // indexes of releases
}

func directivesTable(releases []release) (string, error) {
	spans, err := findSpans(releases)
	if err != nil {
		return "", err
	}
	var table strings.Builder
	table.WriteString(provenance(releases) + directivesLegend)
	for _, s := range spans {
		var since, until string
		if s.first > 0 {
			since = releases[s.first].version
		}
		if s.last+1 < len(releases) {
			until = releases[s.last+1].version
		}
		table.WriteString(row(s.name, s.contexts, s.arguments, s.block, s.once, s.value, s.choices, s.expands, since, until))
	}
	return table.String(), nil
}

// findSpans returns spans by name, and the oldest first within a name.
func findSpans(releases []release) ([]*span, error) {
	var spans []*span
	latest := map[directive]*span{}
	for i, r := range releases {
		directives, err := r.directives()
		if err != nil {
			return nil, err
		}
		for _, d := range directives {
			if s := latest[d]; s == nil || s.last < i-1 {
				latest[d] = &span{directive: d, first: i}
				spans = append(spans, latest[d])
			}
			latest[d].last = i
		}
	}
	slices.SortStableFunc(spans, func(a, b *span) int { return cmp.Compare(a.name, b.name) })
	return spans, nil
}

// variablesTable lists the variables that any release has.
func variablesTable(releases []release) string {
	type key struct{ protocol, name string }
	fixedSince := map[key]string{}
	for _, r := range releases {
		fixed := map[key]bool{}
		for _, src := range r.sources {
			for _, v := range src.variables {
				k := key{v.protocol, v.name}
				fixed[k], fixedSince[k] = fixed[k] || v.fixed, cmp.Or(fixedSince[k], r.version)
			}
		}
		for k := range fixedSince {
			if !fixed[k] {
				fixedSince[k] = ""
			}
		}
	}
	var rows []string
	for k, since := range fixedSince {
		rows = append(rows, row(k.protocol, k.name, since))
	}
	slices.Sort(rows)
	return provenance(releases) + variablesLegend + strings.Join(rows, "")
}

func provenance(releases []release) string {
	return fmt.Sprintf("# Generated from the source of the %d nginx releases from %s to %s. DO NOT EDIT.\n"+
		"# To update: go run ./internal/nginx/known/gen PATH-TO-NGINX-CLONE\n",
		len(releases), releases[0].version, releases[len(releases)-1].version)
}

func row(fields ...string) string {
	for i, field := range fields {
		fields[i] = cmp.Or(field, "-")
	}
	return strings.Join(fields, "\t") + "\n"
}
