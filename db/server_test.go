package db

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const (
	createNotes = "CREATE TABLE notes AS SELECT 'gardée' AS note"
	readNotes   = "SELECT note FROM notes"
)

func TestCommandsShareOneServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var commands []*command
	for range 4 {
		commands = append(commands, startCommand(t, dir))
	}
	commands[0].run(createNotes)
	for _, c := range commands {
		c.run(readNotes)
	}
	f := inspect(t, dir)
	pid := serverPID(t, f)
	for _, c := range commands {
		c.run(readNotes)
		if serverPID(t, f) != pid {
			t.Fatal("the server was restarted")
		}
		c.leave()
	}
	if f.has(pidFile) || must(f.isLocked(serverLock)) {
		t.Fatal("the server outlived its last user")
	}
	waitGone(t, f)
}

// The steps share a folder, so each also shows that the one before lost nothing.
func TestSurvivesKills(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := startCommand(t, dir)
	first.run(createNotes)
	first.leave()
	f := inspect(t, dir)
	join := func(t *testing.T) *command {
		c := startCommand(t, dir)
		c.run(readNotes)
		return c
	}

	t.Run("Ctrl-C on the command that started the server", func(t *testing.T) {
		starter, other := join(t), join(t)
		starter.signal(syscall.SIGINT)
		join(t).leave()
		other.run(readNotes) // on the connection that it already had
		other.leave()
	})
	t.Run("the last user", func(t *testing.T) {
		join(t).signal(syscall.SIGKILL)
		waitGone(t, f)
	})
	t.Run("the last user, as another arrives", func(t *testing.T) {
		for range 5 {
			join(t).signal(syscall.SIGKILL)
			database := open(t, Config{DataDir: dir})
			query(t, database, readNotes)
			check(t, database.Close())
		}
	})
	t.Run("the server, under a user", func(t *testing.T) {
		database := open(t, Config{DataDir: dir})
		check(t, syscall.Kill(serverPID(t, f), syscall.SIGKILL))
		waitGone(t, f)
		database.Pool().Reset()
		query(t, database, readNotes)
	})
	t.Run("the supervising shell", func(t *testing.T) {
		c := join(t)
		check(t, syscall.Kill(must(syscall.Getpgid(serverPID(t, f))), syscall.SIGKILL))
		c.leave()
		join(t).leave()
		waitGone(t, f)
	})
	t.Run("everything, and the pid is reused", func(t *testing.T) {
		c := join(t)
		pid := serverPID(t, f)
		check(t, syscall.Kill(-must(syscall.Getpgid(pid)), syscall.SIGKILL))
		c.signal(syscall.SIGKILL)
		waitGone(t, f)

		bystander := f.owner.command(t.Context(), "sleep", "600")
		check(t, bystander.Start())
		for _, name := range []string{pidFile, socketFile + ".lock"} {
			stale := string(must(f.root.ReadFile(name)))
			write(t, filepath.Join(f.path, name), strings.Replace(stale, strconv.Itoa(pid), strconv.Itoa(bystander.Process.Pid), 1))
		}
		join(t).leave()
		check(t, bystander.Process.Signal(syscall.SIGTERM))
		wantError(t, bystander.Wait(), "terminated") // by this test, and nothing before it
	})
}

func TestAwkwardFolder(t *testing.T) {
	t.Parallel()
	closed := t.TempDir()
	check(t, os.Chmod(closed, 0o700))
	dir := filepath.Join(closed, strings.Repeat("l'été, $HOME & 100% ", 8))
	database := open(t, Config{DataDir: dir})

	other := open(t, Config{URL: database.URL()})
	for setting, want := range map[string]string{
		"server_encoding": "UTF8", "listen_addresses": "", "fsync": "on", "synchronous_commit": "on", "TimeZone": "UTC", "jit": "off",
	} {
		if got := query(t, other, "SHOW "+setting); got != want {
			t.Errorf("%s = %q, want %q", setting, got, want)
		}
	}
	psql := "psql"
	if _, err := exec.LookPath(psql); err != nil {
		psql = filepath.Join(must(database.server.binaries(t.Context()).find(t.Context(), "")), psql)
	}
	if out, err := exec.CommandContext(t.Context(), psql, "-Xc", "TABLE sites", database.URL()).CombinedOutput(); err != nil {
		t.Errorf("psql: %v: %s", err, out)
	}
	for _, private := range []string{closed, database.server.path} {
		if mode := must(os.Stat(private)).Mode().Perm(); mode != 0o700 {
			t.Errorf("%s has mode %v", private, mode)
		}
	}
}

func TestRootJoinsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can be two users")
	}
	home := must(os.MkdirTemp("", "user"))
	t.Cleanup(func() { check(t, os.RemoveAll(home)) })
	const uid = 65534 // nobody
	check(t, os.Chown(home, uid, uid))
	program := filepath.Join(home, "command")
	check(t, exec.CommandContext(t.Context(), "install", "-m", "755", must(os.Executable()), program).Run())
	asUser := func(cmd *exec.Cmd) {
		cmd.Path, cmd.Dir = program, home
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uid, Gid: uid}
	}

	user := startCommand(t, home, asUser)
	user.run(createNotes)
	user.leave()
	root := startCommand(t, home)
	root.run(readNotes)
	user = startCommand(t, home, asUser)
	user.run(readNotes)
	root.leave()
	user.leave()
	waitGone(t, inspect(t, home))
}

func TestInterruptedCreationIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := startCommand(t, dir)
	check(t, poll(t.Context(), func() (bool, error) {
		begun, err := filepath.Glob(filepath.Join(dir, "postgres", "data*", "PG_VERSION"))
		return len(begun) > 0, err
	}))
	c.signal(syscall.SIGKILL)
	query(t, open(t, Config{DataDir: dir}), "SELECT count(*) FROM sites")
}

func TestExistingFoldersAreLeftAlone(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"postgres/thesis.txt":      `holds "thesis.txt" but no database`,
		"postgres/data/base/1":     `holds "data" but no database`,
		"postgres/data/PG_VERSION": "written by PostgreSQL 8.4",
		"PG_VERSION":               "a PostgreSQL server's own folder",
	} {
		t.Run(file, func(t *testing.T) {
			dir := t.TempDir()
			inspect(t, dir)
			path := filepath.Join(dir, file)
			write(t, path, "8.4\n")
			_, err := Open(t.Context(), Config{DataDir: dir})
			wantError(t, err, want)
			if got := string(must(os.ReadFile(path))); got != "8.4\n" {
				t.Errorf("the file now holds %q", got)
			}
		})
	}
}
