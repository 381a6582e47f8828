// Package editor answers what an editor asks about files that are being edited: their mistakes and fixes, what
// may be typed at a place, and where a name is defined. It knows no protocol. All that it says of nginx
// and of parameters comes from the library and its tables. It runs nothing, and writes nothing.
package editor

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nginxgen/nginxgen"
	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/internal/project"
)

// A Project is the inputs that a file of settings names.
type Project struct {
	// File is that of the settings.
	File string
	// Side is an Input or a Conf, unless Err says what is wrong with the settings.
	Side nginxgen.Side
	Err  error
}

// A Language is that of a file.
type Language uint8

// Other is for a file that is none of nginxgen's business.
const (
	Other Language = iota
	Data
	Manifest
	Nginx
)

// LanguageOf tells by a file's name, by what the editor takes it for, and by its text.
func LanguageOf(name, editorSays, text string) Language {
	dir, base := filepath.Base(filepath.Dir(name)), strings.ToLower(filepath.Base(name))
	isConf := strings.HasPrefix(dir, "sites-") || strings.HasSuffix(base, ".conf") || strings.Contains(base, ".conf.")
	switch {
	case project.IsData(name):
		return Data
	case project.IsManifest(name):
		return Manifest
	case strings.EqualFold(editorSays, "nginx"), isConf && (dir == "nginx" || strings.Contains(base, "nginx") || lineForNginx().MatchString(text)):
		return Nginx
	}
	return Other
}

// lineForNginx matches a line that other programs' .conf files do not have.
var lineForNginx = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^\x{feff}?[ \t]*((server|http|events|stream)\s*\{|(location|upstream|map)\s[^;\n]*\{|((proxy|ssl|fastcgi|gzip)_\w+|add_header)\s[^=\n]*;)`)
})

// A Document is a file that is open, by its absolute path.
type Document struct {
	Path     string
	Language Language
	Text     string
}

// A View is a document, and all that it is read with.
type View struct {
	Document
	// Texts holds that of every open file, by path.
	Texts map[string]string
	// Project is nil if the document is in none.
	Project *Project
}

// A Check is what one run has found.
type Check struct {
	// ProjectFile is "" if the document was checked by itself.
	ProjectFile string
	// Read holds the path of each file that the run asked for.
	Read        map[string]bool
	Diagnostics diag.List
	// Results are those of the first few hosts that have no error.
	Results []*nginxgen.Result
}

// Check finds the mistakes of the project if that reads the document, and otherwise those of the document by itself.
func (v View) Check(ctx context.Context) Check { return v.run(ctx, true) }

func (v View) run(ctx context.Context, checks bool) Check {
	if v.Project != nil && v.Project.Err == nil {
		found := v.compile(ctx, v.Project.Side, checks)
		if found.Read[v.Path] {
			found.ProjectFile = v.Project.File
			return found
		}
	}
	var found Check
	if side := v.alone(); side != nil {
		found = v.compile(ctx, side, checks)
	}
	if v.Project != nil { // what it lacks is most likely elsewhere in the project
		found.Diagnostics = slices.DeleteFunc(found.Diagnostics, func(d diag.Diagnostic) bool {
			return slices.Contains([]diag.Code{report.MissingFact, report.MissingClass, report.Hierarchy, report.NoEffect, report.UnknownValue, report.UnknownTitle}, d.Code)
		})
		found.Diagnostics = append(found.Diagnostics, v.Project.mistakes()...)
	}
	return found
}

// compile reads a side through the open texts. Once ctx ends, no more files can be read.
func (v View) compile(ctx context.Context, side nginxgen.Side, checks bool) Check {
	var mu sync.Mutex
	read := map[string]bool{}
	found := compile(ctx, reading(side, fsutil.Overlay{Texts: v.Texts, Opening: func(name, target string) error {
		mu.Lock()
		defer mu.Unlock()
		read[name], read[target] = true, true
		return ctx.Err()
	}}, checks))
	found.Read = read
	return found
}

// mistakes returns those of the settings, each in their file.
func (p *Project) mistakes() diag.List {
	list := report.ListOf(p.Err)
	for i := range list {
		list[i].File = cmp.Or(list[i].File, p.File)
	}
	return list
}

func isSameFile(a, b string) bool {
	if a == b {
		return true
	}
	target, _ := filepath.EvalSymlinks(a)
	return target == b
}

// alone returns the document as all there is to check, or nil if it has nothing to do with nginx.
func (v View) alone() nginxgen.Side {
	switch {
	case v.Language == Nginx:
		return nginxgen.Conf{Source: nginxgen.FromFile(v.Path)}
	case v.Language == Data && keyForNginx().MatchString(v.Text), v.Language == Manifest && strings.Contains(v.Text, "nginx"):
		return nginxgen.Input{Sources: []nginxgen.Source{nginxgen.FromFile(v.Path)}}
	}
	return nil
}

var keyForNginx = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^\x{feff}?|[{,]\s*|^\s*")["']?nginx(gen)?::\w`) })

// reading returns a side that reads files, and decrypts nothing.
func reading(side nginxgen.Side, files fs.FS, checks bool) nginxgen.Side {
	switch side := side.(type) {
	case nginxgen.Input:
		side.FS, side.NoCheck, side.Strict = files, side.NoCheck || !checks, side.Strict && checks
		side.PlaceholderSecrets, side.Getenv = true, nil
		return side
	case nginxgen.Conf:
		side.FS, side.NoCheck, side.Strict = files, side.NoCheck || !checks, side.Strict && checks
		return side
	}
	return side
}

func compile(ctx context.Context, side nginxgen.Side) (found Check) {
	const mostKept = 16
	var result *nginxgen.Result
	var err error
	switch side := side.(type) {
	case nginxgen.Conf:
		result, err = nginxgen.ParseConf(side)
	case nginxgen.Input:
		if !side.IsFleet() {
			result, err = nginxgen.Compile(side)
			break
		}
		var mu sync.Mutex
		found.Diagnostics, err = nginxgen.CompileFleet(ctx, side, func(host nginxgen.Host) error {
			mu.Lock()
			defer mu.Unlock()
			if host.Result != nil && !host.Skipped && len(found.Results) < mostKept {
				found.Results = append(found.Results, host.Result)
			}
			return nil
		})
	}
	if result != nil {
		found.Results, found.Diagnostics = []*nginxgen.Result{result}, result.Warnings
	} else if err != nil {
		found.Diagnostics = report.ListOf(err)
	}
	return found
}

// Results returns what the document compiles to. If it has an error, the line at offset is taken to be half
// typed, and is left out, and nginx's open blocks are closed. There are none if that does not help.
func (v View) Results(ctx context.Context, offset int) []*nginxgen.Result {
	if found := v.run(ctx, false); found.Results != nil {
		return found.Results
	}
	start := strings.LastIndexByte(v.Text[:offset], '\n') + 1
	line, _, _ := strings.Cut(v.Text[start:], "\n")
	text := v.Text[:start] + v.Text[start+len(line):]
	if v.Language == Nginx {
		blocks, _ := syntax.Unfinished(text)
		text += strings.Repeat("\n}", len(blocks))
	}
	v.Texts = maps.Clone(v.Texts)
	v.Texts[v.Path] = text
	return v.run(ctx, false).Results
}
