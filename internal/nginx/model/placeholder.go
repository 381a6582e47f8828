package model

import (
	"regexp"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(syntax.Placeholder) })

// HasPlaceholder reports whether part of a word is not known until the file is filled in.
func HasPlaceholder(word string) bool {
	return strings.Contains(word, "${") && placeholder().MatchString(word)
}

// Placeholders returns those of a word, as they are written.
func Placeholders(word string) []string {
	if !HasPlaceholder(word) {
		return nil
	}
	return placeholder().FindAllString(word, -1)
}

func isPlaceholder(word string) bool { return word != "" && placeholder().FindString(word) == word }
