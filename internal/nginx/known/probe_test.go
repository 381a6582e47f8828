package known

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A probe asks the nginx on the PATH what it makes of a few directives.
type probe struct{ dir, version, modules string }

func newProbe(t *testing.T) probe {
	t.Helper()
	build, err := exec.Command("nginx", "-V").CombinedOutput()
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("needs nginx on the PATH: %v", err)
	}
	require.NoError(t, err, "CI must have nginx")
	find := func(pattern string) string {
		if m := regexp.MustCompile(pattern).FindSubmatch(build); m != nil {
			return string(m[1])
		}
		return ""
	}
	p := probe{dir: t.TempDir(), version: find(`nginx/([\d.]+)`), modules: find(`--modules-path=(\S+)`)}
	if !filepath.IsAbs(p.modules) {
		p.modules = filepath.Join(find(`--prefix=(\S+)`), p.modules)
	}
	return p
}

// entries returns those of that name which this version of nginx should have.
func (p probe) entries(name string) []Directive {
	return slices.DeleteFunc(slices.Clone(Directives(name)), func(d Directive) bool {
		return older(p.version, d.Since) || d.Until != "" && !older(p.version, d.Until)
	})
}

func older(a, b string) bool {
	numbers := func(version string) (parts []int) {
		for part := range strings.SplitSeq(version, ".") {
			n, _ := strconv.Atoi(part)
			parts = append(parts, n)
		}
		return parts
	}
	return slices.Compare(numbers(a), numbers(b)) < 0
}

var frames = map[Context]string{
	Main:           "%s",
	Events:         "events { %s }",
	HTTP:           "http { %s }",
	Server:         "http { server { listen unix:socket; %s } }",
	Location:       "http { server { listen unix:socket; location / { %s } } }",
	Upstream:       "http { upstream u { %s server unix:socket; } }",
	ServerIf:       "http { server { listen unix:socket; if ($uri) { %s } } }",
	LocationIf:     "http { server { listen unix:socket; location / { if ($uri) { %s } } } }",
	LimitExcept:    "http { server { listen unix:socket; location / { limit_except GET { %s } } } }",
	Stream:         "stream { %s }",
	StreamServer:   "stream { server { listen unix:socket; %s } }",
	StreamUpstream: "stream { upstream u { %s server unix:socket; } }",
	Mail:           "mail { %s }",
	MailServer:     "mail { server { %s } }",
}

// dynamicModules are loaded, where they exist, for a text that holds the word.
var dynamicModules = map[string]string{
	"stream {":     "ngx_stream_module.so",
	"mail {":       "ngx_mail_module.so",
	"xslt_":        "ngx_http_xslt_filter_module.so",
	"image_filter": "ngx_http_image_filter_module.so",
}

// load returns nginx's complaint about text in a context. No frame is a whole
// configuration, so nginx always stops before it opens a socket or a log.
func (p probe) load(t *testing.T, in Context, text string) string {
	t.Helper()
	conf := fmt.Sprintf(frames[in], text) + "\nend_of_probe;\n"
	for word, file := range dynamicModules {
		module := filepath.Join(p.modules, file)
		if _, err := os.Stat(module); err == nil && strings.Contains(conf, word) {
			conf = "load_module " + module + ";\n" + conf
		}
	}
	file := filepath.Join(p.dir, "nginx.conf")
	require.NoError(t, os.WriteFile(file, []byte(conf), 0o600))
	out, _ := exec.Command("nginx", "-t", "-e", "stderr", "-p", p.dir, "-c", file).CombinedOutput()
	_, complaint, _ := strings.Cut(string(out), "[emerg]")
	if strings.Contains(complaint, "end_of_probe") {
		return ""
	}
	return string(out)
}

// parse is like load, but stops at the end of text, so that nginx neither
// misses other directives nor looks up host names.
func (p probe) parse(t *testing.T, in Context, text string) string {
	t.Helper()
	return p.load(t, in, text+" end_of_probe;")
}
