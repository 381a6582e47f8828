package importer

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// document returns the whole configuration, as the keys of a data file.
func (im *importer) document(root *directive.Directive, reader *conf.Reader) *value.Value {
	entries := []value.Entry{{Key: str("nginxgen::order"), Value: str("written")}, {Key: str("nginxgen::defaults"), Value: str("none")}}
	if im.isSiteFile {
		entries = append(entries, value.Entry{Key: str("nginxgen::manage_main_file"), Value: value.NewBool(false, source.Pos{})})
	}
	if dir, known := reader.ConfDir(); known && dir != "/etc/nginx" {
		entries = append(entries, value.Entry{Key: str("nginx::conf_dir"), Value: str(dir)})
	}
	main := im.classDraft(root, known.Main)
	main.user()
	main.fill(func(s *param.Spec, d *directive.Directive) bool {
		return d.Name != "load_module" || strings.HasPrefix(d.Arg(0), "/")
	})

	// events, http and stream become keys beside those of the top level.
	rest := syntax.Root(nil)
	var inner []value.Entry
	var comments []string
	for _, d := range root.Body {
		if isComment(d) {
			comments = append(comments, d.Comment)
		}
		if d != root.Find(d.Name) || d.Form != directive.Block || len(d.Args) > 0 || !slices.Contains([]string{"events", "http", "stream"}, d.Name) {
			rest.Body = append(rest.Body, d)
			if !isComment(d) {
				comments = nil
			}
			continue
		}
		if keys := im.section(d); len(keys) > 0 {
			rest.Body = rest.Body[:len(rest.Body)-len(comments)]
			im.comments[keys[0].Key], comments = append(comments, im.comments[keys[0].Key]...), nil
			inner = joinKeys(inner, keys)
		}
	}
	main.block = rest
	entries = slices.Concat(entries, main.entries("nginx_cfg_prepend", "nginx_cfg_prepend"), inner)
	im.comments[entries[0].Key] = main.trailing
	return hash(entries...)
}

// joinKeys appends keys to entries. http and stream share the collections of
// upstreams and maps.
func joinKeys(entries, keys []value.Entry) []value.Entry {
	for _, e := range keys {
		if shared := hash(entries...).Get(e.Key.Text); shared != nil {
			shared.Entries = append(shared.Entries, e.Value.Entries...)
		} else {
			entries = append(entries, e)
		}
	}
	return entries
}

// classDraft returns a draft for the parameters of the class that write into one
// context. A directive that http takes is written there, wherever else it may be.
func (im *importer) classDraft(block *directive.Directive, context known.Context) *draft {
	s := im.draft(decode.Kind(source.Class), block)
	s.serves = func(spec *param.Spec) bool {
		var allowed known.Context
		for _, entry := range known.Directives(spec.Directive) {
			allowed |= entry.Contexts
		}
		return !slices.Contains(spec.Needs, param.Need{Parameter: "stream"}) && allowed&context != 0 && (context == known.HTTP || allowed&known.HTTP == 0)
	}
	return s
}

func (s *draft) user() {
	if d := s.block.Find("user"); d != nil && s.free(d) && len(d.Args) > 0 && len(d.Args) <= 2 {
		s.set("daemon_user", str(quote.Word(d.Args[0])), d)
		if len(d.Args) == 2 {
			s.params["daemon_group"] = str(quote.Word(d.Args[1]))
		}
	}
}

// section returns the keys for events, http or stream.
func (im *importer) section(block *directive.Directive) []value.Entry {
	var s *draft
	var entries []value.Entry
	switch block.Name {
	case "events":
		s = im.classDraft(block, known.Events)
		s.fill(anyFit)
		entries = s.entries("events_cfg_append", "events_cfg_append")
	case "http":
		s = im.classDraft(block, known.HTTP)
		s.declarations("nginx_servers", im.server)
		s.fill(func(_ *param.Spec, d *directive.Directive) bool {
			return d.Name != "include" || strings.HasSuffix(d.Arg(0), "mime.types")
		})
		entries = s.entries("http_cfg_prepend", "http_cfg_append")
	default:
		s = im.draft(decode.Kind(source.Class), block)
		s.declarations("nginx_streamhosts", im.streamHost)
		entries = append([]value.Entry{{Key: str("nginx::stream"), Value: yes()}}, s.entries("stream_cfg_prepend", "stream_cfg_prepend")...)
	}
	if len(entries) > 0 {
		last := entries[len(entries)-1].Key
		im.comments[last] = append(s.trailing, im.comments[last]...)
	}
	return entries
}

// A declaration is a block as a title and its parameters. It is nil for a
// block that must stay text.
type declaration struct {
	title    string
	params   []value.Entry
	comments []string
}

// declarations gives the servers, upstreams and maps of a block to their collections.
func (s *draft) declarations(servers string, server func(*directive.Directive) *declaration) {
	for _, d := range s.block.Body {
		if d.Form != directive.Block || !s.free(d) {
			continue
		}
		var name string
		var made *declaration
		switch d.Name {
		case "server":
			name, made = servers, server(d)
		case "upstream":
			name, made = "nginx_upstreams", s.upstream(d)
		case "map":
			name, made = "string_mappings", s.stringMap(d)
		case "geo":
			if s.block.Name == "http" {
				name, made = "geo_mappings", s.geo(d)
			}
		}
		if made == nil || !isFileName(made.title) || s.titles[name+" "+made.title] {
			directive.Walk(d.Body, func(inner *directive.Directive) { delete(s.typed, inner) })
			continue
		}
		s.titles[name+" "+made.title] = true
		if s.block.Name == "stream" && d.Name != "server" {
			made.params = append([]value.Entry{{Key: str("context"), Value: str("stream")}}, made.params...)
		}
		s.declare(name, made, d)
	}
}

func (s *draft) declare(collection string, made *declaration, d *directive.Directive) bool {
	key := str(made.title)
	s.comments[key] = made.comments
	return s.addEntry(collection, value.Entry{Key: key, Value: hash(made.params...)}, d)
}

func isFileName(title string) bool {
	const longest = 200
	return title != "" && len(title) <= longest && !strings.ContainsFunc(title, func(r rune) bool { return r <= ' ' || r >= 0x7f || r == '/' || r == '\\' })
}
