package route

import (
	"maps"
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
			v = w.variableIn(piece)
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

// expandAside is expand that leaves no mark on the walk. It is for the form of what a directive
// may read, at a time when nginx itself does not read it.
func (w *walk) expandAside(script string) text {
	aside := *w
	aside.variables, aside.behindCaptures = maps.Clone(w.variables), nil
	value := certain("")
	for piece := range model.Pieces(script) {
		value = join(value, certain(piece.Text))
		if piece.IsCapture() {
			value = join(value, w.capture(piece.Variable, plain))
		} else if piece.Variable != "" {
			value = join(value, aside.variableIn(piece))
		}
	}
	return value
}

// valueOf expands an argument of d. Later steps may show the result, so it is
// hidden if it came from a secret.
func (w *walk) valueOf(d *directive.Directive, script string) text {
	return w.quotedValueOf(d, script, plain)
}

func (w *walk) quotedValueOf(d *directive.Directive, script string, q quoting) text {
	v := w.expandAs(script, q)
	w.trace.noteUse(d)
	w.story.conceal(d, v.text)
	return v
}

func (w *walk) capture(digit string, q quoting) text {
	for _, settle := range w.behindCaptures {
		settle(nil)
	}
	n := int(digit[0] - '0')
	if n >= len(w.captures) {
		return certain("")
	}
	v := w.captures[n]
	encode := func(s string) string {
		if w.pathHas("%+") {
			return escape(s, "&+;")
		}
		return s
	}
	switch {
	case q == plain:
		return v
	case q == eitherWay && encode(v.text) != v.text && w.trace == nil:
		return unknown("$" + digit)
	}
	return v.respelled(encoded, encode)
}

// variableIn returns the value of a piece's variable. A placeholder is none of nginx's, even if it is ${HOST}.
func (w *walk) variableIn(piece model.Piece) text {
	if piece.Placeholder == "" || w.assigned[piece.Variable] || w.definitions[piece.Variable] != nil {
		return w.variable(piece.Variable)
	}
	if w.trace == nil {
		return unknown(piece.Placeholder)
	}
	return w.trace.input(Dimension{Kind: Live, Name: piece.Placeholder}, "")
}

func (w *walk) variable(name string) text {
	if v, set := w.variables[name]; set {
		return v
	}
	if d := w.definitions[name]; d != nil && (!w.assigned[name] || !IsOpaque(d)) {
		return w.defined(name, d)
	}
	if v, ok := w.requestVariable(name); ok {
		return v
	}
	if w.assigned[name] && !known.Variable(known.HTTP, name) {
		return certain("") // nothing has set it on this walk
	}
	return w.live(name, w.inputsOf(name))
}

// live returns a variable whose value only the live system knows. inputs is the digest of what the
// configuration does to decide it, or nil.
func (w *walk) live(name string, inputs digest) text {
	d := Dimension{Kind: Live, Name: "$" + name}
	if w.trace == nil {
		return unknown(d.Name)
	}
	if inputs != nil {
		d.Inputs = inputs.sum()
	}
	return w.trace.input(d, "")
}

// inputsOf returns the digest of the directives that decide one of nginx's own live variables.
func (w *walk) inputsOf(name string) (inputs digest) {
	if w.trace == nil || !strings.HasPrefix(name, "secure_link") {
		return nil
	}
	for _, setting := range []string{"secure_link", "secure_link_md5", "secure_link_secret"} {
		if d := w.block.Effective(setting); d != nil {
			w.trace.noteUse(d)
			inputs = inputs.word(setting).form(w.expandAside(d.Arg(0) + "$uri").form())
		}
	}
	return inputs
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
	case "request":
		return join(w.methodText(), certain(" "), w.variable("request_uri"), certain(" "), w.variable("server_protocol")), true
	case "remote_addr":
		return w.remoteAddress()
	case "binary_remote_addr":
		client, isKnown := w.remoteAddress()
		return client.through(packed, client.text), isKnown && w.trace != nil
	case "realip_remote_addr":
		peer := w.peer()
		return peer.through(spellAddress, spellBits(peer.text)), peer.known
	case "proxy_add_x_forwarded_for":
		client, isKnown := w.remoteAddress()
		both := join(w.headerVariable("x_forwarded_for"), certain(", "), client)
		return both.through(forwardedFor, strings.TrimPrefix(both.text, ", ")), isKnown
	case "content_type", "content_length":
		return w.headerVariable(name), true
	case "invalid_referer":
		return w.invalidReferer(), true
	case "ssl_client_verify":
		if w.scheme == "https" && w.trace != nil && !w.verifiesClients() {
			return certain(Missing), !w.mayHaveUnread()
		}
		if w.scheme == "http" {
			return certain(""), w.trace != nil
		}
		return w.trace.input(Dimension{Kind: Certificate}, ""), w.trace != nil
	case "realpath_root":
		root := w.variable("document_root")
		return root.through(realPath, root.text), w.trace != nil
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
		all := w.trace.input(Dimension{Kind: Header, Name: "Cookie"}, strings.Join(w.header.Values("Cookie"), ";"))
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
		splitter := regex(d.Arg(0))
		w.trace.noteUse(d)
		w.trace.askRegex(w.uri, splitter)
		match, decided := w.test(splitter, w.uri.text)
		if !decided || !w.uri.known {
			return text{}, false
		}
		if match != nil && len(match.Groups) == 3 {
			script, info = w.uri.group(PatternOf(splitter), 1, match.Groups[1]), w.uri.group(PatternOf(splitter), 2, match.Groups[2])
		}
	}
	if rest {
		return info, true
	}
	if index := w.block.Effective("fastcgi_index"); index != nil {
		w.trace.noteUse(index)
		w.trace.askRegex(script, regex(`/\z`))
		if strings.HasSuffix(script.text, "/") {
			script = join(script, certain(index.Arg(0)))
		}
	}
	return script, true
}

func (w *walk) headerVariable(key string) text {
	if w.trace != nil && key == "host" && w.lacksHost {
		return certain("")
	} else if w.trace != nil && key == "host" {
		return join(w.hostText(), w.trace.input(Dimension{Kind: HostSuffix}, ""))
	} else if w.trace != nil {
		return w.trace.input(Dimension{Kind: Header, Name: headerName(key)}, "")
	}
	underscores := w.server.Is("underscores_in_headers", "on") || w.server.Is("ignore_invalid_headers", "off")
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
		return unknown("$http_" + key)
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
