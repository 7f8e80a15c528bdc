package carddb

import (
	"context"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// isRejected is true of a doubtful reading r that an editor has rejected.
const isRejected = `EXISTS (
	SELECT FROM reading_verdicts v WHERE (v.outlet_id, v.key, v.value, v.state) = (r.outlet_id, r.key, r.value, 'rejected'))`

// waitingReadings selects, as observations, the doubtful readings of outlet o that no editor has rejected.
const waitingReadings = `(SELECT json_agg(waiting ORDER BY id) FROM (
	SELECT r.*, 'page' AS origin FROM doubtful_readings r WHERE outlet_id = o.id AND NOT ` + isRejected + `) AS waiting)`

// saveReading publishes what a page surely says, and puts the rest before the editors. The outlet must be locked.
func saveReading(ctx context.Context, tx *pg.Tx, outletID int64, kind press.Kind, reading press.PageReading, at time.Time) error {
	verdicts, err := pg.All[press.Verdict](ctx, tx, `SELECT key, value, state FROM reading_verdicts WHERE outlet_id = @outlet`, pg.Args{"outlet": outletID})
	if err != nil {
		return err
	}
	reading = reading.Judged(verdicts)
	const read = `read AS (SELECT * FROM jsonb_to_recordset(@doubtful::jsonb) AS f (key text, value jsonb, source_url text, quote text))`
	args := pg.Args{"outlet": outletID, "source": kind, "doubtful": pg.NotNull(reading.Doubtful), "at": at}
	// A published value that is now in doubt has not changed at its source, so it makes no notice and
	// no history. A reading whose value changes takes a new id, so that a verdict is on the value that was seen.
	err = pg.Exec(ctx, tx, `
		WITH `+read+`, doubted AS (
			UPDATE facts SET ended_at = @at, withdrawn = true
			WHERE outlet_id = @outlet AND source = @source AND ended_at IS NULL AND (key, value) IN (SELECT key, value FROM read)
		), graded AS (
			UPDATE pages SET ungraded = false WHERE outlet_id = @outlet AND kind = @source AND ungraded
		)
		DELETE FROM doubtful_readings WHERE outlet_id = @outlet AND source = @source AND (key, value) NOT IN (SELECT key, value FROM read)`, args)
	if err != nil {
		return err
	}
	err = pg.Exec(ctx, tx, `
		WITH `+read+`
		INSERT INTO doubtful_readings (outlet_id, source, key, value, source_url, quote, checked_at)
		SELECT @outlet, @source, key, value, coalesce(source_url, ''), coalesce(quote, ''), @at FROM read
		ON CONFLICT (outlet_id, source, key) DO UPDATE SET source_url = excluded.source_url, quote = excluded.quote, checked_at = @at`, args)
	if err != nil {
		return err
	}
	return ReplaceFacts(ctx, tx, outletID, press.OriginPage, string(kind), reading.Sure, at)
}

// ReadingQuery selects doubtful readings. A zero field selects any.
type ReadingQuery struct {
	Slug   string
	State  press.ReadingState
	Before int64 // an id
}

// DoubtfulReadings returns the readings on which an editor's verdict would change a card, newest first.
func DoubtfulReadings(ctx context.Context, db pg.Reader, query ReadingQuery) ([]press.DoubtfulReading, error) {
	type row struct {
		press.DoubtfulReading
		Current []press.Observation
	}
	rows, err := pg.All[row](ctx, db, `
		SELECT r.id, slug AS media, r.key, r.value, r.source, r.source_url, r.quote, r.checked_at, `+store.OutletTDM+` AS tdm,
			CASE WHEN `+isRejected+` THEN 'rejected' ELSE 'waiting' END AS state, `+cardObservations+` AS current
		FROM doubtful_readings r JOIN outlets o ON o.id = r.outlet_id
		WHERE @slug IN ('', slug) AND (@before::bigint = 0 OR r.id < @before) ORDER BY r.id DESC`,
		pg.Args{"slug": query.Slug, "before": query.Before})
	readings := []press.DoubtfulReading{}
	for _, r := range rows {
		if slices.Contains([]press.ReadingState{"", r.State}, query.State) && !r.SettledBy(r.Current) {
			readings = append(readings, r.DoubtfulReading)
		}
	}
	return readings, err
}

// JudgeReading records a verdict, and returns the reading. An accepted one becomes a fact of its page.
func JudgeReading(ctx context.Context, tx *pg.Tx, id int64, state press.ReadingState) (press.DoubtfulReading, error) {
	// A visit that is saving the page holds this lock, and may take the reading away.
	err := pg.Exec(ctx, tx, `SELECT FROM outlets WHERE id = (SELECT outlet_id FROM doubtful_readings WHERE id = @id) FOR NO KEY UPDATE`,
		pg.Args{"id": id})
	if err != nil {
		return press.DoubtfulReading{}, err
	}
	reading, err := pg.One[press.DoubtfulReading](ctx, tx, `
		WITH judged AS (
			INSERT INTO reading_verdicts SELECT outlet_id, key, value, @state FROM doubtful_readings WHERE id = @id
			ON CONFLICT (outlet_id, key, md5(value::text)) DO UPDATE SET state = excluded.state
		), accepted AS (
			DELETE FROM doubtful_readings WHERE id = @id AND @state = 'accepted' RETURNING *
		), published AS (
			INSERT INTO facts (outlet_id, key, origin, source, value, source_url, quote, first_seen_at, checked_at)
			SELECT outlet_id, key, 'page', source, value, source_url, quote, checked_at, checked_at FROM accepted
		)
		SELECT r.id, slug AS media, key, value FROM doubtful_readings r JOIN outlets o ON o.id = outlet_id WHERE r.id = @id`,
		pg.Args{"id": id, "state": state})
	return reading, pg.NotFoundf(err, "no doubtful reading has the id %d", id)
}

// ungradedPage is a page whose facts were published without being graded, with the copy that they were read in.
type ungradedPage struct {
	crawl.RawPage
	Slug string
	Kind press.Kind
}

// GradePages reads again each ungraded page of which a copy is kept. The others are graded at their next visit.
func GradePages(ctx context.Context, db pg.Writer, read func(press.Outlet, crawl.RawPage) press.PageReading) error {
	for more := true; more; {
		err := db.InTx(ctx, func(tx *pg.Tx) error {
			pages, err := pg.All[ungradedPage](ctx, tx, `
				SELECT slug, kind, copy.url, content_type, body, read_at
				FROM pages p JOIN outlets o ON o.id = p.outlet_id JOIN raw_pages copy ON copy.url IN (
					SELECT source_url FROM facts WHERE outlet_id = p.outlet_id AND source = p.kind AND ended_at IS NULL)
				WHERE ungraded ORDER BY read_at DESC LIMIT 1 FOR NO KEY UPDATE OF o, p`, nil)
			if more = len(pages) > 0; !more {
				return err
			}
			page := pages[0]
			outlet, err := store.Outlet(ctx, tx, page.Slug)
			if err != nil {
				return err
			}
			if reading := read(outlet, page.RawPage); !reading.IsEmpty() {
				return saveReading(ctx, tx, outlet.ID, page.Kind, reading, page.ReadAt)
			}
			// As at a visit, a page that yields nothing at all keeps its facts.
			return pg.Exec(ctx, tx, `UPDATE pages SET ungraded = false WHERE outlet_id = @outlet AND kind = @kind`,
				pg.Args{"outlet": outlet.ID, "kind": page.Kind})
		})
		if err != nil {
			return err
		}
	}
	return nil
}
