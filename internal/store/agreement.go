package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type agreementRow struct {
	bun.BaseModel `bun:"table:agreements"`

	ID         int64 `bun:",pk,autoincrement"`
	Source     string
	Domain     press.Text
	OffersOn   []string `bun:",type:jsonb"`
	Reference  string
	RecordedAt time.Time
	RecordedBy string
	EndedAt    time.Time `bun:",nullzero"`
}

// RecordAgreement stores a written agreement, and returns it with its id.
func RecordAgreement(ctx context.Context, db pg.Writer, a press.Agreement) (press.Agreement, error) {
	row := agreementRow{
		Source: string(a.Source), Domain: a.Domain, OffersOn: pg.NotNull(a.OffersOn), Reference: a.Reference,
		RecordedAt: db.Now(), RecordedBy: a.RecordedBy,
	}
	var stored press.Agreement
	err := db.NewInsert().Model(&row).Returning("*").Scan(ctx, &stored)
	return stored, err
}

// EndAgreement makes what an agreement covered private again.
func EndAgreement(ctx context.Context, db pg.Writer, id int64) (press.Agreement, error) {
	var ended press.Agreement
	err := db.NewUpdate().Model(&agreementRow{ID: id, EndedAt: db.Now()}).Column("ended_at").
		WherePK().Where("ended_at IS NULL").
		Returning("*").Scan(ctx, &ended)
	return ended, pg.NotFoundf(err, "no agreement in force has the id %d", id)
}

// Agreements returns every agreement, newest first.
func Agreements(ctx context.Context, db pg.Reader) ([]press.Agreement, error) {
	agreements := []press.Agreement{}
	err := db.NewSelect().Model((*agreementRow)(nil)).Order("id DESC").Scan(ctx, &agreements)
	return agreements, err
}

// OffersHosts returns the hosts outside a domain on which its outlets' offers are read.
func OffersHosts(ctx context.Context, db pg.Reader, domain press.Place) ([]string, error) {
	return pg.All[string](ctx, db, `
		SELECT DISTINCT host_of(url) FROM pages
		WHERE kind = 'offers' AND url <> '' AND outlet_id IN (`+outletsOfPlace+`) AND NOT covers(@place, host_of(url))
		ORDER BY 1`, pg.Args{"place": domain})
}
