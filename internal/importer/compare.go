package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/conf"
	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/source"
)

// An order knows where nginx cares about order. Each directive has one or more
// classes, and two blocks are the same if each class has the same directives in
// the same order.
type order struct {
	reader *conf.Reader
	// included holds the classes of each include, which are those of its contents.
	included map[string][]string
}

// The classes that hold directives of several names.
const (
	rewrites  = "rewrites"
	accesses  = "access rules"
	regexes   = "regexes"
	logs      = "logs"
	balancing = "ways of balancing"
	modules   = "directives of other modules"
)

// classes returns those of d, which stands in parent. The first is d's own.
func (o *order) classes(parent, d *directive.Directive) []string {
	if d.Name == "include" && len(d.Args) == 1 {
		return o.classesOfInclude(parent, d)
	}
	if class := classOf(parent, d); class != modules || !strings.HasPrefix(d.Name, "set_") {
		return []string{class}
	}
	return []string{modules, rewrites}
}

func classOf(parent, d *directive.Directive) string {
	switch parent.Name {
	case "map":
		if strings.HasPrefix(d.Name, "~") {
			return regexes
		}
		return d.Name
	case "geo":
		if d.Name == "default" || d.Name == "proxy" || len(d.Args) == 0 {
			return d.Name
		}
		return "networks"
	case "upstream":
		if d.Name != "server" && d.Name != "zone" && !strings.HasPrefix(d.Name, "keepalive_") {
			return balancing
		}
	}
	switch directive.Phase(d.Name) {
	case "rewrite":
		return rewrites
	case "access":
		return accesses
	}
	switch d.Name {
	case "location":
		if directive.LocationMatch(d.Args).Kind == directive.Regex {
			return regexes
		}
		return d.String()
	case "upstream", "map", "geo":
		return d.Name + " " + d.Last()
	case "log_format", "access_log":
		return logs
	case "proxy_redirect": // its default is read from the proxy_pass before it
		if d.Arg(0) == "default" {
			return "proxy_pass"
		}
	}
	if len(known.Directives(d.Name)) == 0 {
		return modules
	}
	return d.Name
}

func (o *order) classesOfInclude(parent, include *directive.Directive) []string {
	key := parent.Name + " " + include.Args[0]
	if classes, seen := o.included[key]; seen {
		return classes
	}
	if o.included == nil {
		o.included = map[string][]string{}
	}
	classes := []string{"include " + include.Args[0]}
	o.included[key] = classes // for a file that includes itself
	files, found := o.reader.Files(include)
	for _, file := range files {
		for _, d := range file.Body {
			if d.Form != directive.Comment {
				classes = append(classes, o.classes(parent, d)...)
			}
		}
	}
	if !found {
		classes = append(classes, guessedClasses(parent, path.Base(include.Args[0]))...)
	}
	slices.Sort(classes[1:])
	o.included[key] = slices.Compact(classes)
	return o.included[key]
}

// guessedClasses returns what a file out of sight might hold. Unless it is one
// that comes with nginx, that is anything whose order matters.
func guessedClasses(parent *directive.Directive, file string) []string {
	switch file {
	case "mime.types":
		return []string{"types"}
	case "fastcgi_params", "fastcgi.conf":
		return []string{"fastcgi_param"}
	case "uwsgi_params", "scgi_params":
		return []string{strings.TrimSuffix(file, "s")}
	case "proxy_params":
		return []string{"proxy_set_header"}
	}
	classes := []string{"unseen files", rewrites, accesses, regexes, balancing, "server", "networks", "fastcgi_param", "uwsgi_param", "error_page", "index"}
	if parent.Name == "http" || parent.Name == "stream" { // where a log format may be defined
		classes = append(classes, logs)
	}
	return classes
}

// A difference is one class of one block that did not come back as it was.
type difference struct {
	block *directive.Directive
	class string
	// members are the original's directives of that class.
	members    []*directive.Directive
	hasInclude bool
}

func (d difference) pos() source.Pos {
	if len(d.members) > 0 {
		return d.members[0].Pos
	}
	return d.block.Pos
}

// compare returns how got differs from the block original.
func (o *order) compare(original, got *directive.Directive) (differences []difference) {
	if sameBody(original.Body, got.Body) {
		return nil
	}
	names, wanted := o.grouped(original)
	extra, have := o.grouped(got)
	for _, class := range append(names, slices.DeleteFunc(extra, func(class string) bool { return wanted[class] != nil })...) {
		if !slices.EqualFunc(wanted[class], have[class], sameHead) {
			hasInclude := slices.ContainsFunc(wanted[class], func(d *directive.Directive) bool { return d.Name == "include" })
			differences = append(differences, difference{original, class, wanted[class], hasInclude})
			continue
		}
		for i, d := range wanted[class] {
			if d.Form == directive.Block && o.classes(original, d)[0] == class {
				differences = append(differences, o.compare(d, have[class][i])...)
			}
		}
	}
	return differences
}

func (o *order) grouped(block *directive.Directive) (names []string, members map[string][]*directive.Directive) {
	members = map[string][]*directive.Directive{}
	for _, d := range block.Body {
		// An empty events is always written, and an empty http never.
		if isComment(d) || (d.Name == "events" || d.Name == "http") && !slices.ContainsFunc(d.Body, isDirective) {
			continue
		}
		for _, class := range o.classes(block, d) {
			if members[class] == nil {
				names = append(names, class)
			}
			members[class] = append(members[class], d)
		}
	}
	return names, members
}

func sameHead(a, b *directive.Directive) bool {
	return a.Name == b.Name && a.Form == b.Form && slices.Equal(a.Args, b.Args)
}

// sameBody is the quick answer for a block of statements that kept their order.
func sameBody(a, b []*directive.Directive) bool {
	return slices.EqualFunc(a, b, func(a, b *directive.Directive) bool { return sameHead(a, b) && a.Form != directive.Block })
}

func isComment(d *directive.Directive) bool   { return d.Form == directive.Comment }
func isDirective(d *directive.Directive) bool { return !isComment(d) }
