package value

import "strings"

// EmptyKeys returns the keys, at any depth, after which nothing at all is written: not even null.
func EmptyKeys(entries []Entry) (keys []*Value) {
	(&Value{Kind: Hash, Entries: entries}).Find(func(v *Value) bool {
		for _, e := range v.Entries {
			if pos := e.Key.Pos; e.Value.Is(Null) && e.Value.Problem() == nil && pos.Known() && pos.Line > 0 {
				line, _, _ := strings.Cut(pos.File.Line(int(pos.Line)), " #")
				if strings.HasSuffix(strings.TrimSpace(line), ":") {
					keys = append(keys, e.Key)
				}
			}
		}
		return false
	})
	return keys
}
