package compile

import (
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// readBack parses the text that the user's templates made of original. Each
// directive that came through gets its position in the input again, and each
// that did not is reported.
func readBack(output *source.File, original []*directive.Directive, r *report.Report) []*directive.Directive {
	before := r.Errors()
	parsed := syntax.Parse(output, r)
	if r.Errors() == before {
		align(original, parsed, nil, r)
	}
	return parsed
}

func align(original, parsed []*directive.Directive, decl *source.Decl, r *report.Report) {
	waiting := map[string][]*directive.Directive{}
	for _, d := range parsed {
		if d.Form != directive.Comment {
			waiting[d.String()] = append(waiting[d.String()], d)
		}
	}
	for _, d := range original {
		head := d.String()
		switch twins := waiting[head]; {
		case d.Form == directive.Comment:
		case len(twins) == 0:
			r.Warnf(report.Template, d.Pos, "a template leaves out or changes the directive %q", d.Name).In(decl).
				Hint("A template writes its block's directives with {{ body }}.")
		default:
			waiting[head] = twins[1:]
			twins[0].Pos, twins[0].Decl, twins[0].Author = d.Pos, d.Decl, d.Author
			inner := decl
			if d.Decl != nil {
				inner = d.Decl
			}
			align(d.Body, twins[0].Body, inner, r)
		}
	}
}
