package nginxgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/host/revision"
)

// A Revision is an [Input] or a [Conf] as it was at a revision of the git repository that holds it.
// Its paths are read from the machine, so its FS must be nil. Against a Revision, neither side reads
// anything outside that repository but the paths in its own fields.
type Revision struct {
	// Name is anything that git takes for a revision, such as main or HEAD~1.
	Name string
	Of   Side
}

func (r Revision) open(ctx context.Context, as role) (*side, error) {
	named, err := pathsOf(r.Of)
	if err != nil {
		return nil, err
	}
	first := cmp.Or(append(named, ".")...)
	if !fsutil.IsDir(fsutil.OS{}, first) {
		first = filepath.Dir(first)
	}
	repository, err := revision.Open(ctx, first, named)
	if err != nil {
		return nil, err
	}
	files, err := repository.At(r.Name)
	if err != nil {
		return nil, err
	}
	old, lacks := formerly(r.Of, files)
	s, err := old.open(ctx, as)
	if err != nil {
		repository.Close()
		return nil, err
	}
	s.repository = repository
	if lacks != "" {
		s.unseen = []string{fmt.Sprintf("the old side has no %s, so all in it is new", lacks)}
	}
	return s, nil
}

// pathsOf returns those that a side names. The first that is not empty lies within the repository.
func pathsOf(s Side) (paths []string, err error) {
	var sources []Source
	var fsys fs.FS
	switch of := s.(type) {
	case Conf:
		sources, fsys = append(of.Source.files(), of.Settings...), of.FS
		paths = append(slices.Sorted(maps.Values(of.MapPaths)), of.Root)
	case Input:
		sources, fsys = of.Sources, of.FS
		paths = slices.Concat([]string{of.Hiera, of.Facts.name, of.ENC, of.Peers, of.Root}, of.ModulePath, slices.Sorted(maps.Values(of.MapPaths)))
		if dir, isPath := of.TemplatesFS.(TemplateDir); isPath {
			paths = append(paths, string(dir))
		}
		if of.Repo != "" {
			sources = append([]Source{FromFile(of.Repo)}, sources...)
		}
	default:
		fsys = fsutil.OS{}
	}
	if fsys != nil || slices.ContainsFunc(sources, func(s Source) bool { return !s.isPath() }) {
		return nil, errors.New("only an Input or a Conf whose sources are the machine's files has revisions")
	}
	for _, source := range slices.Backward(sources) {
		paths = slices.Insert(paths, 0, source.name)
	}
	return paths, nil
}

// formerly returns a side as it was in a snapshot. A file that a change adds is no part of it. If that
// leaves nothing, it also returns the name of what is lacking.
func formerly(s Side, files *revision.Snapshot) (old Side, lacks string) {
	former := func(name string) string {
		if name == "" || fsutil.Exists(files, name) {
			return name
		}
		if renamed, found := files.FormerName(name); found {
			return renamed
		}
		lacks = cmp.Or(lacks, name)
		return ""
	}
	each := func(sources []Source) (kept []Source) {
		for _, source := range sources {
			if name := former(source.name); name != "" {
				kept = append(kept, FromFile(name))
			}
		}
		return kept
	}
	switch of := s.(type) {
	case Conf:
		if kept := each(of.Source.files()); kept != nil {
			of.FS, of.Strict, of.Source, of.Settings = files, false, Unite(kept...), nil
			return of, ""
		}
	case Input:
		of.FS, of.Strict, of.Sources, of.Repo, of.Hiera = files, false, each(of.Sources), former(of.Repo), former(of.Hiera)
		if len(of.Sources)+len(of.Classes) > 0 || of.Hiera+of.Repo+of.ENC != "" {
			return of, ""
		}
	}
	return Conf{Source: FromBytes("(nothing)", nil)}, lacks
}

// confined returns a side that reads the machine's files as one that reads only those of a repository.
func confined(s Side, repository *revision.Repository) Side {
	switch of := s.(type) {
	case Conf:
		of.FS = cmp.Or(of.FS, repository.Worktree())
		return of
	case Input:
		of.FS = cmp.Or(of.FS, repository.Worktree())
		return of
	}
	return s
}
