package files_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/value"
	"github.com/nginxgen/nginxgen/internal/module/files"
	"github.com/nginxgen/nginxgen/internal/puppet/hiera"
	"github.com/nginxgen/nginxgen/internal/puppet/manifest"
	"github.com/nginxgen/nginxgen/source"
)

// found returns a line for each file that resources declare. Each is a type, a title and
// parameters in YAML, where D stands for conf_dir and a value that is tagged is unknown.
func found(t *testing.T, resources string) (lines []string, mistakes diag.List) {
	t.Helper()
	var r report.Report
	var list []manifest.Resource
	for _, item := range value.Parse(&source.File{Name: "a", Text: "[" + strings.ReplaceAll(resources, "D/", "/etc/nginx/") + "]"}, &r).Items {
		list = append(list, manifest.Resource{Type: item.Items[0].Text, Title: item.Items[1], Params: item.Items[2].Entries})
	}
	modules := &manifest.Modules{Path: []string{"modules"}, Files: &hiera.Files{FS: fstest.MapFS{
		"modules/web/files/a.conf":     {Data: []byte("a;\r\n")},
		"modules/web/files/dir/b.conf": {Data: []byte("b;")},
	}}}
	for _, f := range (files.Finder{ConfDirs: []string{"/etc/nginx"}, Modules: modules, Report: &r}).Find(list) {
		kind := [...]string{"unknown", "file", "link", "directory", "absent"}[f.Ensure]
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %o %s%s", f.Path, kind, f.Mode, f.Target, strings.ReplaceAll(f.Content.String(), "\n", "|"))))
	}
	return lines, r.List()
}

func TestFind(t *testing.T) {
	for resources, want := range map[string][]string{
		`[file, D/a, {content: x, mode: '0600'}], [file, /etc/nginx2/b, {}], [file, D/../c, {}]`: {"a file 600 x"},
		`[file, title, {path: D/a, ensure: absent}]`:                                             {"a absent 644"},
		`[file, D/on/a, {ensure: link, target: ../a}], [file, D/b, {ensure: /srv/b}]`:            {"on/a link 644 a", "b link 644 /srv/b"},
		`[file, D/a, {source: ['puppet:///modules/web/gone', 'puppet:///modules/web/a.conf']}]`:  {"a file 644 a;|"},
		`[file, D/d, {source: 'puppet:///modules/web/dir', recurse: true}]`:                      {"d directory 755", "d/b.conf file 644 b;"},
		`[file, D/a, {source: /etc/ssl/a.pem}], [file, D/b, {}], [file, D/c, {content: !x y}]`:   {"a unknown 644", "b unknown 644", "c unknown 644"},
		`[file, D/a, {content: x, replace: false}]`:                                              {"a unknown 644"},
		`[file, D/a, {source: 'puppet:///modules/web/../../../etc/passwd'}]`:                     {"a unknown 644"},

		`[concat, D/a, {}], [concat::fragment, b, {target: D/a, content: b}], [concat::fragment, a, {target: D/a, content: a, order: 9}]`:                                            {"a file 644 ba"},
		`[concat, t, {path: D/a, order: numeric, ensure_newline: true}], [concat::fragment, b, {target: t, content: b}], [concat::fragment, a, {target: D/a, content: a, order: 9}]`: {"a file 644 a|b|"},
		`[concat, D/a, {}], [concat::fragment, b, {target: D/a, source: /on/the/host}]`:                                                                                              {"a unknown 644"},
	} {
		got, mistakes := found(t, resources)
		assert.Empty(t, mistakes, resources)
		assert.Equal(t, want, got, resources)
	}
}

func TestWhatCannotBeDoneIsReported(t *testing.T) {
	for resources, want := range map[string]string{
		`[concat::fragment, a, {target: D/sites-available/a.conf, content: a}]`: "builds no such file from fragments",
		`[file_line, a, {path: D/nginx.conf}]`:                                  "file_line changes",
		`[file, D/.nginxgen/record.json, {content: x}]`:                         "cannot write a file",
		`[file, !x y, {notify: 'Service[nginx]'}]`:                              "is not supported",
		`[file, D/a, {content: x, mode: wrong}]`:                                "wrong",
	} {
		_, mistakes := found(t, resources)
		assert.ErrorContains(t, mistakes, want, resources)
	}
}
