package desk

import (
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// openRequests returns the requests that wait for an answer, the first due first.
func (v *visit) openRequests() ([]press.PublisherRequest, error) {
	open, err := store.PublisherRequests(v.ctx, v.Store, true, 0, 0)
	slices.SortStableFunc(open, func(a, b press.PublisherRequest) int { return a.DueAt.Compare(b.DueAt.Time) })
	return open, err
}

type publishersPage struct {
	Open, Answered []press.PublisherRequest
	Exclusions     []press.Exclusion
}

func listPublishers(v *visit) (err error) {
	var p publishersPage
	if p.Open, err = v.openRequests(); err != nil {
		return err
	}
	latest, err := store.PublisherRequests(v.ctx, v.Store, false, 0, len(p.Open)+pageSize)
	if err != nil {
		return err
	}
	p.Answered = keep(latest, func(r press.PublisherRequest) bool { return !r.AnsweredAt.IsZero() })
	if p.Exclusions, err = store.Exclusions(v.ctx, v.Store); err != nil {
		return err
	}
	return show(v, "publishers", p)
}

func recordRequest(v *visit) error {
	kinds := []press.RequestKind{press.RequestWithdrawal, press.RequestLimitation, press.RequestCorrection, press.RequestQuestion}
	f := form{Key: "record", Back: publishersPath, Fields: []field{
		v.domainField(), {Name: "kind", Type: "radios", Required: true, Options: options("request", kinds)},
		{Name: "sender"}, {Name: "received", Type: "date"}, {Name: "message", Type: "textarea"},
	}}
	return v.ask(f, func(in input) (err error) {
		received := editor.Received{
			Domain: in.text("domain"), Kind: press.RequestKind(in.Get("kind")), Sender: in.Get("sender"), Message: in.Get("message"),
		}
		if day := in.text("received"); day != "" {
			if received.ReceivedAt, err = time.ParseInLocation(time.DateOnly, day, press.Paris); err != nil {
				return press.Invalidf("the date %.30q must be a past day, such as 2024-01-31", day)
			}
		}
		recorded, err := v.editor.RecordRequest(v.ctx, received)
		if err != nil {
			return err
		}
		return v.done(placePath(recorded.Domain), f.Key) // which says what the request reaches
	})
}

func answerRequest(v *visit) error {
	request, err := store.PublisherRequest(v.ctx, v.Store, v.id())
	if err != nil {
		return err
	}
	if !request.AnsweredAt.IsZero() {
		return show(v, "answered", request)
	}
	f := form{Key: "answer", Subject: string(request.Domain), Back: publishersPath, Exhibit: exhibit{Request: &request}}
	f.Fields = []field{{Name: "answer", Type: "textarea", Required: true}}
	if request.Kind.Suspends() {
		f.Fields = append(f.Fields, checkbox("resume", false))
	}
	if request.Kind == press.RequestWithdrawal {
		f.Fields = append(f.Fields, purge)
	}
	return v.change(f, func(in input) error {
		reply := editor.Reply{Answer: in.Get("answer"), Resume: in.Has("resume"), Purge: in.Has("purge")}
		_, err := v.editor.AnswerRequest(v.ctx, request.ID, reply)
		return err
	})
}
