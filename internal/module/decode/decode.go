// Package decode turns values into declarations: it checks names and types
// against package schema, and fills in defaults.
package decode

import (
	"cmp"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// A Site is every declaration of one host, with defaults filled in.
type Site struct {
	bound.Config
	Style
	// Workers is the group that nginx's workers run as, or "" if they run as whoever starts nginx.
	Workers string
	// Members are those that were declared apart from their upstream.
	Members []bound.Member
	// Implied holds the location / of each server.
	Implied map[*source.Decl]*bound.Location
	// Conditional are the given values that have an effect only with others.
	Conditional []Conditional
	// VersionKnown is unset when NginxVersion is only a default.
	VersionKnown bool
	// LegacyMembers holds the upstreams whose members were given as an array.
	LegacyMembers map[*source.Decl]bool
	// SSLDirective is the old add_listen_directive of servers and of the class.
	SSLDirective map[*source.Decl]bool
	// Release is how the release of the module that is followed differs from the reference.
	Release release.Profile
}

func newSite() *Site {
	return &Site{
		Implied:       map[*source.Decl]*bound.Location{},
		LegacyMembers: map[*source.Decl]bool{},
		SSLDirective:  map[*source.Decl]bool{},
	}
}

// A Conditional is a given value, and the declaration that it was given to.
type Conditional struct {
	*param.Binding
	Decl *source.Decl
	In   param.Instance
}

type decoder struct {
	report     *report.Report
	site       *Site
	byFacts    factDefaults
	pin        pin
	class      param.Instance
	prototypes map[*param.Kind]*prototype
	size
}

// Decode returns the declarations of in. It reports every mistake that it finds,
// and leaves a parameter that has one at its default. It returns nil if they pass a limit.
func Decode(in Input, r *report.Report) *Site {
	d, held := decodeClass(in, r)
	d.expand(d.class, nil, held, in.Defaults, in.LateDefaults)
	d.resources(in.Resources)
	if d.isTooLarge() {
		return nil
	}
	d.collectMembers(in)
	if d.isTooLarge() {
		return nil
	}
	return d.site
}

func decodeClass(in Input, r *report.Report) (*decoder, collections) {
	site := newSite()
	d := &decoder{report: r, site: site, prototypes: map[*param.Kind]*prototype{}, size: newSize()}

	d.settings(in)
	settings := site.Settings
	site.Release = d.release(settings.ModuleVersion, in.Installed).Profile()
	d.byFacts = factDefaultsOf(in.Facts, in.ConfDir, site.Release)
	d.class = Kind(source.Class).Instance(&site.Config)
	decl := &source.Decl{Kind: source.Class}
	collections := d.fill(d.class, decl, d.bindAll(Kind(source.Class), decl, d.classEntries(in, decl)))
	site.Settings = settings
	site.VersionKnown = d.byFacts.versionKnown || !param.IsDefault(site.NginxVersion)
	if site.SuperUser.Get() {
		site.Workers = cmp.Or(site.DaemonGroup.Get(), site.DaemonUser.Get(), d.byFacts.defaults["daemon_user"].Text)
	}
	d.fitSafeValues()
	return d, collections
}

func (d *decoder) resources(resources []manifest.Resource) {
	collectionOf := map[*param.Kind]*param.Spec{}
	for _, s := range d.class.Kind.Specs {
		if s.IsCollection() {
			collectionOf[s.Of] = s
		}
	}
	counts := map[*param.Spec]int{}
	for _, res := range resources {
		if s := collectionOf[ResourceKind(res.Type)]; s != nil {
			counts[s]++
		}
	}
	for s, n := range counts {
		d.class.Grow(s, n)
	}
	for _, res := range resources {
		if d.isTooLarge() || !d.usableTitle(res.Title) {
			continue
		}
		var in param.Instance
		kind := ResourceKind(res.Type)
		if s := collectionOf[kind]; s != nil {
			in = d.class.Item(s, d.class.Extend(s, 1))
		} else {
			d.site.Members = append(d.site.Members, bound.Member{})
			in = kind.Instance(&d.site.Members[len(d.site.Members)-1])
		}
		d.declarations.Spend(1)
		d.declare(in, res.Title, res.Params, nil, nil, res.Defaults)
		d.reportExcess(res.Title.Pos)
	}
}

// collectMembers gives each upstream that lists no members those that are exported for it.
func (d *decoder) collectMembers(in Input) {
	for _, u := range d.site.Upstreams {
		where := map[string]string{"upstream": u.Title}
		if u.MembersTag.IsSet() {
			where["tag"] = u.MembersTag.Get()
		}
		if len(u.Members) == 0 && u.Ensure.Get() != "absent" && in.Collect != nil {
			d.resources(in.Collect(TypeName(source.Member), where))
		}
	}
}

// declare decodes one titled declaration, and those within it, into in. below are
// the layers of defaults under its own parameters.
func (d *decoder) declare(in param.Instance, title *value.Value, params []value.Entry, below [][]*param.Binding, parent *source.Decl, inherited manifest.ResourceDefaults) {
	decl := &source.Decl{Kind: in.Kind.Name, Title: title.Text, Pos: title.Pos, Parent: parent}
	if name := value.Last(params, "name"); name.IsScalar() && d.usableTitle(name) {
		decl.Title = name.Text
	}
	own := d.bindAll(in.Kind, decl, d.modernize(in.Kind, decl, params))
	collections := d.fill(in, decl, append(slices.Clip(below), own)...)
	if _, isServer := in.Declaration().(*bound.Server); isServer {
		d.imply(in, decl, inherited)
	}
	d.expand(in, decl, collections, inherited, inherited)
}

func (d *decoder) resourceDefaults(kind *param.Kind, inherited manifest.ResourceDefaults) []*param.Binding {
	if len(inherited) == 0 || len(inherited[TypeName(kind.Name)]) == 0 {
		return nil
	}
	bindings := d.bindAll(kind, &source.Decl{Kind: kind.Name, Title: "defaults"}, inherited[TypeName(kind.Name)])
	for _, b := range bindings {
		b.Rank = param.ResourceDefault
	}
	return bindings
}

// collections are the values of the parameters that hold declarations or their
// defaults.
type collections map[*param.Spec]*value.Value

// fill sets in to its defaults and then to each layer, the lowest first.
func (d *decoder) fill(in param.Instance, decl *source.Decl, layers ...[]*param.Binding) collections {
	proto := d.prototype(in.Kind)
	in.Reset(proto.Instance, decl)
	var held collections
	for _, layer := range layers {
		for _, b := range layer {
			if b.Spec.Of == nil {
				in.Bind(b.Spec, proto.orDefault(b))
				continue
			}
			if held == nil {
				held = collections{}
			}
			held[b.Spec] = b.Value
		}
	}
	d.fillDependents(in, decl, proto)
	if proto.ensure == nil || in.Binding(proto.ensure).Value.Text != "absent" {
		d.requireAndWatch(in, decl, proto, layers)
	}
	return held
}

func (d *decoder) requireAndWatch(in param.Instance, decl *source.Decl, proto *prototype, layers [][]*param.Binding) {
	for _, s := range proto.required {
		inherited := s.Name == "upstream" && decl.Parent != nil
		if b := in.Binding(s); (b == nil || b.Value.Is(value.Null) && b.Key == nil) && !inherited {
			d.report.Errorf(report.MissingParameter, decl.Pos, "%s needs the parameter %s", decl, s.Name).
				Hint("%s For example, %s: %s", s.Doc(), s.Name, s.Example())
		}
	}
	for _, layer := range layers {
		for _, b := range layer {
			if b.Spec.IsConditional() && in.Binding(b.Spec) == b && !proto.isIdle(b) {
				d.site.Conditional = append(d.site.Conditional, Conditional{b, decl, in})
			}
		}
	}
}

// expand decodes the declarations in each collection of in. They get the resource
// defaults of now, and what they hold gets those of later.
func (d *decoder) expand(in param.Instance, parent *source.Decl, held collections, now, later manifest.ResourceDefaults) {
	if held == nil {
		return
	}
	for _, s := range in.Kind.Specs {
		guardsServer := in.Kind.Name == source.Server && s.Defaults != nil && held[s.Defaults] != nil
		if !s.IsCollection() || len(held[s].Pairs()) == 0 && !guardsServer || d.isTooLarge() {
			continue
		}
		below := [][]*param.Binding{d.resourceDefaults(s.Of, now)}
		if defaults := held[s.Defaults]; len(defaults.Pairs()) > 0 {
			decl := &source.Decl{Kind: s.Of.Name, Title: s.Defaults.Name, Pos: defaults.Pos, Parent: parent}
			below = append(below, d.bindAll(s.Of, decl, d.modernize(s.Of, decl, defaults.Entries)))
			if server, isServer := in.Declaration().(*bound.Server); isServer {
				server.LocationsDefaults = d.locationOf(decl, below[1])
			}
		}
		entries := slices.DeleteFunc(slices.Clone(d.withoutRepeats(held[s].Pairs(), string(s.Of.Name))), func(e value.Entry) bool {
			return !d.usableTitle(e.Key) || !d.usableParams(s.Of, e)
		})
		if d.declarations.Spend(len(entries)) {
			first := in.Extend(s, len(entries))
			d.each(len(entries), func(d *decoder, i int) {
				d.declare(in.Item(s, first+i), entries[i].Key, entries[i].Value.Entries, below, parent, later)
			})
		}
		if parent == nil {
			d.reportExcess(held[s].Pos)
		}
	}
}

// locationOf returns a location that has just some parameters, and no defaults.
func (d *decoder) locationOf(decl *source.Decl, bindings []*param.Binding) *bound.Location {
	in := Kind(source.Location).New()
	in.Reset(in, decl)
	for _, b := range bindings {
		if b.Spec.Of == nil {
			in.Bind(b.Spec, b)
		}
	}
	return in.Declaration().(*bound.Location)
}

func (d *decoder) usableTitle(title *value.Value) bool {
	if !title.Usable(d.report) {
		return false
	}
	if !title.IsScalar() || title.Text == "" {
		d.report.Errorf(report.WrongType, title.Pos, "a title must be a string that is not empty, and this is %s", title.Describe())
		return false
	}
	if title.IsSecret() {
		d.report.Secrets.Add(title.Text)
		d.report.Secrets.UsedAt(title.Pos)
	}
	return true
}

func (d *decoder) usableParams(kind *param.Kind, e value.Entry) bool {
	if !e.Value.Usable(d.report) {
		return false
	}
	if e.Value.Is(value.Hash) || e.Value.Is(value.Null) {
		return true
	}
	problem := d.report.Errorf(report.WrongType, e.Value.Pos, "%s %q needs a hash of parameters, not %s", kind.Name, e.Key.Text, e.Value.Describe())
	if kind.Spec(e.Key.Text) != nil {
		problem.Hint("%q is a parameter here, and not a title: indent it under a title.", e.Key.Text)
	}
	return false
}

// imply makes the location / that a server's parameters stand for. As in the
// module, a parameter that the server passes on hides any resource default.
func (d *decoder) imply(server param.Instance, decl *source.Decl, inherited manifest.ResourceDefaults) {
	kind := Kind(source.Location)
	location := &source.Decl{Kind: kind.Name, Title: "/", Pos: decl.Pos, Parent: decl}
	in := kind.New()
	d.fill(in, location, d.resourceDefaults(kind, inherited))
	proto := d.prototype(kind)
	for _, s := range server.Kind.Specs {
		if s.Implied == "" {
			continue
		}
		target := kind.Spec(s.Implied)
		passed := proto.Binding(target)
		if b := server.Binding(s); b != nil && b.Rank != param.Builtin && !b.Value.Is(value.Null) {
			passed = d.bind(target, decl, value.Entry{Key: b.Key, Value: b.Value})
			passed.IsBorrowed = true
			passed = proto.orDefault(passed)
		}
		in.Bind(target, passed)
	}
	implied := in.Declaration().(*bound.Location)
	implied.Location, implied.Ensure = param.Fixed("/"), param.Fixed("present")
	d.site.Implied[decl] = implied
}
