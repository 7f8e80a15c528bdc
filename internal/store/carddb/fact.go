package carddb

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const observationColumns = `id, key, coalesce(value, 'null') AS value, origin, source, source_url, quote, first_seen_at, checked_at, ended_at`

// factHost is whose agreement a private fact of outlet o needs: for offers, that of the site that they were read on.
const factHost = `CASE source WHEN 'offers' THEN host_of(source_url) ELSE o.host END`

// suppressedFacts is the press.Suppressed of outlet o.
const suppressedFacts = `(SELECT json_agg(f) FROM facts entry JOIN facts f USING (outlet_id, key)
	WHERE outlet_id = o.id AND entry.value IS NULL AND entry.ended_at IS NULL)`

// CurrentFacts returns what every source says of an outlet now, suppressed values included.
func CurrentFacts(ctx context.Context, db pg.Reader, outletID int64) ([]press.Observation, error) {
	return pg.All[press.Observation](ctx, db, `SELECT `+observationColumns+` FROM facts WHERE outlet_id = $1 AND ended_at IS NULL ORDER BY id`, outletID)
}

// FactHistory returns an outlet's public observations, newest first, before the one with that id
// (0: from the newest). A key that an editor has suppressed has no public history.
func FactHistory(ctx context.Context, db pg.Reader, outletID int64, key press.FactKey, before int64, limit int) ([]press.Observation, error) {
	history, err := pg.All[press.Observation](ctx, db, `
		SELECT `+observationColumns+` FROM facts f, (SELECT host FROM outlets WHERE id = $1) AS o
		WHERE outlet_id = $1 AND $2 IN ('', key) AND ($3::bigint = 0 OR id < $3) AND value IS NOT NULL
			AND is_public(private, source, `+factHost+`)
			AND NOT EXISTS (SELECT FROM facts WHERE outlet_id = $1 AND key = f.key AND value IS NULL AND ended_at IS NULL)
		ORDER BY id DESC LIMIT $4`, outletID, key, before, limit)
	if err != nil {
		return nil, err
	}
	row, err := pg.One[struct{ Suppressed press.Suppressed }](ctx, db, `SELECT `+suppressedFacts+` AS suppressed FROM (SELECT $1::bigint AS id) AS o`, outletID)
	if err != nil {
		return nil, err
	}
	row.Suppressed.RedactHistory(history)
	return history, nil
}

// ReplaceFacts records all that a source says of an outlet at a time. What it said before and no
// longer does goes into history, and editors are told of each difference but at a first reading.
func ReplaceFacts(ctx context.Context, db pg.Writer, outletID int64, origin press.Origin, source string, facts []press.Observation, at time.Time) error {
	encoded, err := json.Marshal(pg.NotNull(facts))
	if err != nil {
		return err
	}
	const said = `said AS (SELECT * FROM jsonb_to_recordset($3) AS f (key text, value jsonb, source_url text, quote text))`
	return db.InTx(ctx, func(tx *pg.Tx) error {
		err := pg.Exec(ctx, tx, `
			WITH `+said+`, held AS (
				SELECT id, key, value FROM facts WHERE outlet_id = $1 AND source = $2 AND ended_at IS NULL
			), differences AS (
				SELECT held.id, key, held.value AS before, said.value AS after FROM held FULL JOIN said USING (key)
				WHERE held.value IS DISTINCT FROM said.value
			), ended AS (
				UPDATE facts SET ended_at = $4 WHERE id IN (SELECT id FROM differences)
			)
			INSERT INTO notices (outlet_id, key, source, before, after, at)
			SELECT $1, key, $2, before, after, $4 FROM differences WHERE EXISTS (TABLE held)`,
			outletID, source, encoded, at)
		if err != nil {
			return err
		}
		return pg.Exec(ctx, tx, `
			WITH `+said+`
			INSERT INTO facts (outlet_id, key, origin, source, value, source_url, quote, first_seen_at, checked_at, private)
			SELECT $1, key, $5, $2, value, coalesce(source_url, ''), coalesce(quote, ''), $4, $4, $6 FROM said
			ON CONFLICT (outlet_id, key, source) WHERE ended_at IS NULL
			DO UPDATE SET source_url = excluded.source_url, quote = excluded.quote, checked_at = $4`,
			outletID, source, encoded, at, origin, catalogue.IsPrivate(press.SourceName(source)))
	})
}

// EnterFact stores an editor's entry in place of the one before. With no value, it suppresses the key.
func EnterFact(ctx context.Context, tx *pg.Tx, outletID int64, entry press.Observation) error {
	value, err := json.Marshal(entry.Value)
	if err != nil {
		return err
	}
	if _, err := WithdrawFact(ctx, tx, outletID, entry.Key); err != nil {
		return err
	}
	return pg.Exec(ctx, tx, `
		INSERT INTO facts (outlet_id, key, origin, source, value, source_url, quote, first_seen_at, checked_at)
		VALUES ($1, $2, 'editor', 'editor', nullif($3::jsonb, 'null'), $4, $5, $6, $6)`,
		outletID, entry.Key, value, entry.SourceURL, entry.Quote, tx.Now())
}

// WithdrawFact ends an editor's entry, and reports whether there was one.
func WithdrawFact(ctx context.Context, db pg.Writer, outletID int64, key press.FactKey) (bool, error) {
	n, err := pg.Count(ctx, db, `UPDATE facts SET ended_at = $3 WHERE outlet_id = $1 AND key = $2 AND source = 'editor' AND ended_at IS NULL`,
		outletID, key, db.Now())
	return n > 0, err
}

// FactChanges returns the notices that no editor has dismissed, newest first, before the one with that id.
func FactChanges(ctx context.Context, db pg.Reader, before int64, limit int) ([]press.FactChange, error) {
	return pg.All[press.FactChange](ctx, db, `
		SELECT n.id, slug AS media, key, source, coalesce(before, 'null') AS before, coalesce(after, 'null') AS after, at
		FROM notices n JOIN outlets o ON o.id = outlet_id
		WHERE seen_at IS NULL AND ($1::bigint = 0 OR n.id < $1) ORDER BY n.id DESC LIMIT $2`, before, limit)
}

// DismissFactChange marks a notice as seen, and returns its outlet and key.
func DismissFactChange(ctx context.Context, db pg.Writer, id int64) (press.FactChange, error) {
	notice, err := pg.One[press.FactChange](ctx, db, `
		UPDATE notices n SET seen_at = $2 FROM outlets o WHERE n.id = $1 AND o.id = outlet_id AND seen_at IS NULL
		RETURNING slug AS media, key`, id, db.Now())
	return notice, pg.NotFoundf(err, "no open notice has the id %d", id)
}

// Disputes returns the facts that an editor should settle. Private sources count.
func Disputes(ctx context.Context, db pg.Reader) ([]press.Dispute, error) {
	differing, err := pg.All[press.Dispute](ctx, db, `
		SELECT slug AS media, key, json_agg(json_build_object('key', key, 'value', value, 'origin', origin, 'source', source) ORDER BY f.id) AS observations
		FROM facts f JOIN outlets o ON o.id = outlet_id WHERE ended_at IS NULL
		GROUP BY slug, key HAVING count(DISTINCT value) > 1 AND bool_and(origin <> 'editor') ORDER BY slug, key`)
	return slices.DeleteFunc(differing, func(d press.Dispute) bool { return !press.Sheet(d.Observations)[d.Key].Disputed }), err
}
