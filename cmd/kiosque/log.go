package main

import (
	"context"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

type logCommand struct {
	Domain string `arg:"" help:"The domain, with its subdomains and its outlets' feeds hosted elsewhere."`
	Days   uint16 `default:"90" help:"How many days back."`
}

func (c logCommand) Run(ctx context.Context, a *app) error {
	domain, err := press.ParseDomain(c.Domain)
	if err != nil {
		return err
	}
	if err := a.open(ctx); err != nil {
		return err
	}
	requests, err := a.store.RequestLog(ctx, domain, a.store.Now().AddDate(0, 0, -int(c.Days)))
	if err != nil {
		return err
	}
	return show(a.out, requests, func(s *sheet) {
		s.row("TIME (UTC)", "KIND", "ANSWER", "BYTES", "ADDRESS", "NOTE")
		for _, request := range requests {
			s.row(request.At.Format(time.DateTime), string(request.Kind), answer(request), strconv.FormatInt(request.Bytes, 10),
				request.URL, because(request.Rule, request.Detail))
		}
	})
}

func answer(request press.LoggedRequest) string {
	switch {
	case !request.Sent:
		return "not sent"
	case request.Status == nil:
		return "none"
	default:
		return strconv.Itoa(*request.Status)
	}
}
