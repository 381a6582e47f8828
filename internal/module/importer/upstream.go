package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/decode"
	"github.com/nginxgen/nginxgen/internal/module/param"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

func (im *importer) upstream(block *directive.Directive) *declaration {
	if len(block.Args) != 1 || word(block.Args[0]) != block.Args[0] {
		return nil
	}
	s := im.draft(decode.Kind(source.Upstream), block)
	n := 0
	for d := range block.All("server") {
		params := memberOf(d)
		if params == nil || !s.free(d) {
			break
		}
		n++
		s.declare("members", &declaration{title: fmt.Sprint(block.Args[0], "-", n), params: params}, d)
	}
	s.fill(anyFit)
	entries := s.entries("cfg_prepend", "cfg_append")
	return &declaration{block.Args[0], entries, s.trailing}
}

// memberOf returns the parameters that give d, or nil. Options that are not in
// the module's order go, from there on, into params_append.
func memberOf(d *directive.Directive) []value.Entry {
	kind := decode.Kind(source.Member)
	var params []value.Entry
	give := func(s *param.Spec, v *value.Value) bool {
		_, mismatch := s.Type.Coerce(v)
		if mismatch == nil {
			params = append(params, value.Entry{Key: str(s.Name), Value: v})
		}
		return mismatch == nil
	}
	address, err := model.ParseAddress(d.Arg(0), false)
	if err != nil || address.String() != d.Arg(0) || d.Form != directive.Statement || !give(kind.Spec("server"), str(strings.Trim(address.Host, "[]"))) {
		return nil
	}
	if address.Port != "" {
		give(kind.Spec("port"), scalar(address.Port))
	}
	options := d.Args[1:]
	if slices.Equal(options[:min(len(options), 1)], []string{"down"}) {
		give(kind.Spec("state"), str("down"))
		options = options[1:]
	}
	for _, s := range kind.Writing("server") {
		if len(options) == 0 {
			break
		}
		setting, found := strings.CutPrefix(options[0], s.Prefix)
		isFlag := s.Shape == param.Flag
		if found && s.Name != "route" && (isFlag && setting == "" && give(s, yes()) || !isFlag && give(s, scalar(setting))) {
			options = options[1:]
		}
	}
	if len(options) > 0 {
		give(kind.Spec("params_append"), str(words(options)))
	}
	return params
}
