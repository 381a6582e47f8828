package diff

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A File is one that a side writes beside its directives, such as passwords or a script.
type File struct {
	Text string
	Pos  source.Pos
}

// changedFiles returns those whose content differs. No walk reads them, so each is undecided.
func changedFiles(from, to Side) (changed []routing.UndecidedBlock) {
	var readers map[string][]*directive.Directive
	for _, name := range slices.Sorted(maps.Keys(to.Files)) {
		old, wasThere := from.Files[name]
		now := to.Files[name]
		if !wasThere || old.Text == now.Text {
			continue
		}
		if readers == nil {
			readers = byFileName(to.Body)
		}
		u := routing.UndecidedBlock{Block: "file " + name, Reason: "its content changes, and is not followed", Blocks: 1, Position: report.RangeOf(now.Pos).Position}
		for _, d := range readers[path.Base(name)] {
			switch {
			case d.Name == "auth_basic_user_file" && hasNewUser(old.Text, now.Text):
				u.Reason, u.MayOpen = "it has a new user", true
			case d.Name == "ssl_client_certificate", d.Name == "ssl_crl", route.IsCode(d):
				u.MayOpen = true
			}
		}
		changed = append(changed, u)
	}
	return changed
}

// byFileName lists directives by the last part of each argument, since a path may be absolute or not.
func byFileName(body []*directive.Directive) map[string][]*directive.Directive {
	found := map[string][]*directive.Directive{}
	directive.Walk(body, func(d *directive.Directive) {
		for _, arg := range d.Args {
			found[path.Base(arg)] = append(found[path.Base(arg)], d)
		}
	})
	return found
}

func hasNewUser(old, now string) bool {
	users := map[string]bool{}
	for line := range strings.Lines(old) {
		user, _, _ := strings.Cut(line, ":")
		users[user] = true
	}
	for line := range strings.Lines(now) {
		if user, _, isEntry := strings.Cut(line, ":"); isEntry && !users[user] && !strings.HasPrefix(user, "#") {
			return true
		}
	}
	return false
}
