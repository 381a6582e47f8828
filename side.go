package nginxgen

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/nginxgen/nginxgen/diag"
	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/base/report"
	"github.com/nginxgen/nginxgen/internal/fleet"
	"github.com/nginxgen/nginxgen/internal/host/revision"
	"github.com/nginxgen/nginxgen/internal/inspect/diff"
	"github.com/nginxgen/nginxgen/internal/nginx/conf"
	"github.com/nginxgen/nginxgen/internal/nginx/known"
	"github.com/nginxgen/nginxgen/internal/project"
	"github.com/nginxgen/nginxgen/schema/directive"
	"github.com/nginxgen/nginxgen/source"
)

// A Side is what [Diff] compares: an [Input], a [Conf], a [*Result], or a [Revision] of either of the first two.
type Side interface {
	// open reads the side as far as that is the same for every host.
	open(ctx context.Context, as role) (*side, error)
}

// A role is what a side is opened for.
type role uint8

const (
	oldInDiff role = iota
	newInDiff
	toCheck
)

// A pair is the two sides of a change.
type pair struct{ from, to *side }

func (p *pair) open(ctx context.Context, before, after Side, beforeAs, afterAs role) (err error) {
	if before == nil || after == nil {
		return errNoSide
	}
	if p.from, err = before.open(ctx, beforeAs); err != nil {
		return err
	}
	if p.from.repository != nil {
		after = confined(after, p.from.repository)
	}
	p.to, err = after.open(ctx, afterAs)
	return err
}

func (p *pair) close() {
	for _, s := range []*side{p.from, p.to} {
		if s != nil && s.repository != nil {
			s.repository.Close()
		}
	}
}

// gather returns the chosen hosts of the new side's fleet, and gives the old side the same peers.
func (p *pair) gather() (chosen []target, leftOut int, err error) {
	chosen, leftOut, err = p.to.input.gather()
	if old := p.from.input; err == nil && old != nil && old.exports == nil && old.project.CatalogDir == "" {
		var peers []target
		for _, t := range p.to.input.all {
			peers = append(peers, p.from.targetLike(t, p.to))
		}
		old.exportsOf(peers)
	}
	return chosen, leftOut, err
}

// A side has one of its first three fields.
type side struct {
	input  *loaded
	conf   *Conf
	result *Result
	// warnings are those that the result came with.
	warnings diag.List
	// repository is set for a Revision, and must be closed. unseen says what that lacks.
	repository *revision.Repository
	unseen     []string
}

func (in Input) open(_ context.Context, as role) (*side, error) {
	in.NoCheck = in.NoCheck || as != toCheck // what a mistaken configuration does to traffic is worth knowing too
	l := load(in)
	l.isOldSide = as == oldInDiff
	return &side{input: l}, nil
}

// Two copies must not both read this machine's files through their absolute includes.
func (c Conf) open(_ context.Context, as role) (*side, error) {
	if files := c.Source.files(); len(files) == 1 {
		c.Source = files[0]
	}
	c.FS, c.NoCheck, c.mayBeCopy = orOS(c.FS), c.NoCheck || as != toCheck, c.Source.files()[0].isPath()
	return &side{conf: &c}, nil
}

func (r *Result) open(context.Context, role) (*side, error) {
	if r == nil {
		return nil, errNoSide
	}
	return &side{result: &Result{output: r.output}, warnings: r.Warnings}, nil
}

var errNoSide = errors.New("a diff needs two sides")

// A hostSide is one side of one host. It has a reader if it was read from a Conf.
type hostSide struct {
	diff.Side
	*Result
	reader *conf.Reader
}

func (s *side) host(t target) (h hostSide, err error) {
	switch {
	case s.input != nil:
		h.Result, err = s.input.compile(t)
	case s.conf != nil:
		h.Result, h.reader, err = s.conf.parseFor(t.name)
	default:
		h.Result = s.result
	}
	if err == nil {
		h.Side = h.output.Side()
	}
	return h, err
}

// parseFor parses the configuration of a host, which in a fleet is one entry of a directory.
func (c Conf) parseFor(host string) (*Result, *conf.Reader, error) {
	dir := c.Source.name
	if host == "" || !c.holdsHosts() {
		return c.parse()
	}
	for _, extension := range append(hostExtensions(), "") {
		if name := path.Join(dir, host+extension); fsutil.Exists(c.FS, name) {
			c.Source = FromFile(name)
			return c.parse()
		}
	}
	var r report.Report
	r.Errorf(report.UnreadableFile, source.Whole(dir), "this directory has no configuration for %q", host).
		Hint("Each is named for its host, as in web01.example.com.conf.")
	return nil, nil, r.List()
}

func (c Conf) holdsHosts() bool {
	return c.Source.isDir(c.FS) && conf.MainFileIn(c.FS, c.Source.name) == ""
}

func hostExtensions() []string {
	return append(project.DataExtensions(), ".conf", ".txt", ".dump", ".out")
}

// hosts returns the names of those that a side has, if it is a fleet.
func (s *side) hosts() (names []string) {
	switch {
	case s.input != nil && s.input.IsFleet():
		return namesOf(s.input.targets())
	case s.conf != nil && s.conf.holdsHosts():
		entries, _ := fs.ReadDir(s.conf.FS, s.conf.Source.name)
		for _, entry := range entries {
			name := entry.Name()
			if extension := path.Ext(name); !entry.IsDir() && slices.Contains(hostExtensions(), extension) {
				name = strings.TrimSuffix(name, extension)
			}
			if !strings.HasPrefix(name, ".") {
				names = append(names, name)
			}
		}
	}
	return names
}

// borrow reads the includes that are left in h from the other side, where only one was compiled.
// A compile cannot see a host's own files, and a lone nginx.conf lacks those that come with nginx.
func (h *hostSide) borrow(other hostSide) {
	own, others := h.output.Tree(), other.output.Tree()
	if (own == nil) == (others == nil) {
		return
	}
	h.Body = conf.Expand(h.Body, func(include *directive.Directive) (files []conf.Included, keep bool) {
		pattern := include.Args[0]
		isOurGlob := slices.Contains(known.ModuleGlobs(), cmp.Or(own, others).Relative(pattern))
		switch {
		case own != nil && !isOurGlob && other.reader != nil:
			files, _ = other.reader.Files(include)
		case own == nil && known.StockDirective(pattern) != "":
			local := *include
			local.Args = []string{path.Base(pattern)}
			files, _ = others.Matching(&local, &report.Report{})
		}
		// A glob that reads nothing is the same as none, since only one side may have kept it.
		return files, len(files) == 0 && !(conf.IsGlob(pattern) && known.IsStock(pattern))
	}, &report.Report{})
}

// targetLike returns the old side's target for a host of the new. Facts describe the host and not
// the change, so where the old side has none for it, the new side's serve.
func (s *side) targetLike(t target, other *side) target {
	if s.input == nil {
		return t
	}
	l, own := s.input, target{name: t.name, facts: s.input.Facts}
	if listed, found := l.listedAs(t.name); found {
		return listed
	}
	if other.input != nil && other.input.listed != nil && l.factsDir() == "" {
		if t.name == "" {
			t = target{name: cmp.Or(l.Node, other.input.listed[0].name), facts: other.input.onlyListed(&report.Report{})}
		}
		return target{name: t.name, facts: t.facts}
	}
	if dir := l.factsDir(); dir != "" {
		own.facts = FromFile(cmp.Or(fleet.FileOf(l.FS, dir, t.name), t.facts.name))
	} else if other.input != nil && other.input.factsDir() != "" {
		own.facts = t.facts
	}
	if own.facts.isPath() && !fsutil.Exists(l.FS, own.facts.name) && other.input != nil {
		if data, err := fs.ReadFile(other.input.FS, own.facts.name); err == nil {
			own.facts = FromBytes(own.facts.name, data)
		}
	}
	return own
}
