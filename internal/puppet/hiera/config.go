package hiera

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/source"
)

// A Config is a hiera.yaml. It says nothing of any one host.
type Config struct {
	dir    string
	levels []levelConfig
	// hashMerge is how version 3 merges for hiera_hash.
	hashMerge *Merge
	// fallback is a module's default_hierarchy, or nil.
	fallback *Config
}

type levelConfig struct {
	name         string
	datadir      *value.Value
	paths, globs []*value.Value
	// mapped is a variable, a name for each of its items, and a path.
	mapped []*value.Value
	// keys is set for a level of eyaml.
	keys *keySource
}

// ReadConfig returns the hierarchy that a hiera.yaml of version 5 or 3 describes.
func ReadConfig(file *source.File, r *report.Report) *Config {
	c := &Config{dir: fsutil.Dir(file.Name)}
	root := value.Parse(file, r)
	if root == nil {
		return c
	}
	reader := configReader{Config: c, report: r}
	switch version := root.Get("version"); {
	case version.String() == "5":
		reader.version5(root)
	case version != nil && version.Text != "3":
		r.Errorf(report.Hierarchy, version.Pos, "hiera.yaml must be of version 5 or 3, not %s", version.Describe())
	case root.Get("defaults") != nil || slices.ContainsFunc(root.Get("hierarchy").List(), func(v *value.Value) bool { return v.Is(value.Hash) }):
		r.Errorf(report.Hierarchy, root.Pos, "this hiera.yaml is in the form of version 5, so it needs version: 5")
	case symbol(root, "hierarchy") == nil && symbol(root, "backends") == nil:
		r.Errorf(report.Hierarchy, root.Pos, "this file has no hierarchy, so it is no hiera.yaml").
			Hint("Give a data file as an input, without --hiera.")
	default:
		reader.version3(root)
	}
	return c
}

type configReader struct {
	*Config
	report *report.Report
}

func (c configReader) version5(root *value.Value) {
	backends := []string{"data_hash", "lookup_key", "data_dig", "hiera3_backend"}
	c.onlyKeys(root, "version", "defaults", "hierarchy", "default_hierarchy", "plan_hierarchy")
	defaults := root.Get("defaults")
	c.onlyKeys(defaults, append(backends, "datadir", "options")...)
	dataDir := cmp.Or(defaults.Get("datadir"), value.NewString("data", root.Pos))
	if root.Get("hierarchy") == nil {
		c.levels = []levelConfig{{name: "Common", datadir: dataDir, paths: []*value.Value{value.NewString("common.yaml", root.Pos)}}}
	}
	c.hierarchy(root.Get("hierarchy"), defaults, dataDir, backends)
	if levels := root.Get("default_hierarchy"); levels != nil {
		c.fallback = &Config{dir: c.dir}
		configReader{c.fallback, c.report}.hierarchy(levels, defaults, dataDir, backends)
	}
}

func (c configReader) hierarchy(levels, defaults, dataDir *value.Value, backends []string) {
	for _, entry := range levels.List() {
		if !entry.Is(value.Hash) {
			c.report.Errorf(report.Hierarchy, entry.Pos, "a level must be a hash with a name and a path, not %s", entry.Describe())
			continue
		}
		c.onlyKeys(entry, append(backends, "name", "datadir", "options", "path", "paths", "glob", "globs", "mapped_paths", "uri", "uris")...)
		level := levelConfig{
			name:    entry.Get("name").String(),
			datadir: cmp.Or(entry.Get("datadir"), dataDir),
			paths:   c.texts(entry.Get("path"), entry.Get("paths")),
			globs:   c.texts(entry.Get("glob"), entry.Get("globs")),
			mapped:  c.texts(entry.Get("mapped_paths")),
		}
		var backend *value.Value
		for _, from := range []*value.Value{entry, defaults} {
			for _, key := range backends {
				backend = cmp.Or(backend, from.Get(key))
			}
		}
		switch {
		case !c.readable(backend, &level, cmp.Or(entry.Get("options"), defaults.Get("options"))):
		case len(level.mapped) != 0 && len(level.mapped) != 3:
			c.report.Errorf(report.Hierarchy, level.mapped[0].Pos, "mapped_paths takes a variable, a name for each of its items, and a path")
		case len(level.paths)+len(level.globs)+len(level.mapped) == 0:
			c.report.Errorf(report.Hierarchy, entry.Pos, "this level needs a path, paths, glob, globs or mapped_paths")
		default:
			c.levels = append(c.levels, level)
		}
	}
}

// readable sets level up for its backend, or warns that there is no way to.
func (c configReader) readable(backend *value.Value, level *levelConfig, options *value.Value) bool {
	switch backend.String() {
	case "", "yaml_data", "json_data", "yaml", "json":
	case "eyaml_lookup_key", "eyaml":
		level.keys = &keySource{c.dir, symbol(options, "pkcs7_private_key"), symbol(options, "pkcs7_private_key_env_var").String()}
	default:
		c.report.Warnf(report.Unsupported, backend.Pos, "nginxgen cannot run the backend %q, so its data is not read", backend.Text).
			Hint("If it holds values for nginx, give a compiled catalog as the input.")
		return false
	}
	return true
}

func (c configReader) version3(root *value.Value) {
	paths := c.texts(symbol(root, "hierarchy"))
	backends := c.texts(cmp.Or(symbol(root, "backends"), value.NewString("yaml", root.Pos)))
	for _, backend := range backends {
		options := symbol(root, backend.Text)
		usual := value.NewString("/etc/puppetlabs/code/environments/%{environment}/hieradata", backend.Pos)
		level := levelConfig{name: backend.Text, datadir: usual}
		if dir := symbol(options, "datadir"); dir.IsScalar() {
			level.datadir = dir
		}
		extension := "." + cmp.Or(symbol(options, "extension").String(), backend.Text)
		for _, path := range paths {
			level.paths = append(level.paths, path.As(value.String, strings.TrimSuffix(path.Text, extension)+extension))
		}
		if c.readable(backend, &level, options) {
			c.levels = append(c.levels, level)
		}
	}
	if behavior := strings.TrimPrefix(symbol(root, "merge_behavior").String(), ":"); behavior == "deeper" || behavior == "deep" {
		options := symbol(root, "deep_merge_options")
		c.hashMerge = &Merge{
			Strategy: Deep, lowWins: behavior == "deep",
			Knockout:   symbol(options, "knockout_prefix").String(),
			SortArrays: symbol(options, "sort_merged_arrays").Truthy(),
			HashArrays: symbol(options, "merge_hash_arrays").Truthy(),
		}
	}
}

// symbol returns the value of a key that version 3 writes with a colon before it.
func symbol(hash *value.Value, key string) *value.Value {
	return cmp.Or(hash.Get(":"+key), hash.Get(key))
}

func (c configReader) onlyKeys(hash *value.Value, known ...string) {
	for _, e := range hash.Pairs() {
		if !slices.Contains(known, e.Key.Text) {
			c.report.Errorf(report.Hierarchy, e.Key.Pos, "hiera.yaml has no key %q here", e.Key.Text).Suggest(e.Key.Text, known)
		}
	}
}

func (c configReader) texts(values ...*value.Value) []*value.Value {
	var texts []*value.Value
	for _, v := range values {
		for _, item := range v.List() {
			if item.IsScalar() {
				texts = append(texts, item)
			} else {
				c.report.Errorf(report.Hierarchy, item.Pos, "this must be a string, not %s", item.Describe())
			}
		}
	}
	return texts
}
