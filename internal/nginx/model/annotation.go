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

// Annotated returns the directives of b that have such a comment.
func (b *Block) Annotated() []*directive.Directive { return b.annotated }
