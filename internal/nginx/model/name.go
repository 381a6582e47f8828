package model

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A ServerName is one argument of a server_name.
type ServerName struct {
	Text      string
	Server    *Block
	Directive *directive.Directive
}

// Names returns the names of the HTTP servers on s, in the order that nginx reads them.
func (s *Socket) Names() []ServerName {
	if s.Protocol != known.HTTP {
		return nil
	}
	names := make([]ServerName, 0, len(s.Listens))
	for _, l := range s.Listens {
		for d := range l.Server.All("server_name") {
			for _, name := range d.Args {
				names = append(names, ServerName{name, l.Server, d})
			}
		}
	}
	return names
}

// Regex returns the name's regex, if it is one. nginx makes it case-insensitive only
// if it holds a capital letter.
func (n ServerName) Regex() (Match, bool) {
	pattern, isRegex := strings.CutPrefix(n.Text, "~")
	return Match{Kind: Regex, Pattern: pattern, Caseless: pattern != strings.ToLower(pattern)}, isRegex
}

// NameKeys returns the keys that a host name takes in nginx's table of names.
// .example.com takes two: example.com and *.example.com.
func NameKeys(name string) []string {
	name = strings.ToLower(name)
	if domain, both := strings.CutPrefix(name, "."); both {
		return []string{domain, "*." + domain}
	}
	return []string{name}
}
