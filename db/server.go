package db

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// startTimeout leaves time for a download, or for recovery after a crash.
	startTimeout = 5 * time.Minute
	stopTimeout  = time.Minute
)

// A server is one user's share in the embedded server.
//
// No user owns the server. Each keeps a named pipe open, and a watcher (see supervisor) stops
// PostgreSQL when that pipe has no writer left. Pipes and file locks are the whole state, and
// the kernel closes both when a process dies, so a kill leaves nothing to repair.
type server struct {
	*folder
	log        *slog.Logger
	proxy      *url.URL // for a download; it may be nil
	pipe, lock *os.File // usersPipe and usersLock
}

// joinServer becomes a user of the server in dataDir, and starts it if need be.
func joinServer(ctx context.Context, dataDir string, proxy *url.URL, log *slog.Logger) (*server, error) {
	if dataDir == "" {
		return nil, errors.New("no home folder to keep the database in: set DATA_DIR or DATABASE_URL")
	}
	folder, err := openFolder(dataDir)
	if err != nil {
		return nil, fmt.Errorf("embedded PostgreSQL in %s: %w", dataDir, err)
	}
	s := &server{folder: folder, log: log, proxy: proxy}
	err = s.exclusively(ctx, func() error {
		if err := s.claim(); err != nil {
			return err
		}
		if err := s.register(ctx); err != nil {
			return err
		}
		return s.ensureRunning(ctx)
	})
	if err != nil {
		s.unregister()
		return nil, errors.Join(fmt.Errorf("embedded PostgreSQL in %s: %w", dataDir, err), s.root.Close())
	}
	return s, nil
}

func (s *server) register(ctx context.Context) (err error) {
	if s.lock, err = s.create(usersLock); err != nil {
		return err
	}
	if err := waitLock(ctx, s.lock, syscall.LOCK_SH); err != nil {
		return err
	}
	if !s.has(usersPipe) {
		if err := syscall.Mkfifo(filepath.Join(s.path, usersPipe), 0o600); err != nil {
			return fmt.Errorf("create %s: %w", usersPipe, err)
		}
	}
	if err := s.handOver(usersPipe); err != nil {
		return err
	}
	// A pipe opens for writing only while it has a reader, and the watcher may not be there yet.
	reader, err := s.root.OpenFile(usersPipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	s.pipe, err = s.root.OpenFile(usersPipe, os.O_WRONLY, 0)
	return errors.Join(err, reader.Close())
}

func (s *server) unregister() {
	if s.pipe != nil {
		_ = s.pipe.Close()
	}
	if s.lock != nil {
		unlock(s.lock)
	}
}

// ensureRunning returns once PostgreSQL answers and its watcher has counted this user.
// The caller has the folder to itself.
func (s *server) ensureRunning(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout,
		fmt.Errorf("not ready after %s: see %s", startTimeout, filepath.Join(s.path, logFile)))
	defer cancel()
	if err := errors.Join(s.linkSocketDir(), s.remove(watcherReply)); err != nil {
		return err
	}
	started := false
	return poll(ctx, func() (bool, error) {
		switch alive, err := s.isLocked(serverLock); {
		case err != nil:
			return false, err
		case alive:
			return s.ready(ctx)
		case started:
			return false, fmt.Errorf("the server stopped as it started:\n%s", s.logTail())
		default:
			started = true
			return false, s.start(ctx)
		}
	})
}

// ready asks the watcher for a reply. One that replies has yet to see the end of the pipe, and
// now cannot until this user leaves: so the server is not about to be stopped.
func (s *server) ready(ctx context.Context) (bool, error) {
	_, err := s.pipe.WriteString("\n")
	if !errors.Is(err, syscall.EPIPE) {
		return err == nil && s.has(watcherReply) && s.answers(ctx), err
	}
	// With no watcher, the server is stopping, or else never would: make way for a new one.
	return false, s.stopUnwatched(ctx)
}

func (s *server) stopUnwatched(ctx context.Context) error {
	if !s.answers(ctx) {
		return nil
	}
	if pid := s.readPostmaster().pid; pid > 1 {
		if err := syscall.Kill(pid, syscall.SIGINT); err != nil && !errors.Is(err, syscall.ESRCH) {
			return fmt.Errorf("stop process %d: %w", pid, err)
		}
	}
	return nil
}

// answers reports whether PostgreSQL is up. A refusal such as "too many clients" shows that it is.
func (s *server) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, defaultConnectTimeout)
	defer cancel()
	conn, err := pgconn.Connect(ctx, s.url())
	if err != nil {
		code := sqlState(err)
		return code != "" && code != cannotConnectNow
	}
	_ = conn.Close(ctx)
	return true
}

// revive starts the server again if it has died.
func (s *server) revive(ctx context.Context) error {
	if s.answers(ctx) {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	s.log.WarnContext(ctx, "the embedded PostgreSQL does not answer: restarting it", "folder", s.path)
	if err := s.exclusively(ctx, func() error { return s.ensureRunning(ctx) }); err != nil {
		return fmt.Errorf("restart the embedded PostgreSQL in %s: %w", s.path, err)
	}
	return nil
}

// leave gives up this user's share. The last user waits for the server to stop.
func (s *server) leave() error {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	s.unregister()
	err := s.exclusively(ctx, func() error {
		if used, err := s.isLocked(usersLock); used || err != nil {
			return err
		}
		defer s.unlinkSocketDir()
		return poll(ctx, func() (bool, error) {
			if alive, err := s.isLocked(serverLock); !alive || err != nil {
				return true, err
			}
			return false, s.stopUnwatched(ctx)
		})
	})
	if err := errors.Join(err, s.root.Close()); err != nil {
		return fmt.Errorf("stop the embedded PostgreSQL in %s: %w", s.path, err)
	}
	return nil
}
