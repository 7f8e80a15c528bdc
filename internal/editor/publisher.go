package editor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/text"
)

const maxMessage = 20_000

// Received is a publisher's message, as an editor records it.
type Received struct {
	Domain     string            `json:"domain" example:"example.org" doc:"A domain, or an address with a path."`
	Kind       press.RequestKind `json:"kind" enum:"withdrawal,limitation,correction,question"`
	Sender     string            `json:"sender,omitempty" doc:"Whom to answer."`
	Message    string            `json:"message,omitempty"`
	ReceivedAt time.Time         `json:"received_at,omitzero" doc:"By default, now."`
}

// Recorded is a request that has just been recorded.
type Recorded struct {
	press.PublisherRequest
	Outlets []press.CoveredOutlet `json:"outlets" doc:"The outlets that it reaches."`
}

// RecordRequest starts tracking a publisher's request. One to withdraw or limit suspends its domain or address at once (X4).
func (e Editor) RecordRequest(ctx context.Context, received Received) (Recorded, error) {
	checked, err := e.checkRequest(received)
	if err != nil {
		return Recorded{}, err
	}
	var request press.PublisherRequest
	var outlets []press.CoveredOutlet
	err = e.inTx(ctx, func(e txEditor) error {
		if outlets, err = store.CoveredOutlets(ctx, e.tx, checked.Domain); err != nil {
			return err
		}
		if request, err = store.RecordRequest(ctx, e.tx, checked); err != nil {
			return err
		}
		if err := e.suspend(ctx, request); err != nil {
			return err
		}
		return e.record("record request", string(request.Domain), requestLabel(request), "")
	})
	return Recorded{request, outlets}, err
}

func requestLabel(request press.PublisherRequest) string {
	return fmt.Sprintf("%s, number %d", request.Kind, request.ID)
}

func (e txEditor) suspend(ctx context.Context, request press.PublisherRequest) error {
	if request.Suspends == "" {
		return nil
	}
	return store.Exclude(ctx, e.tx, press.Exclusion{Domain: request.Domain, Rule: press.RuleSuspension, Reason: requestLabel(request)})
}

// RequestEdit corrects an open request. A field left nil stays as it is.
type RequestEdit struct {
	Domain     *string            `json:"domain,omitempty" example:"example.org"`
	Kind       *press.RequestKind `json:"kind,omitempty" enum:"withdrawal,limitation,correction,question"`
	Sender     *string            `json:"sender,omitempty"`
	Message    *string            `json:"message,omitempty"`
	ReceivedAt *time.Time         `json:"received_at,omitempty"`
	Reason     string             `json:"reason,omitempty"`
}

func (edit RequestEdit) applyTo(request press.PublisherRequest) Received {
	return Received{
		Domain:     *cmp.Or(edit.Domain, new(string(request.Domain))),
		Kind:       *cmp.Or(edit.Kind, &request.Kind),
		Sender:     *cmp.Or(edit.Sender, new(string(request.Sender))),
		Message:    *cmp.Or(edit.Message, new(string(request.Message))),
		ReceivedAt: *cmp.Or(edit.ReceivedAt, &request.ReceivedAt.Time),
	}
}

// CorrectRequest corrects a request that is still open. Its suspension follows its address and its kind.
func (e Editor) CorrectRequest(ctx context.Context, id int64, edit RequestEdit) (after Recorded, err error) {
	err = e.inTx(ctx, func(e txEditor) error {
		before, err := store.LockOpenRequest(ctx, e.tx, id)
		if err != nil {
			return err
		}
		checked, err := e.checkRequest(edit.applyTo(before))
		if err != nil {
			return err
		}
		if after.PublisherRequest, err = store.RewriteRequest(ctx, e.tx, id, checked); err != nil {
			return err
		}
		if after.Outlets, err = store.CoveredOutlets(ctx, e.tx, after.Domain); err != nil {
			return err
		}
		if err := e.suspend(ctx, after.PublisherRequest); err != nil {
			return err
		}
		if err := store.EndSuspension(ctx, e.tx, press.Place(before.Suspends)); err != nil {
			return err
		}
		detail := requestLabel(after.PublisherRequest)
		if after.Domain != before.Domain {
			detail += fmt.Sprintf(": %s → %s", before.Domain, after.Domain)
			if err := e.record("correct request", string(before.Domain), detail, edit.Reason); err != nil {
				return err
			}
		}
		return e.record("correct request", string(after.Domain), detail, edit.Reason)
	})
	return after, err
}

// letter is bounded, for a message or an answer, which keeps its line breaks.
func letter(what, value string) (string, error) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(value), "\n")
	for i, line := range lines {
		lines[i] = text.Clean(line)
	}
	value = strings.Trim(strings.Join(lines, "\n"), "\n")
	if utf8.RuneCountInString(value) > maxMessage {
		return "", press.Invalidf("%s is longer than %d characters", what, maxMessage)
	}
	return value, nil
}

func (e Editor) checkRequest(received Received) (request press.PublisherRequest, err error) {
	if !slices.Contains(press.RequestKinds, received.Kind) {
		return request, press.Invalidf("the kind of request must be one of %v", press.RequestKinds)
	}
	at := cmp.Or(received.ReceivedAt, e.db.Now())
	if at.After(e.db.Now().Add(time.Minute)) || at.Year() < 2000 {
		return request, press.Invalidf("a request cannot have been received on %s", at.Format(time.DateOnly))
	}
	place, err := press.ParsePlace(received.Domain)
	if err != nil {
		return request, err
	}
	sender, err := bounded("the sender", received.Sender, maxName)
	if err != nil {
		return request, err
	}
	message, err := letter("the message", received.Message)
	request = press.PublisherRequest{
		Domain: place, Kind: received.Kind, Sender: press.Text(sender), Message: press.Text(message), RecordedBy: e.author,
		ReceivedAt: press.Time{Time: at}, DueAt: press.Time{Time: press.AnswerDue(at)},
	}
	if received.Kind.Suspends() {
		request.Suspends = press.Text(place)
	}
	return request, err
}

// Reply is the written answer to a request, and what becomes of the site.
type Reply struct {
	Answer string `json:"answer" doc:"What was written to the publisher."`
	Resume bool   `json:"resume,omitempty" doc:"The publisher dropped the request: read the site as before."`
	Purge  bool   `json:"purge,omitempty" doc:"With a withdrawal, also delete what was taken."`
}

// AnswerRequest closes a request. Unless the reply says to resume, the suspension never simply
// ends: a withdrawal becomes an exclusion, and a request to limit needs its limitation in place.
func (e Editor) AnswerRequest(ctx context.Context, id int64, reply Reply) (request press.PublisherRequest, err error) {
	if reply.Answer, err = letter("the written answer", reply.Answer); err != nil {
		return request, err
	}
	if reply.Answer == "" {
		return request, press.Invalidf("%s is missing", "the written answer")
	}
	err = e.inTx(ctx, func(e txEditor) error {
		if request, err = store.CloseRequest(ctx, e.tx, id, e.author, reply.Answer); err != nil {
			return err
		}
		if err := e.grant(ctx, request, reply); err != nil {
			return err
		}
		if err := store.EndSuspension(ctx, e.tx, press.Place(request.Suspends)); err != nil {
			return err
		}
		return e.record("answer request", string(request.Domain), requestLabel(request), "")
	})
	return request, err
}

func (e txEditor) grant(ctx context.Context, request press.PublisherRequest, reply Reply) error {
	withdraws := request.Kind == press.RequestWithdrawal && !reply.Resume
	switch {
	case withdraws:
		_, err := e.Exclude(ctx, string(request.Domain), reply.Purge, fmt.Sprintf("the publisher's request number %d", request.ID))
		if err != nil {
			return err
		}
		return store.MarkWithdrawn(ctx, e.tx, request.Domain)
	case reply.Purge:
		return press.Invalidf("only a withdrawal that is granted can purge")
	case request.Kind == press.RequestLimitation && !reply.Resume:
		dossier, err := store.Dossier(ctx, e.tx, press.Place(request.Suspends))
		if err == nil && dossier.Limitation.IsZero() {
			return press.Conflictf("%s has no limitation yet: set it first, or say that reading resumes as before", request.Suspends)
		}
		return err
	default:
		return nil
	}
}
