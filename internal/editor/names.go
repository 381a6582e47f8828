package editor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A mention is a directive that defines or uses a name.
type mention struct {
	kind    WordKind
	name    string
	defines bool
	pos     source.Pos
	// server is set for a named location, which each server has of its own.
	server source.Pos
}

// nameTakenBy returns the kind of name that a directive's argument is, and what goes before it.
func nameTakenBy(directive string) (kind WordKind, prefix string, found bool) {
	switch {
	case model.IsPass(directive):
		return Upstream, "", true
	case directive == "limit_req":
		return Zone, "zone=", true
	case slices.Contains([]string{"limit_conn", "proxy_cache", "fastcgi_cache", "uwsgi_cache", "scgi_cache"}, directive):
		return Zone, "", true
	case directive == "try_files" || directive == "error_page":
		return NamedLocation, "", true
	}
	return 0, "", false
}

func mentionsIn(results []*nginxgen.Result) (list []mention) {
	var walk func(body []*directive.Directive, server source.Pos)
	walk = func(body []*directive.Directive, server source.Pos) {
		for _, d := range body {
			list = append(list, mentionsOf(d, server)...)
			if d.Name == "server" {
				walk(d.Body, posOf(d))
			} else {
				walk(d.Body, server)
			}
		}
	}
	for _, r := range results {
		walk(r.Directives(), source.Pos{})
	}
	return list
}

func posOf(d *directive.Directive) source.Pos {
	if d.Decl != nil && d.Form == directive.Block && d.Name != "location" {
		return d.Decl.Pos.Or(d.Pos).Written()
	}
	return d.Pos.Or(cmp.Or(d.Decl, &source.Decl{}).Pos).Written()
}

func mentionsOf(d *directive.Directive, server source.Pos) (list []mention) {
	add := func(kind WordKind, name string, defines bool) {
		m := mention{kind: kind, name: name, defines: defines, pos: posOf(d)}
		if kind == NamedLocation {
			m.server = server
		}
		if name != "" && (kind != NamedLocation || name[0] == '@') && !slices.ContainsFunc(list, func(other mention) bool { return other.kind == kind && other.name == name }) {
			list = append(list, m)
		}
	}
	model.EachVariable(d, func(name string, _ model.Definer) { add(Variable, name, true) })
	zone, size, _ := model.ZoneOf(d)
	add(Zone, zone, size != "")
	switch kind, prefix, takesName := nameTakenBy(d.Name); {
	case d.Form == directive.Code:
		return list
	case d.Name == "upstream":
		add(Upstream, d.Arg(0), true)
	case d.Name == "location":
		add(NamedLocation, d.Arg(0), true)
	case !takesName:
	case kind == Upstream:
		add(kind, model.ParseTarget(d.Arg(0)).Host, false)
	case kind == NamedLocation:
		add(kind, d.Last(), false)
	case prefix != "":
		zone, _ := model.Option(d, "zone")
		add(kind, zone, false)
	default:
		add(kind, d.Arg(0), false)
	}
	for _, arg := range d.Args {
		for piece := range model.Pieces(arg) {
			add(Variable, strings.ToLower(piece.Variable), false)
		}
	}
	return list
}

// at returns the range of the name itself, or of the directive if the input spells that in another way.
func (m mention) at() diag.Range {
	whole := report.RangeOf(m.pos)
	if !m.pos.Known() || whole.Line == 0 {
		return diag.Range{}
	}
	for n := whole.Line; n <= max(whole.Line, whole.EndLine); n++ {
		line, from := m.pos.File.Line(n), 0
		if n == whole.Line {
			from = len(string([]rune(line)[:min(max(whole.Column-1, 0), utf8.RuneCountInString(line))]))
		}
		for _, word := range nameWord().FindAllStringIndex(line[from:], -1) {
			text := line[from+word[0] : from+word[1]]
			if m.kind == Variable { // its name ends at a dot or a dash
				text = text[:strings.IndexAny(text+".", ".-")]
			}
			if strings.EqualFold(text, m.name) {
				column := utf8.RuneCountInString(line[:from+word[0]]) + 1
				return diag.Range{Position: diag.Position{File: whole.File, Line: n, Column: column}, EndLine: n, EndColumn: column + len(text)}
			}
		}
	}
	return whole
}

var nameWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@?[\w.-]+`) })

// lineAndColumn counts as a diagnostic does.
func (d Document) lineAndColumn(offset int) (line, column int) {
	before := strings.TrimPrefix(d.Text[:offset], byteOrderMark)
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func (d Document) holds(pos source.Pos, line int) bool {
	return pos.Known() && int(pos.Line) <= line && line <= int(max(pos.Line, pos.EndLine)) && isSameFile(pos.File.Name, d.Path)
}

// Mentions returns where the name at an offset is defined, and where it is used.
func (d Document) Mentions(offset int, results []*nginxgen.Result) (definitions, uses []diag.Range) {
	line, column := d.lineAndColumn(offset)
	all := mentionsIn(results)
	i := slices.IndexFunc(all, func(m mention) bool {
		if !d.holds(m.pos, line) {
			return false
		}
		at := m.at() // the cursor may be on a $ before it
		return at.Line == line && at.Column-1 <= column && column <= at.EndColumn
	})
	if i < 0 {
		return nil, nil
	}
	seen := map[diag.Range]bool{{}: true}
	for _, m := range all {
		if m.kind != all[i].kind || !strings.EqualFold(m.name, all[i].name) || m.server != all[i].server {
			continue
		}
		switch at := m.at(); {
		case seen[at]:
		case m.defines:
			seen[at], definitions = true, append(definitions, at)
		default:
			seen[at], uses = true, append(uses, at)
		}
	}
	return definitions, uses
}
