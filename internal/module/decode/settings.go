package decode

import (
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/bound"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/schema"
	"github.com/nginxgen/nginxgen/source"
)

// settings decodes the keys under nginxgen::, and with them what the site is to be like.
func (d *decoder) settings(in Input) {
	kind, decl, entries := Kind(source.Settings), &source.Decl{Kind: source.Settings}, in.Settings
	if in.ChosenDefaults != "" {
		key, chosen := value.NewString("nginxgen::defaults", source.Pos{}), value.NewString(string(in.ChosenDefaults), source.Pos{})
		entries = value.Overlay(entries, []value.Entry{{Key: key, Value: chosen}})
	}
	d.fill(kind.Instance(&d.site.Settings), decl, d.bindAll(kind, decl, entries))
	d.site.Style = styleOf(d.site.Settings)
	d.site.Mends = d.site.Mends.Without(in.Unmended)
}

// A Style is what the settings say of the output.
type Style struct {
	Mends mend.Set
	// Refuses is set if a fault whose meaning is not plain is an error, and not a warning.
	Refuses bool
	// MayEscape is set if the user's text may close a block that it did not open.
	MayEscape bool
	// Bare is set if nothing is written that the user did not give.
	Bare bool
	// AsWritten is set if the user chose the written order for everything.
	AsWritten bool
}

func styleOf(settings bound.Settings) (style Style) {
	defaults, order := settings.Defaults.Get(), settings.Order.Get()
	style.Bare, style.MayEscape = defaults == schema.NoDefaults, defaults == schema.PuppetDefaults
	style.AsWritten = order == "written" || order == "" && defaults == schema.ModernDefaults
	if defaults == schema.SafeDefaults || defaults == schema.ModernDefaults {
		style.Mends, style.Refuses = mend.All, true
	}
	if order != "" || style.AsWritten { // an order that the user chose is no mend
		style.Mends = style.Mends.Without(mend.Only(mend.WrittenOrder))
	}
	return style
}

// KeepsOrder reports whether locations and keys come as written wherever that decides a request.
func (s Style) KeepsOrder() bool { return s.AsWritten || s.Mends.Has(mend.WrittenOrder) }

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
