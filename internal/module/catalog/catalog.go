// Package catalog reads the declarations for nginx from a catalog that Puppet
// compiled, as puppet catalog compile prints it or PuppetDB returns it.
//
// In a catalog the module has already made a resource of every entry in a
// collection, and of each server's location /. So those resources are taken, and
// the parameters that they were made from are dropped.
package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// A Catalog is what one host's catalog declares for nginx.
type Catalog struct {
	// Class holds the main class's parameters, as keys under nginx::.
	Class     *value.Value
	Resources []manifest.Resource
	// Files are the resources outside the module that write files.
	Files []manifest.Resource
	// Host is the name that it was compiled for, and UsesNginx is set if that includes the class.
	Host      string
	Pos       source.Pos
	UsesNginx bool
}

// WithoutLog returns file without the lines of log that Puppet prints before a
// catalog.
func WithoutLog(file *source.File) *source.File {
	log, json, found := strings.Cut(file.Text, "\n{")
	if !found || !strings.Contains(log, "Notice: Compiled catalog for") || !strings.Contains(json, `"catalog_format"`) {
		return file
	}
	return &source.File{Name: file.Name, Text: strings.Repeat("\n", 1+strings.Count(log, "\n")) + "{" + json}
}

// Read returns the catalog that root is, or nil if it is other data.
func Read(root *value.Value) *Catalog {
	resources, fromPuppetDB := resourcesOf(root)
	if resources == nil {
		return nil
	}
	c := &Catalog{Host: cmp.Or(root.Get("certname"), root.Get("name"), root.Dig("data", "name"), resources[0].Get("certname")).String(), Pos: root.Pos}
	var class *value.Value
	implied := map[string]bool{}
	for _, resource := range resources {
		switch typeName, title := strings.ToLower(resource.Get("type").String()), resource.Get("title").String(); {
		case typeName == "class" && strings.EqualFold(title, "nginx"):
			class = cmp.Or(resource.Get("parameters"), value.NewHash(nil, resource.Pos))
		case typeName == "nginx::resource::location":
			implied[title] = true
		}
	}
	c.UsesNginx = class != nil
	var entries []value.Entry
	for _, e := range given(decode.Kind(source.Class), class, class, nil) {
		entries = append(entries, value.Entry{Key: e.Key.As(value.String, "nginx::"+e.Key.Text), Value: e.Value})
	}
	c.Class = value.NewHash(entries, root.Pos)
	for _, resource := range resources {
		typeName := strings.ToLower(resource.Get("type").String())
		kind := decode.ResourceKind(typeName)
		// PuppetDB also lists what the host exports for others.
		if kind == nil && !manifest.WritesFile(typeName) || resource.Get("title") == nil || fromPuppetDB && resource.Get("exported").Truthy() {
			continue
		}
		resource = atItsManifest(resource)
		title := resource.Get("title")
		if kind == nil {
			c.addFile(typeName, resource, class)
			continue
		}
		params := given(kind, resource.Get("parameters"), class, resource.Get("sensitive_parameters").Texts())
		if name := cmp.Or(resource.Dig("parameters", "name"), title); kind.Name == source.Server && implied[strings.ReplaceAll(name.Text, " ", "_")+"-default"] {
			params = withoutImplied(kind, params, title.Pos)
		}
		c.Resources = append(c.Resources, manifest.Resource{Type: decode.TypeName(kind.Name), Title: title, Params: params})
	}
	return c
}

func resourcesOf(root *value.Value) (resources []*value.Value, fromPuppetDB bool) {
	if root.Is(value.Array) && len(root.Items) == 1 && root.Items[0].Get("resources") != nil {
		root = root.Items[0]
	}
	list := cmp.Or(root.Dig("resources", "data"), root.Get("resources"), root.Dig("data", "resources"), root.Dig("catalog", "resources"), root)
	if !list.Is(value.Array) || len(list.Items) == 0 || list.Items[0].Get("type") == nil || list.Items[0].Get("title") == nil {
		return nil, false
	}
	if list.Items[0].Get("tags") == nil && list.Items[0].Get("exported") == nil && root.Get("edges") == nil && root.Get("name") == nil && root.Get("certname") == nil {
		return nil, false
	}
	return list.Items, root.Get("certname") != nil || list.Items[0].Get("certname") != nil
}

// given returns the parameters that the user must have given: a catalog spells
// out every default too.
func given(kind *param.Kind, params, class *value.Value, sensitive []string) []value.Entry {
	var entries []value.Entry
	for _, e := range params.Pairs() {
		s := kind.Spec(e.Key.Text)
		if kind.Name == source.Server && e.Key.Text == "locations_defaults" {
			entries = append(entries, guardsAmong(e))
		} else if s == nil || s.Of == nil && !isDefault(s, e.Value, params, class) {
			entries = append(entries, value.Entry{Key: e.Key, Value: plain(e.Value, slices.Contains(sensitive, e.Key.Text))})
		}
	}
	return entries
}

// guardsAmong returns the part of locations_defaults that also reaches locations which are not inline.
func guardsAmong(defaults value.Entry) value.Entry {
	guards := slices.DeleteFunc(slices.Clone(defaults.Value.Pairs()), func(e value.Entry) bool {
		s := decode.Kind(source.Location).Spec(e.Key.Text)
		return s == nil || !s.IsGuard() && s.Name != "location_satisfy"
	})
	return value.Entry{Key: defaults.Key, Value: plain(value.NewHash(guards, defaults.Value.Pos), false)}
}

func isDefault(s *param.Spec, v, siblings, class *value.Value) bool {
	switch def := s.Default; def.From {
	case param.FromLiteral:
		return !v.Is(value.Hash) && slices.Equal(v.Texts(), def.Value(nil).Texts())
	case param.FromClass:
		return value.Equal(v, def.Value(class.Get(def.Name)))
	case param.FromSibling:
		return siblings.Get(def.Name) != nil && value.Equal(v, def.Value(siblings.Get(def.Name)))
	}
	return false
}

// plain returns v without the wrappers of Puppet's rich data.
func plain(v *value.Value, secret bool) *value.Value {
	switch typ := v.Get("__ptype"); {
	case typ.String() == "Sensitive" && v.Get("__pvalue") != nil:
		return plain(v.Get("__pvalue"), true)
	case typ != nil:
		return value.NewUnknown(value.Problem{Code: report.UnknownValue, Pos: v.Pos, Message: report.Textf("this value is worked out on the host, so the catalog lacks it")})
	}
	copied := *v
	copied.Items, copied.Entries = slices.Clone(v.Items), slices.Clone(v.Entries)
	for i, item := range v.Items {
		copied.Items[i] = plain(item, secret)
	}
	for i, e := range v.Entries {
		copied.Entries[i].Value = plain(e.Value, secret)
	}
	if secret && v.IsScalar() {
		copied.Taint = &value.Taint{Secret: true, Sensitive: true}
	}
	return &copied
}

// withoutImplied returns a server's parameters without its location /, which the catalog holds as a
// resource of its own. Those that went there may reach other locations too, so they stay. Their keys
// lose their positions, since they have had an effect whatever else they do.
func withoutImplied(kind *param.Kind, params []value.Entry, pos source.Pos) []value.Entry {
	params = slices.DeleteFunc(params, func(e value.Entry) bool {
		return e.Key.Text == "www_root" || e.Key.Text == "use_default_location"
	})
	for i, e := range params {
		if s := kind.Spec(e.Key.Text); s != nil && s.IsPassedOn() {
			params[i].Key = value.NewString(e.Key.Text, source.Pos{})
		}
	}
	return append(params, value.Entry{Key: value.NewString("use_default_location", pos), Value: value.NewBool(false, pos)})
}

// atItsManifest returns a resource with all of it at the line that declared it, where the
// catalog gives one outside the module. A catalog itself is often all one line.
func atItsManifest(resource *value.Value) *value.Value {
	file, line := resource.Get("file").String(), resource.Get("line")
	if file == "" || !line.Is(value.Int) || strings.Contains(file, "/nginx/manifests/") {
		return resource
	}
	pos := (&source.File{Name: file}).At(int(line.Int()), 0)
	var moved func(v *value.Value) *value.Value
	moved = func(v *value.Value) *value.Value {
		copied := *v
		copied.Pos, copied.Items, copied.Entries = pos, nil, nil
		for _, item := range v.Items {
			copied.Items = append(copied.Items, moved(item))
		}
		for _, e := range v.Entries {
			copied.Entries = append(copied.Entries, value.Entry{Key: moved(e.Key), Value: moved(e.Value)})
		}
		return &copied
	}
	return moved(resource)
}

// addFile adds a resource that writes a file, unless the module or concat made it. Its
// tags tell, since they name every class and type that led to it.
func (c *Catalog) addFile(typeName string, resource, class *value.Value) {
	title := resource.Get("title")
	made := slices.ContainsFunc(resource.Get("tags").Texts(), func(tag string) bool {
		return decode.ResourceKind(tag) != nil || tag == "nginx::config" || strings.HasPrefix(tag, "nginx::package") ||
			(tag == "concat" || tag == "concat::fragment") && typeName != "concat" && typeName != "concat::fragment"
	})
	// The module's file is the user's after all, if it came from their template.
	template := map[string]string{"fastcgi.conf": "fastcgi_conf_template", "uwsgi_params": "uwsgi_params_template"}[path.Base(title.Text)]
	if made && (class.Get(template) == nil || class.Get(template).Text == decode.Kind(source.Class).Spec(template).Default.Text) {
		return
	}
	c.Files = append(c.Files, fileResource(typeName, resource))
}
