package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/schema"
)

// settings decodes the keys under nginxgen::.
func (d *decoder) settings(entries []value.Entry) schema.Settings {
	kind, decl := Kind(source.Settings), &source.Decl{Kind: source.Settings}
	given := d.bindAll(kind, decl, entries)
	var settings schema.Settings
	// One setting picks the defaults of the others, so it is read before them.
	for range 2 {
		delete(d.prototypes, kind)
		d.fill(kind.Instance(&settings), decl, given)
		d.site.Settings = settings
	}
	return settings
}

// A Waiver is one code of nginxgen::allow, with one title or, for all, none.
type Waiver struct {
	Code  *value.Value
	Title string
}

// Waivers returns what nginxgen::allow lists among the settings. Decode reports any mistake in it.
func Waivers(settings []value.Entry) []Waiver {
	var waivers []Waiver
	for _, item := range value.NewHash(settings, source.Pos{}).Get("nginxgen::allow").List() {
		if item.IsScalar() {
			waivers = append(waivers, Waiver{Code: item})
		}
		for _, e := range item.Entries {
			if e.Value.Is(value.Bool) && e.Value.Truthy() {
				waivers = append(waivers, Waiver{Code: e.Key})
			}
			for _, title := range e.Value.Items {
				waivers = append(waivers, Waiver{e.Key, title.Text})
			}
		}
	}
	return waivers
}
