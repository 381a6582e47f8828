package lower

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

const passwordsDir = "passwords"

// passwordFile writes the auth_basic_user_file of a declaration: that which it names, or else one
// that is made of its users.
func (l *lowerer) passwordFile(d param.Declaration, file, users param.Field) {
	b := l.use(users)
	if b == nil {
		l.put(file)
		return
	}
	if file.IsSet() {
		l.conflict(file, users).Hint("nginx reads one file of passwords. Remove either.")
	}
	name := path.Join(passwordsDir, passwordsName(param.Decl(d)))
	if l.passwords[name] == nil {
		content := value.NewString(l.passwordLines(b), b.Value.Pos)
		content.Taint = &value.Taint{Secret: true}
		l.passwords[name] = &File{Path: name, Decl: param.Decl(d), Verbatim: &Verbatim{File: files.File{Path: name, Pos: b.Value.Pos, Ensure: files.Regular, Content: content}}}
	}
	l.add(b.Value.Pos, "auth_basic_user_file", path.Join(l.site.ConfDir.Get(), name))
}

// passwordsName returns a name that stays while the declaration's title does. A location's title is
// a path or a regex, so a digest stands for it.
func passwordsName(decl *source.Decl) string {
	if decl.Kind == source.Server {
		return visible(sanitized(decl.Title)) + ".htpasswd"
	}
	stem, digest := "location", sha256.New()
	for ; decl != nil; decl = decl.Parent {
		fmt.Fprintf(digest, "%q", decl.Title)
		if decl.Kind == source.Server {
			stem = visible(sanitized(decl.Title))
		}
	}
	return fmt.Sprintf("%s-%.6x.htpasswd", stem, digest.Sum(nil))
}

func (l *lowerer) passwordLines(b *param.Binding) string {
	var lines strings.Builder
	if len(b.Value.Entries) == 0 {
		l.refuseEmptyGuard(b.Spec, b.Value)
	}
	for _, e := range l.distinct(b.Spec, b.Value.Entries) {
		name, hash := e.Key.Text, strings.TrimSpace(e.Value.Text)
		l.report.Secrets.Add(hash)
		switch {
		case strings.Contains(name, ":") || strings.HasPrefix(name, "#") || strings.ContainsFunc(name, unicode.IsControl):
			l.report.Errorf(report.InvalidValue, e.Key.Pos, "the user name %q cannot hold a colon or a control character, or start with #", name).In(l.decl)
		case !isPasswordHash(hash) && !(l.Placeholders && e.Value.IsSecret()):
			l.report.Errorf(report.InvalidValue, e.Key.Pos, "what is given for %q is not the hash of a password", name).In(l.decl).
				Hint("Make one with: openssl passwd -6")
		}
		fmt.Fprintf(&lines, "%s:%s\n", name, hash)
	}
	return lines.String()
}

// isPasswordHash reports whether text has the form of crypt's $id$salt$hash, or of nginx's {SCHEME}data.
// Any other text would be taken for a DES hash, and a password that was given as it is would never match.
func isPasswordHash(text string) bool {
	hasScheme := slices.ContainsFunc([]string{"{SHA}", "{SSHA}", "{PLAIN}"}, func(scheme string) bool {
		return strings.HasPrefix(text, scheme) && len(text) > len(scheme)
	})
	isCrypt := strings.HasPrefix(text, "$") && strings.Count(text, "$") >= 3
	return (hasScheme || isCrypt) && !strings.Contains(text, ":") && !strings.ContainsFunc(text, unicode.IsControl)
}

// passwordFiles adds those that are needed. The workers read them at each request.
func (l *lowerer) passwordFiles() {
	for _, name := range slices.Sorted(maps.Keys(l.passwords)) {
		f := l.passwords[name]
		f.Access = Access{Owner: l.site.GlobalOwner.Get(), Group: cmp.Or(l.site.Workers, l.site.GlobalGroup.Get()), Mode: 0o640, ModeGiven: true}
		l.decl = f.Decl
		if _, free := l.claimPath(passwordsDir, strings.TrimPrefix(name, passwordsDir+"/")); free {
			l.tree.Files = append(l.tree.Files, f)
		}
	}
	l.decl = param.Decl(&l.site.Config)
}
