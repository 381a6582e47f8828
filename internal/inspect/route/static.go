package route

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/nginx/model"
	"github.com/nginxgen/nginxgen/internal/nginx/syntax"
	"github.com/nginxgen/nginxgen/routing"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// static answers from the disk.
func (w *walk) static() routing.Outcome {
	root := w.rootDirective()
	inFull := w.askMethodOfFile()
	w.noteSettings(w.block, known.OnFile)
	w.trace.askRegex(w.uri, regex(`/\z`))
	switch {
	case w.method != "GET" && w.method != "HEAD" && w.allowsDAV():
		if w.trace != nil {
			w.trace.Writes = true
		}
		return w.endsAt(w.filePath(w.uri), routing.Outcome{Kind: routing.Response, Text: "dav_methods answers"}, w.block.Effective("dav_methods"))
	case w.method != "GET" && w.method != "HEAD" && w.method != "POST":
		return w.respond(405, "a file does not take "+w.method, w.block.Directive)
	case !w.uri.known && strings.HasPrefix(w.uri.text[strings.LastIndex(w.uri.text, "/")+1:], "$"):
		return w.undecided(w.block.Directive, "the path "+w.uri.text) // the unknown variable may end in a slash
	case strings.HasSuffix(w.uri.text, "/"):
		return w.index()
	case w.lostAlias():
		return w.respond(500, aliasAfterRewrite, root)
	}
	name := w.filePath(w.uri)
	if root.Name == "alias" {
		w.noteClimbing(name)
	}
	path := name.text
	found := routing.Outcome{Kind: routing.File, Path: path, Text: "the file " + path}
	// A missing file gets its own alternative only if it leads to more than a plain 404.
	if !inFull && w.disk[path]&file == 0 && w.method != "POST" && w.pageFor(404) == nil && w.pageFor(301) == nil {
		if w.disk[path]&missing == 0 {
			found.Text += ", if there is one"
		}
		return w.endsAt(name, found, root)
	}
	switch isFile := w.is(path, file); {
	case isFile && w.method == "POST":
		return w.respond(405, "a file does not take POST", root)
	case isFile:
		return w.endsAt(name, found, root)
	case w.is(path, directory):
		return w.redirect(301, join(w.uri.respelled(escaped, func(path string) string { return escape(path, "") }), certain("/")).withQuery(w.args), root)
	}
	return w.respond(404, "there is no file "+path, root)
}

// noteClimbing notes whether the client has got a .. into a path. It can where a prefix lacks the
// slash that takes its place, as /a../ does for /srv/a/.
func (w *walk) noteClimbing(path text) {
	if w.trace == nil || path.kinds()&Target == 0 || !strings.HasSuffix(path.lead(), "/") {
		return
	}
	rest := path.after(len(path.lead())).parts()[0].asText()
	w.trace.askRegex(rest, regex(`^\.\./`))
	w.trace.Climbs = strings.HasPrefix(rest.text, "../")
}

// askMethodOfFile reports whether a trace must tell all of a file's answers apart. If it
// need not, it notes what those that it leaves out depend on.
func (w *walk) askMethodOfFile() (inFull bool) {
	if w.trace == nil {
		return false
	}
	w.trace.IsStatic = true
	dav := w.block.Effective("dav_methods")
	if !w.trace.probe.Strict && w.subrequest == "" && dav == nil && w.block.Setter("error_page") == nil {
		files := newDigest("files").form(w.trace.Files).form(w.uri.form()).form(w.absolute(certain("/")).form())
		for _, d := range w.block.AddedHeaders() {
			files = files.directive(d)
		}
		w.trace.Files = files.sum()
		return false
	}
	w.trace.askAmong(w.methodText(), "GET", "HEAD")
	w.trace.askAmong(w.methodText(), "POST")
	if dav != nil {
		w.trace.noteUse(dav)
		for _, method := range dav.Args {
			w.trace.askAmong(w.methodText(), strings.ToUpper(method))
		}
	}
	return true
}

func (w *walk) allowsDAV() bool {
	d := w.block.Effective("dav_methods")
	return d != nil && slices.ContainsFunc(d.Args, func(method string) bool { return strings.EqualFold(method, w.method) })
}

// index answers a URI that ends in a slash.
func (w *walk) index() routing.Outcome {
	d := &directive.Directive{Name: "index", Args: []string{"index.html"}}
	if b := w.block.Setter("index"); b != nil {
		d = syntax.Statement(b.Find("index").Pos, "index")
		for index := range b.All("index") {
			d.Args = append(d.Args, index.Args...)
			w.trace.noteUse(index)
		}
	}
	w.tookWhole(w.block, d)
	path := w.filePath(w.uri).text
	if w.block.Setter("error_page") != nil {
		w.askShape(w.uri)
	}
	for i, arg := range d.Args {
		name := w.trace.settled(w.valueOf(d, arg))
		absolute := strings.HasPrefix(name.text, "/")
		switch {
		case w.lostAlias() && !strings.HasPrefix(arg, "/"):
			return w.respond(500, aliasAfterRewrite, w.rootDirective())
		// After the first missing index file, nginx tests that the directory exists. Finding a
		// file in it shows that it does.
		case i > 0 && (absolute || !strings.HasSuffix(path, "/")) && !w.is(path, directory):
			return w.noDirectory(path)
		case absolute:
			return w.restart(name, w.args)
		case w.is(path+name.text, file|directory):
			return w.restart(join(w.uri, name), w.args)
		}
	}
	if !w.is(path, directory) {
		return w.noDirectory(path)
	}
	if random := w.block.Effective("random_index"); w.block.Is("random_index", "on") {
		if w.trace != nil {
			w.trace.IsListing = true // asking often enough gives every file
		}
		return w.endsAt(join(w.filePath(w.uri), certain("*")), routing.Outcome{Kind: routing.File, Path: path, Text: "any file of " + path}, random)
	}
	lists := w.block.Is("autoindex", "on") && w.method != "POST"
	if w.trace != nil {
		w.trace.IsListing, w.trace.HidesListing = lists, !lists
		w.trace.noteUse(cmp.Or(w.block.Effective("autoindex"), d))
	}
	if lists {
		return w.endsAt(w.filePath(w.uri), routing.Outcome{Kind: routing.File, Path: path, Text: "a listing of " + path}, w.block.Effective("autoindex"))
	}
	return w.respond(403, "the directory has no index file", d)
}

func (w *walk) noDirectory(path string) routing.Outcome {
	if w.is(path, file) {
		return w.respond(500, path+" is not a directory", w.rootDirective())
	}
	return w.respond(404, "there is no directory "+path, w.rootDirective())
}

// tryFiles returns nil if a file is found, having made that the URI.
func (w *walk) tryFiles(d *directive.Directive) *routing.Outcome {
	w.tookWhole(w.block, d)
	if w.lostAlias() {
		return new(w.respond(500, aliasAfterRewrite, w.rootDirective()))
	}
	length, whole := w.aliased()
	prefix := w.uri.text[:min(length, len(w.uri.text))]
	// nginx takes an alias's prefix off a name only if the name has variables.
	nameOf := func(arg string) text {
		name := w.trace.settled(w.valueOf(d, arg))
		if strings.Contains(arg, "$") && strings.HasPrefix(name.text, prefix) {
			name = name.after(len(prefix))
		}
		return name
	}
	for _, arg := range d.Args[:len(d.Args)-1] {
		kind := file
		if script, slashed := strings.CutSuffix(arg, "/"); slashed {
			arg, kind = script, directory
		}
		base := w.documentRoot().text
		name := nameOf(arg)
		w.askShape(name)
		if w.is(base+name.text, kind) {
			if !whole || kind == file {
				w.uri, w.extendsAlias = join(certain(prefix), name), whole
			}
			return nil
		}
	}
	if code, isCode := strings.CutPrefix(d.Last(), "="); isCode {
		status, _ := strconv.Atoi(code)
		// A 404 for a file that the client names is the disk's word, and no guard.
		if status/100 == 4 && (status != 404 || !strings.Contains(strings.Join(d.Args, ""), "$")) {
			w.turnAway(d)
		}
		return new(w.respond(status, "try_files found nothing", d))
	}
	return new(w.jump(nameOf(d.Last())))
}

const aliasAfterRewrite = "alias cannot be used after a rewrite that ends in break"

func (w *walk) lostAlias() bool { return w.detached && w.rootDirective().Name == "alias" }

// aliased returns how many bytes of a URI an alias replaces, or whether it
// replaces them all, as it does in a regex location.
func (w *walk) aliased() (length int, whole bool) {
	if w.rootDirective().Name != "alias" {
		return 0, false
	}
	m := w.block.Setter("alias").Match
	if m.Kind == model.Regex {
		return 0, true
	}
	return len(m.Pattern), false
}

func (w *walk) rootDirective() *directive.Directive {
	if b := w.block.Setter("root", "alias"); b != nil {
		return cmp.Or(b.Find("root"), b.Find("alias"))
	}
	return &directive.Directive{Name: "root", Args: []string{"html"}}
}

func (w *walk) documentRoot() text {
	d := w.rootDirective()
	if d.Name == "root" {
		return w.trace.settled(w.valueOf(d, strings.TrimSuffix(d.Arg(0), "/")))
	}
	return w.trace.settled(w.valueOf(d, d.Arg(0)))
}

// filePath returns the file that a URI stands for.
func (w *walk) filePath(uri text) text {
	root := w.documentRoot()
	length, whole := w.aliased()
	if whole && !w.extendsAlias {
		return root
	}
	return join(root, uri.after(length))
}
