package compile

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/base/source"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/schema/directive"
)

// A Side is one of the two things that Diff compares. One of its fields is set.
type Side struct {
	Input *Input
	Conf  *Conf
}

// A side is a Side, read as far as that is the same for every host.
type side struct {
	project *Project
	conf    *Conf
}

func (s Side) load(isBase bool) side {
	if s.Input == nil {
		// Two copies must not both read this machine's files through their absolute includes.
		c := *s.Conf
		c.mayBeCopy = !c.Source.InMemory
		return side{conf: &c}
	}
	in := *s.Input
	in.isBase = isBase
	in.NoCheck = true // what a mistaken configuration does to traffic is worth knowing too
	return side{project: Load(in)}
}

// A loaded is one side of one host. It has an output if it was compiled, and else a reader.
type loaded struct {
	diff.Side
	warnings diag.List
	output   *Output
	reader   *conf.Reader
}

func (s side) loadHost(t target) (l loaded, err error) {
	if s.project != nil {
		if l.output, err = s.project.compile(t); err == nil {
			l.Side, l.warnings = l.output.side(), l.output.Warnings
		}
		return l, err
	}
	c, r := *s.conf, &report.Report{}
	if t.name != "" && !c.Source.InMemory && source.IsDir(c.FS, c.Source.Name) && conf.MainFileIn(c.FS, c.Source.Name) == "" {
		c.Source.Name = entryOf(c.FS, c.Source.Name, t.name)
	}
	if c.Source.isZero() {
		r.Errorf(report.UnreadableFile, source.Whole(s.conf.Source.Name), "this directory has no configuration for %q", t.name).
			Hint("Each is named for its host, as in web01.example.com.conf.")
	} else {
		l.reader, l.Body = c.read(r)
	}
	l.Secrets = &r.Secrets
	l.warnings, err = r.Verdict(c.Strict)
	return l, err
}

// entryOf returns the file or directory in dir that is named for a host, or "".
func entryOf(fsys fs.FS, dir, host string) string {
	for _, extension := range append([]string{"", ".conf", ".txt", ".dump", ".out"}, dataExtensions()...) {
		if source.Exists(fsys, path.Join(dir, host+extension)) {
			return path.Join(dir, host+extension)
		}
	}
	return ""
}

// borrow reads the includes that are left in l from the other side, where only one was compiled.
// A compile cannot see a host's own files, and a lone nginx.conf lacks those that come with nginx.
func (l *loaded) borrow(other loaded) {
	if (l.output == nil) == (other.output == nil) {
		return
	}
	l.Body = conf.Expand(l.Body, func(include *directive.Directive) (files []conf.Included, keep bool) {
		pattern := include.Args[0]
		isOurGlob := slices.Contains(known.ModuleGlobs(), cmp.Or(l.output, other.output).tree.Relative(pattern))
		switch {
		case l.output != nil && !isOurGlob:
			files, _ = other.reader.Files(include)
		case l.output == nil && known.StockDirective(pattern) != "":
			local := *include
			local.Args = []string{path.Base(pattern)}
			files, _ = other.output.tree.Matching(&local, &report.Report{})
		}
		// A glob that reads nothing is the same as none, since only one side may have kept it.
		return files, len(files) == 0 && !(conf.IsGlob(pattern) && known.IsStock(pattern))
	}, &report.Report{})
}

// onTheOldSide says so in each diagnostic, since the working tree may not have that line.
func onTheOldSide(list diag.List) diag.List {
	list = slices.Clone(list)
	for i := range list {
		list[i].Message = "on the old side, " + list[i].Message
	}
	return list
}

// isFleet reports whether a directory gives many hosts, and nothing picks one of them.
func (p *Project) isFleet() bool {
	return p.factsDir() != "" || p.Facts.isZero() && p.Node == "" && (p.catalogDir != "" || p.ENC != "" && source.IsDir(p.FS, p.ENC))
}

func (p *Project) factsDir() string {
	if p.Facts.InMemory || p.Facts.isZero() || !source.IsDir(p.FS, p.Facts.Name) {
		return ""
	}
	return p.Facts.Name
}

// targetLike returns the old side's target for a host of the new. Facts describe the host and not
// the change, so where the old side has none for it, the new side's serve.
func (s side) targetLike(t target, other side) target {
	if s.project == nil {
		return t
	}
	p, own := s.project, target{name: t.name, facts: s.project.Facts}
	if dir := p.factsDir(); dir != "" {
		own.facts = Source{Name: cmp.Or(fileOf(p.FS, dir, t.name), t.facts.Name)}
	} else if other.project != nil && other.project.factsDir() != "" {
		own.facts = t.facts
	}
	if _, err := fs.Stat(p.FS, own.facts.Name); err != nil && !own.facts.InMemory && other.project != nil {
		if data, err := fs.ReadFile(other.project.FS, own.facts.Name); err == nil {
			own.facts.Data, own.facts.InMemory = data, true
		}
	}
	return own
}
