package deploy

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/host/disk"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Diff returns a unified diff of the directives that from had and that to gets, or "" if
// only comments, spacing or permissions differ. The two are one change, or the halves of
// a rename. With secrets, it hides those.
func (p *Plan) Diff(from, to disk.Change, secrets *report.Secrets) string {
	name := func(side, path string, e *disk.Entry) string {
		if e == nil {
			return "/dev/null"
		}
		return side + "/" + strings.TrimPrefix(path, "/")
	}
	before, after := p.canonical(from.Path, from.Old), p.canonical(to.Path, to.New)
	if from.Path != to.Path && from.Old.Link != "" && unnumbered(before) == unnumbered(after) {
		return "" // the link only follows its target
	}
	text := string(diff.Diff(name("a", from.Path, from.Old), []byte(before), name("b", to.Path, to.New), []byte(after)))
	_, text, _ = strings.Cut(text, "\n") // the line that names both
	if secrets == nil || text == "" {
		return text
	}
	if !p.wasSecret[from.Path] && !slices.Contains(p.after.Secret, to.Path) {
		return secrets.Hide(text)
	}
	body, compiled := p.goal.Bodies[to.Path]
	secret := secretLines(body, secrets)
	// A rollback has only the text, in which any line may be one.
	return hide(text, func(line string) bool { return !compiled || secret[line] }, secrets)
}

// hide leaves only the name of each directive that holds a secret. What an older
// secret was is not known, so in such a file every removed line counts as one.
func hide(diff string, isSecret func(line string) bool, secrets *report.Secrets) string {
	const headers = 2
	lines := strings.Split(strings.TrimSuffix(diff, "\n"), "\n")
	for i, line := range lines[headers:] {
		if line == "" || line[0] == '@' {
			continue
		}
		statement := strings.TrimSpace(line[1:])
		if statement == "}" || line[0] != '-' && !isSecret(statement) {
			continue
		}
		name, _, _ := strings.Cut(statement, " ")
		if len(known.Directives(name)) == 0 { // the key of a map may be the secret
			name = ""
		}
		lines[headers+i] = line[:strings.Index(line[1:], statement)+1] + strings.TrimSpace(name+" "+report.Hidden)
	}
	return secrets.Hide(strings.Join(lines, "\n") + "\n")
}

// secretLines returns the canonical lines of the directives that hold a secret.
func secretLines(body []*directive.Directive, secrets *report.Secrets) map[string]bool {
	lines := map[string]bool{}
	directive.Walk(body, func(d *directive.Directive) {
		if HoldsSecret(d, secrets) {
			head := *d
			head.Body = nil
			for line := range strings.Lines(syntax.Canonical([]*directive.Directive{&head})) {
				lines[strings.TrimSpace(line)] = true
			}
		}
	})
	return lines
}

// HoldsSecret reports whether d was made from a decrypted value.
func HoldsSecret(d *directive.Directive, secrets *report.Secrets) bool {
	return secrets.In(d.Pos, d.Name+" "+d.Comment, d.Args)
}
