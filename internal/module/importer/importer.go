// Package importer turns an existing nginx configuration into nginxgen's YAML.
//
// The tags in package schema say which parameter writes which directive, and the importer uses
// them in reverse. It then verifies the result: the YAML is compiled and compared with the
// original, and any block that differs is made again with more of its directives left as text.
package importer

import (
	"strings"
	"unicode/utf8"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Result is a configuration as YAML.
type Result struct {
	YAML string
	// Total counts the directives inside server blocks, and Typed those of them that
	// became typed parameters.
	Total, Typed int
}

// A Compiler returns the directives that some YAML stands for.
type Compiler func(yaml string) ([]*directive.Directive, error)

type importer struct {
	// isSiteFile is set if the configuration is only a part of the http block.
	isSiteFile bool
	order      *order
	// fallback holds how much of each block must stay text, from earlier rounds.
	fallback map[*directive.Directive]*fallback
	// allText is the last resort, for YAML that does not even compile.
	allText bool

	// These are made anew in each round.
	comments map[*value.Value][]string
	typed    map[*directive.Directive]bool
	titles   map[string]bool
	// numbers holds the last number that a title got to make it unique.
	numbers map[string]int
}

// Import returns body, which reader has read, as YAML. It returns nil, having
// reported where, if that does not give the same configuration back.
func Import(body []*directive.Directive, reader *conf.Reader, compile Compiler, r *report.Report) *Result {
	body = seatComments(followIncludes(body, reader, r))
	root := wholeOf(body, r)
	requireUTF8(root, r)
	if r.Errors() > 0 {
		return nil
	}
	im := &importer{order: &order{reader: reader}, fallback: map[*directive.Directive]*fallback{}, isSiteFile: model.ContextOf(body) != known.Main}
	for {
		im.comments, im.typed = map[*value.Value][]string{}, map[*directive.Directive]bool{}
		im.titles, im.numbers = map[string]bool{}, map[string]int{}
		yaml, err := im.write(im.document(root, reader))
		if err != nil {
			r.Errorf(report.Import, source.Pos{}, "this configuration cannot be written as YAML: %v", err)
			return nil
		}
		result := &Result{YAML: string(yaml)}
		compiled, err := compile(result.YAML)
		if err != nil && !im.allText {
			im.allText = true
			continue
		}
		if err != nil {
			r.Errorf(report.Import, source.Pos{}, "the YAML for this configuration does not compile: %v", err)
			return nil
		}
		differences := im.order.compare(root, syntax.Root(compiled))
		if len(differences) == 0 {
			im.count(root, false, result)
			return result
		}
		if !im.fallBack(differences) {
			for _, d := range differences {
				r.Errorf(report.Import, d.pos(), "the YAML does not give back the %s of this block as they are here", d.group)
			}
			return nil
		}
	}
}

// requireUTF8 reports the bytes that nginx takes and YAML cannot hold.
func requireUTF8(root *directive.Directive, r *report.Report) {
	directive.Walk(root.Body, func(d *directive.Directive) {
		if !utf8.ValidString(d.Name + " " + strings.Join(d.Args, " ")) {
			r.Errorf(report.Import, d.Pos, "this directive is not UTF-8, so YAML cannot hold it").
				Hint("Save the file as UTF-8, or move the directive to a file of its own and include that.")
		}
	})
}

// followIncludes replaces each include that holds servers, upstreams or maps.
func followIncludes(body []*directive.Directive, reader *conf.Reader, r *report.Report) []*directive.Directive {
	holds := map[string]bool{}
	var declares func(body []*directive.Directive) bool
	declares = func(body []*directive.Directive) (found bool) {
		directive.Walk(body, func(d *directive.Directive) {
			if d.Form == directive.Block {
				found = found || strings.Contains(" server upstream map geo events http stream mail ", " "+d.Name+" ")
			} else if d.Name == "include" && len(d.Args) == 1 {
				files, _ := reader.Files(d)
				for _, file := range files {
					if _, seen := holds[file.Path]; !seen {
						holds[file.Path] = false // for a file that includes itself
						holds[file.Path] = declares(file.Body)
					}
					found = found || holds[file.Path]
				}
			}
		})
		return found
	}
	return conf.Expand(body, func(include *directive.Directive) ([]conf.Included, bool) {
		files, found := reader.Files(include)
		if declares([]*directive.Directive{include}) {
			reader.WarnOfUnread(include)
			return files, !found
		}
		if !found && conf.IsGlob(include.Args[0]) && !reader.MatchesNothing(include) && !strings.Contains(include.Args[0], "modules") {
			r.Warnf(report.UnreadableFile, include.Pos, "%q cannot be read, so it stays an include, with any servers in it", include.Args[0]).
				Hint("If this is a copy of the configuration, give its top directory with --root.")
		}
		return nil, true
	}, r)
}

// wholeOf returns body as the top level of an nginx.conf.
func wholeOf(body []*directive.Directive, r *report.Report) *directive.Directive {
	switch model.ContextOf(body) {
	case known.Main:
		return syntax.Root(body)
	case known.HTTP:
	default:
		r.Errorf(report.Import, body[0].Pos, "this file is meant for the inside of a block").Hint("Import the file that includes it.")
	}
	return syntax.Root([]*directive.Directive{{Name: "http", Form: directive.Block, Body: body}})
}

// A fallback says how much of one block must stay text.
type fallback struct {
	includes bool
	groups   map[model.OrderGroup]bool
	whole    bool
}

// fallBack leaves more of each differing block as text, one step at a time, and reports
// whether any block had a step left. First its includes stay text, then the directives
// that differ, and then all of it.
func (im *importer) fallBack(differences []difference) (changed bool) {
	var steps []func()
	for _, d := range differences {
		c := im.fallback[d.block]
		if c == nil {
			c = &fallback{groups: map[model.OrderGroup]bool{}}
			im.fallback[d.block] = c
		}
		switch {
		case d.hasInclude && !c.includes:
			steps = append(steps, func() { c.includes = true })
		case !c.groups[d.group]:
			steps = append(steps, func() { c.groups[d.group] = true })
		case !c.whole:
			steps = append(steps, func() { c.whole = true })
		}
	}
	for _, step := range steps {
		step()
	}
	return len(steps) > 0
}

func (im *importer) count(block *directive.Directive, inServer bool, result *Result) {
	for _, d := range block.Body {
		if inServer && d.Form != directive.Comment {
			result.Total++
			if im.typed[d] {
				result.Typed++
			}
		}
		if d.Name != "types" && len(known.Directives(d.Name)) > 0 { // other blocks hold no directives of nginx's
			im.count(d, inServer || d.Name == "server", result)
		}
	}
}

func (im *importer) write(document *value.Value) ([]byte, error) {
	moved := func(v *value.Value) *value.Value {
		escaped := value.Escaped(v)
		im.comments[escaped] = im.comments[v]
		return escaped
	}
	return value.YAML(document.Map(moved), value.Comments{Before: func(v *value.Value) []string { return im.comments[v] }})
}
