package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

// Comparison says what a change does. With color it uses a terminal's escape codes.
func Comparison(found *nginxgen.Comparison, color bool) string {
	var out strings.Builder
	for i, d := range found.Changes {
		if len(d.Hosts) > 0 {
			out.WriteString(headline(found, i) + "\n\n")
		}
		out.WriteString(describeDifference(d, color) + describeMigration(d.Migration, color))
	}
	return out.String() + conclusion(found) + "\n"
}

// headline names the hosts of one change.
func headline(found *nginxgen.Comparison, i int) string {
	hosts := found.Changes[i].Hosts
	verb := "change"
	if len(hosts) == 1 {
		verb = "changes"
	} else if len(found.Changes) == 1 {
		verb += ", all alike"
	} else {
		verb += " alike"
	}
	return fmt.Sprintf("%d of %s %s: %s", len(hosts), phrasing.Count(found.Hosts, "host"), verb, firstOf(hosts, 1))
}

func conclusion(found *nginxgen.Comparison) string {
	var counts []string
	for _, effect := range append(routing.Effects(), routing.Unknown) {
		n := 0
		for _, d := range found.Changes {
			n += d.Count(effect)
		}
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, effect))
		}
	}
	text := "Requests: " + strings.Join(counts, ", ") + "."
	switch {
	case len(found.Changes) == 0 && found.Hosts+len(found.Failed) > 0:
		text = "No change on " + phrasing.Count(found.Hosts, "host") + "."
	case len(found.Changes) == 0:
		text = "No change."
	case counts == nil:
		text = "No request changes."
	}
	if len(found.Changes) == 0 && len(found.Unseen) > 0 {
		text = strings.TrimSuffix(text, ".") + " in what was compared."
	}
	text += cautions(found)
	if found.LeftOut > 0 {
		text += fmt.Sprintf(" %d left out.", found.LeftOut)
	}
	if len(found.Failed) > 0 {
		text += fmt.Sprintf(" %s could not be compared: %s.", phrasing.Count(len(found.Failed), "host"), firstOf(found.Failed, 20))
	}
	for _, unseen := range found.Unseen {
		text += "\nwarning: " + phrasing.Line(unseen) + "."
	}
	return migrationVerdict(found.Changes...) + text
}

// cautions returns the sentences that say what the counts leave out.
func cautions(found *nginxgen.Comparison) (text string) {
	var unjudged []string
	for _, d := range found.Changes {
		unjudged = append(unjudged, d.Unjudged...)
	}
	slices.Sort(unjudged)
	for _, list := range []struct {
		heading string
		names   []string
	}{{"Not judged", slices.Compact(unjudged)}, {"Only on the new side", found.Added}, {"Only on the old side", found.Removed}} {
		if len(list.names) > 0 {
			text += fmt.Sprintf(" %s: %s.", list.heading, firstOf(list.names, 20))
		}
	}
	return text
}

// A section is what is listed under one block.
type section struct {
	directives, requests []string
	within               []string
}

// describeDifference lists each block with its changes, and first those where a request is opened.
func describeDifference(d routing.Difference, color bool) string {
	sections, order := map[string]*section{}, []string{}
	of := func(block string) *section {
		if sections[block] == nil {
			sections[block], order = &section{}, append(order, block)
		}
		return sections[block]
	}
	for _, r := range d.Requests {
		of(r.Block).requests = append(of(r.Block).requests, requestLines(r, color)...)
	}
	for _, c := range shortened(foldRepeats(d.Directives)) {
		of(c.Block).addDirective(c, color)
	}
	for _, u := range d.Undecided {
		of(u.Block).requests = append(of(u.Block).requests, undecidedLines(u, color)...)
	}
	var out strings.Builder
	for _, block := range order {
		s := sections[block]
		if s.directives != nil && s.requests != nil {
			s.directives = append(s.directives, "")
		}
		out.WriteString(phrasing.Line(block) + "\n")
		for _, line := range slices.Concat(s.directives, s.requests) {
			out.WriteString(strings.TrimRight("  "+line, " ") + "\n")
		}
		out.WriteString("\n")
	}
	return out.String()
}

func undecidedLines(u routing.UndecidedBlock, color bool) []string {
	text := strings.Join(append(slices.Clip(u.Within), u.Reason), ": ")
	lines := []string{beside(styled("33", string(routing.Unknown), color)+" "+phrasing.Line(text), place(u.Position))}
	if u.MayOpen {
		lines = append(lines, "          this may open a request"+acceptance(u.Accepted))
	}
	if u.Blocks > 1 {
		lines = append(lines, "          likewise in "+phrasing.Count(u.Blocks-1, "more block"))
	}
	return lines
}

func acceptance(isAccepted bool) string {
	if isAccepted {
		return ", which a comment accepts"
	}
	return ""
}

// foldRepeats keeps the first of the changes that one line of input has made in many blocks.
func foldRepeats(changes []routing.DirectiveChange) (folded []routing.DirectiveChange) {
	const few = 3
	key := func(c routing.DirectiveChange) string { return fmt.Sprint(c.Action, c.Text, c.Position) }
	repeats := map[string]int{}
	for _, c := range changes {
		repeats[key(c)]++
	}
	for _, c := range changes {
		if n := repeats[key(c)]; n > few {
			repeats[key(c)], c.Text = 0, fmt.Sprintf("%s  # and in %d more blocks", c.Text, n-1)
			folded = append(folded, c)
		} else if n > 0 {
			folded = append(folded, c)
		}
	}
	return folded
}

func (s *section) addDirective(c routing.DirectiveChange, color bool) {
	for depth, head := range c.Within {
		if depth >= len(s.within) || !slices.Equal(s.within[:depth+1], c.Within[:depth+1]) {
			s.directives = append(s.directives, strings.Repeat("  ", depth)+phrasing.Line(head))
		}
	}
	s.within = c.Within
	look := map[routing.Action][2]string{routing.Added: {"+ ", "32"}, routing.Removed: {"- ", "31"}, routing.Reordered: {"~ ", "33"}}[c.Action]
	text := phrasing.Line(c.Text)
	if c.Action == routing.Reordered {
		text += "  # in another order"
	}
	line := beside(strings.Repeat("  ", len(c.Within))+look[0]+text, place(c.Position))
	s.directives = append(s.directives, styled(look[1], line, color))
}

// beside puts a note to the right of a line.
func beside(line, note string) string {
	return strings.TrimRight(fmt.Sprintf("%-55s  %s", line, note), " ")
}
