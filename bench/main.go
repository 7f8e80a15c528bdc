// Command bench measures Kiosque's speed on loopback, and prints a table. It needs Linux.
//
//	go run ./bench [-miniflux BINARY] [polling] [worker] [growth] [previews] [scale] [memory] [api]
//	go run ./bench [-articles N] [-span DURATION] crowd
//	go run ./bench [-week DAY] [-pages FOLDER] replay
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"
)

// bench is what the parts share.
type bench struct {
	dir               string        // temporary
	kiosque, miniflux string        // binaries; the second may be ""
	week, pages       string        // the last day of the week to replay, and where to save its pages; either may be ""
	articles          int           // in the archive
	span              time.Duration // of each of the crowd's loads
	table             *tabwriter.Writer
}

type part struct {
	name    string
	measure func(*bench, context.Context) error
}

var parts = []part{
	{"polling", (*bench).polling}, {"worker", (*bench).worker}, {"growth", (*bench).growth},
	{"previews", (*bench).previews}, {"scale", (*bench).scale}, {"memory", (*bench).memory},
	{"api", (*bench).api}, {"crowd", (*bench).crowd}, {"replay", (*bench).replay},
}

func main() {
	b := &bench{table: tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)}
	flag.StringVar(&b.miniflux, "miniflux", "", "a Miniflux binary to compare polling with")
	flag.StringVar(&b.week, "week", "", "the last day of the week to replay; by default, the latest week")
	flag.StringVar(&b.pages, "pages", "", "the folder for the replay's pages; by default, a new temporary one")
	flag.IntVar(&b.articles, "articles", 1_000_000, "the size of the archive that api and crowd read")
	flag.DurationVar(&b.span, "span", 30*time.Second, "how long each of the crowd's loads lasts")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := b.run(ctx, flag.Args())
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(ctx context.Context, names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.name == name }) {
			return fmt.Errorf("%q is not polling, worker, growth, previews, scale, memory, api, crowd or replay", name)
		}
	}
	dir, err := os.MkdirTemp("", "kiosque-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b.dir, b.kiosque = dir, filepath.Join(dir, "kiosque")
	if !slices.Equal(names, []string{"replay"}) { // which runs in this process
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.kiosque, "./cmd/kiosque").CombinedOutput(); err != nil {
			return fmt.Errorf("build kiosque, from the project's root: %w\n%s", err, output)
		}
	}
	for _, part := range parts {
		if len(names) > 0 && !slices.Contains(names, part.name) {
			continue
		}
		log.Print("measuring: ", part.name)
		err := part.measure(b, ctx)
		b.row("")
		if err := errors.Join(err, b.table.Flush()); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	return nil
}

// row adds a line to the table. Tabs separate its cells.
func (b *bench) row(format string, args ...any) { fmt.Fprintf(b.table, format+"\n", args...) }
