package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// The shape of some directives is their text, without the words that nginx only passes on and never
// tests: names, directories, upstreams, certificates, headers and the targets of redirects. Two servers or two
// rows of one shape send each request the same way, if not to the same place.

type shaper struct {
	*search
	text strings.Builder
	// numbers stands in for each word that is left out, so that equal words stay equal.
	numbers map[string]int
}

func (s *search) shapeOf(directives ...*directive.Directive) string {
	sh := shaper{search: s, numbers: map[string]int{}}
	for _, d := range directives {
		sh.add(d)
	}
	return sh.text.String()
}

func (s *shaper) add(d *directive.Directive) {
	if d.Form == directive.Comment || known.RoleOf(d.Name).Effect == known.Silent {
		return
	}
	s.word(d.Name)
	s.word(strconv.Itoa(int(s.causes.of[d])))
	for i, arg := range d.Args {
		if s.isPassedOn(d, i) {
			arg = s.blurred(d, arg)
		}
		s.word(arg)
	}
	for _, inner := range d.Body {
		if slices.Contains([]string{"server", "location", "if", "limit_except"}, d.Name) {
			s.add(inner)
		} else { // in a table, such as a map, any word may stand where a name would
			s.word(inner.String() + " " + strconv.Itoa(int(s.causes.of[inner])))
		}
	}
	s.text.WriteByte('}')
}

func (s *shaper) word(word string) {
	s.text.WriteString(word)
	s.text.WriteByte(0)
}

// isPassedOn reports whether nginx makes no test of an argument's own text.
func (s *shaper) isPassedOn(d *directive.Directive, i int) bool {
	switch arg := d.Args[i]; d.Name {
	case "root", "alias", "ssl_certificate", "ssl_certificate_key", "ssl_trusted_certificate", "auth_basic_user_file":
		return true
	case "server_name":
		return !strings.Contains(arg, "(?<") && !strings.Contains(arg, "(?P<") && (!strings.Contains(arg, "(") || !s.reach.usesNumberedCaptures)
	case "listen":
		return i == 0
	case "add_header", "proxy_set_header", "grpc_set_header", "fastcgi_param", "uwsgi_param", "scgi_param":
		return i == 1
	case "if": // a word that is only ever compared whole is as good as any other
		c, err := model.ParseCondition(d.Args)
		family, _, _ := strings.Cut(c.Variable, "_")
		return err == nil && c.Op == "=" && i == 2 && len(d.Args) == 3 && strings.Trim(c.Operand, "0") != "" && !s.reach.matched[c.Variable] &&
			(family == "cookie" && !s.reach.matched["http_cookie"] || family == "arg" && !s.reach.matched["args"] && !s.reach.matched["request_uri"])
	case "return":
		return i == 1 || model.IsURL(arg)
	case "rewrite":
		return i == 1 && (model.IsURL(arg) || d.Arg(2) == "redirect" || d.Arg(2) == "permanent")
	}
	host := strings.ToLower(model.ParseTarget(d.Arg(0)).Host)
	return model.IsPass(d.Name) && !picksUpstream(d) && !s.reach.isUsedBy(d) && !s.downed[host]
}

// blurred keeps of an argument its variables, and what nginx looks at in the text between them.
func (s *shaper) blurred(d *directive.Directive, arg string) string {
	number := func(word string) string {
		if _, seen := s.numbers[word]; !seen {
			s.numbers[word] = len(s.numbers)
		}
		return "#" + strconv.Itoa(s.numbers[word])
	}
	switch {
	case model.IsPass(d.Name):
		target := model.ParseTarget(arg)
		return target.Scheme + number(target.Host) + target.URI
	case d.Name == "listen":
		address, _ := model.ParseAddress(arg, true)
		return address.Port + strconv.FormatBool(address.IsLocal())
	case d.Name == "server_name":
		return strconv.FormatBool(arg == "")
	}
	var text strings.Builder
	for piece := range model.Pieces(arg) {
		if word := piece.Text; word != "" {
			text.WriteString(number(word))
			for _, holds := range [...]bool{word[0] == '/', model.IsURL(word), strings.Contains(word, "?"), strings.HasSuffix(word, "/") && d.Name == "alias", strings.HasSuffix(word, "?")} {
				text.WriteString(strconv.FormatBool(holds)[:1])
			}
		}
		text.WriteString("$" + piece.Variable)
	}
	return text.String()
}

// isBlurred reports whether a shape may leave out words of a directive that an answer shows.
func isBlurred(d *directive.Directive) bool {
	return model.IsPass(d.Name) || slices.Contains([]string{"root", "alias", "return", "rewrite"}, d.Name) || strings.HasSuffix(d.Name, "_header") || strings.HasSuffix(d.Name, "_param")
}

// surroundings returns the shape of all in the http blocks that any of their servers may rest on.
func (s *search) surroundings() string {
	var shape strings.Builder
	for _, root := range s.roots {
		for http := range root.Each(known.HTTP) {
			for _, d := range http.Body {
				isEdited := s.causes.touched[d]
				if d.Name != "server" && (d.Name != "upstream" || isEdited || s.reach.namesUpstreams) {
					shape.WriteString(s.shapeOf(d) + d.String())
				}
			}
		}
		shape.WriteString("side")
	}
	return shape.String()
}
