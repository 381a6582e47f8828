package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/routing"
)

// This file cuts long lines, and keeps the part that has changed.

const longestLine = 200

// shortened cuts each long change, beside the one of its name that it takes the place of.
func shortened(changes []routing.DirectiveChange) []routing.DirectiveChange {
	keyOf := func(c routing.DirectiveChange, action routing.Action) string {
		name, args, _ := strings.Cut(c.Text, " ")
		if strings.HasSuffix(name, "_header") {
			header, _, _ := strings.Cut(args, " ")
			name += header
		}
		return fmt.Sprint(c.Block, c.Within, action, name)
	}
	texts := map[string][]string{}
	for _, c := range changes {
		texts[keyOf(c, c.Action)] = append(texts[keyOf(c, c.Action)], c.Text)
	}
	opposite := map[routing.Action]routing.Action{routing.Added: routing.Removed, routing.Removed: routing.Added}
	short := slices.Clone(changes)
	for i, c := range changes {
		short[i].Text = excerpt(c.Text, texts[keyOf(c, opposite[c.Action])])
	}
	return short
}

// excerpt returns as much of a text as fits on a line: its start, and where it differs from the one
// of some others that is most like it.
func excerpt(text string, others []string) string {
	const start, context, mostCompared = 40, 30, 20
	own := []rune(text)
	if len(own) <= longestLine {
		return text
	}
	head, tail := 0, 0
	for _, each := range others[:min(len(others), mostCompared)] {
		other, same, sameEnd := []rune(each), 0, 0
		for same < min(len(own), len(other)) && own[same] == other[same] {
			same++
		}
		for same+sameEnd < min(len(own), len(other)) && own[len(own)-1-sameEnd] == other[len(other)-1-sameEnd] {
			sameEnd++
		}
		if same+sameEnd > head+tail {
			head, tail = same, sameEnd
		}
	}
	from, to := max(head-context, 0), min(len(own)-tail+context, len(own))
	lead := string(own[:start]) + " ... "
	if from <= start {
		from, lead = 0, ""
	}
	switch changed := own[from:to]; {
	case len(changed) > longestLine && head+tail > 0: // both ends of it have changed
		lead += string(changed[:longestLine/2]) + " ... " + string(changed[len(changed)-longestLine/2:])
	case len(changed) > longestLine:
		return string(own[:longestLine]) + " ..."
	default:
		lead += string(changed)
	}
	if to < len(own) {
		return lead + " ..."
	}
	return lead
}
