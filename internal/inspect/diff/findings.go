package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/inspect/traffic"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A topic is one thing that a report must tell: an edit, or for one that bears on headers and
// settings, each of those. Where no edit is met, or a whole site comes or goes, it is a server.
type topic struct {
	cause  cause
	server *model.Block
	label  string
}

// A finding is the best example of the requests that have one effect and the same topics.
type finding struct {
	witness
	effect   routing.Effect
	topics   []topic
	example  routing.Example
	oddness  int
	from, to *route.Answer
	// isMinor is set for an answer to a fault, and for one that serves nothing on either side.
	isMinor bool
	servers map[*model.Block]bool
}

// A doubt is a reason why requests may change that no finding shows.
type doubt struct {
	route.Undecided
	witness
	mayOpen bool
	causes  []cause
	// If topics is set, the doubt is settled once findings tell them, with effect if that is set.
	topics []topic
	effect routing.Effect
	blocks map[*model.Block]bool
}

type findings struct {
	changes map[findingKey]*finding
	doubts  map[string]*doubt
	// shown holds what the witnesses show, and told the topics of the findings.
	shown map[string]bool
	told  map[topic]bool
}

// A findingKey has a server only where findings are kept for each.
type findingKey struct {
	shows  string
	server *model.Block
}

func newFindings() *findings {
	return &findings{map[findingKey]*finding{}, map[string]*doubt{}, map[string]bool{}, map[topic]bool{}}
}

func (s *search) findingOf(w witness, c route.Case) *finding {
	from, to := c.Answers[before], c.Answers[after]
	f := &finding{witness: w, effect: s.effectOf(w.probe, from, to), from: from, to: to, servers: map[*model.Block]bool{serverOf(from, to): true}}
	switch {
	case s.isNewSite(from, to) && f.effect != routing.Opened:
		f.topics = []topic{{server: to.Server}}
		if to.ReachesContent() && c.Faults == 0 {
			f.topics = append(f.topics, topic{server: to.Server, label: cmp.Or(to.Upstream, to.Destination.Sources[0].String())})
		}
	case f.effect == routing.Closed && (from.ByName && !to.ByName || to.Server == nil):
		f.topics = []topic{{server: from.Server}}
	case f.effect == routing.Changed:
		for _, m := range mismatches(from, to) {
			if m.shows() {
				f.topics = append(f.topics, s.topicsOf(m, c)...)
			}
		}
	default:
		f.topics = s.topicsOf(mismatch{}, c)
	}
	f.shows = string(f.effect)
	for _, t := range f.topics {
		if t.server == nil {
			f.shows += fmt.Sprint(" ", t.cause, t.label)
		} else if t.label != "" { // the label has words that differ between the servers of a shape
			f.shows += " " + headOf(to.Location)
		}
	}
	if f.effect == routing.Opened {
		f.shows += fmt.Sprint(" in ", headOf(to.Location), " past ", nameOf(from.Guard))
	}
	f.example = w.region.Example(w.probe, c)
	if to.Password && (from.Password || from.Denied) {
		f.example.When = append(f.example.When, route.HasPassword)
	}
	for _, v := range slices.Concat(from.Opaque, to.Opaque) {
		if condition := v.Label + " leaves it alone"; v.IsCode() && !v.IsOuter && !slices.Contains(f.example.When, condition) {
			f.example.When = append(f.example.When, condition)
		}
	}
	f.oddness = traffic.Oddness(f.example, c)
	switch isIdle := func(a *route.Answer) bool { return !traffic.Serves(a) || a.IsStatic && a.Kind == routing.Response }; {
	case f.effect == routing.Opened:
	case isIdle(from) && isIdle(to), c.Faults > 0 && f.effect != routing.Closed:
		f.isMinor = true
	default: // a check that comes or goes also changes what is sent for it
		f.isMinor = !slices.ContainsFunc(f.topics, func(t topic) bool { return !strings.HasPrefix(t.label, "auth_request") })
	}
	return f
}

func headOf(b *model.Block) string {
	if b == nil {
		return ""
	}
	return b.String()
}

func nameOf(d *directive.Directive) string {
	if d == nil {
		return ""
	}
	return d.Name
}

// topicsOf returns those of a mismatch, or for one without a label, of where the request goes.
func (s *search) topicsOf(m mismatch, c route.Case) (topics []topic) {
	from, to := c.Answers[before], c.Answers[after]
	var edits []cause
	if m.label() != "" {
		edits = s.causes.among(m[before].Sources, m[after].Sources)
	}
	if edits == nil {
		met := slices.Concat(from.Used, to.Used)
		if m.label() == "" {
			met = slices.DeleteFunc(met, traffic.SetsHeader)
		}
		edits = s.causes.among(met)
	}
	for _, number := range edits {
		topics = append(topics, topic{cause: number, label: m.label()})
	}
	if topics == nil {
		return []topic{{server: serverOf(from, to), label: m.label()}}
	}
	return topics
}

func (fs *findings) add(f *finding) {
	key := findingKey{shows: f.shows}
	if f.effect == routing.Opened || slices.ContainsFunc(f.topics, func(t topic) bool { return t.server != nil }) {
		key.server = serverOf(f.from, f.to)
	}
	fs.shown[f.shows] = true
	for _, t := range f.topics {
		fs.told[t] = true
	}
	best := cmp.Or(fs.changes[key], f)
	maps.Copy(best.servers, f.servers)
	if f.oddness < best.oddness {
		f.servers, best = best.servers, f
	}
	fs.changes[key] = best
}

// suspect notes a finding that rests on a guess.
func (fs *findings) suspect(f *finding, reason string) {
	fs.addDoubt(&doubt{Undecided: route.Undecided{Block: blockOf(f.from, f.to), Reason: reason}, mayOpen: f.effect == routing.Opened, topics: f.topics, effect: f.effect})
}

// cannotDecide notes a block that a walk could not follow.
func (s *search) cannotDecide(u *route.Undecided, mayOpen bool) {
	if u != nil {
		s.isOwn = true
		s.addDoubt(&doubt{Undecided: *u, mayOpen: mayOpen})
	}
}

func (fs *findings) addDoubt(d *doubt) {
	if d.blocks == nil {
		d.blocks, d.shows = map[*model.Block]bool{d.Block: true}, fmt.Sprint(d.Reason, d.mayOpen, d.causes, d.topics, d.effect)
	}
	first := cmp.Or(fs.doubts[d.shows], d)
	maps.Copy(first.blocks, d.blocks)
	fs.doubts[d.shows], fs.shown[d.shows] = first, true
}

func (fs *findings) merge(other *findings) {
	for _, f := range other.changes {
		fs.add(f)
	}
	for _, d := range other.doubts {
		fs.addDoubt(d)
	}
}
