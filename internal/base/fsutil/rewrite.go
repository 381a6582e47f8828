package fsutil

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Rewrite replaces the text of a file that still holds old. It writes in place, so that the file keeps
// its owner, its attributes and its links. Until that has succeeded, a copy stands beside it.
func Rewrite(name, old, text string) error {
	if now, err := os.ReadFile(name); err != nil || string(now) != old {
		return cmp.Or(err, fmt.Errorf("%s has changed since it was read, so it is left alone", name))
	}
	backup, err := os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+".*")
	if err != nil {
		return err
	}
	_, err = backup.WriteString(old)
	if err = errors.Join(err, backup.Close()); err == nil {
		if err = os.WriteFile(name, []byte(text), 0); err != nil && !errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("%w; its old text is in %s", err, backup.Name())
		}
	}
	return errors.Join(err, os.Remove(backup.Name()))
}
