package model

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
)

// A Match is what a location, a key of a map or a server name matches.
type Match struct {
	Kind     MatchKind
	Pattern  string
	Caseless bool
}

// A MatchKind is a location's modifier.
type MatchKind uint8

const (
	// Prefix has no modifier.
	Prefix MatchKind = iota
	// FinalPrefix is ^~, which stops the search for a regex.
	FinalPrefix
	// Exact is =.
	Exact
	// Regex is ~ or ~*.
	Regex
	// Named is @name.
	Named
	// Malformed is what nginx refuses.
	Malformed
)

// LocationMatch reads the arguments of a location.
func LocationMatch(args []string) Match {
	switch len(args) {
	case 1:
		if exact, ok := strings.CutPrefix(args[0], "="); ok {
			return Match{Kind: Exact, Pattern: exact}
		}
		if prefix, ok := strings.CutPrefix(args[0], "^~"); ok {
			return Match{Kind: FinalPrefix, Pattern: prefix}
		}
		if strings.HasPrefix(args[0], "@") {
			return Match{Kind: Named, Pattern: args[0]}
		}
		return KeyMatch(args[0])
	case 2:
		switch args[0] {
		case "=":
			return Match{Kind: Exact, Pattern: args[1]}
		case "^~":
			return Match{Kind: FinalPrefix, Pattern: args[1]}
		case "~", "~*":
			return Match{Kind: Regex, Pattern: args[1], Caseless: args[0] == "~*"}
		}
	}
	return Match{Kind: Malformed}
}

// KeyMatch reads one word that is a regex if it starts with ~.
func KeyMatch(key string) Match {
	pattern, isRegex := strings.CutPrefix(key, "~")
	if !isRegex {
		return Match{Pattern: key}
	}
	pattern, caseless := strings.CutPrefix(pattern, "*")
	return Match{Kind: Regex, Pattern: pattern, Caseless: caseless}
}

// IsPrefix reports whether m matches paths by their start.
func (m Match) IsPrefix() bool { return m.Kind == Prefix || m.Kind == FinalPrefix }

// LocationArgs splits what follows the word location. All after the modifier is
// one pattern, so that spaces and braces need no quotes.
func LocationArgs(match string) []string {
	match = strings.TrimSpace(match)
	if i := strings.IndexAny(match, " \t"); i > 0 {
		if args := []string{match[:i], syntax.Word(strings.TrimSpace(match[i:]))}; LocationMatch(args).Kind != Malformed {
			return args
		}
	}
	return []string{syntax.Word(match)}
}
