package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// What the server's folder holds.
const (
	clusterDir    = "data"        // PostgreSQL's own files
	newClusterDir = "data.new"    // the same, until initdb has finished
	usersPipe     = "users.pipe"  // open for writing in every user; the watcher reads it
	usersLock     = "users.lock"  // shared by every user
	serverLock    = "server.lock" // inherited by every process of the server
	watcherReply  = "watched"     // created by the watcher for each line it reads
	logFile       = "server.log"
	oldLogFile    = "server.log.old"
	socketFile    = ".s.PGSQL." + port
	versionFile   = clusterDir + "/PG_VERSION"
	pidFile       = clusterDir + "/postmaster.pid"
)

// A folder is the server's home, DATA_DIR/postgres. Only its owner and root can enter it, and
// that is what keeps the socket private.
type folder struct {
	path  string   // absolute, without links
	root  *os.Root // keeps root from following a link planted by the owner
	owner account  // set by claim
}

func openFolder(dataDir string) (*folder, error) {
	if _, err := os.Stat(filepath.Join(dataDir, "PG_VERSION")); err == nil {
		return nil, errors.New("this is a PostgreSQL server's own folder: set DATA_DIR to another, or DATABASE_URL to that server")
	}
	path, err := filepath.Abs(filepath.Join(dataDir, "postgres"))
	if err != nil {
		return nil, err
	}
	// When root creates the parents, the server's account must be able to cross them.
	if err := os.MkdirAll(filepath.Dir(path), 0o711); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return &folder{path: path, root: root}, nil
}

// exclusively runs step while no other user joins, starts or leaves the server.
func (f *folder) exclusively(ctx context.Context, step func() error) error {
	dir, err := f.root.Open(".")
	if err != nil {
		return err
	}
	defer unlock(dir)
	if err := waitLock(ctx, dir, syscall.LOCK_EX); err != nil {
		return fmt.Errorf("wait for another command that is starting or stopping the server: %w", err)
	}
	return step()
}

// claim checks that the folder is ours, settles who owns it and makes it private.
func (f *folder) claim() error {
	entries, err := fs.ReadDir(f.root.FS(), ".")
	if err != nil {
		return err
	}
	if err := f.refuseForeign(entries); err != nil {
		return err
	}
	info, err := f.root.Stat(".")
	if err != nil {
		return err
	}
	if f.owner = ownerOf(info); f.owner.uid == 0 {
		if f.owner, err = standInForRoot(); err != nil {
			return err
		}
		if len(entries) > 0 {
			return fmt.Errorf("its files belong to root, and PostgreSQL does not run as root: run chown -R %d:%d %q", f.owner.uid, f.owner.gid, f.path)
		}
	}
	return errors.Join(f.handOver("."), f.root.Chmod(".", 0o700))
}

func (f *folder) refuseForeign(entries []fs.DirEntry) error {
	if f.has(versionFile) {
		return nil
	}
	ours := []string{newClusterDir, usersPipe, usersLock, serverLock, watcherReply, logFile, oldLogFile}
	for _, entry := range entries {
		if !slices.Contains(ours, entry.Name()) {
			return fmt.Errorf("%s holds %q but no database (%s is missing), and was left as it is: move it away, or set DATA_DIR to another folder",
				f.path, entry.Name(), versionFile)
		}
	}
	return nil
}

func (f *folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

// handOver gives the owner a file that root has created.
func (f *folder) handOver(name string) error {
	if f.owner.isCurrent() {
		return nil
	}
	return f.root.Lchown(name, f.owner.uid, f.owner.gid)
}

// create opens a file for appending, and creates it if need be.
func (f *folder) create(name string) (*os.File, error) {
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := f.handOver(name); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// remove deletes a file, if it is there.
func (f *folder) remove(name string) error {
	if err := f.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// isLocked reports whether anyone holds a lock on the file.
func (f *folder) isLocked(name string) (bool, error) {
	file, err := f.create(name)
	if err != nil {
		return false, err
	}
	defer unlock(file)
	free, err := tryLock(file, syscall.LOCK_EX)
	return !free, err
}

// majorVersion returns the version of PostgreSQL that made the cluster, or "" if there is none.
func (f *folder) majorVersion() (string, error) {
	content, err := f.root.ReadFile(versionFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	version := strings.TrimSpace(string(content))
	if err == nil && version == "" {
		err = fmt.Errorf("%s is empty: restore the folder from a backup", versionFile)
	}
	return version, err
}

// logTail returns the server's last words.
func (f *folder) logTail() string {
	content, err := f.root.ReadFile(logFile)
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	return strings.Join(lines[max(0, len(lines)-6):], "\n")
}
