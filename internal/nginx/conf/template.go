package conf

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// This file reads the templates that configurations are often kept as.

type templatePatterns struct{ variable, capitals, wholeLine, tag *regexp.Regexp }

var patterns = sync.OnceValue(func() templatePatterns {
	return templatePatterns{
		variable:  regexp.MustCompile(`\$(\{\w+\}|\w+)`),
		capitals:  regexp.MustCompile(`\$([A-Z][A-Z0-9_]*)\b`),
		wholeLine: regexp.MustCompile(`(?m)((?:\A|[;{}]|^[ \t]*#.*)\s*^[ \t]*)(` + syntax.Placeholder + `);?([ \t]*)$`),
		tag:       regexp.MustCompile(`(?m)^[^#\n]*?(\{\{|\{%|<%)`),
	}
})

// filled returns a file as envsubst would leave it. A placeholder that is still alone on its line
// may stand for any directives, so it becomes an include that cannot be read.
func (r *Reader) filled(file *source.File) *source.File {
	text := file.Text
	if len(r.Env) > 0 {
		text = patterns().variable.ReplaceAllStringFunc(text, func(written string) string {
			if value, isSet := r.Env[strings.Trim(written, "${}")]; isSet {
				return value
			}
			return written
		})
	}
	if path.Ext(file.Name) == ".template" {
		text = patterns().capitals.ReplaceAllString(text, "$${$1}")
	}
	for former := ""; strings.Contains(text, "${") && text != former; { // a match takes up the end of the line before it
		former, text = text, patterns().wholeLine.ReplaceAllString(text, "${1}include $2;$3")
	}
	if text == file.Text {
		return file
	}
	return &source.File{Name: file.Name, Text: text, Marked: file.Marked, Generated: true}
}

// parseTemplate is syntax.Parse, but if that fails on the tags of a template, it says so and no more.
func (r *Reader) parseTemplate(file *source.File) []*directive.Directive {
	var mistakes report.Report
	body := syntax.Parse(r.filled(file), &mistakes)
	var tag []int
	if mistakes.Errors() > 0 || strings.Contains(file.Text, "<%") {
		tag = patterns().tag.FindStringSubmatchIndex(file.Text)
	}
	if tag == nil || mistakes.Errors() == 0 && path.Ext(file.Name) != ".erb" {
		r.Report.Merge(&mistakes)
		return body
	}
	language := map[string]string{"{{": "Jinja or Go", "{%": "Jinja", "<%": "ERB or EPP"}[file.Text[tag[2]:tag[3]]]
	r.Report.Errorf(report.NginxSyntax, file.At(1+strings.Count(file.Text[:tag[2]], "\n"), 1+tag[2]-tag[0]), "this is a template for %s, which nginx cannot read until it is filled in", language).
		Hint("Render it with the tool that deploys it, and give nginxgen the result. For a diff, render both sides, and use --base-conf.")
	return nil
}
