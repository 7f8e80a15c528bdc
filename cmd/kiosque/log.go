package main

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/report"
)

type logCommand struct {
	Domain string `arg:"" help:"A domain or an address with a path, with its outlets' feeds hosted elsewhere."`
	Days   uint16 `default:"90" help:"How many days back."`
}

func (c logCommand) Run(ctx context.Context, a *app) error {
	dossier, err := a.dossier(ctx, c.Domain)
	if err != nil {
		return err
	}
	log, err := report.Read(ctx, a.store, dossier, int(c.Days))
	if err != nil {
		return err
	}
	log.Conduct = a.settings.conduct()
	return show(a.out, log.Requests, func(s *sheet) { fmt.Fprint(s.w, log.Text(report.English)) })
}
