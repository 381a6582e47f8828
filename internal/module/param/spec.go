// Package param reads the one place where a parameter is declared: a field in
// package schema. Its comment gives the meaning and an example, and its tags the rest.
//
//	param     its name, then any of: required; ours (Puppet's module lacks it);
//	          extra (ours, and a directive whose place does not matter, which a
//	          server, a location or the http block writes with no code);
//	          ignored (it has no bearing on the configuration)
//	type      its Puppet type
//	default   text, [a, list], $name, $sibling, $nginx::parameter or $host::fact;
//	          ${sibling} and ${nginx::parameter} may have text after them
//	safe      the default that takes the place of the module's, by the mend safe-values
//	none      drop or keep its default under nginxgen::defaults: none; without this
//	          tag, a default is dropped if it becomes a directive
//	nginx     the directive that it becomes, then its Quoting, Shape and Sort, and any
//	          of: unique (drop repeated items); onoff (write a boolean as on or off)
//	needs     the parameters without which it has no effect: name, !name,
//	          name=value or kind.name, separated by commas
//	when      that condition in words, for messages, where needs cannot say it
//	implied   the parameter of the implied location / that a server passes it to
//	defaults  for a collection, the parameter that holds its defaults
//	since     the first release of the module that has it, or unreleased; an extra
//	          with this tag is not ours
//	old       the name that it had in an earlier release
package param

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
)

// A Spec is one parameter of one kind.
type Spec struct {
	Kind          *Kind
	Name          string
	Type          *ptype.Type
	Default, Safe Default
	// Unasked is set if the default writes something that the user did not ask for.
	Unasked                        bool
	Required, Ours, Extra, Ignored bool
	Since                          release.Release
	Old                            string
	Needs                          []Need
	Implied                        string

	// Directive is "" for a parameter that is not one directive.
	Directive string
	// Prefix goes before the value: "weight=".
	Prefix  string
	Quoting Quoting
	Shape   Shape
	Sort    Sort
	// Unique drops repeated items, as the module does.
	Unique bool
	// OnOff makes true and false on and off, though the type is String.
	OnOff bool

	// Of is the kind of a collection's declarations, or that which defaults are for.
	Of *Kind
	// Defaults is the parameter that holds a collection's defaults.
	Defaults *Spec

	// when replaces Needs in messages.
	when string
	// passedTo is the parameter of a location that this one only hands its value to.
	passedTo *Spec
	field    int
}

// Quoting says how a value's text becomes arguments.
type Quoting string

const (
	// Word is one argument, in the user's own quotes or in none.
	Word Quoting = ""
	// Words is any number of arguments, read as nginx reads them.
	Words Quoting = "words"
	// Text is one argument, every character as it stands.
	Text Quoting = "text"
	// Quoted is one argument that the module puts in double quotes.
	Quoted Quoting = "quoted"
	// SingleQuoted is one argument that the module puts in single quotes.
	SingleQuoted Quoting = "single-quoted"
	// Raw is nginx text, joined as it stands.
	Raw Quoting = "raw"
	// Directives is any of the forms of a directive parameter.
	Directives Quoting = "directives"
)

// A Shape says how many directives a value becomes.
type Shape string

const (
	// Joined is one directive, with every item as an argument.
	Joined Shape = ""
	// Each is one directive for each item.
	Each Shape = "each"
	// Keyed is one directive for each key of a hash, with the key first.
	Keyed Shape = "pairs"
	// Flag is a directive without arguments, if the value is true.
	Flag Shape = "flag"
	// IfOn is "on" if the value is, and otherwise nothing.
	IfOn Shape = "if-on"
	// Path is Joined, and its first item is a directory that nginx needs.
	Path Shape = "path"
)

// A Sort is the order that the module gives the hash of a directive parameter.
type Sort string

const (
	// Unsorted keeps the written order.
	Unsorted Sort = ""
	// BySubkeys keeps the order of keys, and sorts the keys of hashes within.
	BySubkeys Sort = "subkeys"
	// ByKeys sorts keys at both levels.
	ByKeys Sort = "keys"
	// AllowFirst is ByKeys with allow before all else.
	AllowFirst Sort = "allow-first"
	// ByPairs is ByKeys for an array of pairs too.
	ByPairs Sort = "pairs"
)

// IsCollection reports whether s holds declarations, by title.
func (s *Spec) IsCollection() bool { return s.Of != nil && s.goType().Kind() == reflect.Slice }

func (s *Spec) goType() reflect.Type { return s.Kind.Struct.Field(s.field).Type }

// Key returns the name under which s is written in data.
func (s *Spec) Key() string { return s.Kind.Prefix() + s.Name }

func newSpec(kind *Kind, field int, tag tags, types map[string]*ptype.Type) *Spec {
	names := strings.Split(tag.Get("param"), ",")
	s := &Spec{
		Kind: kind, Name: names[0], field: field,
		Required: slices.Contains(names, "required"),
		Ours:     slices.Contains(names, "ours") || slices.Contains(names, "extra") && tag.Get("since") == "",
		Extra:    slices.Contains(names, "extra"),
		Since:    release.Release(tag.Get("since")),
		Ignored:  slices.Contains(names, "ignored"),
		Default:  ParseDefault(tag.Get("default")), Safe: ParseDefault(tag.Get("safe")),
		Old: tag.Get("old"), Needs: parseNeeds(tag.Get("needs")), when: tag.Get("when"), Implied: tag.Get("implied"),
	}
	text := tag.Get("type")
	s.Type = types[text]
	if s.Type == nil {
		t, err := ptype.Parse(text, nil)
		if err != nil {
			panic(fmt.Sprintf("schema: %s.%s: %v", kind.Name, s.Name, err))
		}
		s.Type, types[text] = t, t
	}
	s.readNginxTag(tag.Get("nginx"))
	s.Unasked = tag.Get("none") == "drop" || tag.Get("none") == "" && (s.Directive != "" || s.Implied != "")
	return s
}

func (s *Spec) readNginxTag(tag string) {
	head, options, _ := strings.Cut(tag, ",")
	s.Directive, s.Prefix, _ = strings.Cut(head, " ")
	for option := range strings.SplitSeq(options, ",") {
		switch sort, isSort := strings.CutPrefix(option, "sort="); {
		case isSort:
			s.Sort = Sort(sort)
		case option == "unique":
			s.Unique = true
		case option == "onoff":
			s.OnOff = true
		case slices.Contains([]Shape{Each, Keyed, Flag, IfOn, Path}, Shape(option)):
			s.Shape = Shape(option)
		case slices.Contains([]Quoting{Word, Words, Text, Quoted, SingleQuoted, Raw, Directives}, Quoting(option)):
			s.Quoting = Quoting(option)
		default:
			panic(fmt.Sprintf("schema: %s.%s: unknown option %q", s.Kind.Name, s.Name, option))
		}
	}
}

// follow fills in what a server's parameter shares with the one that it is
// passed to, unless it has a directive of its own too.
func (s *Spec) follow(target *Spec) {
	if s.Directive != "" {
		return
	}
	s.passedTo, s.OnOff, s.Quoting = target, target.OnOff, target.Quoting
	s.Needs = append([]Need{{Parameter: "use_default_location"}}, target.Needs...)
}

// IsGuard reports whether s becomes a directive that keeps clients out.
func (s *Spec) IsGuard() bool { return known.IsGuard(s.Directive) }

// IsPassedOn reports whether s is a server's parameter that only its location / writes.
func (s *Spec) IsPassedOn() bool { return s.passedTo != nil }
