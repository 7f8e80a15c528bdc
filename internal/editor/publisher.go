package editor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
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
		detail := fmt.Sprintf("%s, number %d", request.Kind, request.ID)
		if request.Suspends != "" {
			suspension := press.Exclusion{Domain: request.Domain, Rule: press.RuleSuspension, Reason: detail}
			if err := store.Exclude(ctx, e.tx, suspension); err != nil {
				return err
			}
		}
		return e.record(ctx, "record request", string(request.Domain), detail, "")
	})
	return Recorded{request, outlets}, err
}

func (e Editor) checkRequest(received Received) (request press.PublisherRequest, err error) {
	kinds := []press.RequestKind{press.RequestWithdrawal, press.RequestLimitation, press.RequestCorrection, press.RequestQuestion}
	if !slices.Contains(kinds, received.Kind) {
		return request, press.Invalidf("the kind of request must be one of %v", kinds)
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
	message, err := bounded("the message", received.Message, maxMessage)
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
	if reply.Answer, err = required("the written answer", reply.Answer, maxMessage); err != nil {
		return request, err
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
		return e.record(ctx, "answer request", string(request.Domain), fmt.Sprintf("%s, number %d", request.Kind, id), "")
	})
	return request, err
}

func (e txEditor) grant(ctx context.Context, request press.PublisherRequest, reply Reply) error {
	withdraws := request.Kind == press.RequestWithdrawal && !reply.Resume
	switch {
	case withdraws:
		_, err := e.Exclude(ctx, string(request.Domain), reply.Purge, fmt.Sprintf("the publisher's request number %d", request.ID))
		return err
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

// Limited is a limitation that has just been set, in its clean form.
type Limited struct {
	press.PlacedLimitation
	Outlets []press.CoveredOutlet `json:"outlets" doc:"The outlets that it reaches."`
}

// Limit replaces the limitation of a domain or an address (X3).
func (e Editor) Limit(ctx context.Context, input string, limitation press.Limitation, reason string) (limited Limited, err error) {
	if limited.Limitation, err = checkLimitation(limitation); err != nil {
		return limited, err
	}
	err = e.changePlace(ctx, input, func(e txEditor, place press.Place) error {
		limited.Domain = place
		if limited.Outlets, err = store.CoveredOutlets(ctx, e.tx, place); err != nil {
			return err
		}
		if err := store.SetLimitation(ctx, e.tx, place, limited.Limitation); err != nil {
			return err
		}
		return e.record(ctx, "limit", string(place), cmp.Or(strings.Join(limited.Terms(), "; "), "none"), reason)
	})
	return limited, err
}

func checkLimitation(given press.Limitation) (press.Limitation, error) {
	const maxPaths, maxCap = 100, 1_000_000
	clean := press.Limitation{SpacingSeconds: given.SpacingSeconds, DailyCap: given.DailyCap}
	switch {
	case !(given.SpacingSeconds >= 0 && given.SpacingSeconds <= press.Day.Seconds()):
		return clean, press.Invalidf("the spacing must be between 0 and 24 hours")
	case given.DailyCap < 0 || given.DailyCap > maxCap:
		return clean, press.Invalidf("the daily cap must be between 0 and %d", maxCap)
	case len(given.Paths) > maxPaths:
		return clean, press.Invalidf("a limitation has at most %d paths", maxPaths)
	}
	for _, path := range given.Paths {
		path, err := bounded("a path", path, maxFactText)
		if err != nil {
			return clean, err
		}
		if strings.IndexAny(path, "/*") != 0 {
			return clean, press.Invalidf("the path %q must start with / or *, as in robots.txt", path)
		}
		if !slices.Contains(clean.Paths, path) {
			clean.Paths = append(clean.Paths, path)
		}
	}
	var err error
	if given.Hours != "" {
		clean.Hours, err = press.ParseHours(string(given.Hours))
	}
	return clean, err
}
