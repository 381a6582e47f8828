package param

import (
	_ "embed"
	"strings"
	"sync"
)

// meaningTable holds the comments of package schema, which reflection cannot read.
//
//go:embed meanings.tsv
var meaningTable string

type meaning struct{ doc, example string }

var meanings = sync.OnceValue(func() map[string]meaning {
	byName := map[string]meaning{}
	for line := range strings.Lines(meaningTable) {
		if fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); len(fields) == 3 {
			byName[fields[0]] = meaning{fields[1], fields[2]}
		}
	}
	return byName
})

func (s *Spec) meaning() meaning {
	return meanings()[s.Kind.Struct.Name()+"."+s.Kind.Struct.Field(s.field).Name]
}

// Doc returns what the parameter means, in whole sentences.
func (s *Spec) Doc() string {
	if s.IsPassedOn() {
		doc := s.passedTo.Doc()
		return "For location /: " + strings.ToLower(doc[:1]) + doc[1:]
	}
	return s.meaning().doc
}

// Example returns a value for the parameter as YAML, or "" if its type says enough.
func (s *Spec) Example() string {
	if example := s.meaning().example; example != "" || !s.IsPassedOn() {
		return example
	}
	return s.passedTo.Example()
}
