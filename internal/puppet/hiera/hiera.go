// Package hiera looks keys up in layers of data, as Puppet's Hiera does. Only
// the keys that are asked for are resolved, and a value that cannot be is
// returned as unknown, so that it does no harm unless nginx needs it.
package hiera

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/limit"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/ruby"
	"github.com/nginxgen/nginxgen/source"
)

// Sources are where data comes from. Many hosts may share them.
type Sources struct {
	Files *Files
	// Documents are the highest levels, the first highest of all.
	Documents []*Document
	// Config gives the levels below them. It may be nil.
	Config *Config
	// Module returns the hierarchy of a module's own defaults, or nil.
	Module func(name string, r *report.Report) *Config
	// HoldsDirectives reports whether the items under a key are lines of nginx text.
	HoldsDirectives func(key string) bool
	// HoldsDeclarations reports whether the value of a key is servers, locations or the like.
	HoldsDeclarations func(key string) bool
	// Map returns the path here that stands for an absolute one on the Puppet server. It may be nil.
	Map func(name, environment string) string
	// Getenv gives the environment variable that holds a private key. It may be nil.
	Getenv func(name string) string
	// Placeholders puts stand-ins where decrypted values would be, so that no key is needed.
	Placeholders bool
}

// Data is Hiera as one host sees it.
type Data struct {
	Sources
	// Scope returns a variable, or nil. A name that starts with :: is one of the top scope.
	Scope func(name string) *value.Value
	// MayOmit reports whether the host could have a fact that Scope lacks. It may be nil.
	MayOmit func(path ...string) bool
	// HidesItems is set once an input has hidden another's array or hash, and not just one setting.
	HidesItems bool
	report     *report.Report

	// These depend on the variables in consulted, which has the value that each had.
	consulted map[string]*value.Value
	levels    map[string][]level // by module, where "" is the environment
	options   map[string]*value.Value
	found     map[string]*value.Value

	index value.Index
	// asked holds every key that has been looked up.
	asked map[string]bool
	// chain holds the keys being resolved, and expanded what interpolation has added.
	chain    []string
	expanded int
}

// New returns the data of the host whose variables scope gives.
func New(sources Sources, scope func(name string) *value.Value, r *report.Report) *Data {
	d := &Data{Sources: sources, Scope: scope, report: r, asked: map[string]bool{}}
	for _, doc := range sources.Documents {
		r.Merge(&doc.mistakes)
	}
	d.forget()
	return d
}

func (d *Data) forget() {
	d.consulted, d.levels = map[string]*value.Value{}, map[string][]level{}
	d.options, d.found = map[string]*value.Value{}, map[string]*value.Value{}
}

// Refresh forgets what was worked out from variables that now have other values, as
// they do after an assignment or in another scope.
func (d *Data) Refresh() {
	for name, before := range d.consulted {
		if now := d.Scope(name); now != before && !value.Equal(now, before) {
			d.forget()
			return
		}
	}
}

// Locate returns the path here that stands for one on the Puppet server.
func (d *Data) Locate(name string) string {
	if d.Map == nil || !path.IsAbs(name) {
		return name
	}
	return d.Map(name, d.Scope("::environment").String())
}

// levelsOf returns the levels of a module, or for "" those of the environment.
func (d *Data) levelsOf(module string) []level {
	levels, known := d.levels[module]
	switch {
	case known:
	case module == "":
		for _, doc := range d.Documents {
			levels = append(levels, level{name: "input", direct: true, layers: []layer{{path: doc.name, doc: doc}}})
		}
		levels = append(levels, d.resolve(d.Config)...)
	case d.Module != nil:
		levels = d.resolve(d.Module(module, d.report))
	}
	d.levels[module] = levels
	return levels
}

// providers returns the levels that may hold key: the environment's, then its module's.
func (d *Data) providers(key string) [][]level {
	if module, _, qualified := strings.Cut(key, "::"); qualified && module != "" {
		return [][]level{d.levelsOf(""), d.levelsOf(module)}
	}
	return [][]level{d.levelsOf(""), nil}
}

// Entries looks up every key that starts with prefix.
func (d *Data) Entries(prefix string) []value.Entry {
	entries := d.Written(func(key string) bool { return strings.HasPrefix(key, prefix) })
	for _, level := range d.levelsOf("") {
		for _, layer := range level.layers {
			for _, doc := range layer.possible {
				for _, e := range doc.entries {
					if strings.HasPrefix(e.Key.Text, prefix) && value.Last(entries, e.Key.Text) == nil {
						entries = append(entries, e)
					}
				}
			}
		}
	}
	for i, e := range entries {
		entries[i].Value = d.root(e.Key.Text, nil, e.Key.Pos)
	}
	return entries
}

// Written returns the highest entry of each wanted key, as it is in its file.
func (d *Data) Written(wanted func(key string) bool) []value.Entry {
	var entries []value.Entry
	seen := map[string]bool{}
	for _, level := range d.levelsOf("") {
		for _, layer := range level.layers {
			if layer.doc == nil {
				continue
			}
			for _, e := range layer.doc.entries {
				if key := e.Key.Text; wanted(key) && !seen[key] {
					seen[key], entries = true, append(entries, e)
				}
			}
		}
	}
	return entries
}

// Unasked returns the keys without a class's name that nothing has looked up: those of
// the inputs, and those of the hierarchy.
func (d *Data) Unasked() (direct, inHierarchy []value.Entry) {
	for _, level := range d.levelsOf("") {
		for _, layer := range level.layers {
			for _, e := range cmp.Or(layer.doc, &Document{}).entries {
				switch {
				case strings.Contains(e.Key.Text, "::") || d.asked[e.Key.Text]:
				case level.direct:
					direct = append(direct, e)
				default:
					inHierarchy = append(inHierarchy, e)
				}
			}
		}
	}
	return direct, inHierarchy
}

// Lookup returns the value of key, which may go on with dots into that value, or
// nil if no level has it. A nil merge leaves the choice to lookup_options. pos is
// where the key is asked for.
func (d *Data) Lookup(key string, merge *Merge, pos source.Pos) *value.Value {
	path := SplitKey(key)
	d.asked[path[0]] = true
	return dig(d.root(path[0], merge, pos), path[1:], &d.index)
}

func (d *Data) root(key string, merge *Merge, pos source.Pos) *value.Value {
	if v, known := d.found[key]; known && merge == nil {
		return v
	}
	switch {
	case slices.Contains(d.chain, key):
		return unknown(report.Cycle, pos, "these keys are looked up in a circle: %s", strings.Join(append(d.chain, key), " → "))
	case len(d.chain) > limit.Calls:
		return unknown(report.Limit, pos, "lookups nest deeper than the limit of %d", limit.Calls)
	case merge != nil:
		return d.converted(key, d.search(key, *merge))
	}
	configured, problem := d.MergeOf(key)
	switch {
	case problem != nil:
		return value.NewUnknown(*problem)
	case configured == nil:
		configured = &Merge{Strategy: First}
		d.warnOfHiding(key)
	}
	v := d.converted(key, d.search(key, *configured))
	d.found[key] = v
	return v
}

// search merges as Puppet does: within each level, then each provider, then all.
func (d *Data) search(key string, merge Merge) *value.Value {
	d.chain = append(d.chain, key)
	defer func() { d.chain = d.chain[:len(d.chain)-1] }()
	m := merger{Merge: merge, Data: d, key: key}
	within := func(levels []level) *value.Value {
		return reduce(m, levels, func(l level) *value.Value {
			return reduce(m, l.layers, func(l layer) *value.Value { return d.valueIn(l, key) })
		})
	}
	if v := reduce(m, d.providers(key), within); v != nil {
		return v
	}
	// A module's default_hierarchy counts only if nothing else has the key.
	if module, _, qualified := strings.Cut(key, "::"); qualified && d.Module != nil {
		if config := d.Module(module, d.report); config != nil {
			return within(d.resolve(config.fallback))
		}
	}
	return nil
}

func (d *Data) valueIn(l layer, key string) *value.Value {
	if key != "lookup_options" && slices.ContainsFunc(l.possible, func(doc *Document) bool { return doc.byKey[key] != nil }) {
		return value.NewUnknown(l.omission)
	}
	if l.doc == nil || l.doc.byKey[key] == nil {
		return nil
	}
	entries := l.doc.byKey[key]
	first, v := entries[0], entries[len(entries)-1].Value
	for _, again := range entries[1:] {
		add := d.report.Waivablef
		if value.Equal(first.Value, again.Value) {
			add = d.report.Warnf
		}
		where := " in this file"
		if first.Key.Pos.File != again.Key.Pos.File {
			where = ""
		}
		add(report.Repeated, again.Key.Pos, "the key %q is given twice%s", key, where).
			Also(first.Key.Pos, "first given here").Hint("Puppet would keep the last without a word. Remove one, or join them.")
	}
	if l.doc.inert {
		return v
	}
	return v.Map(func(v *value.Value) *value.Value { return d.interpolate(d.decrypt(v, l.keys)) })
}

// warnOfHiding warns when an input hides the same key in another file, which
// someone who lists several files rarely means.
func (d *Data) warnOfHiding(key string) {
	var winner []value.Entry
	for _, level := range d.levelsOf("") {
		for _, l := range level.layers {
			switch {
			case l.doc == nil || l.doc.byKey[key] == nil:
			case winner == nil && !level.direct:
				return
			case winner == nil:
				winner = l.doc.byKey[key]
			case !value.Equal(winner[0].Value, l.doc.byKey[key][0].Value):
				d.HidesItems = d.HidesItems || !l.doc.byKey[key][0].Value.IsScalar()
				losesDeclarations := d.HoldsDeclarations != nil && d.HoldsDeclarations(key) && len(l.doc.byKey[key][0].Value.Pairs()) > 0
				d.report.Warnf(report.HiddenKey, winner[0].Key.Pos, "%q hides the same key in %s", key, l.path).
					RefuseIf(losesDeclarations).In(source.Named(key, nil)).
					Also(l.doc.byKey[key][0].Key.Pos, "this is not used").
					Hint("To join them, add lookup_options: {%s: {merge: deep}} to either file. Servers and other collections are joined too if the files are given as their directory.", key).
					Hint("To say that this is meant, use merge: first.")
			}
		}
	}
}

// converted applies the option convert_to.
func (d *Data) converted(key string, v *value.Value) *value.Value {
	switch typ := d.optionsOf(key).Get("convert_to"); {
	case v == nil || typ.Is(value.Null):
		return v
	case typ.Text == "Sensitive":
		return Sensitive(v)
	default:
		return unknown(report.Unsupported, typ.Pos, "convert_to is supported only for Sensitive")
	}
}

// Sensitive returns v with every part of it marked as a secret.
func Sensitive(v *value.Value) *value.Value {
	return v.Map(func(part *value.Value) *value.Value {
		secret := *part
		secret.Taint = &value.Taint{Facts: part.Facts(), Problem: part.Problem(), Secret: true, Sensitive: true}
		return &secret
	})
}

// optionsOf returns the entry of lookup_options for key: by name, else by pattern.
func (d *Data) optionsOf(key string) *value.Value {
	all := d.lookupOptions(key)
	if all.Is(value.Unknown) {
		return all
	}
	if options := d.index.Get(all, key); !options.Is(value.Null) {
		return options
	}
	for _, e := range all.Pairs() {
		if !strings.HasPrefix(e.Key.Text, "^") {
			continue
		}
		re, err := ruby.Compile(e.Key.Text)
		if err != nil {
			return unknown(report.Hierarchy, e.Key.Pos, "this pattern of lookup_options cannot be read: %v", err)
		}
		if match, _ := re.Find(key); match != nil {
			return e.Value
		}
	}
	return nil
}

// MergeOf returns how lookup_options says to merge key, or nil if it does not.
func (d *Data) MergeOf(key string) (*Merge, *value.Problem) {
	options := d.optionsOf(key)
	switch {
	case options.Problem() != nil:
		return nil, options.Problem()
	case options.Is(value.Null):
		return nil, nil
	case options.Get("merge") == nil && options.Get("convert_to") == nil:
		return nil, unknown(report.Hierarchy, options.Pos, "the options of %q must be a hash such as {merge: deep}", key).Problem()
	}
	return ParseMerge(options.Get("merge"))
}

func (d *Data) lookupOptions(key string) *value.Value {
	module, _, _ := strings.Cut(key, "::")
	options, known := d.options[module]
	if known {
		return options
	}
	d.options[module] = nil // a lookup within the options themselves sees none
	const name = "lookup_options"
	m := merger{Merge: Merge{Strategy: Hash}, Data: d, key: name}
	options = reduce(m, slices.Concat(d.providers(key)...), func(l level) *value.Value {
		return reduce(m, l.layers, func(l layer) *value.Value { return d.valueIn(l, name) })
	})
	d.options[module] = options
	return options
}

// HashMerge returns how the function hiera_hash merges.
func (d *Data) HashMerge() *Merge {
	if d.Config != nil && d.Config.hashMerge != nil {
		return d.Config.hashMerge
	}
	return &Merge{Strategy: Hash}
}

// A Step is one path that a lookup tries.
type Step struct {
	Level, Path string
	// Exists is set if there is such a file, and Pos if it has the key.
	Exists bool
	Pos    source.Pos
	// Wants is a variable that the path names and the host lacks.
	Wants string
}

// Explain returns the paths that may hold key, the highest first.
func (d *Data) Explain(key string) (root string, steps []Step) {
	root = SplitKey(key)[0]
	for _, level := range slices.Concat(d.providers(root)...) {
		for _, l := range level.layers {
			step := Step{Level: level.name, Path: l.path, Exists: l.doc != nil, Wants: l.wants}
			if l.doc != nil && l.doc.byKey[root] != nil {
				step.Pos = l.doc.byKey[root][0].Key.Pos
			}
			steps = append(steps, step)
		}
	}
	return root, steps
}

func unknown(code diag.Code, pos source.Pos, format string, args ...any) *value.Value {
	return value.NewUnknown(value.Problem{Code: code, Pos: pos, Message: report.Textf(format, args...)})
}
