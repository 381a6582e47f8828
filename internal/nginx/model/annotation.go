package model

import (
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// Annotation returns the words of d's comment, if that starts with "nginxgen:".
func Annotation(d *directive.Directive) (words []string, isOurs bool) {
	if d.Comment == "" {
		return nil, false
	}
	rest, isOurs := strings.CutPrefix(strings.ToLower(strings.TrimLeft(d.Comment, "# \t")), "nginxgen:")
	return strings.Fields(strings.ReplaceAll(rest, ",", " ")), isOurs
}

// AcceptsOpening reports whether d has the comment "nginxgen: accept opened".
func AcceptsOpening(d *directive.Directive) bool {
	words, isOurs := Annotation(d)
	return isOurs && len(words) > 1 && words[0] == "accept" && words[1] == "opened"
}

// Annotated returns the directives of b whose comments start with "nginxgen:".
func (b *Block) Annotated() []*directive.Directive { return b.annotated }
