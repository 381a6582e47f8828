package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/source"
)

func TestListHasEachMistakeOnceInSourceOrder(t *testing.T) {
	file := &source.File{Name: "a.yaml", Text: "one\n  two\n"}
	var r report.Report
	for _, title := range []string{"a", "b"} {
		r.Errorf(report.WrongType, file.At(2, 0), "%s has a shared fault", &source.Decl{Kind: source.Server, Title: title})
	}
	r.Warnf(report.NoEffect, file.At(1, 1), "idle")
	assert.EqualError(t, r.List(), `a.yaml:1:1: warning: idle [no-effect]
a.yaml:2:3: error: server "a" has a shared fault [wrong-type]`)
}

func TestAWaiverDropsOnlyWarningsWithinItsTitle(t *testing.T) {
	server := &source.Decl{Kind: source.Server, Title: "a"}
	var r report.Report
	r.Waive(report.Repeated, "a")
	r.Warnf(report.Repeated, source.Pos{}, "within").In(&source.Decl{Kind: source.Location, Title: "/", Parent: server})
	r.Warnf(report.Repeated, source.Pos{}, "elsewhere")
	r.Errorf(report.Repeated, source.Pos{}, "fatal").In(server)
	assert.EqualError(t, r.List(), "warning: elsewhere [repeated]\nerror: fatal [repeated]")
}

func TestSecretsAreHidden(t *testing.T) {
	file := &source.File{Name: "a.yaml", Text: "one\ntwo\n"}
	var r report.Report
	r.Secrets.Add(`open "sesame"`)
	r.Secrets.UsedAt(file.At(2, 1))
	r.Errorf(report.InvalidValue, file.At(1, 1), "%q and %q", `open "sesame"`, "plain")
	r.Errorf(report.InvalidValue, file.At(2, 1), "the word %q", "open")
	assert.EqualError(t, r.List(), `a.yaml:1:1: error: "[secret]" and "plain" [invalid-value]
a.yaml:2:1: error: the word [secret] [invalid-value]`)
}

func TestHideLeavesNoPartOfASecret(t *testing.T) {
	var s report.Secrets
	for _, secret := range []string{"shop", "shop-Zx81", "81Qw", "e", `a"b`} {
		s.Add(secret)
	}
	for text, want := range map[string]string{
		"/shop-Zx81/shop": "/[secret]/[secret]",
		"shop-Zx81Qw!":    "[secret]!",
		`"a\"b"`:          `"[secret]"`,
		"plain":           "plain",
	} {
		assert.Equal(t, want, s.Hide(text))
	}
}
