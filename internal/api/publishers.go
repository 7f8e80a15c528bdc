package api

import (
	"context"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/report"
	"github.com/kiosque/kiosque/internal/store"
)

// DomainPath names a publisher's domain or address in a path.
type DomainPath struct {
	Domain string `path:"domain" example:"example.org" doc:"A domain, or an address with its slashes escaped: blogs.example%2F@dan."`
}

type domainChange struct {
	DomainPath
	Because
}

type exclusionInput struct {
	DomainPath
	Because
	Purge bool `query:"purge" doc:"Also delete what was taken. This cannot be undone."`
}

// NewLimitation refuses unknown fields, as press.Limitation does not: a misspelt one would lift the limit.
type NewLimitation press.Limitation

type limitationInput struct {
	DomainPath
	Because
	Body NewLimitation
}

type logQuery struct {
	DomainPath
	Language report.Language `query:"lang" enum:"en,fr" default:"en"`
}

type reportFile struct {
	ContentType        string `header:"Content-Type"`
	ContentDisposition string `header:"Content-Disposition"`
	Body               []byte
}

// PurgePreview is what a purge would delete now.
type PurgePreview struct {
	Domain  press.Place  `json:"domain"`
	Outlets []press.Loss `json:"outlets"`
}

type requestsQuery struct {
	Open bool `query:"open" doc:"Only those not answered yet."`
	Paging
}

type idBody[T any] struct {
	IDPath
	Body T
}

type idRemoval struct {
	IDPath
	Because
}

const publishers = "Publishers"

func (s *server) publisherRoutes() {
	route(s, forEditors("get-domain", http.MethodGet, "/v1/domains/{domain}", publishers, "Get where things stand with a publisher"),
		s.dossier)
	route(s, forEditors("exclude", http.MethodPut, "/v1/domains/{domain}/exclusion", publishers, "Stop every request to a domain or an address"),
		func(ctx context.Context, in *exclusionInput) (editor.Excluded, error) {
			return editorOf(ctx).Exclude(ctx, in.Domain, in.Purge, in.Reason)
		})
	action(s, forEditors("unexclude", http.MethodDelete, "/v1/domains/{domain}/exclusion", publishers, "Undo an exclusion"),
		func(ctx context.Context, in *domainChange) error {
			return editorOf(ctx).Unexclude(ctx, in.Domain, in.Reason)
		})
	route(s, forEditors("limit", http.MethodPut, "/v1/domains/{domain}/limitation", publishers, "Replace a publisher's limitation; {} removes it"),
		func(ctx context.Context, in *limitationInput) (editor.Limited, error) {
			return editorOf(ctx).Limit(ctx, in.Domain, press.Limitation(in.Body), in.Reason)
		})
	action(s, forEditors("lift", http.MethodDelete, "/v1/domains/{domain}/refusal", publishers, "End a refusal or a pause early, which takes a reason"),
		func(ctx context.Context, in *domainChange) error {
			return editorOf(ctx).Lift(ctx, in.Domain, in.Reason)
		})
	log := forEditors("get-domain-log", http.MethodGet, "/v1/domains/{domain}/log", publishers, "Download the report of 90 days, to send to a publisher")
	log.Responses = map[string]*huma.Response{"200": {
		Description: "The report", Content: map[string]*huma.MediaType{"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}},
	}}
	register(s, log, s.logReport)
	route(s, forEditors("preview-purge", http.MethodGet, "/v1/domains/{domain}/purge", publishers, "Count what a purge would delete"),
		func(ctx context.Context, in *DomainPath) (PurgePreview, error) {
			place, err := press.ParsePlace(in.Domain)
			if err != nil {
				return PurgePreview{}, err
			}
			losses, err := store.PurgeLosses(ctx, s.Store, place)
			return PurgePreview{place, losses}, err
		})
	s.requestRoutes()
	s.agreementRoutes()
}

func (s *server) dossier(ctx context.Context, in *DomainPath) (press.Dossier, error) {
	place, err := press.ParsePlace(in.Domain)
	if err != nil {
		return press.Dossier{}, err
	}
	return store.Dossier(ctx, s.Store, place)
}

func (s *server) logReport(ctx context.Context, in *logQuery) (*reportFile, error) {
	dossier, err := s.dossier(ctx, &in.DomainPath)
	if err != nil {
		return nil, err
	}
	log, err := report.Read(ctx, s.Store, dossier, report.Days)
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": log.Filename()})
	return &reportFile{"text/plain; charset=utf-8", disposition, []byte(log.Text(in.Language))}, err
}

func (s *server) requestRoutes() {
	route(s, forEditors("list-requests", http.MethodGet, "/v1/requests", publishers, "List publishers' requests, newest first"),
		func(ctx context.Context, in *requestsQuery) (List[press.PublisherRequest], error) {
			idOf := func(r press.PublisherRequest) int64 { return r.ID }
			return paged(in.Paging, idOf, func(before int64, limit int) ([]press.PublisherRequest, error) {
				return store.PublisherRequests(ctx, s.Store, in.Open, before, limit)
			})
		})
	record := forEditors("record-request", http.MethodPost, "/v1/requests", publishers, "Record a publisher's request")
	record.DefaultStatus, record.Description = http.StatusCreated, "A request to withdraw or limit suspends its domain or address at once."
	route(s, record, func(ctx context.Context, in *reply[editor.Received]) (editor.Recorded, error) {
		return editorOf(ctx).RecordRequest(ctx, in.Body)
	})
	route(s, forEditors("correct-request", http.MethodPatch, "/v1/requests/{id}", publishers, "Correct an open request; its suspension follows"),
		func(ctx context.Context, in *idBody[editor.RequestEdit]) (editor.Recorded, error) {
			return editorOf(ctx).CorrectRequest(ctx, in.ID, in.Body)
		})
	answer := forEditors("answer-request", http.MethodPost, "/v1/requests/{id}/answer", publishers, "Record the written answer")
	answer.Description = "Unless resume is set, a withdrawal becomes an exclusion, and a request to limit needs its limitation in place."
	route(s, answer, func(ctx context.Context, in *idBody[editor.Reply]) (press.PublisherRequest, error) {
		return editorOf(ctx).AnswerRequest(ctx, in.ID, in.Body)
	})
}

func (s *server) agreementRoutes() {
	route(s, forEditors("list-agreements", http.MethodGet, "/v1/agreements", publishers, "List written agreements, newest first"),
		func(ctx context.Context, in *Paging) (List[press.Agreement], error) {
			agreements, err := store.Agreements(ctx, s.Store)
			if err != nil {
				return List[press.Agreement]{}, err
			}
			return pagedInMemory(*in, agreements, func(a press.Agreement) int64 { return a.ID })
		})
	record := forEditors("record-agreement", http.MethodPost, "/v1/agreements", publishers, "Make a private source's data public")
	record.DefaultStatus = http.StatusCreated
	route(s, record, func(ctx context.Context, in *reply[editor.Consent]) (press.Agreement, error) {
		return editorOf(ctx).RecordAgreement(ctx, in.Body)
	})
	action(s, forEditors("end-agreement", http.MethodDelete, "/v1/agreements/{id}", publishers, "End an agreement"),
		func(ctx context.Context, in *idRemoval) error {
			return editorOf(ctx).EndAgreement(ctx, in.ID, in.Reason)
		})
}
