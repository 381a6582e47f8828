// Package manual derives all that is said about parameters and codes from their
// declarations: the text of explain, the reference pages and the JSON Schema.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/suggest"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/mend"
	"github.com/nginxgen/nginxgen/source"
)

// Explain describes a kind, a KIND.PARAMETER, a code or a mend. For "" it lists them.
func Explain(topic string) (string, error) {
	topic = strings.Replace(strings.ToLower(topic), "::", ".", 1)
	if topic == "" {
		list := func(names []string) string { return indented(wrapped(strings.Join(names, ", ")), "  ") }
		return "Kinds, each with KIND.PARAMETER:\n\n" + list(decode.KindNames()) + "\nCodes:\n\n" + list(slices.Sorted(slices.Values(CodeNames()))) +
			"\nMends:\n\n" + list(mendNames()), nil
	}
	name, parameter, dotted := strings.Cut(topic, ".")
	if k := decode.Kind(source.Kind(name)); k != nil && !dotted {
		return explainKind(k), nil
	} else if k != nil && k.Spec(parameter) != nil {
		return explainParameter(k.Spec(parameter)), nil
	}
	var found []string
	for _, code := range Codes() {
		if string(code.Code) == topic {
			found = append(found, explainCode(code))
		}
	}
	for _, m := range mend.Table() {
		if m.Name == topic || topic == "mends" {
			found = append(found, explainMend(m))
		}
	}
	for _, k := range decode.Kinds() {
		if s := k.Spec(topic); s != nil {
			found = append(found, explainParameter(s))
		}
	}
	if found == nil {
		found = explainWriters(topic)
	}
	if found != nil {
		return strings.Join(found, "\n"), nil
	}
	if closest := suggest.Closest(topic, Topics()); closest != "" {
		return "", fmt.Errorf("there is no topic %q; did you mean %s?", topic, closest)
	}
	return "", fmt.Errorf("there is no topic %q; nginxgen explain lists them", topic)
}

// explainWriters explains each parameter that becomes the given directive.
func explainWriters(directive string) (found []string) {
	for _, k := range decode.Kinds() {
		for _, s := range k.Specs {
			if s.Directive == directive {
				found = append(found, explainParameter(s))
			}
		}
	}
	return found
}

// Topics returns the kinds, parameters, codes and mends that Explain takes.
func Topics() []string {
	topics := slices.Concat(decode.KindNames(), CodeNames(), mendNames())
	for _, k := range decode.Kinds() {
		for _, s := range k.Specs {
			topics = append(topics, string(k.Name)+"."+s.Name)
		}
	}
	return topics
}
