package db

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// poll calls done, less and less often, until it reports true or fails, or ctx ends.
func poll(ctx context.Context, done func() (bool, error)) error {
	for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// tryLock reports whether it took the lock, syscall.LOCK_SH or syscall.LOCK_EX, on file.
// The kernel drops such a lock with its last holder, so it is never stale.
func tryLock(file *os.File, mode int) (bool, error) {
	err := syscall.Flock(int(file.Fd()), mode|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	return err == nil, os.NewSyscallError("flock", err)
}

func waitLock(ctx context.Context, file *os.File, mode int) error {
	return poll(ctx, func() (bool, error) { return tryLock(file, mode) })
}

// unlock releases and closes file. Closing alone would leave the lock, for a moment, with any
// child that another goroutine is starting.
func unlock(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	_ = file.Close()
}
