package render

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// standApart reports whether a blank line goes between two directives of block.
func standApart(block, previous, next *directive.Directive) bool {
	switch {
	case previous.Form == directive.Comment:
		return false
	case previous.Form != directive.Statement || next.Form != directive.Statement:
		return true
	}
	return (block.Name == "http" || block.Name == "server") && topic(previous.Name) != topic(next.Name)
}

// topic returns the family of a directive, for those families that are usually long enough
// to be set off by blank lines.
func topic(name string) string {
	switch family, _, _ := strings.Cut(name, "_"); family {
	case "gzip", "proxy", "ssl":
		return family
	case "http2":
		return "ssl"
	}
	return ""
}

// isTable reports whether a block holds keys and values, and not directives.
func isTable(block *directive.Directive) bool {
	return block.Name == "map" || block.Name == "geo" || block.Name == "types"
}

// valueColumn returns where the values of a table line up, or 0 in any other
// block. A very long key does not push the others out.
func valueColumn(block *directive.Directive) int {
	const widest = 40
	column := 0
	if isTable(block) {
		for _, d := range block.Body {
			if width := len(quote.Word(d.Name)) + 1; width <= widest && len(d.Args) > 0 {
				column = max(column, width)
			}
		}
	}
	return column
}
