package traffic

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// Secrets are those of each configuration that is explored.
type Secrets []*report.Secrets

// Hide returns text without any whole secret.
func (s Secrets) Hide(text string) string {
	for _, each := range s {
		text = each.Hide(text)
	}
	return text
}

// In reports whether a directive holds a secret.
func (s Secrets) In(d *directive.Directive) bool {
	return d != nil && slices.ContainsFunc(s, func(each *report.Secrets) bool { return each.In(d.Pos, d.Name, d.Args) })
}

// Conceal hides all that the used directives may have made of a secret. An example that passes
// a secret test spells the secret out, in a form that no search for its text would find.
func (s Secrets) Conceal(used []*directive.Directive, example *routing.Example, outcomes ...*routing.Outcome) {
	var inHeaders, inOutcome, inRequest bool
	for _, d := range used {
		switch name := d.Name; {
		case !s.In(d):
		case SetsHeader(d):
			inHeaders = true
		case strings.HasSuffix(name, "_pass") || name == "return" || name == "auth_basic_user_file":
			inOutcome = true
		default:
			inRequest = true
		}
	}
	hide := func(whole bool, fields ...*string) {
		for _, field := range fields {
			*field = s.Hide(*field)
			if whole && *field != "" {
				*field = report.Hidden
			}
		}
	}
	hide(inRequest, &example.URL, &example.Client)
	for name, value := range example.Headers {
		hide(inRequest, &value)
		example.Headers[name] = value
	}
	for i := range example.When {
		hide(inRequest, &example.When[i])
	}
	for _, o := range outcomes {
		hide(inRequest || inOutcome, &o.Text, &o.Redirect, &o.Path, &o.Upstream, &o.URI, &o.Body)
		for i := range o.Members {
			hide(inRequest || inOutcome, &o.Members[i])
		}
		for i := range o.Access {
			hide(inRequest || inOutcome, &o.Access[i].Text)
		}
		for i, header := range o.Headers {
			name, value, isHeader := strings.Cut(header.Text, ": ")
			if header.Kind != "header" || !isHeader {
				hide(inRequest || inHeaders, &o.Headers[i].Text)
				continue
			}
			hide(inRequest || inHeaders, &value)
			// The name of a header is shown in its usual letter case, in which no search would find a secret.
			hide(slices.ContainsFunc(used, func(d *directive.Directive) bool { return SetsHeader(d) && s.hasSecretName(d) }), &name)
			o.Headers[i].Text = name + ": " + value
		}
	}
}

func (s Secrets) hasSecretName(d *directive.Directive) bool { return s.Hide(d.Arg(0)) != d.Arg(0) }

// SetsHeader reports whether d decides a header, a parameter for FastCGI and the like, or a setting.
func SetsHeader(d *directive.Directive) bool {
	return strings.HasSuffix(d.Name, "_header") || strings.HasSuffix(d.Name, "_param") || d.Name == "expires" || known.RoleOf(d.Name).Effect == known.Answers
}
