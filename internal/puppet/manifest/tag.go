package manifest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest/function"
	"github.com/nginxgen/nginxgen/source"
)

// tagsOf returns the tags that names give: each that is valid, and its parts between ::.
func tagsOf(names ...string) (tags []string) {
	for _, name := range names {
		name = strings.ToLower(name)
		isValid := name != "" && !strings.ContainsAny(name[:1], ":.-") && !strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_:.-", r)
		})
		if isValid {
			tags = append(tags, name)
		}
		if isValid && strings.Contains(name, "::") {
			tags = append(tags, strings.Split(name, "::")...)
		}
	}
	return tags
}

func (r *resource) ownTags() []string {
	return append(tagsOf(append(r.param("tag").Texts(), r.typeName, r.title.Text)...), r.tags...)
}

// allTags adds the tags of every class and resource that led to r.
func (r *resource) allTags() []string {
	if r.origin != nil {
		return r.origin.tags
	}
	tags := r.ownTags()
	for s := r.scope; s != nil; s = s.container {
		tags = append(tags, s.tags...)
		if s.resource != nil {
			tags = append(tags, s.resource.ownTags()...)
		}
	}
	return tags
}

// hasTag is the query tag == wanted.
func (r *resource) hasTag(wanted *value.Value, pos source.Pos) *value.Value {
	tags := r.allTags()
	if slices.ContainsFunc(wanted.Texts(), func(tag string) bool { return slices.Contains(tags, strings.ToLower(tag)) }) {
		return value.NewBool(true, pos)
	}
	return cmp.Or(function.FirstUnknown(r.param("tag")), r.param("*"), value.NewBool(false, pos))
}

// tag is the function that tags the class or the resource being run.
func (e *evaluator) tag(c *invocation) *value.Value {
	tags := tagsOf(value.NewArray(c.Args, c.Pos).Texts()...)
	if s := e.scope.owner(); s.resource != nil {
		s.resource.tags = append(s.resource.tags, tags...)
	} else {
		s.tags = append(s.tags, tags...)
	}
	return nil
}
