package main

import (
	"context"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/report"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/text"
)

type requestCommand struct {
	Record  requestRecordCommand  `cmd:"" aliases:"add" help:"Record a request. One to withdraw or limit suspends its domain or address."`
	Correct requestCorrectCommand `cmd:"" help:"Correct an open request. Its suspension follows."`
	List    requestListCommand    `cmd:"" help:"List requests, newest first."`
	Answer  requestAnswerCommand  `cmd:"" help:"Record the written answer. A withdrawal then becomes an exclusion."`
}

type requestRecordCommand struct {
	Domain   string            `arg:"" help:"The publisher's domain, or its address with a path."`
	Kind     press.RequestKind `required:"" enum:"withdrawal,limitation,correction,question" help:"withdrawal, limitation, correction or question."`
	From     string            `help:"Whom to answer."`
	Message  string            `help:"What was asked."`
	Received time.Time         `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The day that it came, if not today."`
}

func (c requestRecordCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	request, err := a.editor.RecordRequest(ctx, editor.Received{Domain: c.Domain, Kind: c.Kind, Sender: c.From, Message: c.Message, ReceivedAt: c.Received})
	if err != nil {
		return err
	}
	return showRecorded(a.out, "Recorded", request)
}

type requestCorrectCommand struct {
	ID       int64              `arg:"" name:"id" help:"The request's number."`
	Domain   *string            `help:"The publisher's domain, or its address with a path."`
	Kind     *press.RequestKind `help:"withdrawal, limitation, correction or question."`
	From     *string            `help:"Whom to answer."`
	Message  *string            `help:"What was asked."`
	Received time.Time          `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The day that it came."`
	Reason   string             `help:"Why, for the record."`
}

func (c requestCorrectCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	edit := editor.RequestEdit{Domain: c.Domain, Kind: c.Kind, Sender: c.From, Message: c.Message, Reason: c.Reason}
	if !c.Received.IsZero() {
		edit.ReceivedAt = &c.Received
	}
	request, err := a.editor.CorrectRequest(ctx, c.ID, edit)
	if err != nil {
		return err
	}
	return showRecorded(a.out, "Corrected", request)
}

func showRecorded(out output, verb string, request editor.Recorded) error {
	return show(out, request, func(s *sheet) {
		s.line("%s request %d. Its written answer is due by %s.", verb, request.ID, minute(request.DueAt))
		if request.Suspends != "" {
			s.line("%s is suspended until it is answered.", request.Suspends)
		}
		s.line("%s", report.English.Reach(request.Outlets))
	})
}

type requestListCommand struct {
	Open bool `help:"Only those not answered yet."`
}

func (c requestListCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	requests, err := store.PublisherRequests(ctx, a.store, c.Open, 0, 0)
	if err != nil {
		return err
	}
	return show(a.out, requests, func(s *sheet) {
		s.row("ID", "DOMAIN", "KIND", "RECEIVED", "DUE", "ANSWERED", "MESSAGE")
		for _, r := range requests {
			answered := minute(r.AnsweredAt)
			if r.AnsweredAt.IsZero() && r.DueAt.Before(a.store.Now()) {
				answered = "OVERDUE"
			}
			s.row(strconv.FormatInt(r.ID, 10), string(r.Domain), string(r.Kind), minute(r.ReceivedAt), minute(r.DueAt), answered, text.Truncate(string(r.Message), 60))
		}
	})
}

type requestAnswerCommand struct {
	ID     int64  `arg:"" name:"id" help:"The request's number."`
	Answer string `required:"" help:"What was written to the publisher."`
	Resume bool   `help:"The publisher dropped the request: read the site as before."`
	Purge  bool   `help:"With a withdrawal, also delete what was taken."`
}

func (c requestAnswerCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	request, err := a.editor.AnswerRequest(ctx, c.ID, editor.Reply{Answer: c.Answer, Resume: c.Resume, Purge: c.Purge})
	if err != nil {
		return err
	}
	dossier, err := store.Dossier(ctx, a.store, request.Domain)
	if err != nil {
		return err
	}
	return show(a.out, request, func(s *sheet) {
		s.line("Answered request %d.", request.ID)
		s.line("%s", report.English.Reach(dossier.Outlets))
		for _, line := range report.English.InForce(dossier) {
			s.row("", line)
		}
	})
}
