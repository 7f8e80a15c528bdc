package carddb

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type factRow struct {
	bun.BaseModel `bun:"table:facts,alias:f"`

	OutletID    int64
	Key         press.FactKey
	Origin      press.Origin
	Source      string
	Value       *press.Value `bun:",type:jsonb"` // nil in an editor's suppression
	SourceURL   press.Text
	Quote       press.Text
	FirstSeenAt time.Time
	CheckedAt   time.Time
}

type factChangeRow struct {
	bun.BaseModel `bun:"table:notices,alias:n"`
}

const observationColumns = `id, key, coalesce(value, 'null') AS value,
	origin, source, source_url, quote, first_seen_at, checked_at, ended_at`

// factIsPublic is the condition for a fact of outlet o to be shown to anyone.
const factIsPublic = `CASE source
	WHEN 'offers' THEN NOT private OR offers_are_public(o.host, host_of(source_url))
	ELSE is_public(private, source, o.host) END`

// PrivateFacts returns the ids of an outlet's current facts that no agreement makes public.
func PrivateFacts(ctx context.Context, db pg.Reader, outletID int64) ([]int64, error) {
	return pg.All[int64](ctx, db, `
		SELECT f.id FROM facts f JOIN outlets o ON o.id = f.outlet_id
		WHERE o.id = @outlet AND ended_at IS NULL AND NOT `+factIsPublic, pg.Args{"outlet": outletID})
}

// suppressedFacts selects, as a press.Suppressed, all that was ever said on the keys that are suppressed for outlet o.
const suppressedFacts = `(SELECT json_agg(said) FROM facts entry, LATERAL (
		SELECT key, value, quote FROM facts WHERE outlet_id = entry.outlet_id AND key = entry.key
		UNION ALL SELECT key, value, quote FROM doubtful_readings WHERE outlet_id = entry.outlet_id AND key = entry.key
	) AS said WHERE entry.outlet_id = o.id AND entry.value IS NULL AND entry.ended_at IS NULL)`

// CurrentFacts returns what every source says of an outlet now, suppressed values included.
func CurrentFacts(ctx context.Context, db pg.Reader, outletID int64) ([]press.Observation, error) {
	facts := []press.Observation{}
	err := db.NewSelect().Model((*factRow)(nil)).ColumnExpr(observationColumns).
		Where("outlet_id = ?", outletID).
		Where("ended_at IS NULL").
		Order("id").
		Scan(ctx, &facts)
	return facts, err
}

// FactHistory returns an outlet's public observations, newest first, before the one with that id
// (0: from the newest). A key that an editor has suppressed has no public history, nor has a withdrawn entry.
func FactHistory(ctx context.Context, db pg.Reader, outletID int64, key press.FactKey, before int64, limit int) ([]press.Observation, error) {
	query := db.NewSelect().Model((*factRow)(nil)).ColumnExpr(observationColumns).
		Join("CROSS JOIN (SELECT host FROM outlets WHERE id = ?) AS o", outletID).
		Where("outlet_id = ?", outletID).
		Where("value IS NOT NULL AND NOT withdrawn").
		Where(factIsPublic).
		Where("NOT EXISTS (SELECT FROM facts WHERE outlet_id = ? AND key = f.key AND value IS NULL AND ended_at IS NULL)", outletID).
		Order("id DESC").
		Limit(int64(limit))
	if key != "" {
		query.Where("key = ?", key)
	}
	if before != 0 {
		query.Where("id < ?", before)
	}
	history := []press.Observation{}
	if err := query.Scan(ctx, &history); err != nil {
		return nil, err
	}
	row, err := pg.One[struct{ Suppressed press.Suppressed }](ctx, db, `
		SELECT `+suppressedFacts+` AS suppressed FROM (SELECT @outlet::bigint AS id) AS o`, pg.Args{"outlet": outletID})
	if err != nil {
		return nil, err
	}
	row.Suppressed.RedactHistory(history)
	return history, nil
}

// ReplaceFacts records all that a source says of an outlet at a time. What it said before and no
// longer does goes into history, and editors are told of each difference, unless this is the first reading.
func ReplaceFacts(ctx context.Context, db pg.Writer, outletID int64, origin press.Origin, source string, facts []press.Observation, at time.Time) error {
	const said = `said AS (SELECT * FROM jsonb_to_recordset(@facts::jsonb) AS f (key text, value jsonb, source_url text, quote text))`
	return db.InTx(ctx, func(tx *pg.Tx) error {
		err := pg.Exec(ctx, tx, `
			WITH `+said+`, held AS (
				SELECT id, key, value FROM facts WHERE outlet_id = @outlet AND source = @source AND ended_at IS NULL
			), differences AS (
				SELECT held.id, key, held.value AS before, said.value AS after FROM held FULL JOIN said USING (key)
				WHERE held.value IS DISTINCT FROM said.value
			), ended AS (
				UPDATE facts SET ended_at = @at WHERE id IN (SELECT id FROM differences)
			)
			INSERT INTO notices (outlet_id, key, source, before, after, at)
			SELECT @outlet, key, @source, before, after, @at FROM differences WHERE EXISTS (TABLE held)`,
			pg.Args{"outlet": outletID, "source": source, "facts": pg.NotNull(facts), "at": at})
		if err != nil {
			return err
		}
		return pg.Exec(ctx, tx, `
			WITH `+said+`
			INSERT INTO facts (outlet_id, key, origin, source, value, source_url, quote, first_seen_at, checked_at, private)
			SELECT @outlet, key, @origin, @source, value, coalesce(source_url, ''), coalesce(quote, ''), @at, @at, @private FROM said
			ON CONFLICT (outlet_id, key, source) WHERE ended_at IS NULL
			DO UPDATE SET source_url = excluded.source_url, quote = excluded.quote, checked_at = @at`,
			pg.Args{
				"outlet": outletID, "source": source, "facts": pg.NotNull(facts), "at": at,
				"origin": origin, "private": catalogue.IsPrivate(press.SourceName(source)),
			})
	})
}

// EnterFact stores an editor's entry in place of the one before. With no value, it suppresses the key.
func EnterFact(ctx context.Context, tx *pg.Tx, outletID int64, entry press.Observation) error {
	if _, err := endEntry(ctx, tx, outletID, entry.Key); err != nil {
		return err
	}
	now := tx.Now()
	row := factRow{
		OutletID: outletID, Key: entry.Key, Origin: press.OriginEditor, Source: string(press.OriginEditor),
		SourceURL: entry.SourceURL, Quote: entry.Quote, FirstSeenAt: now, CheckedAt: now,
	}
	if !entry.Value.IsZero() {
		row.Value = &entry.Value
	}
	_, err := tx.NewInsert().Model(&row).Returning("NULL").Exec(ctx)
	return err
}

// WithdrawFact ends an editor's entry, takes it and its earlier versions out of the public history,
// and reports whether there was one.
func WithdrawFact(ctx context.Context, tx *pg.Tx, outletID int64, key press.FactKey) (bool, error) {
	found, err := endEntry(ctx, tx, outletID, key)
	if !found {
		return false, err
	}
	return true, pg.Exec(ctx, tx, `UPDATE facts SET withdrawn = true WHERE outlet_id = @outlet AND key = @key AND source = 'editor'`,
		pg.Args{"outlet": outletID, "key": key})
}

// EnteredFact returns an editor's current entry for a key. It is zero if there is none.
func EnteredFact(ctx context.Context, db pg.Reader, outletID int64, key press.FactKey) (press.Observation, error) {
	return pg.OrNone(pg.One[press.Observation](ctx, db, `
		SELECT `+observationColumns+` FROM facts WHERE outlet_id = @outlet AND key = @key AND source = 'editor' AND ended_at IS NULL`,
		pg.Args{"outlet": outletID, "key": key}))
}

func endEntry(ctx context.Context, db pg.Writer, outletID int64, key press.FactKey) (bool, error) {
	n, err := pg.Touched(db.NewUpdate().Model((*factRow)(nil)).
		Set("ended_at = ?", db.Now()).
		Where("outlet_id = ? AND key = ?", outletID, key).
		Where("source = 'editor' AND ended_at IS NULL").
		Exec(ctx))
	return n > 0, err
}

// FactChanges returns the changes that no editor has dismissed, newest first, before the one with that id.
func FactChanges(ctx context.Context, db pg.Reader, before int64, limit int) ([]press.FactChange, error) {
	query := db.NewSelect().Model((*factChangeRow)(nil)).
		ColumnExpr("n.id, slug AS media, key, source, coalesce(before, 'null') AS before, coalesce(after, 'null') AS after, at").
		Join("JOIN outlets o ON o.id = outlet_id").
		Where("seen_at IS NULL").
		Order("n.id DESC").
		Limit(int64(limit))
	if before != 0 {
		query.Where("n.id < ?", before)
	}
	changes := []press.FactChange{}
	err := query.Scan(ctx, &changes)
	return changes, err
}

// FactChangesDuring returns what an outlet's own pages were found to say differently between two times.
func FactChangesDuring(ctx context.Context, db pg.Reader, outletID int64, from, to time.Time) ([]press.FactChange, error) {
	return pg.All[press.FactChange](ctx, db, `
		SELECT id, key, source, coalesce(before, 'null') AS before, coalesce(after, 'null') AS after, at FROM notices
		WHERE outlet_id = @outlet AND source = ANY(@pages) AND at BETWEEN @since AND @until ORDER BY id`,
		pg.Args{"outlet": outletID, "pages": press.OwnPages, "since": from, "until": to})
}

// DismissFactChange marks a change as seen, and returns its outlet and key.
func DismissFactChange(ctx context.Context, db pg.Writer, id int64) (press.FactChange, error) {
	change, err := pg.One[press.FactChange](ctx, db, `
		UPDATE notices n SET seen_at = @now FROM outlets o WHERE n.id = @id AND o.id = outlet_id AND seen_at IS NULL
		RETURNING slug AS media, key`, pg.Args{"id": id, "now": db.Now()})
	return change, pg.NotFoundf(err, "no open notice has the id %d", id)
}

// Disputes returns the facts on which sources disagree and that no editor has entered. Private sources count.
func Disputes(ctx context.Context, db pg.Reader) ([]press.Dispute, error) {
	differing, err := pg.All[press.Dispute](ctx, db, `
		SELECT slug AS media, key,
			json_agg(json_build_object('key', key, 'value', value, 'origin', origin, 'source', source) ORDER BY f.id) AS observations
		FROM facts f JOIN outlets o ON o.id = outlet_id WHERE ended_at IS NULL
		GROUP BY slug, key HAVING count(DISTINCT value) > 1 AND bool_and(origin <> 'editor') ORDER BY slug, key`, nil)
	return slices.DeleteFunc(differing, func(d press.Dispute) bool { return !press.Sheet(d.Observations)[d.Key].Disputed }), err
}
