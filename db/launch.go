package db

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// supervisor is the shell script that runs the server. Its arguments are the watcher's reply
// file, then the command; its input is the users' pipe; descriptor 3 is the server's lock.
//
// The watcher, in the background, waits for the end of the pipe and asks for a fast shutdown,
// more than once since a server that is just starting can miss it. Signals go to the script's own
// process group, never to a process id that may have been reused.
const supervisor = `
reply=$1; shift
exec 5<&0 </dev/null
trap : INT
(
	exec <&5 3>&- 5<&-
	while read -r _; do true >"$reply"; done
	exec </dev/null
	for _ in 1 2 3 4 5; do kill -s INT 0; sleep 1; done
) &
exec 5<&-
"$@"
kill -s KILL 0
`

// serverSocketDir is the folder as seen from the cluster, where PostgreSQL works. Being relative,
// it is short enough for a socket wherever the folder is.
const serverSocketDir = ".."

// settings go in a new cluster's postgresql.conf, where an operator can change them.
const settings = `
# Kiosque: each command has its own pool of connections.
max_connections = 400
# Kiosque: keep the log small, and stored text out of it.
log_checkpoints = off
log_min_error_statement = panic
`

// A launcher starts PostgreSQL's programs on a folder.
type launcher struct {
	*folder
	bin  string   // where the programs are
	home string   // the folder's path for them
	lock *os.File // serverLock, their descriptor 3
	dir  *os.File // the folder, their descriptor 4
}

// start launches the server, none of whose processes is alive, and creates the cluster if there
// is none. It does not wait for the server to answer.
func (s *server) start(ctx context.Context) error {
	if s.answers(ctx) {
		return errors.New("a PostgreSQL server started by hand is using this folder: stop it, or set DATABASE_URL to it")
	}
	version, err := s.majorVersion()
	if err != nil {
		return err
	}
	l := &launcher{folder: s.folder}
	if l.home, err = s.pathForOwner(); err != nil {
		return err
	}
	if l.bin, err = s.binaries(ctx).find(ctx, version); err != nil {
		return err
	}
	defer l.close()
	if err := l.open(ctx); err != nil {
		return err
	}
	if version == "" {
		s.log.InfoContext(ctx, "creating the database", "folder", s.path)
		if err := l.createCluster(ctx); err != nil {
			return fmt.Errorf("create the database: %w", err)
		}
	}
	if err := s.clearRemains(); err != nil {
		return err
	}
	return l.supervise(ctx)
}

// pathForOwner returns a path by which the server's account reaches the folder. Root's folders
// are often closed to it; on Linux an inherited descriptor leads past them, and they stay closed.
func (f *folder) pathForOwner() (string, error) {
	closed := f.owner.closedParent(f.path)
	if closed == "" {
		return f.path, nil
	}
	if _, err := os.Stat("/proc/self/fd"); err == nil {
		return "/proc/self/fd/4", nil
	}
	return "", fmt.Errorf("PostgreSQL runs as user %d, who cannot enter %s: run chmod o+x %q, or set DATA_DIR to another folder", f.owner.uid, closed, closed)
}

func (l *launcher) open(ctx context.Context) (err error) {
	if l.dir, err = l.root.Open("."); err != nil {
		return err
	}
	if l.lock, err = l.create(serverLock); err != nil {
		return err
	}
	return waitLock(ctx, l.lock, syscall.LOCK_EX)
}

// close leaves the lock to the processes that have inherited it.
func (l *launcher) close() {
	_ = l.lock.Close()
	_ = l.dir.Close()
}

func (l *launcher) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := l.owner.command(ctx, program, args...)
	cmd.ExtraFiles = []*os.File{l.lock, l.dir}
	return cmd
}

// createCluster builds the cluster aside and renames it, so it is either whole or absent.
func (l *launcher) createCluster(ctx context.Context) error {
	if err := l.root.RemoveAll(newClusterDir); err != nil {
		return err
	}
	// With a UTF-8 character type, lower() and ILIKE know accented letters.
	ctype := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		ctype = "en_US.UTF-8"
	}
	initdb := l.command(ctx, filepath.Join(l.bin, "initdb"), "--pgdata", filepath.Join(l.home, newClusterDir),
		"--username", superuser, "--auth-local=trust", "--auth-host=reject",
		"--encoding=UTF8", "--locale=C", "--lc-ctype="+ctype)
	var complaint strings.Builder
	initdb.Stderr = &complaint
	if err := initdb.Run(); err != nil {
		return errors.Join(context.Cause(ctx), fmt.Errorf("initdb: %w: %s", err, strings.TrimSpace(complaint.String())))
	}
	conf, err := l.create(newClusterDir + "/postgresql.conf")
	if err != nil {
		return err
	}
	_, err = conf.WriteString(settings)
	if err := errors.Join(err, conf.Sync(), conf.Close()); err != nil {
		return err
	}
	if err := l.root.Rename(newClusterDir, clusterDir); err != nil {
		return err
	}
	return l.dir.Sync()
}

func (l *launcher) supervise(ctx context.Context) error {
	users, err := l.root.Open(usersPipe)
	if err != nil {
		return err
	}
	defer func() { _ = users.Close() }()
	log, err := l.create(logFile)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()

	cmd := l.command(context.WithoutCancel(ctx), "/bin/sh", "-c", supervisor, "kiosque-postgres", filepath.Join(l.home, watcherReply),
		filepath.Join(l.bin, "postgres"), "-D", filepath.Join(l.home, clusterDir),
		"-p", port, "-k", serverSocketDir, "-c", "listen_addresses=")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = users, log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // reaps it, should it end before this process
	return nil
}

// clearRemains removes what a killed server left. PostgreSQL would take a reused process id in
// its lock files for a live server; the free serverLock proves that ours is dead.
func (f *folder) clearRemains() error {
	if f.has(logFile) {
		if err := f.root.Rename(logFile, oldLogFile); err != nil {
			return err
		}
	}
	if !f.readPostmaster().ours {
		return nil // PostgreSQL judges whether that other server still runs
	}
	return errors.Join(f.remove(pidFile), f.remove(socketFile+".lock"), f.remove(watcherReply))
}

// postmaster is what PostgreSQL's pid file says of the server that wrote it.
type postmaster struct {
	pid  int
	ours bool // false for a server started by hand, with other sockets or in single-user mode
}

func (f *folder) readPostmaster() postmaster {
	content, _ := f.root.ReadFile(pidFile) // absent reads as empty
	var lines [6]string
	copy(lines[:], strings.Split(string(content), "\n"))
	pid, _ := strconv.Atoi(lines[0])
	socketDir, tcpAddress := lines[4], lines[5]
	return postmaster{pid, pid >= 0 && tcpAddress == "" && (socketDir == serverSocketDir || socketDir == "")}
}
