package report_test

import (
	"fmt"
	"strings"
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

func TestAShortSecretLeavesTheWordsOfAMessageAlone(t *testing.T) {
	var r report.Report
	r.Secrets.Add("the")
	r.Errorf(report.InvalidValue, source.Pos{}, "the value %s", report.Textf("is the word %q", "the"))
	d := r.List()[0]
	assert.Equal(t, []string{`the value is the word "[secret]"`, `the value is the word "…"`, "[secret]"}, append([]string{d.Message, d.Pattern}, d.Values...))
}

func TestAForeignMessageAboutASecretLosesOnlyWhatItQuotes(t *testing.T) {
	pos := (&source.File{Name: "a.yaml"}).At(1, 1)
	var r report.Report
	r.Secrets.UsedAt(pos)
	r.Errorf(report.Deploy, pos, "%s", report.Foreign(`unknown "ses" variable, 100%`))
	assert.Equal(t, "unknown [secret] variable, 100%", r.List()[0].Message)
}

func TestARefusalIsAnErrorOnlyWhereTheReportRefuses(t *testing.T) {
	for _, refuses := range []bool{false, true} {
		r := report.Report{Refuses: refuses}
		r.Refusef(report.NoEffect, source.Pos{}, "%s is idle", &source.Decl{Kind: source.Server, Title: "a"})
		_, err := r.Verdict(false)
		assert.Equal(t, refuses, err != nil)
		assert.Equal(t, refuses, strings.Contains(r.List()[0].Hint, `{no-effect: ["a"]}`))
	}
}

func TestAFixIsOfferedOnlyWhereTheInputSpellsItOut(t *testing.T) {
	fixOf := func(text string, offer func(*report.Entry)) string {
		var r report.Report
		offer(r.Errorf(report.InvalidValue, (&source.File{Name: "a", Text: text}).At(1, 0), "wrong"))
		return fmt.Sprint(r.List()[0].Fix)
	}
	replace := func(e *report.Entry) { e.Replace("gzpi", "gzip") }
	add := func(e *report.Entry) { e.AddBeside("allow", "deny", "['all']") }
	assert.Equal(t, `a:1:7: "gzip"`, fixOf("  é: [gzpi on]", replace))
	assert.Equal(t, "<nil>", fixOf("gzpi_types a", replace))
	assert.Equal(t, "<nil>", fixOf("[gzpi on, gzpi off]", replace))
	assert.Equal(t, `a:1:1: "  deny: ['all']\n"`, fixOf("  allow: [a]", add))
	assert.Equal(t, `a:1:1: "  deny => ['all'],\n"`, fixOf("  allow => [a],", add))
	assert.Equal(t, "<nil>", fixOf("b: {allow: [a]}", add))
}
