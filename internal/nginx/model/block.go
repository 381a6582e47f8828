// Package model reads a tree of directives as nginx does: each block in its
// context, with what it inherits. Checks, lint rules and routing all use it.
package model

import (
	"iter"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// The contexts of each protocol.
const (
	AnyHTTP   = known.HTTP | known.Server | known.Location | known.Upstream | known.ServerIf | known.LocationIf | known.LimitExcept
	AnyStream = known.Stream | known.StreamServer | known.StreamUpstream
	AnyMail   = known.Mail | known.MailServer
)

// A Block is a block directive in its place.
type Block struct {
	*directive.Directive
	Parent *Block
	Blocks []*Block
	// Context is that of the directives within. It is 0 where they are not nginx's
	// own: in a table such as map, in another module's block, or in a misplaced one.
	Context known.Context
	// Match is set for a location.
	Match Match

	// byName indexes the statements of a long block, which every block within it
	// asks about.
	byName    map[string][]*directive.Directive
	annotated []*directive.Directive
}

// Build returns the blocks of body, which stands in the given context.
func Build(body []*directive.Directive, context known.Context) *Block {
	root := &Block{Directive: syntax.Root(body), Context: context}
	root.grow()
	return root
}

func (b *Block) grow() {
	const long = 48
	if len(b.Body) > long {
		b.byName = map[string][]*directive.Directive{}
		for _, d := range b.Body {
			b.byName[d.Name] = append(b.byName[d.Name], d)
		}
	}
	for _, d := range b.Body {
		if _, isOurs := Annotation(d); isOurs {
			b.annotated = append(b.annotated, d)
		}
		if d.Form != directive.Block {
			continue
		}
		child := &Block{Directive: d, Parent: b, Context: ContextWithin(b.Context, d.Name)}
		if child.Context == known.Location {
			child.Match = LocationMatch(d.Args)
		}
		b.Blocks = append(b.Blocks, child)
		if child.Context != 0 {
			child.grow()
		}
	}
}

// Find returns the first directive of a name in b, or nil.
func (b *Block) Find(name string) *directive.Directive {
	if b.byName == nil {
		return b.Directive.Find(name)
	}
	if all := b.byName[name]; len(all) > 0 {
		return all[0]
	}
	return nil
}

// All returns the directives of a name in b.
func (b *Block) All(name string) iter.Seq[*directive.Directive] {
	return func(yield func(*directive.Directive) bool) {
		among := b.Body
		if b.byName != nil {
			among = b.byName[name]
		}
		for _, d := range among {
			if d.Name == name && !yield(d) {
				return
			}
		}
	}
}

// ContextWithin returns that of the body of a block, or 0 if the body holds no directives of nginx's.
func ContextWithin(outer known.Context, name string) known.Context {
	type place struct {
		outer known.Context
		name  string
	}
	switch (place{outer, name}) {
	case place{known.Server, "location"}, place{known.Location, "location"}:
		return known.Location
	case place{known.Main, "events"}:
		return known.Events
	case place{known.Main, "http"}:
		return known.HTTP
	case place{known.Main, "stream"}:
		return known.Stream
	case place{known.Main, "mail"}:
		return known.Mail
	case place{known.HTTP, "server"}:
		return known.Server
	case place{known.HTTP, "upstream"}:
		return known.Upstream
	case place{known.Server, "if"}:
		return known.ServerIf
	case place{known.Location, "if"}:
		return known.LocationIf
	case place{known.Location, "limit_except"}:
		return known.LimitExcept
	case place{known.Stream, "server"}:
		return known.StreamServer
	case place{known.Stream, "upstream"}:
		return known.StreamUpstream
	case place{known.Mail, "server"}:
		return known.MailServer
	}
	return 0
}

// ContextOf returns the context that a file's directives must be meant for: a
// whole nginx.conf, a file of servers for any protocol, or a snippet.
func ContextOf(body []*directive.Directive) known.Context {
	root := syntax.Root(body)
	for _, name := range []string{"events", "http", "stream", "mail", "worker_processes", "pid"} {
		if root.Find(name) != nil {
			return known.Main
		}
	}
	best, fewest := known.HTTP, misplaced(body, known.HTTP)
	for _, context := range []known.Context{known.Server, known.Location, known.Upstream, known.Stream, known.Mail} {
		if fewest == 0 {
			break
		}
		if n := misplaced(body, context); n < fewest {
			best, fewest = context, n
		}
	}
	return best
}

// misplaced counts the directives that would be out of place if body stood in context.
func misplaced(body []*directive.Directive, context known.Context) (n int) {
	for _, d := range body {
		entries := known.Directives(d.Name)
		fits := slices.ContainsFunc(entries, func(entry known.Directive) bool {
			return entry.Contexts&context != 0 && entry.Block == (d.Form == directive.Block)
		})
		if !fits && len(entries) > 0 {
			directive.Walk([]*directive.Directive{d}, func(*directive.Directive) { n++ })
		} else if inner := ContextWithin(context, d.Name); inner != 0 {
			n += misplaced(d.Body, inner)
		}
	}
	return n
}

// Protocol returns known.HTTP, known.Stream or known.Mail, or 0 outside them all.
func (b *Block) Protocol() known.Context {
	for ; b != nil; b = b.Parent {
		switch {
		case b.Context&AnyHTTP != 0:
			return known.HTTP
		case b.Context&AnyStream != 0:
			return known.Stream
		case b.Context&AnyMail != 0:
			return known.Mail
		}
	}
	return 0
}

// Each returns b and the blocks within it that have one of the given contexts.
func (b *Block) Each(contexts known.Context) iter.Seq[*Block] {
	return func(yield func(*Block) bool) { b.each(contexts, yield) }
}

func (b *Block) each(contexts known.Context, yield func(*Block) bool) bool {
	if b.Context&contexts != 0 && !yield(b) {
		return false
	}
	const withinServer = known.Location | known.ServerIf | known.LocationIf | known.LimitExcept
	if b.Context == known.Server && contexts&withinServer == 0 {
		return true
	}
	for _, child := range b.Blocks {
		if !child.each(contexts, yield) {
			return false
		}
	}
	return true
}

// Enclosing returns the nearest block, from b outward, with one of the contexts.
func (b *Block) Enclosing(contexts known.Context) *Block {
	for b != nil && b.Context&contexts == 0 {
		b = b.Parent
	}
	return b
}

// Setter returns the nearest block, from b outward, that has any of the named
// directives, or nil. nginx inherits a list only where a block has none of its own.
func (b *Block) Setter(names ...string) *Block {
	for ; b != nil; b = b.Parent {
		for _, name := range names {
			if b.Find(name) != nil {
				return b
			}
		}
	}
	return nil
}

// Effective returns the directive of a name that is in force in b, or nil.
func (b *Block) Effective(name string) *directive.Directive {
	if setter := b.Setter(name); setter != nil {
		return setter.Find(name)
	}
	return nil
}

// Is reports whether a flag or an enumeration has a value in b. nginx reads those in any letter case.
func (b *Block) Is(name, value string) bool {
	return strings.EqualFold(b.Effective(name).Arg(0), value)
}

// HasEmptyName reports whether a server has the name "", which takes requests without a Host. One with no name does.
func (b *Block) HasEmptyName() bool {
	d := b.Find("server_name")
	return d == nil || slices.Contains(d.Args, "")
}

// AddedHeaders returns the add_header directives in force in b.
func (b *Block) AddedHeaders() (headers []*directive.Directive) {
	for ; b != nil; b = b.Parent {
		own := slices.Collect(b.All("add_header"))
		headers = append(headers, own...)
		if mode := b.Effective("add_header_inherit").Arg(0); mode == "off" || mode != "merge" && own != nil {
			break
		}
	}
	return headers
}

// Declaration returns the declaration that b was made from or stands in, or nil.
func (b *Block) Declaration() *source.Decl {
	for ; b != nil; b = b.Parent {
		if b.Decl != nil {
			return b.Decl
		}
	}
	return nil
}

// Where returns where d, within b, was written. A default has no source position,
// so it gets that of its block.
func (b *Block) Where(d *directive.Directive) source.Pos {
	pos := d.Pos
	for ; b != nil && !pos.Known(); b = b.Parent {
		pos = b.Pos
	}
	return pos
}

// Within reports whether b stands, at any depth, in outer.
func (b *Block) Within(outer *Block) bool {
	return b.Parent != nil && (b.Parent == outer || b.Parent.Within(outer))
}

// InRegex reports whether b is, or stands in, a location with a regex.
func (b *Block) InRegex() bool {
	return b != nil && (b.Match.Kind == Regex || b.Parent.InRegex())
}

// InheritedLists names the directives that nginx inherits as a whole list, and whose items add to
// each other. add_header, proxy_set_header and the access rules are such too, and have rules of
// their own. index and access_log are left out, since their items are alternatives.
func InheritedLists() (names []string) {
	for _, gateway := range []string{"proxy", "fastcgi", "uwsgi", "scgi", "grpc"} {
		names = append(names, gateway+"_hide_header", gateway+"_pass_header")
		if gateway != "grpc" {
			names = append(names, gateway+"_no_cache", gateway+"_cache_bypass")
		}
	}
	return append(names, "fastcgi_param", "uwsgi_param", "scgi_param", "grpc_set_header", "add_trailer", "error_page", "limit_req", "limit_conn",
		"sub_filter", "auth_request_set", "set_real_ip_from", "proxy_cookie_flags", "ssl_conf_command")
}
