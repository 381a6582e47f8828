package importer

import (
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/schema/directive"
)

// seatComments returns body with each comment that follows a brace on its line moved before that
// brace's block. Left in its place, it would go with the next directive.
func seatComments(body []*directive.Directive) (seated []*directive.Directive) {
	followsBrace := func(d *directive.Directive) bool {
		if !isComment(d) || !d.Pos.Known() || d.Pos.Line == 0 || d.Pos.Col == 0 {
			return false
		}
		line := []rune(d.Pos.File.Line(int(d.Pos.Line)))
		return strings.TrimSpace(string(line[:min(int(d.Pos.Col)-1, len(line))])) != ""
	}
	for _, d := range body {
		switch last := len(seated) - 1; {
		case last >= 0 && seated[last].Form == directive.Block && followsBrace(d):
			seated = slices.Insert(seated, last, d)
		case d.Form == directive.Block:
			block := *d
			if len(d.Body) > 0 && followsBrace(d.Body[0]) {
				seated, block.Body = append(seated, d.Body[0]), d.Body[1:]
			}
			block.Body = seatComments(block.Body)
			seated = append(seated, &block)
		default:
			seated = append(seated, d)
		}
	}
	return seated
}
