package ptype

import (
	"slices"
	"sync"
)

// A Cache lets the hosts of a fleet share types, whose patterns are slow to compile. The zero
// Cache is ready, and safe for concurrent use.
type Cache struct {
	mu     sync.Mutex
	byText map[string]cachedType
}

type cachedType struct {
	*Type
	// aliases are the answers that it was read with.
	aliases []aliasAnswer
}

type aliasAnswer struct {
	name, definition string
	ok               bool
}

// Parse is the function Parse, with nil for an error. It asks for the aliases even of a type that
// it has read before, since they may differ.
func (c *Cache) Parse(text string, aliases Aliases) *Type {
	const mostKept = 10_000 // a type may hold a host's facts
	ask := func(name string) aliasAnswer {
		definition, ok := aliases(name)
		return aliasAnswer{name, definition, ok}
	}
	c.mu.Lock()
	known, found := c.byText[text]
	c.mu.Unlock()
	if found && !slices.ContainsFunc(known.aliases, func(a aliasAnswer) bool { return ask(a.name) != a }) {
		return known.Type
	}
	var fresh cachedType
	if t, err := Parse(text, func(name string) (string, bool) {
		a := ask(name)
		fresh.aliases = append(fresh.aliases, a)
		return a.definition, a.ok
	}); err == nil {
		fresh.Type = t
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byText == nil {
		c.byText = map[string]cachedType{}
	}
	if len(c.byText) < mostKept {
		c.byText[text] = fresh
	}
	return fresh.Type
}
