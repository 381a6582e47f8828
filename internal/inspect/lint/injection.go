package lint

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/rule"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// injectionRules find places where text from the request can control more than it should.
func injectionRules() []rule.Rule {
	const forwarded = "proxy: http://127.0.0.1:3000\nlocation_cfg_append: {proxy_set_header: X-Forwarded-Server "
	const catchAll = "  others: {server_name: [_], listen_options: default_server, return: 444}\n"
	return []rule.Rule{{
		Code:   "alias-traversal",
		Reason: "If a prefix lacks the slash that its alias ends in, /files../secret reads from the directory above the alias.",
		Bad:    rule.Server("locations:\n  /files: {location_alias: /srv/app/files/}"),
		Good:   rule.Server("locations:\n  /files/: {location_alias: /srv/app/files/}"),
		Names:  []string{"alias"},
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			if b.Parent != nil && b.Match.IsPrefix() && !strings.HasSuffix(b.Match.Pattern, "/") && strings.HasSuffix(d.Args[0], "/") {
				c.Reportf(b, d, "a request for %q reads from the directory above this alias", b.Match.Pattern+"../").
					RefuseIf(c.AreDeclared(d)).Hint("End the location in a slash too: %q.", b.Match.Pattern+"/")
			}
		},
	}, {
		Code:      "open-proxy",
		Reason:    "If a request can choose the host in proxy_pass, anyone can reach through nginx whatever it can reach.",
		Bad:       rule.InServer("resolver 127.0.0.53;\nlocation /fetch { proxy_pass http://$arg_host; }"),
		Good:      rule.InHTTP("map $arg_host $backend { default 127.0.0.1:3000; beta 127.0.0.1:3001; }") + rule.InServer("location /fetch { proxy_pass http://$backend; }"),
		Names:     []string{"proxy_pass"},
		Directive: openProxy,
	}, {
		Code:      "response-splitting",
		Reason:    "$uri and captures are decoded, so %0d%0a in a request becomes a line break. In a header or a redirect, that lets a link add headers of its own.",
		Bad:       rule.InLocation("return 302 https://example.org$uri;"),
		Good:      rule.InLocation("return 302 https://example.org$request_uri;"),
		Names:     []string{"return", "rewrite", "add_header", "proxy_set_header", "proxy_pass"},
		Directive: responseSplitting,
	}, {
		Code:      "host-spoofing",
		Reason:    "$http_host is whatever the client sent, even if another name chose the server. An application that trusts nginx to let only its own names through can be made to link anywhere.",
		Bad:       rule.Server(forwarded+"$http_host}") + catchAll,
		Good:      rule.Server(forwarded+"$host}") + catchAll,
		Names:     []string{"proxy_set_header"},
		Directive: hostSpoofing,
	}, {
		Code:   "slow-regex",
		Reason: "A loop within a loop can match one text in countless ways, so a short request can keep a worker busy.",
		Bad:    rule.InServer(`location ~ ^/(\w+/?)+$ { return 204; }`),
		Good:   rule.InServer(`location ~ ^/[\w/]+$ { return 204; }`),
		Names:  model.RegexHolders(),
		Directive: func(c *rule.Context, b *model.Block, d *directive.Directive) {
			model.EachRegex(b, d, func(holder *directive.Directive, m model.Match) {
				type backtracks string
				if strings.Contains(m.Pattern, ")") && rule.Remember(c, backtracks(m.Pattern), func() bool { return pcre.Backtracks(m.Pattern) }) {
					c.Reportf(b, holder, "the regex %q can take exponential time", m.Pattern).Hint("Leave one way to match each text, or make the inner loop possessive: \\w++.")
				}
			})
		},
	}}
}

func hostSpoofing(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !slices.Contains([]string{"host", "x-forwarded-host", "x-forwarded-server"}, strings.ToLower(d.Args[0])) {
		return
	}
	if strings.HasPrefix(d.Args[1], "$arg_") {
		c.Reportf(b, d, "the client chooses the %q that the proxied server sees", d.Args[0]).Hint("Use $host.")
	}
	// A default server takes any name, so there the client chooses $host too.
	type warned *model.Block
	if server := b.Enclosing(known.Server); d.Args[1] == "$http_host" && server != nil && isBehindCatchAll(c, server) {
		if _, again := rule.First(c, warned(server), d); !again {
			c.Reportf(b, d, "a client can get past the default server, and still choose the %q that the proxied server sees", d.Args[0]).
				Hint("Use $host, and add the port if it matters.")
		}
	}
}

// isBehindCatchAll reports whether, wherever a server listens, another is set to take unknown names.
func isBehindCatchAll(c *rule.Context, server *model.Block) bool {
	type shielded struct{}
	return rule.Remember(c, shielded{}, func() map[*model.Block]bool {
		found := map[*model.Block]bool{}
		for _, socket := range c.Sockets {
			first := socket.Default()
			for _, l := range socket.Listens {
				elsewhere, seen := found[l.Server]
				found[l.Server] = (elsewhere || !seen) && l.Server != first.Server && first.Sets(model.DefaultServer)
			}
		}
		return found
	})[server]
}

// A taint says whether a variable can carry something that the client chose.
type taint struct {
	*rule.Context
	// direct reports whether a variable is tainted by its name alone. A regex capture is tainted
	// if it can contain the byte in holds.
	direct func(name string) bool
	holds  byte
}

// source returns the variable through which the client's text gets into piece, or "". It
// follows set directives within the same server.
func (t taint) source(b *model.Block, piece model.Piece, depth int) string {
	const deepest = 3
	switch {
	case piece.Variable == "":
		return ""
	case t.direct(piece.Variable):
		return "$" + piece.Variable
	case !piece.IsCapture() && known.Variable(known.HTTP, piece.Variable):
		return ""
	}
	for at := b; at != nil && at.Context != known.HTTP; at = at.Parent {
		if pattern, ok := pathRegex(at); ok && pcre.CanCapture(pattern, piece.Variable, t.holds) {
			return "$" + piece.Variable
		} else if piece.IsCapture() && (ok || at.Name == "if") {
			return "" // captures come from the nearest regex only
		}
		if value, isSet := t.setIn(at)["$"+piece.Variable]; isSet && depth < deepest {
			return t.first(at, value, depth+1)
		}
	}
	return ""
}

// setIn returns the first value that b itself gives each variable.
func (t taint) setIn(b *model.Block) map[string]string {
	if b.Find("set") == nil {
		return nil
	}
	type values *model.Block
	return rule.Remember(t.Context, values(b), func() map[string]string {
		first := map[string]string{}
		for _, set := range slices.Backward(slices.Collect(b.All("set"))) {
			first[strings.ToLower(set.Arg(0))] = set.Arg(1)
		}
		return first
	})
}

func (t taint) first(b *model.Block, arg string, depth int) string {
	for piece := range model.Pieces(arg) {
		if source := t.source(b, piece, depth); source != "" {
			return source
		}
	}
	return ""
}

// pathRegex returns the regex that b matches the decoded path against, if any.
func pathRegex(b *model.Block) (string, bool) {
	if b.Name == "if" {
		condition, _ := model.ParseCondition(b.Args)
		_, isRegex := condition.Regex()
		return condition.Operand, isRegex && isDecodedPath(condition.Variable)
	}
	return b.Match.Pattern, b.Match.Kind == model.Regex
}

func isDecodedPath(name string) bool { return name == "uri" || name == "document_uri" }

func openProxy(c *rule.Context, b *model.Block, d *directive.Directive) {
	if !strings.Contains(d.Args[0], "$") || b.Protocol() != known.HTTP || b.Setter("internal") != nil {
		return
	}
	chosen := taint{Context: c, holds: '.', direct: func(name string) bool {
		return strings.HasPrefix(name, "arg_") || strings.HasPrefix(name, "http_") || strings.HasPrefix(name, "cookie_") || name == "args"
	}}
	host := model.ParseTarget(d.Args[0]).Host
	first := true
	for piece := range model.Pieces(host) {
		// After a whole host, a variable is most likely a path that starts with a slash.
		if first && piece.Text != "" && !strings.HasSuffix(piece.Text, ".") || !first && piece.Text == "" {
			return
		}
		if source := chosen.source(b, piece, 0); source != "" {
			c.Reportf(b, d, "through %q, a request chooses the host that it is passed to", source).
				Hint("Pick the host from a map of those allowed, or make the location internal.")
			return
		}
		first = false
	}
}

func responseSplitting(c *rule.Context, b *model.Block, d *directive.Directive) {
	text := d.Last()
	breaks := taint{Context: c, holds: '\n', direct: isDecodedPath}
	switch {
	case d.Name == "rewrite":
		text = d.Args[1]
		if !model.IsURL(text) && d.Last() != "redirect" && d.Last() != "permanent" {
			return
		}
	case d.Name == "add_header":
		text = d.Args[1]
	case d.Name == "return" && !strings.HasPrefix(d.Args[0], "30") && !model.IsURL(d.Args[0]):
		return
	}
	if !strings.Contains(text, "$") || b.Protocol() != known.HTTP {
		return
	}
	for piece := range model.Pieces(text) {
		if d.Name == "rewrite" && piece.IsCapture() { // nginx escapes its own captures
			continue
		}
		if source := breaks.source(b, piece, 0); source != "" {
			c.Reportf(b, d, "%q can hold a line break, which %s would send as it is", source, d.Name).
				Hint(`Use $request_uri, which is not decoded, or keep white space out of the capture: [^/\s]+.`)
			return
		}
	}
}
