package db

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const commandDataDir = "KIOSQUE_TEST_COMMAND_DATA_DIR"

// TestMain lets the test binary stand in for a command.
func TestMain(m *testing.M) {
	if dir := os.Getenv(commandDataDir); dir == "" {
		m.Run()
	} else if err := runCommand(dir); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// runCommand runs each line of its input as SQL, and prints "ok" after each.
func runCommand(dir string) error {
	ctx := context.Background()
	database, err := Open(ctx, Config{DataDir: dir})
	if err != nil {
		return err
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println("ok") {
		if _, err := database.Pool().Exec(ctx, lines.Text()); err != nil {
			return err
		}
	}
	return database.Close()
}

// A command is another process that uses the embedded server.
type command struct {
	*exec.Cmd
	t   *testing.T
	in  io.WriteCloser
	out *bufio.Reader
}

func startCommand(t *testing.T, dir string, changes ...func(*exec.Cmd)) *command {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env = append(os.Environ(), commandDataDir+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell runs a job
	c := &command{cmd, t, must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))}
	cmd.Stderr = cmd.Stdout
	for _, change := range changes {
		change(cmd)
	}
	check(t, cmd.Start())
	return c
}

func (c *command) run(sql string) {
	c.t.Helper()
	_, _ = fmt.Fprintln(c.in, sql) // if the command has failed, its output says why
	if line, _ := c.out.ReadString('\n'); line != "ok\n" {
		c.t.Fatalf("%s: %s%s", sql, line, must(io.ReadAll(c.out)))
	}
}

// leave ends the command. It would hang if the server held the command's output open.
func (c *command) leave() {
	c.t.Helper()
	check(c.t, c.in.Close())
	output := must(io.ReadAll(c.out))
	if err := c.Wait(); err != nil {
		c.t.Fatalf("%v: %s", err, output)
	}
}

func (c *command) signal(signal syscall.Signal) {
	check(c.t, syscall.Kill(-c.Process.Pid, signal))
	_ = c.Wait() // reports the signal
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

func open(t *testing.T, cfg Config) *DB {
	t.Helper()
	database, err := Open(t.Context(), cfg)
	check(t, err)
	t.Cleanup(func() { check(t, database.Close()) })
	return database
}

func query(t *testing.T, database *DB, sql string) (value string) {
	t.Helper()
	check(t, database.Bun().QueryRowContext(t.Context(), sql).Scan(&value))
	return value
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), 0o600))
}

// inspect opens a server's folder without becoming one of its users.
func inspect(t *testing.T, dir string) *folder {
	t.Helper()
	f := must(openFolder(dir))
	t.Cleanup(func() { check(t, f.root.Close()) })
	check(t, f.claim())
	return f
}

func serverPID(t *testing.T, f *folder) int {
	t.Helper()
	pid := f.readPostmaster().pid
	if pid <= 1 {
		t.Fatal("no server is running")
	}
	return pid
}

// waitGone waits until neither the server nor its watcher has a process left.
func waitGone(t *testing.T, f *folder) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(t, poll(ctx, func() (bool, error) {
		if pipe, err := f.root.OpenFile(usersPipe, os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
			return false, pipe.Close()
		}
		alive, err := f.isLocked(serverLock)
		return !alive, err
	}))
}
