package check

import (
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// readBuffer is the size of the buffer through which nginx reads its files. A word or
// a comment must fit in it, together with what ends it.
const readBuffer = 4096

func tooLong(c *rule.Context, b *model.Block) {
	for _, d := range b.Body {
		checkLength(c, b, d)
	}
	for _, child := range b.Blocks {
		if child.Context == 0 { // no rule is run within a table, or another module's block
			directive.Walk(child.Body, func(d *directive.Directive) { checkLength(c, child, d) })
		}
	}
}

func checkLength(c *rule.Context, b *model.Block, d *directive.Directive) {
	if len(d.Comment) >= readBuffer {
		for line := range strings.SplitSeq(d.Comment, "\n") {
			if len(line) >= readBuffer {
				c.Reportf(b, d, "this comment is too long for nginx, which reads less than %d bytes to a line", readBuffer).Hint("Split it into several lines.")
			}
		}
	}
	if d.Form == directive.Code { // Lua has a reader of its own
		return
	}
	longest := spaceTaken(d.Name, len(d.Args) == 0)
	for i, arg := range d.Args {
		longest = max(longest, spaceTaken(arg, i == len(d.Args)-1))
	}
	if longest >= readBuffer {
		c.Reportf(b, d, "an argument here is too long for nginx, which reads less than %d bytes to a word", readBuffer).
			Hint("Split it. Where it may hold variables, give each part to a set and join those.")
	}
}

// spaceTaken returns the least room that a word takes in the buffer, however it is quoted.
func spaceTaken(word string, isLast bool) int {
	n := len(word)
	if !isLast {
		n++ // the space after it
	}
	if n == readBuffer-1 && strings.ContainsAny(word, " ;") && !strings.Contains(word, `\`) {
		n++ // the closing quote
	}
	return n
}
