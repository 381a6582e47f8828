package decode

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/source"
)

//go:embed mime.txt
var mimeTable string

// MIMETypes returns the default mime_types: file extensions by media type.
var MIMETypes = sync.OnceValue(func() *value.Value {
	types := value.NewHash(nil, source.Pos{})
	for line := range strings.Lines(mimeTable) {
		name, extensions, _ := strings.Cut(strings.TrimSpace(line), " ")
		types.Entries = append(types.Entries, value.Entry{
			Key:   value.NewString(name, source.Pos{}),
			Value: value.NewString(extensions, source.Pos{}),
		})
	}
	return types
})

// DefaultMIMETypes returns the default mime_types of a release.
func DefaultMIMETypes(r release.Profile) *value.Value {
	if !r.Has(release.OldMIMETypes) {
		return MIMETypes()
	}
	var entries []value.Entry
	for _, e := range MIMETypes().Entries {
		if e.Key.Text == "font/woff" {
			e.Key = e.Key.As(value.String, "application/font-woff")
		}
		if !slices.Contains([]string{"avif", "woff2", "wasm", "odg", "odp", "ods", "odt"}, e.Value.Text) {
			entries = append(entries, e)
		}
	}
	return value.NewHash(entries, source.Pos{})
}
