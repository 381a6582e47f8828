package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

func variableRules() []rule.Rule {
	return []rule.Rule{{
		Code:      "unknown-variable",
		Reason:    "nginx refuses a variable that nothing defines. One that is not a near miss of a known name may be another module's, so it is only a warning.",
		Bad:       rule.InLocation("return 200 $remote_adr;"),
		Good:      rule.InLocation("return 200 $remote_addr;"),
		Directive: unknownVariables,
	}, {
		Code:      "invalid-variable",
		Reason:    "set, map and geo need a name that starts with $. Neither they nor a named capture can change most of nginx's own variables.",
		Bad:       rule.InLocation("set $host example.com;"),
		Good:      rule.InLocation("set $site example.com;"),
		Names:     append(model.RegexHolders(), "set", "auth_request_set", "geo", "split_clients"),
		Directive: invalidVariable,
	}}
}

func invalidVariable(c *rule.Context, b *model.Block, d *directive.Directive) {
	switch d.Name {
	case "valid_referers", "fastcgi_split_path_info": // their captures become no variables
		return
	case "set", "auth_request_set":
		checkTarget(c, b, d, d.Args[0])
	case "map", "geo", "split_clients":
		checkTarget(c, b, d, d.Last())
		if d.Name == "geo" && !strings.HasPrefix(d.Args[0], "$") && len(d.Args) == 2 {
			c.Reportf(b, d, "geo takes its address from a variable, and %q is not one", d.Args[0])
		}
	}
	model.EachRegex(b, d, func(holder *directive.Directive, m model.Match) {
		if strings.Contains(m.Pattern, "(?") {
			for _, name := range pcre.Names(m.Pattern) {
				checkDefinition(c, b, holder, name, "name a capture")
			}
		}
	})
}

func checkTarget(c *rule.Context, b *model.Block, d *directive.Directive, target string) {
	if name, ok := strings.CutPrefix(target, "$"); !ok || name == "" {
		c.Reportf(b, d, "%q is not a variable", target)
	} else {
		checkDefinition(c, b, d, name, "be set")
	}
}

func checkDefinition(c *rule.Context, b *model.Block, d *directive.Directive, name, use string) {
	switch since, fixed := known.FixedVariable(b.Protocol(), name); {
	case !fixed || c.Before(since):
	case c.SurelySince(since):
		c.Reportf(b, d, "%q is nginx's own variable, and cannot %s", "$"+name, use)
	default:
		c.Warnf(b, d, "%q is nginx's own variable from %s on, and there cannot %s", "$"+name, since, use)
	}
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
