package fsutil

import (
	"cmp"
	"errors"
	"fmt"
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
	defer backup.Close()
	if err := overwrite(backup, old); err != nil {
		return errors.Join(err, os.Remove(backup.Name()))
	}
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err == nil {
		defer file.Close()
		err = overwrite(file, text)
		if err != nil && overwrite(file, old) != nil {
			return fmt.Errorf("%w; its old text is in %s", err, backup.Name())
		}
	}
	return errors.Join(err, backup.Close(), os.Remove(backup.Name()))
}

// overwrite cuts a file only at the end, so that on a full disk it keeps the room for its old text.
func overwrite(file *os.File, text string) error {
	if _, err := file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(text))), file.Sync())
}
