package importer

import (
	"net/netip"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/nginx/quote"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func (im *importer) stringMap(block *directive.Directive) *declaration {
	if len(block.Args) != 2 || len(block.Args[0]) < len("$a") {
		return nil
	}
	made := im.table(source.Map, block, "mappings", func(string) bool { return true })
	if made != nil {
		made.params = append([]value.Entry{{Key: str("string"), Value: str(word(block.Args[0]))}}, made.params...)
	}
	return made
}

func (im *importer) geo(block *directive.Directive) *declaration {
	made := im.table(source.Geo, block, "networks", func(key string) bool {
		_, err := netip.ParseAddr(key[:strings.IndexAny(key+"/", "/-")])
		return err == nil
	})
	if made == nil || len(block.Args) > 2 {
		return nil
	}
	if hash(made.params...).Get("networks") == nil {
		made.params = append(made.params, value.Entry{Key: str("networks"), Value: hash()})
	}
	if len(block.Args) == 2 {
		made.params = append([]value.Entry{{Key: str("address"), Value: str(quote.Word(block.Args[0]))}}, made.params...)
	}
	return made
}

// table returns the declaration of a map or a geo. Each line must become a parameter, or
// an entry of the parameter named by keys. Otherwise it returns nil, since neither kind
// has a parameter for raw text.
func (im *importer) table(kind source.Kind, block *directive.Directive, keys string, isKey func(string) bool) *declaration {
	title, isVariable := strings.CutPrefix(block.Last(), "$")
	if !isVariable || strings.HasPrefix(title, "$") || im.fallback[block] != nil {
		return nil
	}
	s := im.draft(decode.Kind(kind), block)
	s.fill(anyFit)
	for _, d := range block.Body {
		if !s.free(d) {
			continue
		}
		if d.Form != directive.Statement || len(d.Args) != 1 || !isKey(d.Name) ||
			!s.addEntry(keys, value.Entry{Key: scalar(word(d.Name)), Value: scalar(word(d.Args[0]))}, d) {
			return nil
		}
	}
	entries := s.entries("", "")
	return &declaration{title, entries, s.trailing}
}
