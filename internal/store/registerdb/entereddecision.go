package registerdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type enteredRow struct {
	bun.BaseModel `bun:"table:decisions"`
	ID            int64 `bun:",pk,autoincrement"`
	Entered       bool
	Source        string
	Reference     string
	Date          time.Time
	Outcome       string
	Title         string
	URL           string
	FineEUR       *int64 `bun:"fine_eur"`
}

func enteredRowOf(d press.Decision) *enteredRow {
	return &enteredRow{
		ID: d.ID, Entered: true, Source: d.Source, Reference: d.Reference, Date: d.Date.Time,
		Outcome: string(d.Outcome), Title: d.Title, URL: string(d.URL), FineEUR: d.FineEUR,
	}
}

// EnterDecision stores a decision that an editor gives by hand, and returns its id.
func EnterDecision(ctx context.Context, db pg.Writer, d press.Decision) (int64, error) {
	row := enteredRowOf(d)
	_, err := db.NewInsert().Model(row).Returning("id").Exec(ctx)
	return row.ID, err
}

// CorrectDecision replaces an entered decision.
func CorrectDecision(ctx context.Context, db pg.Writer, d press.Decision) error {
	_, err := db.NewUpdate().Model(enteredRowOf(d)).WherePK().Where("entered").Exec(ctx)
	return err
}

// EnteredDecision is a decision that an editor gave by hand.
type EnteredDecision struct {
	press.Decision
	Twins []int64 // the sources' records of it, by id
}

// EnteredDecisions returns all that editors have given.
func EnteredDecisions(ctx context.Context, db pg.Reader) ([]EnteredDecision, error) {
	return pg.All[EnteredDecision](ctx, db, `SELECT id, source, reference, date, url, to_json(twins) AS twins FROM decisions WHERE entered`, nil)
}

// SetTwins records which of the sources' decisions are the same as an entered one.
func SetTwins(ctx context.Context, tx *pg.Tx, id int64, twins []int64) error {
	return pg.Exec(ctx, tx, `UPDATE decisions SET twins = @twins WHERE id = @id`, pg.Args{"id": id, "twins": pg.NotNull(twins)})
}
