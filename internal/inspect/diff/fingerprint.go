package diff

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/inspect/route"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A fingerprint stands for all that decides a request once it has reached its server, on both sides.
// It leaves out most of what tells the hosts of a fleet apart: addresses, names, logs and certificates.
type fingerprint struct {
	sum string
	// numbers gives each server its place on its side.
	numbers map[*model.Block]int
}

func fingerprintOf(roots [2]*model.Block, causes causes) fingerprint {
	hash, numbers := sha256.New(), map[*model.Block]int{}
	p := printer{out: bufio.NewWriter(hash), causes: causes}
	for _, root := range roots {
		for number, server := range slices.Collect(root.Each(known.Server)) {
			numbers[server] = number
		}
		p.body(root.Body, root.Context&known.Main != 0, false)
	}
	if p.usesNames {
		for _, d := range p.names {
			p.head(d)
		}
	}
	p.out.Flush() // writing to a hash cannot fail
	return fingerprint{string(hash.Sum(nil)), numbers}
}

type printer struct {
	out    *bufio.Writer
	causes causes
	// names are the server_name directives. They count only if a variable or a redirect uses them.
	names     []*directive.Directive
	usesNames bool
}

// body prints directives. In a table, such as a map, any word may stand where a name would.
func (p *printer) body(body []*directive.Directive, isMain, isTable bool) {
	for _, d := range body {
		if d.Form == directive.Comment || isMain && d.Name != "http" {
			continue
		}
		p.text("{")
		p.number(p.causes[d])
		switch isRegex := func(name string) bool { return strings.HasPrefix(name, "~") }; {
		case !isTable && d.Form == directive.Statement && (d.Name == "listen" || route.Ignores(d)):
			p.text("ignored")
		case !isTable && d.Name == "server_name" && !slices.ContainsFunc(d.Args, isRegex):
			p.text("names")
			p.names = append(p.names, d)
		default:
			p.text("whole")
			p.head(d)
			p.body(d.Body, false, !slices.Contains([]string{"http", "server", "location", "if"}, d.Name))
		}
	}
	p.text("}")
}

// head prints the position too, since changes are folded by it.
func (p *printer) head(d *directive.Directive) {
	p.number(len(d.Args))
	p.number(int(d.Form))
	p.word(d.Name)
	for _, arg := range d.Args {
		p.word(arg)
	}
	p.number(int(d.Pos.Line))
	if d.Pos.Known() {
		p.number(int(d.Pos.Col))
		p.text(d.Pos.File.Name)
	}
}

func (p *printer) word(word string) {
	p.usesNames = p.usesNames || word == "server_name_in_redirect" || strings.Contains(word, "$") && strings.Contains(strings.ToLower(word), "server_name")
	p.text(word)
}

func (p *printer) text(text string) {
	p.number(len(text))
	p.out.WriteString(text)
}

func (p *printer) number(n int) {
	p.out.Write(binary.AppendUvarint(p.out.AvailableBuffer(), uint64(n)))
}
