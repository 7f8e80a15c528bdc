package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// asCommand makes the test binary behave as kiosque, so that tests drive real processes.
const asCommand = "KIOSQUE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

// shell is an operator's terminal, with its variables. Every request goes to a proxy on loopback.
type shell struct {
	t     *testing.T
	proxy *fakepress.Proxy
	env   []string
}

// bareShell has no database setting.
func bareShell(t *testing.T) *shell {
	t.Helper()
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	return &shell{t: t, proxy: proxy, env: []string{
		asCommand + "=1", "GORACE=atexit_sleep_ms=0", "PATH=" + os.Getenv("PATH"),
		"KIOSQUE_CONTACT=bot@example.org", "KIOSQUE_PROXY=" + proxy.URL(), "KIOSQUE_SPACING=1ms", "KIOSQUE_SOURCES=none", "KIOSQUE_LISTEN=127.0.0.1:0",
	}}
}

func newShell(t *testing.T) *shell {
	t.Helper()
	return bareShell(t).with("KIOSQUE_DATABASE_URL=" + dbtest.URL(t))
}

func (s *shell) with(variables ...string) *shell {
	return &shell{t: s.t, proxy: s.proxy, env: append(append([]string{}, s.env...), variables...)}
}

// process is a running command.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr lockedBuffer
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func (s *shell) start(args ...string) *process {
	s.t.Helper()
	p := &process{t: s.t, cmd: exec.CommandContext(s.t.Context(), os.Args[0], args...)}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = s.env, &p.stdout, &p.stderr
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(syscall.SIGTERM) }
	p.cmd.WaitDelay = 30 * time.Second
	if err := p.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		if p.wait(); strings.Contains(p.stderr.String(), "DATA RACE") {
			s.t.Errorf("kiosque %s:\n%s", args[0], p.stderr.String())
		}
	})
	return p
}

// wait returns the exit status.
func (p *process) wait() int {
	if p.cmd.ProcessState == nil {
		_ = p.cmd.Wait() // the status is what matters
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) stop(signal syscall.Signal) int {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
	return p.wait()
}

var servingAt = regexp.MustCompile(`"msg":"serving","url":"([^"]+)"`)

// url waits for a server to listen.
func (p *process) url() string {
	p.t.Helper()
	var found []string
	eventually(p.t, "the server listens", func() bool {
		found = servingAt.FindStringSubmatch(p.stderr.String())
		if strings.Contains(p.stderr.String(), "kiosque: ") {
			p.t.Fatal(p.stderr.String())
		}
		return found != nil
	})
	return found[1]
}

// run runs a command that must succeed, and returns what it printed.
func (s *shell) run(args ...string) string {
	s.t.Helper()
	p := s.start(args...)
	if status := p.wait(); status != 0 {
		s.t.Fatalf("kiosque %s: exit %d\n%s", strings.Join(args, " "), status, p.stderr.String())
	}
	return p.stdout.String()
}

// file writes a file for a command to read.
func (s *shell) file(name, content string) string {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func decode[T any](t *testing.T, document string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, document)
	}
	return value
}

func runJSON[T any](s *shell, args ...string) T {
	s.t.Helper()
	return decode[T](s.t, s.run(append(args, "--json")...))
}

func get(t *testing.T, url string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %s %v\n%s", url, resp.Status, err, body)
	}
	return string(body)
}

// eventually waits for another process to bring a condition about. Its limit only ends a hang.
func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%s", part, got)
		}
	}
}
