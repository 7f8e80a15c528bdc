package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"

	"github.com/kiosque/kiosque/db"
)

// postgres is a server with default, durable settings, and an empty database. Each program under
// test has its own, so that one is not charged for the other's background work.
type postgres struct {
	server     *db.DB
	conn       *pgx.Conn // to the empty database
	url        string
	postmaster int
}

func (b *bench) startPostgres(ctx context.Context) (*postgres, error) {
	dir, err := os.MkdirTemp(b.dir, "data-")
	if err != nil {
		return nil, err
	}
	server, err := db.Open(ctx, db.Config{DataDir: dir})
	if err != nil {
		return nil, err
	}
	p := &postgres{server: server, url: strings.Replace(server.URL(), "/postgres?", "/bench?", 1)}
	if err := p.connect(ctx); err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return p, nil
}

func (p *postgres) connect(ctx context.Context) (err error) {
	if _, err := p.server.Pool().Exec(ctx, "CREATE DATABASE bench"); err != nil {
		return err
	}
	if p.conn, err = pgx.Connect(ctx, p.url); err != nil {
		return err
	}
	backend, err := procfs.NewProc(int(p.conn.PgConn().PID()))
	if err != nil {
		return err
	}
	stat, err := backend.Stat()
	p.postmaster = stat.PPID
	return err
}

// close ignores errors, since the folder is about to be deleted.
func (p *postgres) close() {
	_ = p.conn.Close(context.Background())
	_ = p.server.Close()
}

func (p *postgres) count(ctx context.Context, query string) (n int, err error) {
	err = p.conn.QueryRow(ctx, query).Scan(&n)
	return n, err
}

// cpu returns the time used so far by all the server's processes, living and dead.
func (p *postgres) cpu() (time.Duration, error) {
	const tick = 10 * time.Millisecond
	// A process that ends during the count is missed, or counted twice: let those that are leaving go.
	time.Sleep(500 * time.Millisecond)
	all, err := procfs.AllProcs()
	ticks := 0
	for _, process := range all {
		if stat, err := process.Stat(); err == nil && (stat.PID == p.postmaster || stat.PPID == p.postmaster) {
			ticks += int(stat.UTime+stat.STime) + stat.CUTime + stat.CSTime
		}
	}
	return time.Duration(ticks) * tick, err
}
