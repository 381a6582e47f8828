package diff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// causes numbers each edited directive, and all within it. Edits that one line of input has made
// in many blocks share a number.
type causes map[*directive.Directive]int

func (c *comparison) causes() causes {
	type origin struct {
		pos  source.Pos
		head string
	}
	found, numbers := causes{}, map[origin]int{}
	for _, e := range c.edits {
		o := origin{e.Pos, e.String()}
		numbers[o] = cmp.Or(numbers[o], len(numbers)+1)
		found[e.Directive] = numbers[o]
		directive.Walk(e.Body, func(d *directive.Directive) {
			if d.Pos.Known() { // a default is shared with blocks that have not changed
				found[d] = cmp.Or(found[d], numbers[o])
			}
		})
	}
	return found
}

// A fold is what the classes that are shown as one have in common.
type fold struct {
	effect routing.Effect
	// cause is the first edit that either walk met. Where they met none, or a whole site comes
	// or goes, server stands in.
	cause  int
	server *model.Block
	// headers names those that differ.
	headers string
	// guard is what no longer stops the request, since each such deserves its own example.
	guard source.Pos
}

// label is equal for the folds of two hosts that stand for each other.
func (f fold) label() string {
	return fmt.Sprintln(f.effect, f.cause, f.headers, f.guard.Line, f.guard.Col)
}

// A finding is the best example of a fold.
type finding struct {
	class    traffic.Region
	example  routing.Example
	oddness  int
	from, to *route.Answer
	servers  map[*model.Block]bool
}

type findings struct {
	folds     map[fold]*finding
	undecided []route.Undecided
	// recent are the folds that cases have gone into, since it was last emptied.
	recent map[fold]bool
}

func (s *search) foldOf(from, to *route.Answer) fold {
	f := fold{effect: effectOf(from, to)}
	for _, d := range slices.Concat(to.Used, from.Used) {
		if from.ByName == to.ByName && (f.effect != routing.Changed || traffic.SetsHeader(d)) {
			f.cause = cmp.Or(f.cause, s.causes[d])
		}
	}
	if f.cause == 0 {
		f.server = serverOf(from, to)
	}
	for _, header := range slices.Concat(outcomeOf(from, to).Headers, outcomeOf(to, from).Headers) {
		name, _, _ := strings.Cut(header.Text, ": ")
		f.headers += name
	}
	if f.effect == routing.Opened {
		f.guard = from.Guard.Pos
	}
	return f
}

// isSureToChange reports whether a case changes in one way whatever the disk holds, as when a file
// is now denied. Files also marks a walk that met the disk and went on, as to an index.php.
func isSureToChange(c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	return !c.IsGuess && from.Denied != to.Denied && (from.IsStatic != to.IsStatic || (from.Files == "") != (to.Files == ""))
}

// joinsKnownFold counts such a case into its fold, if that has an example already.
func (s *search) joinsKnownFold(c route.Case) bool {
	from, to := c.Answers[before], c.Answers[after]
	if !isSureToChange(c) {
		return false
	}
	f := s.foldOf(from, to)
	known := s.folds[f]
	if known == nil || !traffic.Serves(known.from) && !traffic.Serves(known.to) {
		return false
	}
	known.servers[serverOf(from, to)], s.recent[f] = true, true
	return true
}

func (s *search) found(region traffic.Region, probe route.Probe, c route.Case) {
	from, to := c.Answers[before], c.Answers[after]
	f, example := s.foldOf(from, to), region.Example(probe, c)
	switch {
	case from.Passwords == nil || to.Passwords == nil:
	case !slices.Equal(from.Passwords, to.Passwords):
		example.When = append(without(example.When, []string{route.HasPassword}), "the client has only the passwords of one side")
	case !slices.Contains(example.When, route.HasPassword):
		example.When = append(example.When, route.HasPassword)
	}
	oddness := traffic.Oddness(example, from, to)
	if f.effect == routing.Opened && !traffic.Serves(to) {
		oddness += 1000
	}
	s.recent[f] = true
	s.add(f, &finding{region, example, oddness, from, to, map[*model.Block]bool{serverOf(from, to): true}})
}

// serverOf returns the server that a change is listed under: the new one, unless the site is gone.
func serverOf(from, to *route.Answer) *model.Block {
	if to.Server == nil || from.ByName && !to.ByName {
		return from.Server
	}
	return to.Server
}

func (fs *findings) add(f fold, other *finding) {
	if fs.folds == nil {
		fs.folds = map[fold]*finding{}
	}
	best := cmp.Or(fs.folds[f], other)
	maps.Copy(best.servers, other.servers)
	if other.oddness < best.oddness {
		other.servers, best = best.servers, other
	}
	fs.folds[f] = best
}

func (fs *findings) cannotDecide(u *route.Undecided) {
	if u != nil && !slices.Contains(fs.undecided, *u) {
		fs.undecided = append(fs.undecided, *u)
	}
}

func (fs *findings) merge(other findings) {
	for f, found := range other.folds {
		fs.add(f, found)
	}
	fs.undecided = append(fs.undecided, other.undecided...)
}

func (c *comparison) requestChange(f fold, found *finding) routing.RequestChange {
	change := routing.RequestChange{
		Example: found.example, Effect: f.effect, Servers: len(found.servers),
		Before: outcomeOf(found.from, found.to), After: outcomeOf(found.to, found.from),
	}
	if f.effect == routing.Opened && !traffic.Serves(found.to) && !found.from.Password { // one error in place of another
		change.Effect = routing.Moved
	}
	change.Block, _ = c.place(serverOf(found.from, found.to))
	c.secrets.Conceal(slices.Concat(found.from.Used, found.to.Used), &change.Example, &change.Before, &change.After)
	return change
}

func (c *comparison) requestChanges(fs findings) (changes []routing.RequestChange) {
	for f, found := range fs.folds {
		changes = append(changes, c.requestChange(f, found))
	}
	order := func(r routing.RequestChange) string {
		whole, _ := json.Marshal(r)
		return fmt.Sprint(slices.Index(routing.Effects(), r.Effect), r.Block, "\x00", string(whole))
	}
	return sortedBy(changes, order)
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

// outcomeOf returns that of a, with the headers that the other side lacks.
func outcomeOf(a, other *route.Answer) routing.Outcome {
	outcome := a.Outcome
	if sameDestination(a, other) {
		for _, header := range without(a.Headers(), other.Headers()) {
			outcome.Headers = append(outcome.Headers, routing.Step{Kind: "header", Text: header})
		}
	}
	if a.Passwords != nil && other.Passwords != nil && !slices.Equal(a.Passwords, other.Passwords) {
		outcome.Access = []routing.Step{{Kind: a.Guard.Name, Text: a.Guard.Arg(0), Position: a.Guard.Position()}}
	}
	return outcome
}

func (c *comparison) undecidedBlocks(fs findings) (blocks []routing.UndecidedBlock) {
	for _, u := range fs.undecided {
		blocks = append(blocks, c.undecidedBlock(u))
	}
	return sortedBy(blocks, func(u routing.UndecidedBlock) string { return fmt.Sprint(u.Block, u.Within, u.Reason) })
}
