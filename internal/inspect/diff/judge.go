package diff

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// This file compares the two answers of each class.

// A mismatch is a part of the answer that the two sides make in different ways. It may still be the
// same for some requests. A side that lacks it has the zero value.
type mismatch [2]route.Value

func (m mismatch) label() string { return cmp.Or(m[before].Label, m[after].Label) }

func (m mismatch) shows() bool { return !m[before].Agrees(m[after]) }

// mismatchesOf returns the values that only one of two lists has, paired by their labels.
func mismatchesOf(from, to []route.Value) (found []mismatch) {
	if route.SumOf(from) == route.SumOf(to) {
		return nil
	}
	lists := [2][]route.Value{from, to}
	for side, list := range lists {
		for _, v := range list {
			if slices.ContainsFunc(lists[1-side], func(other route.Value) bool { return other.Form == v.Form }) {
				continue
			}
			i := slices.IndexFunc(found, func(m mismatch) bool { return m.label() == v.Label && m[side].Label == "" })
			if i < 0 {
				i, found = len(found), append(found, mismatch{})
			}
			found[i][side] = v
		}
	}
	slices.SortStableFunc(found, func(a, b mismatch) int { return cmp.Compare(a.label(), b.label()) })
	return found
}

func sameWay(a, b *route.Answer) bool {
	return a.Kind == b.Kind && a.Status == b.Status && a.IsListing == b.IsListing && (a.Redirect == "") == (b.Redirect == "")
}

func sameDestination(a, b *route.Answer) bool {
	return sameWay(a, b) && a.Destination.Agrees(b.Destination)
}

// mismatches returns all between two answers that go the same way, with that of the destination first.
func mismatches(from, to *route.Answer) (found []mismatch) {
	if from.Destination.Form != to.Destination.Form {
		found = []mismatch{{from.Destination, to.Destination}}
	}
	return append(found, mismatchesOf(from.Details, to.Details)...)
}

// differs reports whether the answers of a case differ for the very request that was traced.
func differs(c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	return !sameWay(from, to) || slices.ContainsFunc(mismatches(from, to), mismatch.shows)
}

func (s *search) visit(class *traffic.Class) traffic.Verdict {
	if slices.ContainsFunc(class.Cases, hidesFiles) && class.Undecided == nil {
		class.Region = class.Strict()
		return traffic.Again
	}
	if eager, changed := class.Eager(variablesThatMatter(class.Cases)); changed && class.Undecided == nil {
		class.Region = eager
		return traffic.Again
	}
	s.cannotDecide(class.Undecided, true)
	s.isOwn = s.isOwn || class.UsesName()
	verdict, probe := traffic.Differs, class.Probe()
	for _, c := range class.Cases {
		s.cannotDecide(cmp.Or(c.Answers[after].Undecided, c.Answers[before].Undecided), true)
		if !s.compareCase(class.Region, probe, c) {
			verdict = traffic.Same
		}
	}
	if unseen := unseenIn(class.Cases); unseen != nil {
		s.lookFurther(class, unseen)
	}
	return verdict
}

// hidesFiles reports whether a case stands for several answers from the disk, which may change.
func hidesFiles(c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	return (from.Files != route.Form{} || to.Files != route.Form{}) && (from.Files != to.Files || !sameWay(from, to) || mismatches(from, to) != nil)
}

// variablesThatMatter returns the deferred variables whose tests decide whether, or where, the sides differ.
func variablesThatMatter(cases []route.Case) (variables []string) {
	for _, c := range cases {
		from, to := c.Answers[before], c.Answers[after]
		if !sameWay(from, to) {
			continue
		}
		for _, m := range slices.Concat(mismatches(from, to), mismatchesOf(from.Opaque, to.Opaque)) {
			olds, news := m[before].Deferred(), m[after].Deferred()
			if !m.shows() || slices.ContainsFunc(olds, func(name string) bool { return slices.Contains(news, name) }) {
				variables = slices.Concat(variables, olds, news)
			}
			if m.label() == "" && m.shows() { // the request goes elsewhere, and its headers are beside the point
				break
			}
		}
	}
	return variables
}

// compareCase notes what a case shows, and reports whether its answers differ.
func (s *search) compareCase(region traffic.Region, probe route.Probe, c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	w := witness{region: region, probe: probe}
	if from.Kind == routing.Undecided || to.Kind == routing.Undecided {
		return true
	}
	s.compareOpaque(w, from, to)
	if !differs(c) {
		// Two answers may agree by the very words that a shape leaves out.
		s.isOwn = s.isOwn || !slices.EqualFunc(blurredIn(from), blurredIn(to), sameHead)
		return false
	}
	f := s.findingOf(w, c)
	if reason := whyGuessed(probe, c); reason != "" {
		s.isOwn = true
		s.suspect(f, reason)
		s.trySpellings(region, c)
	} else {
		s.add(f)
	}
	return true
}

// blurredIn returns the directives whose words an answer may show, and a shape may leave out.
func blurredIn(a *route.Answer) []*directive.Directive {
	return slices.DeleteFunc(slices.Clone(a.Used), func(d *directive.Directive) bool {
		return !isBlurred(d) || a.Kind == routing.Response && (d.Name == "root" || d.Name == "alias")
	})
}

func sameHead(a, b *directive.Directive) bool {
	return a.Name == b.Name && slices.Equal(a.Args, b.Args)
}

// whyGuessed says why no request may be as a case has it, or returns "".
func whyGuessed(probe route.Probe, c route.Case) string {
	if c.Guesses != nil {
		return route.NoAutomaton
	}
	for _, old := range c.Answers[before].Lives {
		for _, now := range c.Answers[after].Lives {
			if old != now && old.Name == now.Name && !slices.Contains(c.Answers[after].Lives, old) && probe.Value(old) != probe.Value(now) {
				return old.Name + " is worked out in another way, and only the live system knows its value"
			}
		}
	}
	return ""
}

// trySpellings looks for a real request that is as a guess has it.
func (s *search) trySpellings(region traffic.Region, guessed route.Case) {
	for _, probe := range s.Spelled(region, guessed.Guesses) {
		s.tryProbe(region, probe)
	}
}

// tryProbe notes what a single request shows for certain, and returns the cases that differ.
func (s *search) tryProbe(region traffic.Region, probe route.Probe) (differing []route.Case) {
	probe.Strict = true
	cases, _ := s.Trace(probe, s.routers...)
	for _, c := range cases {
		if differs(c) && whyGuessed(probe, c) == "" {
			s.add(s.findingOf(witness{region: region, probe: probe}, c))
			differing = append(differing, c)
		}
	}
	return differing
}

// An unseen is a mismatch that the request of its case does not show.
type unseen struct {
	mismatch
	route.Case
}

func unseenIn(cases []route.Case) (list []unseen) {
	for _, c := range cases {
		if from, to := c.Answers[before], c.Answers[after]; sameDestination(from, to) {
			for _, m := range mismatches(from, to) {
				if !m.shows() && !slices.ContainsFunc(list, func(u unseen) bool { return u.label() == m.label() }) {
					list = append(list, unseen{m, c})
				}
			}
		}
	}
	return list
}

// lookFurther seeks other requests of a class that show its unseen mismatches, unless there can be none.
func (s *search) lookFurther(class *traffic.Class, list []unseen) {
	s.isOwn = s.isOwn || slices.ContainsFunc(list, func(u unseen) bool {
		return slices.ContainsFunc(slices.Concat(u.mismatch[before].Dimensions(), u.mismatch[after].Dimensions()), func(d route.Dimension) bool { return d.Kind == route.Host })
	})
	list = slices.DeleteFunc(list, func(u unseen) bool { return s.told[s.topicsOf(u.mismatch, u.Case)[0]] })
	if len(list) == 0 {
		return
	}
	fixed := class.Probe()
	if !fixed.HostVaries {
		fixed.Fixed |= route.Host
	}
	if s.HasOnePath(class.Region) {
		fixed.Fixed |= route.Target
	}
	cases, complete := s.Trace(fixed, s.routers...)
	left := unseenIn(cases)
	for _, u := range list {
		if complete && !slices.ContainsFunc(left, func(other unseen) bool { return other.label() == u.label() }) || s.vary(class.Region, u.mismatch) {
			continue
		}
		s.isOwn = true
		s.addDoubt(&doubt{
			Undecided: route.Undecided{Block: blockOf(u.Answers[before], u.Answers[after]), Reason: "it builds its answer in another way, and no request was found that shows it"},
			topics:    s.topicsOf(u.mismatch, u.Case),
		})
	}
}

// vary reports whether it has found a request that shows a mismatch.
func (s *search) vary(region traffic.Region, m mismatch) bool {
	var dimensions []route.Dimension
	for _, d := range slices.Concat(m[before].Dimensions(), m[after].Dimensions()) {
		if !slices.Contains(dimensions, d) {
			dimensions = append(dimensions, d)
		}
	}
	for _, probe := range s.Variations(region, dimensions, slices.Concat(m[before].Fields(), m[after].Fields())) {
		probe.Faults = region.Probe().Faults
		trial := s.apart()
		if slices.ContainsFunc(trial.tryProbe(region, probe), func(c route.Case) bool {
			return slices.ContainsFunc(mismatches(c.Answers[before], c.Answers[after]), func(other mismatch) bool { return other.label() == m.label() && other.shows() })
		}) {
			s.merge(trial.findings)
			return true
		}
	}
	return false
}

// compareOpaque doubts a pair of answers unless all that is not followed is the same for both.
func (s *search) compareOpaque(w witness, from, to *route.Answer) {
	if from.Server == nil || to.Server == nil || s.isNewSite(from, to) || from.ByName && !to.ByName {
		return
	}
	has := func(a *route.Answer, guard string) bool {
		return slices.ContainsFunc(a.Opaque, func(v route.Value) bool { return v.Guard == guard })
	}
	for _, m := range mismatchesOf(from.Opaque, to.Opaque) {
		guard, edits := cmp.Or(m[before].Guard, m[after].Guard), s.causes.among(m[before].Sources, m[after].Sources)
		isLost, isGained := m[before].Label != "", m[after].Label != ""
		mayOpen := isLost && to.ReachesContent() || isGained && guard == "" && edits != nil && (from.Denied || from.Password)
		switch {
		case guard != "" && !(has(from, guard) && has(to, guard)): // the whole guard comes or goes, which is followed
			continue
		case guard != "":
			mayOpen = to.ReachesContent()
		case edits == nil && !mayOpen && (!sameDestination(from, to) || !isLost && m[after].Label != m[after].Sources[0].Name):
			continue
		}
		reason := "what " + m.label() + " does is not followed"
		if guard == "auth_request" {
			reason = "auth_request asks in another way, and only its upstream knows the answer"
		} else if !isGained && edits == nil {
			reason = m.label() + " no longer applies, and what it does is not followed"
		}
		if edits == nil {
			edits = s.causes.among(from.Used, to.Used)
		}
		s.addDoubt(&doubt{Undecided: route.Undecided{Block: blockOf(from, to), Reason: reason}, witness: w, mayOpen: mayOpen, causes: edits})
	}
}
