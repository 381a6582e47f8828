package facts

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

// An Inventory is PuppetDB's answer to the query inventory {}, split by certname. Each part is left
// as text, so that a host's facts are parsed only while it is compiled.
type Inventory map[string]json.RawMessage

// IsInventory reports whether a file of facts holds a list of hosts, and not one host's hash.
func IsInventory(file *source.File) bool { return strings.HasPrefix(strings.TrimSpace(file.Text), "[") }

// ReadInventory returns the hosts in file.
func ReadInventory(file *source.File, r *report.Report) Inventory {
	const hint = "Make it with: puppet query 'inventory {}'"
	var parts []json.RawMessage
	if err := json.Unmarshal([]byte(file.Text), &parts); err != nil {
		pos := source.Whole(file.Name)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			pos = file.At(1+strings.Count(file.Text[:syntax.Offset], "\n"), 0)
		}
		r.Errorf(report.Syntax, pos, "this is no answer of PuppetDB: %v", err).Hint(hint)
		return nil
	}
	hosts := Inventory{}
	for i, part := range parts {
		var host struct {
			Certname string
			Facts    *struct{ Href string }
		}
		switch err := json.Unmarshal(part, &host); {
		case err != nil || host.Certname == "" || host.Facts == nil || host.Facts.Href != "":
			r.Errorf(report.WrongType, source.Whole(file.Name), "item %d of this list is not a host with its certname and its facts", i+1).Hint(hint)
			return nil
		case !isFileName(host.Certname):
			r.Errorf(report.UnsafeFact, source.Whole(file.Name), "the certname %q could not name a host's directory", host.Certname)
		case hosts[host.Certname] != nil:
			r.Errorf(report.Repeated, source.Whole(file.Name), "the host %q is listed twice", host.Certname)
		default:
			hosts[host.Certname] = part
		}
	}
	if len(parts) == 0 {
		r.Errorf(report.MissingFact, source.Whole(file.Name), "this answer of PuppetDB lists no host")
	}
	return hosts
}

func isFileName(name string) bool {
	return fs.ValidPath(name) && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, "/\\:") && !slices.ContainsFunc([]rune(name), func(c rune) bool { return c < ' ' })
}
