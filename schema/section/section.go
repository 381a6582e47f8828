// Package section names the parts of a server and of a location. Lowering marks
// where each ends, and a template prints them by name.
package section

import "slices"

// A Name is that of a section, and of the variable that a template prints it with.
type Name string

// The sections. Those named after a directive parameter hold just that parameter.
const (
	Listen           Name = "listen"
	ServerName       Name = "server_name"
	TLS              Name = "tls"
	Access           Name = "access"
	CustomCfgPrepend Name = "custom_cfg_prepend"
	CfgPrepend       Name = "cfg_prepend"
	RawPrepend       Name = "raw_prepend"
	Rewrites         Name = "rewrites"
	Settings         Name = "settings"
	Content          Name = "content"
	CustomCfg        Name = "custom_cfg"
	CfgAppend        Name = "cfg_append"
	CustomCfgAppend  Name = "custom_cfg_append"
	RawAppend        Name = "raw_append"
	Includes         Name = "includes"
	Locations        Name = "locations"
)

// Of returns the sections of a block with the given name, in order.
func Of(block string) []Name {
	switch block {
	case "server":
		return []Name{Listen, ServerName, TLS, Settings, CfgPrepend, RawPrepend, Content, Locations, Includes, CfgAppend, RawAppend}
	case "location":
		return []Name{
			Access, CustomCfgPrepend, CfgPrepend, RawPrepend, Rewrites, Settings, Content,
			CustomCfg, CfgAppend, CustomCfgAppend, RawAppend, Includes, Locations,
		}
	}
	return nil
}

// A Span is a section that is not empty. It starts where the one before it ends.
type Span struct {
	Name Name
	End  int
}

// Spans divide the body of a block. With none, all of the body is Content.
type Spans []Span

// Range returns where a section lies in a body of the given length. The last span
// reaches to the end, so every directive is in some section.
func (spans Spans) Range(name Name, length int) (from, to int) {
	for i, span := range spans {
		to = min(span.End, length)
		if i == len(spans)-1 {
			to = length
		}
		if span.Name == name {
			return from, to
		}
		from = to
	}
	if len(spans) == 0 && name == Content {
		return 0, length
	}
	return 0, 0
}

// Replaced returns the spans once n directives stand in place of the one at index i.
func (spans Spans) Replaced(i, n int) Spans {
	moved := slices.Clone(spans)
	for j := range moved {
		if moved[j].End > i {
			moved[j].End += n - 1
		}
	}
	return moved
}
