package manifest

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/syntax"
	"github.com/nginxgen/nginxgen/source"
)

// An Export is a resource that one host offers to the others with @@.
type Export struct {
	certname, typeName string
	title              *value.Value
	params             []value.Entry
	tags               []string
	uncertainty        *value.Problem
}

// Peers are what the hosts of a fleet export. Hosts may share them, and the zero Peers has none.
type Peers struct {
	exports *index
	// files holds, for each conf_dir, an index of just those that may write there.
	files *sync.Map
}

// NewPeers returns the Peers that hold some exports.
func NewPeers(exports []*Export) Peers {
	resources := make([]*resource, len(exports))
	for i, x := range exports {
		resources[i] = &resource{typeName: x.typeName, title: x.title, params: x.params, uncertainty: x.uncertainty, virtual: true, exported: true, origin: x}
	}
	return Peers{newIndex(resources), &sync.Map{}}
}

// writingUnder returns the exports that may write a file under one of dirs. Each host would
// otherwise go through what every other has to say of its SSH keys or its backups.
func (p Peers) writingUnder(dirs []string) *index {
	return parallel.Once(p.files, strings.Join(dirs, "\x00"), func() *index {
		var kept []*resource
		for typeName, resources := range p.exports.byType {
			for _, r := range resources {
				if WritesFile(typeName) && r.mayWriteUnder(dirs) {
					kept = append(kept, r)
				}
			}
		}
		return newIndex(kept)
	})
}

func (r *resource) mayWriteUnder(dirs []string) bool {
	name := cmp.Or(r.param("path"), r.param("name"), r.title)
	if strings.HasSuffix(r.typeName, "fragment") {
		name = r.param("target")
	}
	return r.param("*") != nil || !name.Is(value.String) || !path.IsAbs(name.Text) ||
		slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(path.Clean(name.Text), path.Clean(dir)+"/") })
}

// mayReachNginx reports whether resources of a type could bear on the configuration.
func (e *evaluator) mayReachNginx(typeName string) bool {
	return e.isForNginx(typeName) || WritesFile(typeName) || e.definedType(typeName) != nil
}

// exports returns what the host exports, without the scopes that would keep all of
// its evaluation in memory.
func (e *evaluator) exports() (list []*Export) {
	for _, r := range e.resources {
		if !r.exported || r.origin != nil || !e.mayReachNginx(r.typeName) {
			continue
		}
		list = append(list, &Export{e.Facts.Certname(), r.typeName, r.title, e.attributed(r.params), r.allTags(), r.uncertainty})
		for s := r.scope; s != nil; s = s.container {
			if s.fromPeer {
				e.report.Warnf(report.Unsupported, r.title.Pos, "this is exported by a resource that was itself collected, so no other host gets it").
					Hint("Give the hosts that need it a compiled catalog.")
			}
		}
	}
	return list
}

// attributed names this host in the problems of what it exports, which another host will report.
func (e *evaluator) attributed(params []value.Entry) []value.Entry {
	params = slices.Clone(params)
	for i, p := range params {
		if p.Value.Problem() == nil || p.Value.Problem().Code != report.MissingFact {
			continue
		}
		v, taint, problem := *p.Value, *p.Value.Taint, *p.Value.Problem()
		problem.Message, problem.Hint = report.Textf("on %q, which exports this, %s", e.Facts.Certname(), problem.Message), "Add it to that host's file of facts."
		params[i].Value, v.Taint, taint.Problem = &v, &taint, &problem
	}
	return params
}

// fromPeers returns the exports of other hosts that c may select, as virtual resources.
func (e *evaluator) fromPeers(c *collector) (found []*resource) {
	peers := e.Peers()
	if peers.exports == nil {
		return nil
	}
	exports := peers.exports
	if WritesFile(c.typeName) {
		exports = peers.writingUnder(e.Module.ConfDirs(e.classInput()))
	}
	candidates := exports.candidates(c.typeName, c.equals.Entries)
	e.spend(len(candidates)/16, c.pos)
	for _, shared := range candidates {
		if x := shared.origin; x.certname != e.Facts.Certname() && !e.collected[x] && c.selects(shared).Truthy() { // which an unknown answer is too
			r := *shared
			r.scope, r.generation = cmp.Or(c.scope, e.scope.owner()), c.generation
			e.collected[x], found = true, append(found, &r)
		}
	}
	return found
}

// collectFromPeers adds what other hosts export for a collector. Without their facts
// it refuses to guess, even through a defined type.
func (e *evaluator) collectFromPeers(c *collector) {
	if !e.mayReachNginx(c.typeName) {
		if !isCoreType(c.typeName) {
			e.reportMissing(syntax.Define, c.typeName, c.pos)
		}
		return
	}
	if e.Peers != nil {
		for _, r := range e.fromPeers(c) {
			r.params = value.Overlay(r.scope.defaultsFor(r.typeName), r.params)
			e.record(r)
		}
		return
	}
	cause := value.NewUnknown(value.Problem{
		Code: report.Unsupported, Pos: c.pos, Message: report.Textf("this collects exported resources, and the other hosts are not known"),
		Hint: "Give a directory of their facts with --peers, or a compiled catalog as the input.",
	})
	e.speculate(cause, func() {
		e.declare(value.NewString(c.typeName, c.pos), cause, append(slices.Clip(c.equals.Entries), unknownSplat(cause, c.pos)), realized)
	})
}

// collectForModule stands for a collector within the nginx module.
func (e *evaluator) collectForModule(typeName string, where map[string]string) (collected []Resource) {
	var equals []value.Entry
	for _, name := range slices.Sorted(maps.Keys(where)) {
		equals = append(equals, value.Entry{Key: value.NewString(name, source.Pos{}), Value: value.NewString(where[name], source.Pos{})})
	}
	c := &collector{typeName: typeName, equals: value.NewHash(equals, source.Pos{}), selects: func(r *resource) *value.Value {
		for _, test := range equals {
			name, wanted := test.Key.Text, test.Value
			found := cmp.Or(function.FirstUnknown(r.param(name)), r.param("*"), value.NewBool(equal(wanted, r.param(name)), wanted.Pos))
			if name == "tag" {
				found = r.hasTag(wanted, wanted.Pos)
			}
			if !found.IsTrue() {
				return found
			}
		}
		return value.NewBool(true, r.title.Pos)
	}}
	if e.finished == nil {
		e.finished = newIndex(e.resources)
	}
	candidates := slices.DeleteFunc(slices.Clone(e.finished.candidates(typeName, equals)), func(r *resource) bool {
		return !r.exported || !r.virtual || !c.selects(r).Truthy()
	})
	if e.Peers != nil {
		candidates = append(candidates, e.fromPeers(c)...)
	}
	for _, r := range candidates {
		e.apply(change{uncertainty: c.selects(r).Problem()}, r, true)
		collected = append(collected, Resource{Type: typeName, Title: r.title, Params: e.located(r.params)})
	}
	return collected
}
