package main

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
)

type syncCommand struct {
	Names []string `arg:"" name:"source" help:"${sync_sources}."`
}

func (c syncCommand) Run(ctx context.Context, a *app) error {
	sources, err := catalogue.Parse(c.Names)
	if err != nil {
		return err
	}
	if err := a.openGate(ctx); err != nil {
		return err
	}
	if a.out.interactive() {
		fmt.Fprintln(a.out.stderr, "Reading at the sources' pace, which can take minutes.")
	}
	runs, err := a.worker(a.logger(slog.LevelError), nil).Sync(ctx, sources)
	if err != nil {
		return err
	}
	return show(a.out, runs, func(s *sheet) { describeRuns(s, runs) })
}

func describeRuns(s *sheet, runs []registers.SourceRun) {
	s.row("SOURCE", "STATE", "RECORDS", "NOTE")
	for _, run := range runs {
		s.row(string(run.Source), string(run.State), strconv.Itoa(run.Records), string(run.Detail))
	}
}
