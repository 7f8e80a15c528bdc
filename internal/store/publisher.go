package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// RecordRequest stores a publisher's request, and returns it with its id.
func RecordRequest(ctx context.Context, db pg.Writer, r press.PublisherRequest) (press.PublisherRequest, error) {
	return pg.One[press.PublisherRequest](ctx, db, `
		INSERT INTO publisher_requests (domain, kind, sender, message, received_at, recorded_at, recorded_by, due_at, suspends)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING *`,
		r.Domain, r.Kind, r.Sender, r.Message, r.ReceivedAt.Time, db.Now(), r.RecordedBy, r.DueAt.Time, r.Suspends)
}

// CloseRequest records the written answer to an open request.
func CloseRequest(ctx context.Context, db pg.Writer, id int64, author, answer string) (press.PublisherRequest, error) {
	request, err := pg.One[press.PublisherRequest](ctx, db, `
		UPDATE publisher_requests SET (answered_at, answered_by, answer) = ($2, $3, $4) WHERE id = $1 AND answered_at IS NULL RETURNING *`,
		id, db.Now(), author, answer)
	return request, pg.NotFoundf(err, "no open request has the id %d", id)
}

// EndSuspension lets the bot back on a place, unless another open request suspends it.
func EndSuspension(ctx context.Context, tx *pg.Tx, place press.Place) error {
	// The lock makes a request being recorded at this moment either show below, or suspend again after.
	if err := pg.Exec(ctx, tx, `SELECT FROM exclusions WHERE lower(domain) = lower($1) AND rule = 'X4' FOR UPDATE`, place); err != nil {
		return err
	}
	open, err := pg.One[bool](ctx, tx, `SELECT EXISTS (SELECT FROM publisher_requests WHERE lower(suspends) = lower($1) AND answered_at IS NULL)`, place)
	if err == nil && !open {
		_, err = Unexclude(ctx, tx, place, press.RuleSuspension)
	}
	return err
}

// PublisherRequests returns requests newest first, before the one with that id (0: from the newest).
func PublisherRequests(ctx context.Context, db pg.Reader, onlyOpen bool, before int64, limit int) ([]press.PublisherRequest, error) {
	return pg.All[press.PublisherRequest](ctx, db, `
		SELECT * FROM publisher_requests WHERE (NOT $1 OR answered_at IS NULL) AND ($2::bigint = 0 OR id < $2)
		ORDER BY id DESC LIMIT nullif($3, 0)`, onlyOpen, before, limit)
}

// RecordAgreement stores a written agreement, and returns it with its id.
func RecordAgreement(ctx context.Context, db pg.Writer, a press.Agreement) (press.Agreement, error) {
	return pg.One[press.Agreement](ctx, db, `
		INSERT INTO agreements (source, domain, reference, recorded_at, recorded_by) VALUES ($1, $2, $3, $4, $5) RETURNING *`,
		a.Source, a.Domain, a.Reference, db.Now(), a.RecordedBy)
}

// EndAgreement makes what an agreement covered private again.
func EndAgreement(ctx context.Context, db pg.Writer, id int64) (press.Agreement, error) {
	agreement, err := pg.One[press.Agreement](ctx, db, `UPDATE agreements SET ended_at = $2 WHERE id = $1 AND ended_at IS NULL RETURNING *`, id, db.Now())
	return agreement, pg.NotFoundf(err, "no agreement in force has the id %d", id)
}

// Agreements returns every agreement, newest first.
func Agreements(ctx context.Context, db pg.Reader) ([]press.Agreement, error) {
	return pg.All[press.Agreement](ctx, db, `SELECT * FROM agreements ORDER BY id DESC`)
}

// Dossier returns where things stand with a place, those above it and those below.
func Dossier(ctx context.Context, db pg.Reader, place press.Place) (press.Dossier, error) {
	const related = `(covers(domain, $1) OR covers($1, domain))`
	dossier, err := pg.One[press.Dossier](ctx, db, `
		SELECT $1::text AS domain,
			(SELECT coalesce(json_agg(e ORDER BY domain), '[]') FROM exclusions e WHERE `+related+`) AS exclusions,
			(SELECT coalesce(json_agg(h ORDER BY until), '[]') FROM holds h WHERE site = $2 AND until > $3) AS holds,
			(SELECT terms FROM limitations WHERE lower(domain) = lower($1)) AS limitation,
			(SELECT coalesce(json_agg(`+placedTerms+` ORDER BY domain), '[]') FROM limitations
			 WHERE `+related+` AND lower(domain) <> lower($1)) AS other_limitations,
			(SELECT coalesce(json_agg(r ORDER BY id DESC), '[]') FROM publisher_requests r WHERE `+related+`) AS requests,
			(SELECT coalesce(json_agg(a ORDER BY id DESC), '[]') FROM agreements a WHERE `+related+`) AS agreements`,
		place, place.Site(), db.Now())
	if err != nil {
		return dossier, err
	}
	dossier.Outlets, err = CoveredOutlets(ctx, db, place)
	return dossier, err
}

// PublisherRequest returns one request.
func PublisherRequest(ctx context.Context, db pg.Reader, id int64) (press.PublisherRequest, error) {
	request, err := pg.One[press.PublisherRequest](ctx, db, `SELECT * FROM publisher_requests WHERE id = $1`, id)
	return request, pg.NotFoundf(err, "no request has the id %d", id)
}
