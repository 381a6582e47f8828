// Package pcre answers questions about a regular expression as nginx compiles
// it: with PCRE2, over bytes, and with "\n" as the only newline.
//
// It reads the syntax that configurations use. At anything rarer (recursion,
// conditions, verbs, Unicode properties), and where releases of PCRE2 disagree,
// it stops, and each function gives its conservative answer, such as "cannot tell".
package pcre

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

// ErrUnknown means that this package cannot tell what PCRE2 would do.
var ErrUnknown = errors.New("cannot tell how PCRE matches this pattern")

// Check returns an error only if PCRE2 is sure to refuse the pattern.
func Check(pattern string) error {
	if _, err := parse(pattern, false); !errors.Is(err, ErrUnknown) {
		return err
	}
	return nil
}

// Names returns the names of the pattern's captures, from left to right. For a
// pattern that it cannot read, it returns all that look like one.
func Names(pattern string) []string {
	if !strings.Contains(pattern, "(?") {
		return nil
	}
	var names []string
	if t, err := parse(pattern, false); err == nil {
		for _, capture := range t.captures {
			if capture.name != "" {
				names = append(names, capture.name)
			}
		}
		return names
	}
	for _, match := range namedGroup().FindAllStringSubmatch(pattern, -1) {
		names = append(names, match[1])
	}
	return names
}

var namedGroup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\(\?(?:P?<|')(\w+)[>']`)
})
