package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/routing"
)

// This file picks the findings and the doubts that a report tells, so that each cause is told once.

// A telling is a finding that is told. others are the further openings of its cause.
type telling struct {
	*finding
	others []*finding
}

// tellings returns the gravest and plainest findings that between them tell every topic.
func (fs *findings) tellings() (told []*telling) {
	type key struct {
		topic
		effect routing.Effect
	}
	all := slices.SortedFunc(maps.Values(fs.changes), func(a, b *finding) int {
		rank := func(f *finding) int {
			if f.isMinor {
				return len(routing.Effects())
			}
			return slices.Index(routing.Effects(), f.effect)
		}
		return cmp.Or(rank(a)-rank(b), a.oddness-b.oddness, len(a.topics)-len(b.topics), cmp.Compare(a.example.URL, b.example.URL), cmp.Compare(a.shows, b.shows))
	})
	tellers := map[key]*telling{}
	for _, f := range all {
		keyOf := func(t topic) key {
			if f.isMinor || t.server != nil && f.effect == routing.Changed && t.label == "" {
				return key{topic: topic{t.cause, t.server, ""}}
			}
			return key{t, f.effect}
		}
		if !slices.ContainsFunc(f.topics, func(t topic) bool { return tellers[keyOf(t)] == nil }) {
			teller := tellers[keyOf(f.topics[len(f.topics)-1])]
			if teller.effect == f.effect {
				maps.Copy(teller.servers, f.servers)
			}
			if f.effect == routing.Opened {
				teller.others = append(teller.others, f)
			}
			continue
		}
		told = append(told, &telling{finding: f})
		for _, t := range f.topics {
			for _, k := range []key{{t, f.effect}, {topic: topic{t.cause, t.server, ""}}} {
				tellers[k] = cmp.Or(tellers[k], told[len(told)-1])
			}
		}
	}
	return told
}

func (c *comparison) requestChange(f *finding) routing.RequestChange {
	change := routing.RequestChange{Example: f.example, Effect: f.effect, Servers: len(f.servers), Before: f.from.Outcome, After: f.to.Outcome}
	change.Headers, change.When = maps.Clone(change.Headers), slices.Clone(change.When)
	sources := slices.Concat(f.from.Used, f.to.Used)
	for _, m := range mismatchesOf(f.from.Details, f.to.Details) {
		if !sameDestination(f.from, f.to) || !m.shows() {
			continue
		}
		sources = slices.Concat(sources, m[before].Sources, m[after].Sources)
		for side, outcome := range []*routing.Outcome{&change.Before, &change.After} {
			if m[side].Text != "" {
				outcome.Headers = append(outcome.Headers, stepOf(m[side], m[1-side]))
			}
		}
	}
	change.Block, _ = c.place(serverOf(f.from, f.to))
	change.Accepted = f.effect == routing.Opened && slices.ContainsFunc(f.topics, func(t topic) bool { return c.causes.accepted[t.cause] })
	c.secrets.Conceal(sources, &change.Example, &change.Before, &change.After)
	return change
}

func stepOf(v, other route.Value) routing.Step {
	switch {
	case !v.IsSetting:
		return routing.Step{Kind: "header", Text: v.Text}
	case v.Text == other.Text:
		return routing.Step{Kind: "setting", Text: v.Text + ", with " + v.Inputs()}
	}
	return routing.Step{Kind: "setting", Text: v.Text}
}

func (c *comparison) requestChanges(fs *findings) (changes []routing.RequestChange) {
	for _, t := range fs.tellings() {
		change := c.requestChange(t.finding)
		seen := map[string]bool{change.Method + change.URL: true}
		for _, f := range t.others {
			other := c.requestChange(f)
			change.Accepted = change.Accepted && other.Accepted
			if !seen[other.Method+other.URL] {
				seen[other.Method+other.URL], change.Others = true, append(change.Others, other.Example)
			}
		}
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b routing.RequestChange) int {
		return cmp.Or(slices.Index(routing.Effects(), a.Effect)-slices.Index(routing.Effects(), b.Effect), cmp.Compare(a.Block, b.Block), cmp.Compare(a.URL, b.URL))
	})
	return changes
}

// sortedBy sorts a list by a key, and keeps one item for each.
func sortedBy[T any](list []T, keyOf func(T) string) (sorted []T) {
	byKey := map[string]T{}
	for _, each := range list {
		byKey[keyOf(each)] = each
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		sorted = append(sorted, byKey[key])
	}
	return sorted
}

// isSettled reports whether findings tell all that a doubt is about.
func (fs *findings) isSettled(d *doubt) bool {
	return d.topics != nil && !slices.ContainsFunc(d.topics, func(t topic) bool {
		if !d.mayOpen {
			return !fs.told[t]
		}
		return !slices.ContainsFunc(slices.Collect(maps.Values(fs.changes)), func(f *finding) bool { return f.effect == d.effect && slices.Contains(f.topics, t) })
	})
}

func (c *comparison) undecidedBlocks(fs *findings) []routing.UndecidedBlock {
	merged := map[string]*doubt{}
	for _, key := range slices.Sorted(maps.Keys(fs.doubts)) {
		if d := fs.doubts[key]; !fs.isSettled(d) {
			first := cmp.Or(merged[fmt.Sprint(d.Reason, d.causes)], d)
			maps.Copy(first.blocks, d.blocks)
			first.mayOpen, merged[fmt.Sprint(d.Reason, d.causes)] = first.mayOpen || d.mayOpen, first
		}
	}
	var blocks []routing.UndecidedBlock
	for _, d := range merged {
		var places []routing.UndecidedBlock
		for b := range d.blocks {
			places = append(places, c.undecidedBlock(route.Undecided{Block: b, Reason: d.Reason}))
		}
		first := slices.MinFunc(places, func(a, b routing.UndecidedBlock) int {
			return cmp.Or(cmp.Compare(a.Block, b.Block), slices.Compare(a.Within, b.Within), a.Line-b.Line, cmp.Compare(a.File, b.File))
		})
		first.MayOpen, first.Blocks = d.mayOpen, len(d.blocks)
		first.Accepted = d.mayOpen && slices.ContainsFunc(d.causes, func(number cause) bool { return c.causes.accepted[number] })
		blocks = append(blocks, first)
	}
	return sortedBy(blocks, func(u routing.UndecidedBlock) string {
		return fmt.Sprint(u.Block, u.Within, u.Reason, u.MayOpen, u.Accepted, u.Blocks)
	})
}
