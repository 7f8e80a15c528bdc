package registerdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// KnownDecisions returns the references of a source's stored decisions. One is false if the reading
// of the listing that found it did not reach its end.
func KnownDecisions(ctx context.Context, db pg.Reader, source press.SourceName) (map[string]bool, error) {
	rows, err := pg.All[struct {
		Reference   string
		Provisional bool
	}](ctx, db, `SELECT reference, provisional FROM decisions WHERE source = @source AND NOT entered`, pg.Args{"source": source})
	known := make(map[string]bool, len(rows))
	for _, row := range rows {
		known[row.Reference] = !row.Provisional
	}
	return known, err
}

// SaveDecisions stores a source's decisions. If they are its whole list, any that it no longer has
// are taken off the cards; if not, a field that comes empty keeps its stored value.
func SaveDecisions(ctx context.Context, db pg.Writer, source press.SourceName, decisions []registers.SourceDecision, whole bool) error {
	return saveDecisions(ctx, db, source, decisions, saving{whole: whole})
}

// SaveListedDecisions adds decisions whose pages are to be read. New ones may be provisional, until FinishListing.
func SaveListedDecisions(ctx context.Context, db pg.Writer, source press.SourceName, decisions []registers.SourceDecision, provisional bool) error {
	return saveDecisions(ctx, db, source, decisions, saving{paged: true, provisional: provisional})
}

type saving struct{ whole, paged, provisional bool }

// saveDecisions has a page read again if the outcome changes, since that decides whether it holds a fine.
func saveDecisions(ctx context.Context, db pg.Writer, source press.SourceName, decisions []registers.SourceDecision, how saving) error {
	return pg.Exec(ctx, db, `
		WITH given AS (
			SELECT DISTINCT ON (reference) * FROM jsonb_populate_recordset(NULL::decisions, @decisions::jsonb)
		), retracted AS (
			UPDATE decisions d SET retracted = true
			WHERE @whole AND source = @source AND NOT entered AND NOT retracted AND NOT EXISTS (SELECT FROM given WHERE reference = d.reference)
		), changed AS (
			SELECT @source::text AS source, reference, coalesce(g.date, d.date), coalesce(nullif(g.outcome, ''), d.outcome, ''), g.title, g.url, g.subject,
					coalesce(nullif(d.excerpt, ''), g.excerpt),
					(SELECT coalesce(jsonb_agg(DISTINCT name), '[]')
					 FROM jsonb_array_elements(coalesce(g.mentions, '[]') || coalesce(d.mentions, '[]')) AS name), g.doubtful
				FROM given g LEFT JOIN (SELECT * FROM decisions WHERE source = @source AND NOT entered AND NOT @whole) AS d USING (reference)
			EXCEPT SELECT source, reference, date, outcome, title, url, subject, excerpt, mentions, doubtful FROM decisions WHERE NOT entered AND NOT retracted
		)
		INSERT INTO decisions AS d (source, reference, date, outcome, title, url, subject, excerpt, mentions, doubtful, unread, provisional)
		SELECT *, @paged::boolean, @provisional::boolean FROM changed
		ON CONFLICT (source, reference) WHERE NOT entered DO UPDATE
		SET (date, outcome, title, url, subject, excerpt, mentions, doubtful, retracted) = (excluded.date, excluded.outcome, excluded.title,
				excluded.url, excluded.subject, excluded.excerpt, excluded.mentions, excluded.doubtful, false),
			unread = d.unread OR (excluded.unread AND excluded.outcome <> d.outcome)`,
		pg.Args{"decisions": pg.NotNull(decisions), "source": source, "whole": how.whole, "paged": how.paged, "provisional": how.provisional})
}

// FinishListing records that a source's listing was read without a gap.
func FinishListing(ctx context.Context, db pg.Writer, source press.SourceName) error {
	return pg.Exec(ctx, db, `UPDATE decisions SET provisional = false WHERE source = @source AND provisional`, pg.Args{"source": source})
}

// StoredDecision is a source's decision with its id.
type StoredDecision struct {
	ID     int64
	Source press.SourceName
	registers.SourceDecision
}

func selectStored(db pg.Reader) *bun.SelectQuery {
	return db.NewSelect().Table("decisions").Where("NOT entered AND NOT retracted").
		Column("id", "source", "reference", "date", "outcome", "title", "url", "subject", "excerpt", "mentions", "doubtful", "body")
}

// SourceDecisions returns the decisions that are to be matched with outlets, by id.
func SourceDecisions(ctx context.Context, db pg.Reader) ([]StoredDecision, error) {
	var decisions []StoredDecision
	err := selectStored(db).OrderExpr("id").Scan(ctx, &decisions)
	return decisions, err
}

// UnreadDecisions returns the decisions whose pages are to be read, but for those tried since a given
// time. The ones that failed before come last, so that they cannot keep the others waiting.
func UnreadDecisions(ctx context.Context, db pg.Reader, source press.SourceName, since time.Time) ([]StoredDecision, error) {
	var decisions []StoredDecision
	err := selectStored(db).Where("source = ? AND unread", source).Where("(tried_at IS NULL OR tried_at < ?)", since).
		OrderExpr("tried_at NULLS FIRST, date DESC, id").Scan(ctx, &decisions)
	return decisions, err
}

// SaveDecisionPage records that a decision's page was asked for, and what it says unless page is nil.
func SaveDecisionPage(ctx context.Context, db pg.Writer, id int64, page *registers.DecisionPage) error {
	update := db.NewUpdate().Table("decisions").Where("id = ?", id).Set("tried_at = ?", db.Now())
	if page != nil {
		update.Set("unread = false").Set("body = ?", page.Body).Set("fine_eur = ?", page.FineEUR)
	}
	_, err := update.Exec(ctx)
	return err
}

// MarkDecisionRead records that an editor has read a decision whose page the bot could not.
func MarkDecisionRead(ctx context.Context, db pg.Writer, id int64) (press.Decision, error) {
	decision, err := pg.One[press.Decision](ctx, db,
		`UPDATE decisions SET unread = false WHERE id = @id AND NOT entered RETURNING id, source, reference`, pg.Args{"id": id})
	return decision, pg.NotFoundf(err, "no decision has the id %d", id)
}

// DecisionQuery selects among the sources' decisions, which come newest stored first.
type DecisionQuery struct {
	ID        int64 // 0 means any
	Source    string
	Words     string // a part of its reference, title, outlet or text, whatever its case and accents
	Unmatched bool   // only those that no outlet has, even as a candidate
	Unread    bool
	Before    int64
	Limit     int
}

// Decisions returns the sources' decisions, whether or not they are tied to an outlet.
func Decisions(ctx context.Context, db pg.Reader, query DecisionQuery) ([]press.ListedDecision, error) {
	return pg.All[press.ListedDecision](ctx, db, `
		SELECT d.id, source, reference, date, outcome, title, url, fine_eur, unread, `+decisionExcerpt+` AS excerpt, to_json(tied.slugs) AS outlets
		FROM decisions d, LATERAL (SELECT ARRAY(
			SELECT slug FROM outlets WHERE id IN (
				SELECT outlet_id FROM attributions WHERE decision_id = d.id AND state <> 'rejected'
				UNION ALL SELECT outlet_id FROM `+confirmedTwins+`
			) ORDER BY slug) AS slugs) AS tied
		WHERE NOT entered AND NOT retracted AND @id IN (0::bigint, d.id) AND @source IN ('', source) AND (@before::bigint = 0 OR d.id < @before)
			AND (unread OR NOT @unread) AND (cardinality(tied.slugs) = 0 OR NOT @unmatched)
			AND (@words = '' OR strpos(lower(fold(concat_ws(' ', reference, title, subject, excerpt, body))), lower(fold(@words))) > 0)
		ORDER BY d.id DESC LIMIT @limit`, pg.Args{
		"id": query.ID, "source": query.Source, "words": query.Words, "unmatched": query.Unmatched, "unread": query.Unread,
		"before": query.Before, "limit": query.Limit,
	})
}
