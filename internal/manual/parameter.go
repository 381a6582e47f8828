package manual

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/module/release"
	"github.com/nginxgen/nginxgen/internal/puppet/ptype"
	"github.com/nginxgen/nginxgen/source"
)

// Example returns a value for a parameter, as YAML. Where the type has few
// values, it is one other than the default.
func Example(s *param.Spec) string {
	switch core := s.Type.Core(); {
	case s.Example() != "":
		return s.Example()
	case strings.HasSuffix(s.Name, "_template"):
		return s.Default.Text
	case core.Base == ptype.Boolean:
		return fmt.Sprint(s.Default.Text != "true")
	case core.Base == ptype.Enum && core.Choices[0] == cmp.Or(s.Safe.Text, s.Default.Text):
		return core.Choices[1]
	}
	return s.Type.Example()
}

// defaultOf returns a parameter's default in words.
func defaultOf(s *param.Spec) string {
	switch def := s.Default; {
	case s.Required:
		return "required"
	case s.Safe.From != param.NoDefault:
		return s.Safe.String()
	case def.From == param.NoDefault:
		return "none"
	case def.From == param.FromTitle:
		return "the title"
	case def.From == param.FromFacts && def.Name == "mime_types":
		return "the usual types"
	case def.From == param.FromFacts && def.Name == "nginx_version":
		return "the fact nginx_version"
	case def.From == param.FromFacts:
		return "by operating system"
	case def.Text == "":
		return strings.TrimPrefix(def.String(), "$")
	}
	return s.Default.String()
}

const oursRemark = "Puppet's module lacks it."

// Remarks returns the sentences that follow a parameter's meaning.
func Remarks(s *param.Spec) []string {
	var remarks []string
	if s.IsConditional() {
		remarks = append(remarks, "It has an effect only "+s.Condition()+".")
	}
	if s.Safe.From != param.NoDefault {
		remarks = append(remarks, "Puppet's default is "+cmp.Or(s.Default.String(), "none")+".")
	}
	if s.Old != "" {
		remarks = append(remarks, "It was once called "+s.Old+".")
	}
	if s.Ignored {
		remarks = append(remarks, "nginxgen passes over it.")
	}
	if s.Since == release.Unreleased {
		remarks = append(remarks, "No release of the module has it yet.")
	} else if s.Since != "" {
		remarks = append(remarks, "The module has it from "+string(s.Since)+".")
	}
	if s.Ours && s.Kind.Name != source.Settings {
		remarks = append(remarks, oursRemark)
	}
	return remarks
}

func explainParameter(s *param.Spec) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s.%s\n\n", s.Kind.Name, s.Name)
	for _, sentence := range append([]string{s.Doc()}, Remarks(s)...) {
		fmt.Fprintf(&b, "  %s\n", sentence)
	}
	fmt.Fprintf(&b, "\n  Type:     %s\n", s.Type.Spelled())
	if forms := s.Type.Forms(); len(forms) > 1 {
		fmt.Fprintf(&b, "  Forms:    %s\n", strings.Join(forms, "\n            "))
	}
	fmt.Fprintf(&b, "  Default:  %s\n", defaultOf(s))
	if s.Directive != "" {
		fmt.Fprintf(&b, "  Writes:   %s\n", strings.TrimSpace(s.Directive+" "+s.Prefix))
	}
	fmt.Fprintf(&b, "  Example:  %s: %s\n", s.Key(), Example(s))
	return b.String()
}

func explainKind(k *param.Kind) string {
	width := 0
	for _, s := range k.Specs {
		width = max(width, len(s.Name))
	}
	var b strings.Builder
	for _, s := range k.Specs {
		fmt.Fprintf(&b, "%-*s  %s\n", width, s.Name, s.Doc())
	}
	return b.String()
}
