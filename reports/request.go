package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/phrasing"
	"github.com/nginxgen/nginxgen/routing"
)

func requestLines(r routing.RequestChange, color bool) []string {
	const indent = "        "
	effect := fmt.Sprintf("%-8s", r.Effect)
	first := beside(effect+phrasing.Line(r.Method+" "+r.URL), "from "+cmp.Or(r.Client, "any client"))
	if r.Effect == routing.Opened {
		first = styled("1;31", first, color)
	}
	lines := []string{first}
	for _, line := range slices.Concat(conditionsOf(r.Example, r.Before, r.After), outcomeLines(r)) {
		lines = append(lines, indent+phrasing.Line(line))
	}
	const mostListed = 100
	for _, other := range r.Others[:min(len(r.Others), mostListed)] {
		lines = append(lines, indent+phrasing.Line("likewise opened "+other.Method+" "+other.URL))
	}
	if more := len(r.Others) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("%sand %d more, which --format json lists", indent, more))
	}
	if r.Accepted {
		lines = append(lines, indent+"a comment accepts this")
	}
	if r.Servers > 1 && r.Others == nil {
		lines = append(lines, indent+"likewise in "+phrasing.Count(r.Servers-1, "more server"))
	}
	return lines
}

// conditionsOf returns what must hold for a request to get its outcomes.
func conditionsOf(e routing.Example, outcomes ...routing.Outcome) (lines []string) {
	if e.Address != "" {
		lines = append(lines, "at the address "+e.Address)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Headers)) {
		lines = append(lines, "with "+name+": "+e.Headers[name])
	}
	// It goes without saying that a file which is served exists.
	when := slices.DeleteFunc(slices.Clone(e.When), func(condition string) bool {
		return slices.ContainsFunc(outcomes, func(o routing.Outcome) bool { return condition == o.Path+" is a file" || condition == o.Path+" exists" })
	})
	if len(when) > 0 {
		lines = append(lines, "if "+strings.Join(when, ", and "))
	}
	return lines
}

func outcomeLines(r routing.RequestChange) (lines []string) {
	list := func(verb string, own, others []routing.Step) {
		var texts []string
		for _, other := range others {
			texts = append(texts, other.Text)
		}
		for _, step := range own {
			lines = append(lines, verb+excerpt(step.Text, texts))
		}
	}
	list("loses ", r.Before.Headers, r.After.Headers)
	list("gains ", r.After.Headers, r.Before.Headers)
	was, now := phrase(r.Before, r.After), phrase(r.After, r.Before)
	if lines != nil && (r.Effect == routing.Changed || was == now) {
		return lines
	}
	if was == now && r.Before.Kind == routing.Response { // one status, for two reasons
		was, now = r.Before.Text, r.After.Text
	}
	if r.Before.Kind == routing.Proxy {
		was = "went " + was
	} else {
		was = "was " + was
	}
	if r.After.Kind == routing.Proxy {
		now = "goes " + now
	}
	return []string{was + ", now " + now}
}

// phrase says how a request ends, in enough detail to tell that from another outcome.
func phrase(o, other routing.Outcome) (text string) {
	switch {
	case o.Kind == routing.Proxy:
		text = "to the upstream " + o.Upstream
		if o.Upstream == other.Upstream && !slices.Equal(o.Members, other.Members) {
			text += " (" + firstOf(o.Members, 8) + ")"
		}
		if other.Kind == routing.Proxy && o.URI != "" && (o.URI != other.URI || o.Upstream == other.Upstream && o.Text != other.Text) {
			text += " as " + o.URI
		}
	case o.Kind == routing.File:
		text = strings.TrimSuffix(o.Text, ", if there is one")
	case o.Kind == routing.Refused:
		text = "refused (" + o.Text + ")"
	case strings.HasSuffix(o.Text, " answers"):
		text = "answered by " + strings.TrimSuffix(o.Text, " answers")
	case o.Status != 0 && o.Redirect+o.Body == "":
		text = fmt.Sprint(o.Status)
	default:
		text = o.Text
	}
	if (o.Kind == routing.Proxy || o.Kind == routing.File) && o.Status != 0 {
		text += fmt.Sprintf(" with the status %d", o.Status)
	}
	if o.Password {
		return text + " behind a password"
	}
	return text
}
