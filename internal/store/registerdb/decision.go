package registerdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Parts of the statements that read decisions d with their attributions a to outlets.
const (
	DecisionColumns     = `d.id, d.source, d.reference, d.date, coalesce(nullif(a.outcome, ''), d.outcome) AS outcome, d.title, d.url`
	AttributedDecisions = `attributions a JOIN decisions d ON d.id = a.decision_id AND NOT d.retracted`
)

type decisionRow struct {
	bun.BaseModel `bun:"table:decisions"`
	ID            int64 `bun:",pk,autoincrement"`
	Entered       bool  // by an editor
	Source        string
	Reference     string
	Date          time.Time `bun:",nullzero"`
	Outcome       string
	Title         string
	URL           string
}

// KnownDecisions returns the references of a source's stored decisions.
func KnownDecisions(ctx context.Context, db pg.Reader, source press.SourceName) (map[string]bool, error) {
	var references []string
	err := db.NewSelect().Model((*decisionRow)(nil)).Column("reference").
		Where("source = ? AND NOT entered", source).Scan(ctx, &references)
	known := make(map[string]bool, len(references))
	for _, reference := range references {
		known[reference] = true
	}
	return known, err
}

// SaveDecisions stores a source's decisions. If they are its whole list, any that it no longer has
// are taken off the cards; if not, a field that comes empty keeps its stored value.
func SaveDecisions(ctx context.Context, db pg.Writer, source press.SourceName, decisions []registers.SourceDecision, whole bool) error {
	return pg.Exec(ctx, db, `
		WITH given AS (
			SELECT DISTINCT ON (reference) * FROM jsonb_populate_recordset(NULL::decisions, @decisions::jsonb)
		), retracted AS (
			UPDATE decisions d SET retracted = true
			WHERE @whole AND source = @source AND NOT entered AND NOT retracted AND NOT EXISTS (SELECT FROM given WHERE reference = d.reference)
			RETURNING id
		), saved AS (
			INSERT INTO decisions (source, reference, date, outcome, title, url, subject, excerpt, mentions)
			(SELECT @source, reference, coalesce(g.date, d.date), coalesce(nullif(g.outcome, ''), d.outcome, ''), g.title, g.url, g.subject,
					coalesce(nullif(d.excerpt, ''), g.excerpt),
					(SELECT coalesce(jsonb_agg(DISTINCT name), '[]')
					 FROM jsonb_array_elements(coalesce(g.mentions, '[]') || coalesce(d.mentions, '[]')) AS name)
				FROM given g LEFT JOIN (SELECT * FROM decisions WHERE source = @source AND NOT entered AND NOT @whole) AS d USING (reference)
			EXCEPT SELECT source, reference, date, outcome, title, url, subject, excerpt, mentions FROM decisions WHERE NOT entered AND NOT retracted)
			ON CONFLICT (source, reference) WHERE NOT entered DO UPDATE
			SET (date, outcome, title, url, subject, excerpt, mentions, retracted) =
				(excluded.date, excluded.outcome, excluded.title, excluded.url, excluded.subject, excluded.excerpt, excluded.mentions, false)
			RETURNING id
		)
		SELECT log_card(slug, 'edited') FROM outlets WHERE id IN (
			SELECT outlet_id FROM attributions WHERE decision_id IN (TABLE saved UNION TABLE retracted))`,
		pg.Args{"decisions": pg.NotNull(decisions), "source": source, "whole": whole})
}

// StoredDecision is a source's decision with its id.
type StoredDecision struct {
	ID int64
	registers.SourceDecision
}

// SourceDecisions returns the decisions that are to be matched with outlets.
func SourceDecisions(ctx context.Context, db pg.Reader) ([]StoredDecision, error) {
	var decisions []StoredDecision
	err := db.NewSelect().Table("decisions").Column("id", "title", "subject", "excerpt", "mentions").
		Where("NOT entered AND NOT retracted").Scan(ctx, &decisions)
	return decisions, err
}

// ReplaceFoundMatches stores the attributions that were worked out. Those that an editor has reviewed stay as they are.
func ReplaceFoundMatches(ctx context.Context, tx *pg.Tx, matches []registers.FoundMatch) error {
	return pg.Exec(ctx, tx, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::attributions, @matches::jsonb)),
		dropped AS (
			DELETE FROM attributions a WHERE state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, decision_id) = (a.outlet_id, a.decision_id))
		)
		INSERT INTO attributions AS a (outlet_id, decision_id, state, matched) SELECT outlet_id, decision_id, state, matched FROM given
		ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = excluded.state, matched = excluded.matched
		WHERE a.state IN ('exact', 'candidate') AND (a.state, a.matched) <> (excluded.state, excluded.matched)`,
		pg.Args{"matches": pg.NotNull(matches)})
}

// MatchQuery selects matches, which come by decision, newest stored first.
type MatchQuery struct {
	OutletID int64             // 0 means any
	State    press.Attribution // "" means any
	After    MatchCursor
	Limit    int // 0 means all
}

// MatchCursor is a place in a list of matches.
type MatchCursor struct {
	ID    int64
	Media string
}

// Matches returns decisions with the outlets that they are tied to.
func Matches(ctx context.Context, db pg.Reader, query MatchQuery) ([]press.DecisionMatch, error) {
	list := db.NewSelect().TableExpr(AttributedDecisions).Join("JOIN outlets o ON o.id = a.outlet_id").
		ColumnExpr(DecisionColumns).
		ColumnExpr("o.slug AS media, a.state, a.matched, coalesce(nullif(d.subject, ''), d.excerpt) AS excerpt").
		OrderExpr("d.id DESC, o.slug DESC").Limit(int64(query.Limit))
	if query.OutletID != 0 {
		list.Where("a.outlet_id = ?", query.OutletID)
	}
	if query.State != "" {
		list.Where("a.state = ?", query.State)
	}
	if query.After.ID != 0 {
		list.Where("(d.id, o.slug) < (?, ?)", query.After.ID, query.After.Media)
	}
	matches := []press.DecisionMatch{}
	err := list.Scan(ctx, &matches)
	return matches, err
}

// ReviewMatch records an editor's word on whether a decision concerns an outlet, and returns the decision.
func ReviewMatch(ctx context.Context, db pg.Writer, outletID, decisionID int64, state press.Attribution, outcome string) (press.Decision, error) {
	decision, err := pg.One[press.Decision](ctx, db, `
		WITH reviewed AS (
			INSERT INTO attributions SELECT @outlet, id, @state, '', @outcome FROM decisions WHERE id = @decision
			ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = @state, outcome = @outcome
		)
		SELECT id, source, reference FROM decisions WHERE id = @decision`,
		pg.Args{"outlet": outletID, "decision": decisionID, "state": state, "outcome": outcome})
	return decision, pg.NotFoundf(err, "no decision has the id %d", decisionID)
}

// EnterDecision stores a decision that an editor gives by hand, and returns its id.
func EnterDecision(ctx context.Context, db pg.Writer, d press.Decision) (int64, error) {
	row := decisionRow{
		Entered: true, Source: d.Source, Reference: d.Reference, Date: d.Date.Time,
		Outcome: string(d.Outcome), Title: d.Title, URL: string(d.URL),
	}
	_, err := db.NewInsert().Model(&row).Returning("id").Exec(ctx)
	return row.ID, err
}
