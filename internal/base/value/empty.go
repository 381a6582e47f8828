package value

import (
	"strings"

	"github.com/nginxgen/nginxgen/source"
)

// EmptyKeys returns the keys, at any depth, after which nothing at all is written: not even null.
func EmptyKeys(entries []Entry) (keys []*Value) {
	lines := map[*source.File][]string{}
	(&Value{Kind: Hash, Entries: entries}).Find(func(v *Value) bool {
		for _, e := range v.Entries {
			if pos := e.Key.Pos; e.Value.Is(Null) && e.Value.Problem() == nil && pos.Known() && pos.Line > 0 {
				if lines[pos.File] == nil {
					lines[pos.File] = strings.Split(pos.File.Text, "\n")
				}
				line, _, _ := strings.Cut(lines[pos.File][min(int(pos.Line), len(lines[pos.File]))-1], " #")
				if strings.HasSuffix(strings.TrimSpace(line), ":") {
					keys = append(keys, e.Key)
				}
			}
		}
		return false
	})
	return keys
}
