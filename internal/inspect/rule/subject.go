package rule

import (
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/parallel"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Subject is a configuration, and what is known of its surroundings.
type Subject struct {
	Root *model.Block
	// Version is that of nginx, or "" if it is not known.
	Version string
	// Open is set if nginx will also read files that are not in Root. Those might define any name.
	Open bool
	// IsPart is set for a site file or a snippet, which leaves most definitions to nginx.conf.
	IsPart bool
	// Declared is set if Root was compiled from declarations, so that a hint may name parameters.
	Declared bool
	// External are the names that the user says are defined elsewhere.
	External map[Name]bool
}

// A Name is something that one directive defines and others use.
type Name struct {
	Kind NameKind
	Name string
}

// A NameKind is a sort of name, spelled as in nginxgen::external.
type NameKind string

// The sorts of name.
const (
	Directives NameKind = "directives"
	Variables  NameKind = "variables"
	Zones      NameKind = "zones"
	LogFormats NameKind = "log_formats"
	Upstreams  NameKind = "upstreams"
)

// A survey is what one pass over the whole configuration finds, for rules to share.
type survey struct {
	Sockets []*model.Socket
	// Upstreams holds the first of each name, in lower case, by protocol.
	Upstreams map[known.Context]map[string]*model.Block
	// Variables holds those that the configuration defines, by protocol.
	Variables map[known.Context]map[string]bool
	// Assigned holds the values that set and map give each variable.
	Assigned map[string][]string
	// Zones holds the directive that first gives each zone of shared memory a size.
	Zones map[string]*directive.Directive
}

func surveyOf(s *Subject) *survey {
	const blocksAtOnce = 1024
	found := &survey{
		Upstreams: map[known.Context]map[string]*model.Block{known.HTTP: {}, known.Stream: {}},
		Variables: map[known.Context]map[string]bool{known.HTTP: {}, known.Stream: {}, known.Mail: {}, 0: {}},
		Assigned:  map[string][]string{},
		Zones:     map[string]*directive.Directive{},
	}
	var sockets sync.WaitGroup
	sockets.Go(func() { found.Sockets = s.Root.Sockets() })
	defer sockets.Wait()
	blocks := slices.Collect(s.Root.Each(^known.Context(0)))
	for _, b := range blocks {
		if b.Name != "upstream" {
			continue
		}
		if name := strings.ToLower(b.Arg(0)); found.Upstreams[b.Protocol()][name] == nil {
			found.Upstreams[b.Protocol()][name] = b
		}
	}
	for _, span := range parallel.Spans(len(blocks), blocksAtOnce, func(from, to int) []sighting { return definitionsIn(blocks[from:to]) }) {
		for _, seen := range span {
			s.Open = s.Open || seen.directive.Name == "include"
			found.note(found.Variables[seen.block.Protocol()], seen.directive)
		}
	}
	return found
}

// definitionsIn returns the few directives that define a variable or a zone, or include a file that may.
func definitionsIn(blocks []*model.Block) (found []sighting) {
	for _, b := range blocks {
		for _, d := range b.Body {
			_, _, defines := model.ZoneOf(d)
			model.EachVariable(d, func(string, model.Definer) { defines = true })
			if defines || d.Name == "include" && !known.IsStock(d.Arg(0)) {
				found = append(found, sighting{b, d})
			}
		}
	}
	return found
}

func (s *survey) note(variables map[string]bool, d *directive.Directive) {
	model.EachVariable(d, func(name string, by model.Definer) {
		variables[name] = true
		switch by {
		case model.BySet, model.BySubrequest:
			s.Assigned[name] = append(s.Assigned[name], d.Arg(1))
		case model.ByTable:
			for _, entry := range d.Body {
				s.Assigned[name] = append(s.Assigned[name], entry.Args...)
			}
		}
	})
	if zone, size, defines := model.ZoneOf(d); defines && size != "" && s.Zones[zone] == nil {
		s.Zones[zone] = d
	}
}
