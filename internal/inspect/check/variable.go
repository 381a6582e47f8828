package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func variableRules() []rule.Rule {
	// Built-in variables that people try to set. Those few that can be set are not here.
	readOnly := strings.Fields(`binary_remote_addr content_length content_type document_root document_uri host hostname
		http_cookie http_host http_referer http_user_agent https is_args query_string realpath_root remote_addr remote_port
		remote_user request request_body request_filename request_id request_method request_uri scheme server_addr
		server_name server_port server_protocol status uri`)
	return []rule.Rule{{
		Code:      "unknown-variable",
		Reason:    "nginx refuses a variable that nothing defines. One that is not a near miss of a known name may be another module's, so it is only a warning.",
		Bad:       rule.InLocation("return 200 $remote_adr;"),
		Good:      rule.InLocation("return 200 $remote_addr;"),
		Directive: unknownVariables,
	}, {
		Code:   "invalid-variable",
		Reason: "set, map and geo need a name that starts with $, and cannot change most of nginx's own variables.",
		Bad:    rule.InLocation("set $host example.com;"),
		Good:   rule.InLocation("set $site example.com;"),
		Names:  []string{"set", "auth_request_set", "map", "geo", "split_clients"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			target := d.Args[0]
			if d.Form == directive.Block {
				target = d.Last()
			}
			if name, ok := strings.CutPrefix(target, "$"); !ok || name == "" {
				c.Reportf(b, d, "%q is not a variable", target)
			} else if b.Protocol() == known.HTTP && among(name, readOnly...) {
				c.Reportf(b, d, "%q is nginx's own variable, and cannot be set", target)
			}
		},
	}}
}

func unknownVariables(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch d.Name {
	case "if":
		condition, err := model.ParseCondition(d.Args)
		if _, isRegex := condition.Regex(); err == nil && !isRegex {
			checkScript(c, b, d, condition.Operand)
		}
		if err == nil && condition.Variable != "" {
			checkVariable(c, b, d, condition.Variable)
		}
	case "map":
		for _, entry := range d.Body {
			checkScript(c, b, entry, entry.Arg(0))
		}
	}
	for i, arg := range d.Args {
		expands := func(entry *known.Directive) bool { return entry.Expands(i) }
		if hasVariable(arg) && (c.Usage.Every(expands) || i == 1 && isInheritedScript(c, b, d)) {
			checkScript(c, b, d, arg)
		}
	}
}

// isInheritedScript reports whether d is a header or a parameter in http that some
// server inherits. Only then does nginx compile its value.
func isInheritedScript(c *rule.Context, b *model.Block, d *directive.Directive) bool {
	if b.Context != known.HTTP || !strings.HasSuffix(d.Name, "_set_header") && !strings.HasSuffix(d.Name, "gi_param") {
		return false
	}
	type inherited string
	return rule.Remember(c, inherited(d.Name), func() bool {
		return slices.ContainsFunc(b.Blocks, func(server *model.Block) bool {
			return server.Context == known.Server && server.Find(d.Name) == nil
		})
	})
}

func checkScript(c *rule.Context, b *model.Block, d *directive.Directive, arg string) {
	for piece := range model.Pieces(arg) {
		if piece.Broken {
			c.Reportf(b, d, "a $ in %q is not followed by the name of a variable", arg).
				Hint("nginx has no escape for $. For the sign itself, use a geo whose default is $.")
		} else if piece.Variable != "" && !piece.IsCapture() {
			checkVariable(c, b, d, piece.Variable)
		}
	}
}

func checkVariable(c *rule.Context, b *model.Block, d *directive.Directive, name string) {
	protocol := b.Protocol()
	if protocol == known.Mail || protocol == 0 || known.Variable(protocol, name) || c.Variables[protocol][name] {
		return
	}
	c.Undefined(b, d, rule.Undefined{
		Name: rule.Name{Kind: rule.Variables, Name: name}, What: "variable", Elsewhere: rule.MaybeModule,
		Known: func() []string {
			return slices.Concat(slices.Sorted(maps.Keys(c.Variables[protocol])), known.VariableNames(protocol))
		},
	})
}
