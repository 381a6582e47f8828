package route

import (
	"maps"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/directive"
	"github.com/nginxgen/nginxgen/internal/known"
	"github.com/nginxgen/nginxgen/internal/model"
	"github.com/nginxgen/nginxgen/internal/pcre"
)

// A text is a value. One that is not known holds $name for each variable that isn't.
type text struct {
	text  string
	known bool
}

func certain(s string) text { return text{s, true} }

// expand returns an argument with its variables replaced.
func (w *walk) expand(script string) text {
	const longest = 1 << 16 // variables that double each other would fill the memory
	result := certain("")
	for piece := range model.Pieces(script) {
		v := certain("")
		if piece.Variable != "" {
			v = w.variable(piece.Variable)
		}
		if len(result.text)+len(v.text) > longest {
			return text{script, false}
		}
		result = text{result.text + piece.Text + v.text, result.known && v.known}
	}
	return result
}

func (w *walk) variable(name string) text {
	if v, set := w.variables[name]; set {
		return v
	}
	if (model.Piece{Variable: name}).IsCapture() {
		if n := int(name[0] - '0'); n < len(w.captures) {
			return w.captures[n]
		}
		return certain("")
	}
	if m := w.maps[name]; m != nil {
		return w.mapped(name, m)
	}
	if v, ok := w.requestVariable(name); ok {
		return v
	}
	if w.assigned[name] && !known.Variable(known.HTTP, name) {
		return certain("") // nothing has set it on this way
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
		return certain(w.host), true
	case "server_port":
		return certain(w.port), true
	case "server_name":
		return certain(strings.TrimPrefix(w.server.Find("server_name").Arg(0), ".")), true
	case "document_root", "request_filename":
		if w.depth++; w.depth > mostDepth { // a root may name these too
			break
		}
		defer func() { w.depth-- }()
		if name == "document_root" {
			return w.filePath(certain("")), true
		}
		return w.filePath(w.uri), true
	}
	switch family, key, _ := strings.Cut(name, "_"); family {
	case "arg":
		return text{field(w.args.text, "&", key), w.args.known}, true
	case "cookie":
		return certain(field(strings.Join(w.header.Values("Cookie"), ";"), ";", key)), true
	case "http":
		for _, header := range slices.Sorted(maps.Keys(w.header)) {
			if strings.ReplaceAll(strings.ToLower(header), "-", "_") == key && !strings.Contains(header, "_") {
				return certain(strings.Join(w.header[header], ", ")), true
			}
		}
		return certain(""), true
	}
	return text{}, false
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

// mostDepth is how deep nginx lets variables refer to each other.
const mostDepth = 100

// mapped returns the variable of a map, which nginx works out once a request.
func (w *walk) mapped(name string, m *directive.Directive) text {
	unknown := text{"$" + name, false}
	w.variables[name] = unknown // for a map that refers to itself
	if w.depth++; w.depth > mostDepth {
		return unknown
	}
	defer func() { w.depth-- }()
	result := unknown
	if key := w.expand(m.Arg(0)); key.known {
		if entry, decided := w.entryFor(m, key.text); decided {
			result = w.expand(entry.Arg(0))
		}
	}
	if w.variables[name] = result; m.Find("volatile") != nil && w.depth == 1 {
		delete(w.variables, name)
	}
	return result
}

func (w *walk) entryFor(m *directive.Directive, key string) (entry *directive.Directive, decided bool) {
	hostnames := m.Find("hostnames") != nil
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
		if regex := directive.KeyMatch(entry.Name); regex.Kind == directive.Regex && key != "" {
			if matched, decided := w.match(regex, certain(key)); matched || !decided {
				return entry, decided
			}
		}
	}
	return m.Find("default"), true
}

// test matches a regex. It is not decided where this might differ from PCRE.
func (r *Router) test(m directive.Match, subject string) (match *pcre.Match, decided bool) {
	re, seen := r.regexes[m]
	if !seen {
		re, _ = pcre.Compile(m.Pattern, m.Caseless)
		r.regexes[m] = re
	}
	if re == nil {
		return nil, false
	}
	match, err := re.Match(subject)
	return match, err == nil
}

// match is test, and keeps the captures.
func (w *walk) match(m directive.Match, subject text) (matched, decided bool) {
	match, decided := w.test(m, subject.text)
	switch {
	case !decided || !subject.known:
		w.captures = nil
		for n := range 10 {
			w.captures = append(w.captures, text{"$" + string(rune('0'+n)), false})
		}
		for _, name := range pcre.Names(m.Pattern) {
			w.variables[strings.ToLower(name)] = text{"$" + name, false}
		}
		return false, false
	case match == nil:
		return false, true
	}
	w.captures = nil
	for _, group := range match.Groups {
		w.captures = append(w.captures, certain(group))
	}
	for name, captured := range match.Named {
		w.variables[strings.ToLower(name)] = certain(captured)
	}
	return true, true
}
