package nginxgen

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/nginxgen/nginxgen/internal/base/fsutil"
	"github.com/nginxgen/nginxgen/internal/host/revision"
)

// A Revision is an [Input] or a [Conf] as it was at a revision of the git repository that holds it.
// Its paths are read from the machine, so its FS must be nil.
type Revision struct {
	// Name is anything that git takes for a revision, such as main or HEAD~1.
	Name string
	Of   Side
}

func (r Revision) open(ctx context.Context, isOld bool) (*side, error) {
	first, err := r.firstPath()
	if err != nil {
		return nil, err
	}
	if !fsutil.IsDir(fsutil.OS{}, first) {
		first = filepath.Dir(first)
	}
	files, err := revision.Open(ctx, first, r.Name)
	if err != nil {
		return nil, err
	}
	s, err := r.within(files).open(ctx, isOld)
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	s.close = files.Close
	return s, nil
}

// firstPath returns one within the repository.
func (r Revision) firstPath() (string, error) {
	switch of := r.Of.(type) {
	case Conf:
		if of.Source.isPath() && of.FS == nil {
			return of.Source.name, nil
		}
	case Input:
		if !slices.ContainsFunc(of.Sources, func(s Source) bool { return !s.isPath() }) && of.FS == nil {
			return cmp.Or(of.Repo, append(of.Sources, Source{})[0].name, of.Hiera, "."), nil
		}
	}
	return "", errors.New("only an Input or a Conf whose sources are the machine's files has revisions")
}

// within returns the side with its files read from fsys. A file that a change adds is no part of it.
func (r Revision) within(fsys fs.FS) Side {
	isMissing := func(s Source) bool { return !fsutil.Exists(fsys, s.name) }
	switch of := r.Of.(type) {
	case Conf:
		of.FS, of.Strict = fsys, false
		if !isMissing(of.Source) {
			return of
		}
	case Input:
		of.FS, of.Strict, of.Sources = fsys, false, slices.DeleteFunc(slices.Clone(of.Sources), isMissing)
		if len(of.Sources)+len(of.Classes) > 0 || of.Hiera+of.Repo+of.ENC != "" {
			return of
		}
	}
	return Conf{Source: FromBytes("(nothing)", nil)}
}
