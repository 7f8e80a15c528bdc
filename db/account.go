package db

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
)

// An account is who the server runs as: the current user, except that PostgreSQL refuses root.
type account struct{ uid, gid int }

func ownerOf(info fs.FileInfo) account {
	stat := info.Sys().(*syscall.Stat_t)
	return account{int(stat.Uid), int(stat.Gid)}
}

// standInForRoot returns the account that runs a server created by root.
func standInForRoot() (account, error) {
	for _, name := range []string{"postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.Atoi(found.Uid)
		gid, gidErr := strconv.Atoi(found.Gid)
		return account{uid, gid}, errors.Join(uidErr, gidErr)
	}
	return account{}, errors.New(`PostgreSQL does not run as root, and there is no "postgres" or "nobody" account: create one, or run as another user`)
}

func (a account) isCurrent() bool { return a.uid == os.Geteuid() }

// command prepares a program to run as a. It gets a session of its own, out of reach of a
// terminal's Ctrl-C, and none of the caller's secrets or PG* settings.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if !a.isCurrent() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(a.uid), Gid: uint32(a.gid)}
	}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// closedParent returns a folder above path that a may not cross, or "" if there is none.
func (a account) closedParent(path string) string {
	if a.isCurrent() {
		return ""
	}
	for dir := filepath.Dir(path); dir != "/"; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err != nil || !a.mayCross(info) {
			return dir
		}
	}
	return ""
}

func (a account) mayCross(dir fs.FileInfo) bool {
	switch owner := ownerOf(dir); {
	case owner.uid == a.uid:
		return dir.Mode()&0o100 != 0
	case owner.gid == a.gid:
		return dir.Mode()&0o010 != 0
	default:
		return dir.Mode()&0o001 != 0
	}
}
