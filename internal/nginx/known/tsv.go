package known

import (
	"iter"
	"strings"
)

// A row is the unread fields of a line of a table.
type row string

// rows yields the lines of a table, without comments and blank lines.
func rows(table string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := range strings.Lines(table) {
			line = strings.TrimRight(line, "\r\n")
			if line != "" && line[0] != '#' && !yield(row(line)) {
				return
			}
		}
	}
}

// next takes the next field. A table writes "-" for an empty one.
func (r *row) next() string {
	field, rest, _ := strings.Cut(string(*r), "\t")
	*r = row(rest)
	if field == "-" {
		return ""
	}
	return field
}
