package api

import (
	"context"
	"net/http"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// FactPath names one of an outlet's facts in a path.
type FactPath struct {
	OutletPath
	Key press.FactKey `path:"key" example:"publication_director"`
}

// Correction is an editor's word on a fact.
type Correction struct {
	Value     press.Value `json:"value" doc:"null suppresses the fact."`
	SourceURL *string     `json:"source_url,omitempty" doc:"If left out, that of the entry being corrected is kept. An empty string removes it."`
	Quote     *string     `json:"quote,omitempty" doc:"If left out, that of the entry being corrected is kept. An empty string removes it."`
	Reason    string      `json:"reason,omitempty"`
}

func (c Correction) entry() editor.Entry {
	entry := editor.Entry{Value: c.Value, Reason: c.Reason, KeepSource: c.SourceURL == nil, KeepQuote: c.Quote == nil}
	if c.SourceURL != nil {
		entry.SourceURL = *c.SourceURL
	}
	if c.Quote != nil {
		entry.Quote = *c.Quote
	}
	return entry
}

type factEntry struct {
	FactPath
	Body Correction
}

type factWithdrawal struct {
	FactPath
	Because
}

// Reservation is an opposition to mining that an editor knows of.
type Reservation struct {
	Reserved  bool   `json:"reserved" doc:"false withdraws the editor's entry, and no other reservation."`
	SourceURL string `json:"source_url,omitempty"`
	Reason    string `json:"reason,omitempty"`
}

func (s *server) factRoutes() {
	const tag = "Editing facts"
	s.readingRoutes(tag)
	route(s, forEditors("correct-fact", http.MethodPut, "/v1/media/{slug}/facts/{key}", tag, "Correct or suppress a fact"),
		func(ctx context.Context, in *factEntry) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).EnterFact(ctx, in.Slug, in.Key, in.Body.entry()))
		})
	action(s, forEditors("withdraw-fact", http.MethodDelete, "/v1/media/{slug}/facts/{key}", tag, "Withdraw a correction or a suppression"),
		func(ctx context.Context, in *factWithdrawal) error {
			return editorOf(ctx).WithdrawFact(ctx, in.Slug, in.Key, in.Reason)
		})
	route(s, forEditors("set-reservation", http.MethodPut, "/v1/media/{slug}/reservation", tag, "Record a reservation of text and data mining"),
		func(ctx context.Context, in *outletBody[Reservation]) (press.Card, error) {
			return s.cardAfter(ctx, in.Slug, editorOf(ctx).SetReserved(ctx, in.Slug, in.Body.Reserved, in.Body.SourceURL, in.Body.Reason))
		})
	register(s, forEditors("get-page-copy", http.MethodGet, "/v1/media/{slug}/pages/{kind}", tag, "Download the copy that facts were read from"),
		s.pageCopy)
}

type pagePath struct {
	OutletPath
	Kind press.Kind `path:"kind" enum:"legal,charter,about"`
}

// download is a file that a browser must save, never display: its markup is a stranger's.
type download struct {
	ContentType        string `header:"Content-Type"`
	ContentDisposition string `header:"Content-Disposition"`
	Reservation        string `header:"tdm-reservation"`
	Body               []byte
}

func (s *server) pageCopy(ctx context.Context, in *pagePath) (*download, error) {
	card, err := carddb.Card(ctx, s.Store, in.Slug)
	if err != nil {
		return nil, err
	}
	page, err := carddb.RawPage(ctx, s.Store, string(card.Pages.Of(in.Kind).URL), time.Time{})
	return &download{ContentType: "application/octet-stream", ContentDisposition: "attachment", Reservation: reservationOf(card), Body: page.Body}, err
}
