package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/inspect/check"
	"github.com/nginxgen/nginxgen/internal/inspect/lint"
	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/source"
)

const generatedNotice = "<!-- Generated. To update: go test ./internal/manual -update -->\n"

// ReferencePage returns docs/reference.md.
func ReferencePage() string {
	var page strings.Builder
	page.WriteString(generatedNotice + "# Parameters\n\n" +
		"`nginxgen explain KIND.PARAMETER` prints one of these with an example. A name marked † is nginxgen's own,\n" +
		"so Puppet would refuse data that uses it. `Nginx::Directives` is [any form of directives](directives.md).\n\n")
	var links []string
	for _, k := range decode.Kinds() {
		links = append(links, fmt.Sprintf("[%[1]s](#%[1]s)", k.Name))
	}
	page.WriteString(strings.Join(links, " · ") + "\n")
	for _, k := range decode.Kinds() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n| Parameter | Type | Default | Meaning |\n| --- | --- | --- | --- |\n", k.Name, whereDeclared(k))
		for _, s := range k.Specs {
			name := code(s.Name)
			if s.Ours && k.Name != source.Settings {
				name += " †"
			}
			remarks := slices.DeleteFunc(Remarks(s), func(remark string) bool { return remark == oursRemark })
			fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", name, code(s.Type.String()), defaultCell(s), cell(strings.Join(append([]string{s.Doc()}, remarks...), " ")))
		}
	}
	return page.String()
}

func whereDeclared(k *param.Kind) string {
	if k.Prefix() != "" {
		return "Keys that start with `" + k.Prefix() + "`."
	}
	var places []string
	for _, parent := range decode.Kinds() {
		for _, s := range parent.Specs {
			if s.Of == k && s.IsCollection() && parent.Prefix() != "" {
				places = append(places, "`"+s.Key()+"`")
			} else if s.Of == k && s.IsCollection() {
				places = append(places, "the `"+s.Name+"` of any "+string(parent.Name))
			}
		}
	}
	return "Declared by title in " + strings.Join(places, " or ") + "."
}

func defaultCell(s *param.Spec) string {
	switch from := s.Default.From; {
	case s.Required, from == param.FromTitle, from == param.FromFacts:
		return defaultOf(s)
	case from == param.NoDefault && s.Safe.From == param.NoDefault:
		return ""
	}
	return code(defaultOf(s))
}

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "*", `\*`, "_", `\_`).Replace(text)
}
func code(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }

// CodesPage returns docs/codes.md.
func CodesPage() string {
	var page strings.Builder
	page.WriteString(generatedNotice + "# Codes\n\n" +
		"Every diagnostic has one of these. `nginxgen explain CODE` prints its reason with a bad example and a good one.\n" +
		"[`nginxgen::allow`](checks.md) waives any that is a warning or [a refusal](defaults.md#refusals).\n")
	section := func(title string, codes []report.Explanation) {
		fmt.Fprintf(&page, "\n## %s\n\n| Code | Reason |\n| --- | --- |\n", title)
		slices.SortFunc(codes, func(a, b report.Explanation) int { return strings.Compare(string(a.Code), string(b.Code)) })
		for _, c := range codes {
			fmt.Fprintf(&page, "| %s | %s |\n", code(string(c.Code)), strings.ReplaceAll(cell(c.Reason), "<", `\<`))
		}
	}
	explained := func(rules []rule.Rule) (codes []report.Explanation) {
		for _, r := range rules {
			codes = append(codes, explanationOf(r))
		}
		return codes
	}
	section("Reading and compiling", report.Explanations())
	section("What nginx would refuse", explained(check.Rules()))
	section("What nginx would load, but should not", explained(lint.Rules()))
	return page.String()
}
