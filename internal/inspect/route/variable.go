package route

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A text is a string that may be only partly known. Each unknown
// variable stays in it as $name.
type text struct {
	text  string
	known bool
}

func certain(s string) text { return text{s, true} }

// expand returns an argument with its variables replaced.
func (w *walk) expand(script string) text { return w.expandAs(script, plain) }

func (w *walk) expandAs(script string, q quoting) text {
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
			return text{script, false}
		}
		result = text{result.text + piece.Text + v.text, result.known && v.known}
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
		return text{"$" + digit, false}
	default:
		return text{encoded, v.known}
	}
}

func (w *walk) variable(name string) text {
	if v, set := w.variables[name]; set {
		return v
	}
	if m := w.maps[name]; m != nil {
		return w.mapped(name, m)
	}
	if v, ok := w.requestVariable(name); ok {
		return v
	}
	if w.assigned[name] && !known.Variable(known.HTTP, name) {
		return certain("") // nothing has set it on this walk
	}
	return text{"$" + name, false}
}

func (w *walk) requestVariable(name string) (text, bool) {
	switch name {
	case "uri", "document_uri":
		return w.uri, true
	case "args", "query_string":
		return w.args, true
	case "is_args":
		return text{strings.Repeat("?", min(len(w.args.text), 1)), w.args.known}, true
	case "request_uri":
		return certain(w.target), true
	case "request_method":
		return certain(w.method), true
	case "scheme":
		return certain(w.scheme), true
	case "https":
		return certain(map[string]string{"https": "on"}[w.scheme]), true
	case "host":
		if w.host == "" {
			return w.requestVariable("server_name")
		}
		return certain(w.host), true
	case "server_port":
		return certain(w.port), true
	case "server_name":
		first := w.server.Find("server_name").Arg(0)
		if !strings.HasPrefix(first, "~") {
			first = strings.ToLower(strings.TrimPrefix(first, "."))
		}
		return text{first, first != "$hostname"}, true
	case "document_root", "request_filename":
		w.variables[name] = text{"$" + name, false} // for a root that refers to itself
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
		return text{field(w.args.text, "&", key), w.args.known}, true
	case "cookie":
		return certain(field(strings.Join(w.header.Values("Cookie"), ";"), ";", key)), true
	case "http":
		return w.headerVariable(key), true
	}
	return text{}, false
}

func (w *walk) headerVariable(key string) text {
	underscores := w.server.Effective("underscores_in_headers").Arg(0) == "on" || w.server.Effective("ignore_invalid_headers").Arg(0) == "off"
	var values []string
	for _, header := range slices.Sorted(maps.Keys(w.header)) {
		if strings.ReplaceAll(strings.ToLower(header), "-", "_") == key && (underscores || !strings.Contains(header, "_")) {
			values = append(values, w.header[header]...)
		}
	}
	switch {
	case key == "cookie":
		return certain(strings.Join(values, "; "))
	case key != "x_forwarded_for" && len(values) > 1: // nginx takes the first until 1.23, and all since
		return text{"$http_" + key, false}
	}
	return certain(strings.Join(values, ", "))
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
