package route

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// expand returns an argument with its variables replaced.
func (w *walk) expand(script string) text { return w.expandAs(script, plain) }

func (w *walk) expandAs(script string, q quoting) text {
	if !strings.Contains(script, "$") {
		return certain(script)
	}
	const longest = 1 << 16 // variables that double each other would fill the memory
	result, copied := certain(""), false
	for piece := range model.Pieces(script) {
		v, matches := certain(""), w.matches
		switch {
		case piece.IsCapture():
			v, copied = w.capture(piece.Variable, q), true
		case piece.Variable != "":
			v = w.variable(piece.Variable)
		}
		// If a map's regex has replaced the captures after nginx measured their
		// length, the result is unknown.
		if copied && w.matches != matches || len(result.text)+len(v.text) > longest {
			return unknown(script)
		}
		result = join(result, certain(piece.Text), v)
	}
	return result
}

// valueOf expands an argument of d. Later steps may show the result, so it is
// hidden if it came from a secret.
func (w *walk) valueOf(d *directive.Directive, script string) text {
	return w.quotedValueOf(d, script, plain)
}

func (w *walk) quotedValueOf(d *directive.Directive, script string, q quoting) text {
	v := w.expandAs(script, q)
	w.conceal(d, v.text)
	return v
}

func (w *walk) capture(digit string, q quoting) text {
	n := int(digit[0] - '0')
	if n >= len(w.captures) {
		return certain("")
	}
	v := w.captures[n]
	switch encoded := escape(v.text, "&+;"); {
	case q == plain || !w.pathHas("%+") || encoded == v.text:
		return v
	case q == eitherWay:
		return unknown("$" + digit)
	default:
		return v.changed("encoded", encoded)
	}
}

func (w *walk) variable(name string) text {
	if v, set := w.variables[name]; set {
		return v
	}
	if m := w.maps[name]; m != nil {
		return w.mapped(name, m)
	}
	if geo := w.geos[name]; geo != nil {
		if v, ok := w.located(geo); ok {
			return v
		}
	}
	if v, ok := w.requestVariable(name); ok {
		return v
	}
	if w.assigned[name] && !known.Variable(known.HTTP, name) {
		return certain("") // nothing has set it on this walk
	}
	if w.trace != nil {
		w.trace.Unknowns = append(w.trace.Unknowns, name)
	}
	return unknown("$" + name)
}

func (w *walk) requestVariable(name string) (text, bool) {
	switch name {
	case "uri", "document_uri":
		return w.uri, true
	case "args", "query_string":
		return w.args, true
	case "is_args":
		return w.args.mark(), true
	case "request_uri":
		return text{w.target, true, w.sent.atoms}, true
	case "request_method":
		return w.methodText(), true
	case "remote_addr":
		if !w.client.IsValid() {
			return text{}, false
		}
		return w.varying(Client, "").changed("address", w.client.String()), true
	case "proxy_add_x_forwarded_for":
		client, isKnown := w.requestVariable("remote_addr")
		if !isKnown {
			return text{}, false
		}
		both := join(w.headerVariable("x_forwarded_for"), certain(", "), client)
		return both.changed("forwarded for", strings.TrimPrefix(both.text, ", ")), true
	case "fastcgi_script_name", "fastcgi_path_info":
		return w.splitPath(name == "fastcgi_path_info")
	case "scheme":
		return certain(w.scheme), true
	case "https":
		return certain(map[string]string{"https": "on"}[w.scheme]), true
	case "host":
		if w.host == "" {
			return w.requestVariable("server_name")
		}
		return w.hostText(), true
	case "server_port":
		return certain(w.port), true
	case "server_name":
		first := w.server.Find("server_name").Arg(0)
		if !strings.HasPrefix(first, "~") {
			first = strings.ToLower(strings.TrimPrefix(first, "."))
		}
		return text{text: first, known: first != "$hostname"}, true
	case "document_root", "request_filename":
		w.variables[name] = unknown("$" + name) // for a root that refers to itself
		defer delete(w.variables, name)
		if name == "document_root" {
			return w.documentRoot(), true
		}
		if w.lostAlias() {
			return certain(""), true
		}
		return w.filePath(w.uri), true
	}
	switch family, key, _ := strings.Cut(name, "_"); family {
	case "arg":
		return w.args.group(pcre.Pattern{Text: "(?:^|&)" + key + "=([^&]*)", Caseless: true}, 1, field(w.args.text, "&", key)), true
	case "cookie":
		all := w.varying(HeaderPrefix+"Cookie", strings.Join(w.header.Values("Cookie"), ";"))
		return all.group(pcre.Pattern{Text: "(?:^|;) *" + key + "=([^;]*)", Caseless: true}, 1, field(all.text, ";", key)), true
	case "http":
		return w.headerVariable(key), true
	}
	return text{}, false
}

// splitPath returns the script that a path names, or the rest of it.
func (w *walk) splitPath(rest bool) (text, bool) {
	script, info := w.uri, certain("")
	if d := w.block.Effective("fastcgi_split_path_info"); d != nil {
		regex := model.Match{Kind: model.Regex, Pattern: d.Arg(0)}
		w.askRegex(w.uri, regex)
		match, decided := w.test(regex, w.uri.text)
		if !decided || !w.uri.known {
			return text{}, false
		}
		if match != nil && len(match.Groups) == 3 {
			script, info = w.uri.group(PatternOf(regex), 1, match.Groups[1]), w.uri.group(PatternOf(regex), 2, match.Groups[2])
		}
	}
	if rest {
		return info, true
	}
	if index := w.block.Effective("fastcgi_index"); index != nil {
		w.askRegex(script, model.Match{Kind: model.Regex, Pattern: "/$"})
		if strings.HasSuffix(script.text, "/") {
			script = join(script, certain(index.Arg(0)))
		}
	}
	return script, true
}

func (w *walk) headerVariable(key string) text {
	underscores := w.server.Effective("underscores_in_headers").Arg(0) == "on" || w.server.Effective("ignore_invalid_headers").Arg(0) == "off"
	var values []string
	for _, header := range slices.Sorted(maps.Keys(w.header)) {
		if strings.ReplaceAll(strings.ToLower(header), "-", "_") == key && (underscores || !strings.Contains(header, "_")) {
			values = append(values, w.header[header]...)
		}
	}
	dimension := Dimension(HeaderPrefix + http.CanonicalHeaderKey(strings.ReplaceAll(key, "_", "-")))
	switch {
	case key == "host" && len(values) == 1 && w.trace != nil:
		return join(w.hostText(), certain(strings.TrimPrefix(values[0], w.host)))
	case key == "cookie":
		return w.varying(dimension, strings.Join(values, "; "))
	case key != "x_forwarded_for" && len(values) > 1: // nginx takes the first until 1.23, and all since
		return unknown("$http_" + key)
	}
	return w.varying(dimension, strings.Join(values, ", "))
}

// field returns the value of name=value in a list.
func field(list, separator, name string) string {
	for item := range strings.SplitSeq(list, separator) {
		if key, v, found := strings.Cut(strings.TrimSpace(item), "="); found && strings.EqualFold(key, name) {
			return v
		}
	}
	return ""
}
