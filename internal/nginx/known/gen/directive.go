package main

import (
	"fmt"
	"slices"
	"strings"
)

// A directive is a row of directives.tsv, but for its versions.
type directive struct {
	name, contexts, arguments, block, once, value, choices, expands string
}

var contextFlags = []struct{ flag, context string }{
	{"NGX_MAIN_CONF", "main"},
	{"NGX_EVENT_CONF", "events"},
	{"NGX_HTTP_MAIN_CONF", "http"},
	{"NGX_HTTP_SRV_CONF", "server"},
	{"NGX_HTTP_LOC_CONF", "location"},
	{"NGX_HTTP_UPS_CONF", "upstream"},
	{"NGX_HTTP_SIF_CONF", "server-if"},
	{"NGX_HTTP_LIF_CONF", "location-if"},
	{"NGX_HTTP_LMT_CONF", "limit-except"},
	{"NGX_STREAM_MAIN_CONF", "stream"},
	{"NGX_STREAM_SRV_CONF", "stream-server"},
	{"NGX_STREAM_UPS_CONF", "stream-upstream"},
	{"NGX_MAIL_MAIN_CONF", "mail"},
	{"NGX_MAIL_SRV_CONF", "mail-server"},
}

// directives describes every command of the release.
func (r release) directives() ([]directive, error) {
	var all []directive
	for _, src := range r.sources {
		for _, cmd := range src.commands {
			d, err := r.describe(src, cmd)
			if err != nil {
				return nil, fmt.Errorf("%s in nginx %s: %w", cmd.name, r.version, err)
			}
			all = append(all, withLateExpansion(d)...)
		}
	}
	return all, nil
}

func (r release) describe(src *source, cmd command) (directive, error) {
	d := directive{
		name:      cmd.name,
		contexts:  contexts(cmd.flags),
		arguments: argumentCounts(cmd.flags),
		value:     valueKinds[cmd.setter],
	}
	if d.contexts == "" || d.arguments == "" {
		return d, fmt.Errorf("cannot read the flags %q", cmd.flags)
	}
	if slices.Contains(cmd.flags, "NGX_CONF_BLOCK") {
		d.block = "block"
	}
	set := r.setter(src, cmd.setter)
	if once, ok := onceOverrides[cmd.setter]; once || !ok && set.once {
		d.once = "once"
	}
	if set.compiles {
		d.expands = expandedArguments(cmd.setter)
	}
	if d.value == "enum" || d.value == "bitmask" {
		d.choices = strings.Join(r.choices(src, cmd.post), ",")
		if d.choices == "" {
			return d, fmt.Errorf("cannot find the table %s", cmd.post)
		}
	}
	return d, nil
}

// setter resolves a C name as the linker would: in src, or else in any file.
func (r release) setter(src *source, name string) setter {
	for _, file := range slices.Concat([]*source{src}, r.sources) {
		s, ok := file.setters[name]
		if !ok {
			continue
		}
		if s.delegate != "" {
			first := r.setter(file, s.delegate)
			s.once, s.compiles = s.once || first.once, s.compiles || first.compiles
		}
		return s
	}
	return setter{}
}

// choices resolves the C name of an enum or bitmask table likewise.
func (r release) choices(src *source, name string) []string {
	for _, file := range slices.Concat([]*source{src}, r.sources) {
		if choices, ok := file.choices[name]; ok {
			return choices
		}
	}
	return nil
}

// withLateExpansion gives the http block a row of its own where only the
// blocks within it are sure to have their variables compiled.
func withLateExpansion(d directive) []directive {
	arguments, late := lateExpansions[d.name]
	if !late {
		return []directive{d}
	}
	outer, inner := d, d
	outer.contexts = "http"
	inner.contexts, inner.expands = strings.TrimPrefix(d.contexts, "http,"), arguments
	return []directive{outer, inner}
}

func contexts(flags []string) string {
	var names []string
	for _, c := range contextFlags {
		if slices.Contains(flags, c.flag) || slices.Contains(flags, "NGX_ANY_CONF") {
			names = append(names, c.context)
		}
	}
	return strings.Join(names, ",")
}

// argumentCounts tries the flags in the order in which nginx does.
func argumentCounts(flags []string) string {
	switch {
	case slices.Contains(flags, "NGX_CONF_ANY"):
		return "0+"
	case slices.Contains(flags, "NGX_CONF_FLAG"):
		return "1"
	case slices.Contains(flags, "NGX_CONF_1MORE"):
		return "1+"
	case slices.Contains(flags, "NGX_CONF_2MORE"):
		return "2+"
	}
	var counts []string
	for _, flag := range flags {
		if digits, ok := strings.CutPrefix(flag, "NGX_CONF_TAKE"); ok {
			counts = append(counts, strings.Split(digits, "")...)
		} else if flag == "NGX_CONF_NOARGS" {
			counts = append(counts, "0")
		}
	}
	slices.Sort(counts)
	return strings.Join(slices.Compact(counts), ",")
}
