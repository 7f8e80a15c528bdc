package main

import (
	"cmp"
	"context"
	"strconv"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

type agreementCommand struct {
	Record agreementRecordCommand `cmd:"" aliases:"add" help:"Make a private source's data public."`
	List   agreementListCommand   `cmd:"" help:"List the agreements."`
	End    agreementEndCommand    `cmd:"" help:"Make what an agreement covered private again."`
}

type agreementRecordCommand struct {
	Source    press.SourceName `arg:"" enum:"${private_enum}" help:"${private_sources}."`
	Domain    string           `arg:"" optional:"" help:"The publisher's site. Required for offers."`
	Reference string           `required:"" help:"Where the writing is, and who signed it."`
}

func (c agreementRecordCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	agreement, err := a.editor.RecordAgreement(ctx, editor.Consent{Source: c.Source, Domain: c.Domain, Reference: c.Reference})
	if err != nil {
		return err
	}
	return show(a.out, agreement, func(s *sheet) {
		s.line("Recorded agreement %d: %s data is public for %s.", agreement.ID, agreement.Source, cmp.Or(agreement.Domain, "every site"))
	})
}

type agreementListCommand struct{}

func (agreementListCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	agreements, err := store.Agreements(ctx, a.store)
	if err != nil {
		return err
	}
	return show(a.out, agreements, func(s *sheet) {
		s.row("ID", "SOURCE", "DOMAIN", "RECORDED", "ENDED", "REFERENCE")
		for _, g := range agreements {
			s.row(strconv.FormatInt(g.ID, 10), string(g.Source), orDash(g.Domain), minute(g.RecordedAt), minute(g.EndedAt), g.Reference)
		}
	})
}

type agreementEndCommand struct {
	ID     int64  `arg:"" name:"id" help:"The agreement's number."`
	Reason string `help:"Why, for the record."`
}

func (c agreementEndCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.EndAgreement(ctx, c.ID, c.Reason) }, "Ended the agreement.")
}
