package route

import (
	"cmp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// mostDepth is how deep nginx lets variables refer to each other.
const mostDepth = 100

// mapped returns the value of a map's variable. nginx computes it once for each request.
func (w *walk) mapped(name string, m *directive.Directive) text {
	result := unknown("$" + name)
	w.variables[name] = result // for a map that refers to itself
	if w.depth >= mostDepth {
		return result
	}
	w.depth++
	defer func() { w.depth-- }()
	if key := w.expand(m.Arg(0)); key.known {
		if entry, decided := w.entryFor(m, key); decided {
			result = w.valueOf(cmp.Or(entry, m), entry.Arg(0))
			w.took(w.block, syntax.Statement(cmp.Or(entry, m).Pos, "map"), "$%s is %q, for %q", name, result.text, key.text)
		}
	}
	if !result.known && w.trace != nil {
		w.trace.Unknowns = append(w.trace.Unknowns, name)
	}
	w.variables[name] = result
	if m.Find("volatile") != nil && w.depth == 1 {
		delete(w.variables, name)
	}
	return result
}

// keyQuestion returns all that a map asks of its key before it tries its regexes.
func keyQuestion(m *directive.Directive) *question {
	patterns := []pcre.Pattern{exactly("", false)}
	for _, entry := range m.Body {
		switch written := strings.TrimPrefix(entry.Name, `\`); {
		case len(entry.Args) != 1 || entry.Name == "default" || strings.HasPrefix(entry.Name, "~"):
		case m.Find("hostnames") != nil:
			patterns = append(patterns, namePatterns(written)...)
		default:
			patterns = append(patterns, exactly(written, true))
		}
	}
	return newQuestion(patterns...)
}

func (w *walk) entryFor(m *directive.Directive, subject text) (entry *directive.Directive, decided bool) {
	w.ask(subject, questionKey{directive: m}, func() *question { return keyQuestion(m) })
	key, hostnames := subject.text, m.Find("hostnames") != nil
	if hostnames {
		key = strings.TrimSuffix(key, ".")
	}
	table := names[*directive.Directive]{}
	for _, entry := range m.Body {
		switch written := strings.TrimPrefix(entry.Name, `\`); {
		case entry.Name == "include":
			return nil, false
		case len(entry.Args) != 1 || entry.Name == "default" || strings.HasPrefix(entry.Name, "~"):
		case strings.EqualFold(written, key):
			return entry, true
		case hostnames:
			table.add(written, entry)
		}
	}
	if found, ok := table.find(strings.ToLower(key)); ok {
		return found.value, true
	}
	for _, entry := range m.Body {
		if regex := model.KeyMatch(entry.Name); regex.Kind == model.Regex && key != "" {
			if matched, decided := w.match(regex, text{key, true, subject.atoms}); matched || !decided {
				return entry, decided
			}
		}
	}
	return m.Find("default"), true
}
