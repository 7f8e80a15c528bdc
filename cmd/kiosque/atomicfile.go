package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

var errTaken = errors.New("the file already exists")

// createFile writes a private file that appears whole or not at all, or returns errTaken.
func createFile(path string, write func(io.Writer) error) error {
	if _, err := os.Lstat(path); err == nil {
		return errTaken
	}
	return writeBeside(path, write, func(draft string) error {
		// Unlike a rename, a link cannot replace a file that has appeared in the meantime.
		err := os.Link(draft, path)
		if errors.Is(err, fs.ErrExist) {
			return errTaken
		}
		return err
	})
}

// replaceFile changes a file's content in one step. The file keeps its owner and mode, so that
// a service can still read what root has rewritten.
func replaceFile(path string, write func(io.Writer) error) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return writeBeside(path, write, func(draft string) error {
		owner := info.Sys().(*syscall.Stat_t)
		if err := errors.Join(os.Lchown(draft, int(owner.Uid), int(owner.Gid)), os.Chmod(draft, info.Mode().Perm())); err != nil {
			return err
		}
		return os.Rename(draft, path)
	})
}

// writeBeside writes a draft of mode 0600 in path's folder, and publishes it once it is on disk.
func writeBeside(path string, write func(io.Writer) error, publish func(draft string) error) error {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer func() { _ = dir.Close() }()
	draft, err := os.CreateTemp(dir.Name(), ".kiosque-*.partial")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := publish(draft.Name()); err != nil {
		return err
	}
	return dir.Sync()
}
