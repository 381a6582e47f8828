package disk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits until no one else holds the directory. The lock is on the directory
// itself, so taking it writes nothing, and it ends with the process.
func (d *Dir) Lock(ctx context.Context) (unlock func() error, err error) {
	return d.lock(ctx, (*flock.Flock).TryLockContext)
}

// RLock waits until no one holds the directory through Lock.
func (d *Dir) RLock(ctx context.Context) (unlock func() error, err error) {
	if !d.Exists() || runtime.GOOS == "windows" { // no change can be under way
		return func() error { return nil }, ctx.Err()
	}
	return d.lock(ctx, (*flock.Flock).TryRLockContext)
}

func (d *Dir) lock(ctx context.Context, take func(*flock.Flock, context.Context, time.Duration) (bool, error)) (func() error, error) {
	lock := flock.New(d.Path, flock.SetFlag(os.O_RDONLY))
	// Most waits end before anyone would wonder.
	const patience, pause = 500 * time.Millisecond, 20 * time.Millisecond
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := take(lock, brief, pause)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		if d.Waiting != nil {
			d.Waiting()
		}
		_, err = take(lock, ctx, pause)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", d.Path, err)
	}
	return lock.Unlock, nil
}
