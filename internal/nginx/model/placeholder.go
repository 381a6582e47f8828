package model

import (
	"regexp"
	"strings"
	"sync"
)

// A placeholder is a ${NAME} in capitals, which envsubst fills in before nginx reads the file.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[A-Z_][A-Z0-9_]*\}`) })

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
