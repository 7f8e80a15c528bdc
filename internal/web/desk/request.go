package desk

import (
	"net/http"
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

// requestFile is a request with the outlets that it reaches.
type requestFile editor.Recorded

func onRequest(handle func(*visit, requestFile) error) handler {
	return func(v *visit) (err error) {
		var request requestFile
		if request.PublisherRequest, err = store.PublisherRequest(v.ctx, v.Store, v.id()); err != nil {
			return err
		}
		if request.Outlets, err = store.CoveredOutlets(v.ctx, v.Store, request.Domain); err != nil {
			return err
		}
		if !request.AnsweredAt.IsZero() {
			return showAnswered(v, request)
		}
		return handle(v, request)
	}
}

type answeredPage struct {
	Request requestFile
	// Late says that a form came after the answer. Unsaved is the answer that it carried, and Unpurged its ticked box.
	Late, Unpurged bool
	Unsaved        string
}

func showAnswered(v *visit, request requestFile) error {
	if v.r.Method != http.MethodPost {
		return show(v, "answered", answeredPage{Request: request})
	}
	in, err := v.readInput(false)
	if err != nil {
		return err
	}
	return showStatus(v, http.StatusConflict, "answered", answeredPage{request, true, in.Has("purge"), in.text("answer")})
}

func requestKindField(chosen press.RequestKind) field {
	return field{Name: "kind", Type: "radios", Required: true, Options: options("request", press.RequestKinds, chosen)}
}

func parseDay(day string) (time.Time, error) {
	if day == "" {
		return time.Time{}, nil
	}
	at, err := time.ParseInLocation(time.DateOnly, day, press.Paris)
	if err != nil {
		return at, press.Invalidf("the date %.30q must be a past day, such as 2024-01-31", day)
	}
	return at, nil
}

func recordRequest(v *visit) error {
	f := form{Key: "record", Back: publishersPath, Fields: []field{
		v.domainField(), requestKindField(""), {Name: "sender"}, {Name: "received", Type: "date"}, {Name: "message", Type: "textarea"},
	}}
	return v.ask(f, func(in input) (err error) {
		received := editor.Received{
			Domain: in.text("domain"), Kind: press.RequestKind(in.Get("kind")), Sender: in.Get("sender"), Message: in.Get("message"),
		}
		if received.ReceivedAt, err = parseDay(in.text("received")); err != nil {
			return err
		}
		recorded, err := v.editor.RecordRequest(v.ctx, received)
		if err != nil {
			return err
		}
		return v.doneAt(recorded.Domain, recorded.Outlets, f.Key)
	})
}

func correctRequest(v *visit, request requestFile) error {
	kind := requestKindField(request.Kind)
	kind.Watched = true
	f := form{Key: "correct_request", Subject: string(request.Domain), Back: placePath(request.Domain), Fields: []field{
		watched("domain", "text", string(request.Domain)), kind, watched("sender", "text", string(request.Sender)),
		watched("received", "date", request.ReceivedAt.In(press.Paris).Format(time.DateOnly)),
		watched("message", "textarea", string(request.Message)), reason,
	}}
	return v.ask(f, func(in input) error {
		edit := editor.RequestEdit{
			Domain: in.changed("domain"), Kind: (*press.RequestKind)(in.changed("kind")),
			Sender: in.changed("sender"), Message: in.changed("message"), Reason: in.reason(),
		}
		if day := in.changed("received"); day != nil {
			at, err := parseDay(*day)
			if err != nil {
				return err
			}
			edit.ReceivedAt = &at
		}
		corrected, err := v.editor.CorrectRequest(v.ctx, request.ID, edit)
		if err != nil {
			return err
		}
		return v.doneAt(corrected.Domain, corrected.Outlets, f.Key)
	})
}

func answerRequest(v *visit, request requestFile) error {
	place := string(request.Domain)
	f := form{Key: "answer", Subject: place, About: place, Back: publishersPath, Exhibit: exhibit{Request: &request}}
	f.Purges = func(input) (press.Place, error) { return request.Domain, nil }
	f.Fields = []field{{Name: "answer", Type: "textarea", Required: true}}
	if request.Kind.Suspends() {
		f.Fields = append(f.Fields, checkbox("resume", false))
	}
	if request.Kind == press.RequestWithdrawal {
		f.Fields = append(f.Fields, purge)
	}
	return v.ask(f, func(in input) error {
		reply := editor.Reply{Answer: in.Get("answer"), Resume: in.Has("resume"), Purge: in.Has("purge")}
		if _, err := v.editor.AnswerRequest(v.ctx, request.ID, reply); err != nil {
			return err
		}
		if reply.Purge {
			return v.doneAt(request.Domain, request.Outlets, "purge")
		}
		return v.done(f.Back, f.Key)
	})
}
