package route

import (
	"regexp"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/pcre"
)

// invalidReferer is $invalid_referer, as ngx_http_referer_variable has it.
func (w *walk) invalidReferer() text {
	rules := listIn(w.block, "valid_referers")
	if rules == nil {
		return certain("")
	}
	const scheme = "https?://"
	referer := w.headerVariable("referer")
	_, rest, hasScheme := strings.Cut(referer.text, "://")
	for _, d := range rules {
		w.trace.noteUse(d)
		words := d.Args
		for i := 0; i < len(words); i++ {
			subject, m := referer, model.Match{Kind: model.Regex, Caseless: true}
			switch word := words[i]; {
			case word == "none":
				m.Pattern = `^\z`
			case word == "blocked":
				m.Pattern = "^(?!" + scheme + ")."
			case word == "server_names":
				for _, names := range listIn(w.server, "server_name") {
					words = append(words[:len(words):len(words)], names.Args...)
				}
				continue
			case strings.HasPrefix(word, "~"):
				w.trace.askRegex(referer, regex("(?i)^"+scheme))
				if !hasScheme {
					continue
				}
				subject, m.Pattern = referer.group(pcre.Pattern{Text: "^" + scheme + "(.*)", Caseless: true}, 1, rest), word[1:]
			default:
				m.Pattern = "^" + scheme + refererPattern(word)
			}
			w.trace.askRegex(subject, m)
			if match, _ := w.test(m, subject.text); match != nil {
				return certain("")
			}
		}
	}
	return certain("1")
}

// refererPattern returns the regex for a host name, perhaps with a wildcard and the start of a path.
func refererPattern(word string) string {
	host, path, hasPath := strings.Cut(word, "/")
	var names []string
	for _, key := range model.NameKeys(host) {
		names = append(names, strings.ReplaceAll(regexp.QuoteMeta(key), `\*`, "[^/:]+"))
	}
	pattern := "(?:" + strings.Join(names, "|") + ")"
	if hasPath {
		return pattern + "(?::[^/]*)?/(?-i)" + regexp.QuoteMeta(path)
	}
	return pattern + `(?:[:/]|\z)`
}
