package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type publisherRequestRow struct {
	bun.BaseModel `bun:"table:publisher_requests"`

	ID              int64 `bun:",pk,autoincrement"`
	Domain          press.Place
	Kind            press.RequestKind
	Sender, Message press.Text
	ReceivedAt      time.Time
	RecordedAt      time.Time
	RecordedBy      string
	DueAt           time.Time
	Suspends        press.Text
	AnsweredAt      time.Time `bun:",nullzero"`
	AnsweredBy      string
	Answer          string
}

// RecordRequest stores a publisher's request, and returns it with its id.
func RecordRequest(ctx context.Context, db pg.Writer, r press.PublisherRequest) (press.PublisherRequest, error) {
	row := publisherRequestRow{
		Domain: r.Domain, Kind: r.Kind, Sender: r.Sender, Message: r.Message, Suspends: r.Suspends,
		ReceivedAt: r.ReceivedAt.Time, DueAt: r.DueAt.Time,
		RecordedAt: db.Now(), RecordedBy: r.RecordedBy,
	}
	var stored press.PublisherRequest
	err := db.NewInsert().Model(&row).Returning("*").Scan(ctx, &stored)
	return stored, err
}

// LockOpenRequest returns a request that has not been answered, and keeps it so until the transaction ends.
func LockOpenRequest(ctx context.Context, tx *pg.Tx, id int64) (press.PublisherRequest, error) {
	var request press.PublisherRequest
	err := tx.NewSelect().Model((*publisherRequestRow)(nil)).Where("id = ?", id).Where("answered_at IS NULL").For("UPDATE").Scan(ctx, &request)
	return request, pg.NotFoundf(err, "no open request has the id %d", id)
}

// RewriteRequest replaces what a request says, and returns it.
func RewriteRequest(ctx context.Context, db pg.Writer, id int64, r press.PublisherRequest) (press.PublisherRequest, error) {
	row := publisherRequestRow{
		ID: id, Domain: r.Domain, Kind: r.Kind, Sender: r.Sender, Message: r.Message, Suspends: r.Suspends,
		ReceivedAt: r.ReceivedAt.Time, DueAt: r.DueAt.Time,
	}
	var stored press.PublisherRequest
	err := db.NewUpdate().Model(&row).Column("domain", "kind", "sender", "message", "suspends", "received_at", "due_at").
		WherePK().Returning("*").Scan(ctx, &stored)
	return stored, err
}

// CloseRequest records the written answer to an open request.
func CloseRequest(ctx context.Context, db pg.Writer, id int64, author, answer string) (press.PublisherRequest, error) {
	row := publisherRequestRow{ID: id, AnsweredAt: db.Now(), AnsweredBy: author, Answer: answer}
	var closed press.PublisherRequest
	err := db.NewUpdate().Model(&row).Column("answered_at", "answered_by", "answer").
		WherePK().Where("answered_at IS NULL").
		Returning("*").Scan(ctx, &closed)
	return closed, pg.NotFoundf(err, "no open request has the id %d", id)
}

// EndSuspension lets the bot back on a place, unless another open request suspends it.
func EndSuspension(ctx context.Context, tx *pg.Tx, place press.Place) error {
	// With the suspension locked, a request that is being recorded now has either committed, and is
	// found below, or waits and then suspends the place again.
	_, err := tx.NewSelect().Table("exclusions").
		Where("lower(domain) = lower(?)", place).Where("rule = ?", press.RuleSuspension).
		For("UPDATE").Exec(ctx)
	if err != nil {
		return err
	}
	stillOpen, err := tx.NewSelect().Model((*publisherRequestRow)(nil)).
		Where("lower(suspends) = lower(?)", place).Where("answered_at IS NULL").
		Exists(ctx)
	if err != nil || stillOpen {
		return err
	}
	_, err = Unexclude(ctx, tx, place, press.RuleSuspension)
	return err
}

// PublisherRequest returns one request.
func PublisherRequest(ctx context.Context, db pg.Reader, id int64) (press.PublisherRequest, error) {
	var request press.PublisherRequest
	err := db.NewSelect().Model((*publisherRequestRow)(nil)).Where("id = ?", id).Scan(ctx, &request)
	return request, pg.NotFoundf(err, "no request has the id %d", id)
}

// PublisherRequests returns requests, newest first. They are older than the request whose id is
// before, unless that is 0. A limit of 0 means all of them.
func PublisherRequests(ctx context.Context, db pg.Reader, onlyOpen bool, before int64, limit int) ([]press.PublisherRequest, error) {
	query := db.NewSelect().Model((*publisherRequestRow)(nil)).Order("id DESC").Limit(int64(limit))
	if onlyOpen {
		query.Where("answered_at IS NULL")
	}
	if before != 0 {
		query.Where("id < ?", before)
	}
	requests := []press.PublisherRequest{}
	err := query.Scan(ctx, &requests)
	return requests, err
}

// Dossier returns where things stand with a place, those above it and those below.
func Dossier(ctx context.Context, db pg.Reader, place press.Place) (press.Dossier, error) {
	const related = `(covers(domain, @place) OR covers(@place, domain))`
	dossier, err := pg.One[press.Dossier](ctx, db, `
		SELECT @place::text AS domain,
			(SELECT coalesce(json_agg(e ORDER BY domain), '[]') FROM exclusions e WHERE `+related+`) AS exclusions,
			(SELECT coalesce(json_agg(h ORDER BY until), '[]') FROM holds h WHERE site = @site AND until > @now) AS holds,
			(SELECT terms FROM limitations WHERE lower(domain) = lower(@place)) AS limitation,
			(SELECT coalesce(json_agg(`+placedTerms+` ORDER BY domain), '[]') FROM limitations
			 WHERE `+related+` AND lower(domain) <> lower(@place)) AS other_limitations,
			(SELECT coalesce(json_agg(r ORDER BY id DESC), '[]') FROM publisher_requests r WHERE `+related+`) AS requests,
			(SELECT coalesce(json_agg(a ORDER BY id DESC), '[]') FROM agreements a WHERE `+related+`) AS agreements`,
		pg.Args{"place": place, "site": place.Site(), "now": db.Now()})
	if err != nil {
		return dossier, err
	}
	dossier.Outlets, err = CoveredOutlets(ctx, db, place)
	return dossier, err
}
