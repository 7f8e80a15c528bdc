package main

import (
	"context"
	"fmt"
	"os/exec"
	"syscall"
	"time"
)

// program is a binary under test, with its settings and its database.
type program struct {
	*postgres
	binary string
	env    []string
}

// newKiosque keeps every rule on. Official sources are off, since they are not on loopback.
func (b *bench) newKiosque(ctx context.Context, settings ...string) (program, error) {
	server, err := b.startPostgres(ctx)
	if err != nil {
		return program{}, err
	}
	return program{server, b.kiosque, append(settings,
		"KIOSQUE_DATABASE_URL="+server.url, "KIOSQUE_CONTACT=bench@example.org", "KIOSQUE_ALLOW_PRIVATE=true", "KIOSQUE_SOURCES=none")}, nil
}

func (p program) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.binary, args...)
	cmd.Env = p.env
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd
}

// cost is what one run of a program took.
type cost struct {
	own, database time.Duration
}

func (c cost) cpu() time.Duration { return c.own + c.database }

func (c cost) String() string {
	return fmt.Sprintf("%.2f s (%.2f + %.2f)", c.cpu().Seconds(), c.own.Seconds(), c.database.Seconds())
}

// run runs a command to its end.
func (p program) run(ctx context.Context, args ...string) (cost, error) {
	before, err := p.cpu()
	if err != nil {
		return cost{}, err
	}
	cmd := p.command(ctx, args...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	after, err := p.cpu()
	return cost{own: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), database: after - before}, err
}

// expect checks a count, so that no figure is given for work that was not done.
func (p program) expect(ctx context.Context, query string, want int) error {
	got, err := p.count(ctx, query)
	if err == nil && got != want {
		err = fmt.Errorf("%s: %s gives %d, not %d", p.binary, query, got, want)
	}
	return err
}

// start runs a command in the background, until stop is called.
func (p program) start(ctx context.Context, args ...string) (pid int, stop func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := p.command(ctx, args...)
	if err := cmd.Start(); err != nil {
		cancel()
		return 0, nil, err
	}
	return cmd.Process.Pid, func() { cancel(); _ = cmd.Wait() }, nil // it can only report being stopped
}
