package deploy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/host/nginx"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Blame is where the user wrote what nginx refuses. The zero Blame is nowhere.
type Blame struct {
	Pos  source.Pos
	Decl *source.Decl
}

// blame finds the directive that a refusal is about. nginx gives a line only for what it finds
// while it reads that line. Other refusals name a file, a variable, an address or a table.
func (f *flatFile) blame(refusal *nginx.Refusal) Blame {
	if 0 < refusal.Line && refusal.Line <= len(f.origins) {
		return f.origins[refusal.Line-1].blame()
	}
	if strings.Contains(refusal.Message, "could not build server_names_hash") {
		return f.longestName().blame()
	}
	isSuspect := suspectsOf(refusal.Message)
	for _, at := range f.origins {
		if isSuspect(at.Directive) {
			return at.blame()
		}
	}
	return Blame{}
}

func (o origin) blame() Blame {
	if o.Directive == nil {
		return Blame{}
	}
	return Blame{o.Pos, o.within}
}

// longestName returns the server_name with the name that is least likely to fit a bucket.
func (f *flatFile) longestName() (found origin) {
	longest := 0
	for _, at := range f.origins {
		for _, name := range at.Args {
			if at.Name == "server_name" && !strings.HasPrefix(name, "~") && len(name) > longest {
				found, longest = at, len(name)
			}
		}
	}
	return found
}

// suspectsOf returns a test for the directives that a message may be about.
func suspectsOf(message string) func(*directive.Directive) bool {
	find := func(pattern string) string {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(message); found != nil {
			return found[1]
		}
		return ""
	}
	if name := find(`unknown "([^"]+)" variable`); name != "" {
		use := regexp.MustCompile(`(?i)\$\{?` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `\b`)
		return func(d *directive.Directive) bool { return slices.ContainsFunc(d.Args, use.MatchString) }
	}
	if port := find(`bind\(\) to \S*?([^:\s]+) `); port != "" {
		return func(d *directive.Directive) bool {
			return d.Name == "listen" && d.Arg(0)[strings.LastIndex(d.Arg(0), ":")+1:] == port
		}
	}
	quoted, role := find(`"([^"]+)"`), roleOf(message)
	names := func(arg string) bool { return arg == quoted || len(arg) > 1 && strings.HasSuffix(quoted, "/"+arg) }
	return func(d *directive.Directive) bool {
		return quoted != "" && strings.HasSuffix(d.Name, role) && slices.ContainsFunc(d.Args, names)
	}
}

// roleOf returns how the name of a directive ends, if a message says what nginx took its file for.
// Another site may give the same file a role that it fits.
func roleOf(message string) string {
	switch {
	case strings.Contains(message, "certificate key"), strings.Contains(message, "PrivateKey"):
		return "ssl_certificate_key"
	case strings.Contains(message, "cannot load certificate"), strings.Contains(message, "use_certificate"):
		return "ssl_certificate"
	case strings.Contains(message, "DHparams"):
		return "ssl_dhparam"
	}
	return ""
}
