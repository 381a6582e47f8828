package decode

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/base/value"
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
