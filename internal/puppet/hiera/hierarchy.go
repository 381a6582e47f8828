package hiera

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/facts"
)

// A level is one entry of a hierarchy, as one host sees it.
type level struct {
	name   string
	layers []layer
	// direct is set for a file that was given as an input.
	direct bool
}

// A layer is one path of a level.
type layer struct {
	path string
	doc  *Document // nil if there is no such file
	keys *keySource
	// wants is a variable that the path names and the host lacks.
	wants string
	// possible are the files that the host would read, had it a fact that was not given. omission names that.
	possible []*Document
	omission value.Problem
}

// resolve returns the levels of a hierarchy for this host.
func (d *Data) resolve(c *Config) []level {
	if c == nil {
		return nil
	}
	levels := make([]level, len(c.levels))
	for i, config := range c.levels {
		levels[i] = level{name: config.name, layers: d.layers(c, config)}
	}
	return levels
}

func (d *Data) layers(c *Config, config levelConfig) []layer {
	dir, dirWants, ok := d.expandPath(config.datadir, nil)
	if !ok {
		return nil
	}
	if !path.IsAbs(config.datadir.Text) {
		dir = strings.TrimLeft(dir, "/")
	}
	dir = fsutil.Resolve(c.dir, dir)
	if path.IsAbs(config.datadir.Text) {
		dir = d.Locate(dir)
	}
	if _, err := fs.Stat(d.Files.FS, dir); err != nil && dirWants == "" {
		e := d.report.Warnf(report.Hierarchy, config.datadir.Pos, "the data directory %q does not exist, so nothing is read from it", dir)
		if path.IsAbs(dir) && path.IsAbs(config.datadir.Text) {
			e.Hint("If a copy is elsewhere, add --map-path %s=DIR.", dir)
		}
	}
	var layers []layer
	add := func(template *value.Value, name, wants string) {
		doc := d.Files.document(name, !namesOneHost(template.Text))
		if doc != nil {
			d.report.Merge(&doc.mistakes)
		} else {
			d.warnOfTrusted(template, wants)
		}
		layers = append(layers, layer{path: name, doc: doc, keys: config.keys, wants: wants})
	}
	addPath := func(template *value.Value, local map[string]*value.Value) {
		switch name, wants, ok := d.expandPath(template, local); {
		case !ok:
		case d.mayOmit(wants) && dirWants == "" && !path.IsAbs(template.Text):
			layers = append(layers, d.undecided(template, dir, wants))
			if !path.IsAbs(name) {
				add(template, fsutil.Resolve(dir, name), wants)
			}
		case path.IsAbs(template.Text):
			add(template, d.Locate(path.Clean(name)), wants)
		case path.IsAbs(name): // an empty variable has made it so, and Puppet finds no file there
			d.warnOfTrusted(template, wants)
			layers = append(layers, layer{path: name, wants: wants})
		default:
			add(template, fsutil.Resolve(dir, name), wants)
		}
	}
	for _, template := range config.paths {
		addPath(template, nil)
	}
	for _, template := range config.globs {
		pattern, wants, ok := d.expandPath(template, nil)
		if !ok || path.IsAbs(pattern) && !path.IsAbs(template.Text) {
			continue
		}
		if d.mayOmit(wants) {
			layers = append(layers, d.undecided(template, dir, wants))
		}
		names, err := glob(d.Files.FS, dir, pattern)
		switch {
		case err != nil:
			d.report.Errorf(report.Hierarchy, template.Pos, "cannot expand the glob %q: %v", pattern, err)
		case len(names) == 0:
			add(template, path.Join(dir, pattern), wants)
		}
		for _, name := range names {
			add(template, name, "")
		}
	}
	if config.mapped != nil {
		items := d.variable(config.mapped[0].Text, nil)
		if items == nil {
			add(config.mapped[2], path.Join(dir, config.mapped[2].Text), config.mapped[0].Text)
		}
		for _, item := range items.List() {
			addPath(config.mapped[2], map[string]*value.Value{config.mapped[1].Text: item})
		}
	}
	return layers
}

// mayOmit reports whether a variable that is not set may be a fact which was not given.
func (d *Data) mayOmit(name string) bool {
	if name == "" || d.MayOmit == nil || strings.Contains(name, "::") || strings.HasPrefix(name, "trusted") {
		return false
	}
	return d.MayOmit(SplitKey(strings.TrimPrefix(name, "facts."))...)
}

// undecided returns a layer that stands for every file which a path could name, since a fact in it was not given.
func (d *Data) undecided(template *value.Value, dir, fact string) layer {
	pattern := ""
	for literal, expression := range interpolations(template.Text) {
		if pattern += literal; !isEmptyExpression(expression) {
			pattern += cmp.Or(d.variable(expression, nil).String(), "*")
		}
	}
	l := layer{path: path.Join(dir, pattern), wants: fact, omission: facts.Omitted(strings.TrimPrefix(fact, "facts."), template.Pos)}
	names, _ := glob(d.Files.FS, dir, pattern) // a pattern that is at fault names no file
	for _, name := range names {
		// A path such as %{role}.yaml also matches the files of other levels.
		if doc := d.Files.document(name, true); doc != nil && !d.Config.names(path.Base(name)) {
			l.possible = append(l.possible, doc)
		}
	}
	return l
}

// names reports whether a level has a path that is just this name.
func (c *Config) names(file string) bool {
	return c != nil && slices.ContainsFunc(c.levels, func(l levelConfig) bool {
		return slices.ContainsFunc(l.paths, func(p *value.Value) bool { return p.Text == file })
	})
}

// warnOfTrusted warns of a missing part of a certificate, which no file of facts holds unasked.
func (d *Data) warnOfTrusted(template *value.Value, wants string) {
	if strings.HasPrefix(wants, "trusted") {
		d.report.Warnf(report.MissingFact, template.Pos, "this level is skipped, since the host has no %s", wants).
			Hint("Give it under the key trusted in the file of facts, or with --fact %s=VALUE.", wants)
	}
}

func namesOneHost(template string) bool {
	return slices.ContainsFunc([]string{"certname", "clientcert", "fqdn", "hostname"}, func(name string) bool {
		return strings.Contains(template, name)
	})
}

// expandPath interpolates a path. As in Puppet, a missing variable is empty;
// wants names it. No variable can lead out of the directory that the path is in.
func (d *Data) expandPath(template *value.Value, local map[string]*value.Value) (name, wants string, ok bool) {
	var text strings.Builder
	ok = true
	for literal, expression := range interpolations(template.Text) {
		text.WriteString(literal)
		if isEmptyExpression(expression) {
			continue
		}
		if method, _ := splitCall(expression); method != "" {
			d.report.Errorf(report.Hierarchy, template.Pos, "a path may use variables, but not the function %q", method)
			return "", "", false
		}
		v := d.variable(expression, local)
		if v.Is(value.Unknown) {
			v.Problem().Report(d.report).Also(template.Pos, "it decides which file Hiera reads here")
			return "", "", false
		}
		if v == nil {
			wants = strings.TrimPrefix(expression, "::")
		}
		ok = ok && !strings.ContainsAny(v.String(), "{[\\\x00")
		text.WriteString(v.String())
	}
	name = text.String()
	if ok = ok && climbs(name) <= climbs(template.Text); !ok {
		d.report.Errorf(report.UnsafeFact, template.Pos, "a fact would lead this path out of the data directory, as %q", name)
	}
	return name, wants, ok
}

func climbs(name string) int {
	n := 0
	for part := range strings.SplitSeq(name, "/") {
		if part == ".." {
			n++
		}
	}
	return n
}
