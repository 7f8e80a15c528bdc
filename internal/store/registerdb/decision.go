package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	DecisionColumns     = `d.id, d.source, d.reference, d.date, coalesce(nullif(a.outcome, ''), d.outcome) AS outcome, d.title, d.url`
	AttributedDecisions = `attributions a JOIN decisions d ON d.id = a.decision_id AND NOT d.retracted`
)

// KnownDecisions returns the references of a source's stored decisions.
func KnownDecisions(ctx context.Context, db pg.Reader, source press.SourceName) (map[string]bool, error) {
	references, err := pg.All[string](ctx, db, `SELECT reference FROM decisions WHERE source = $1 AND NOT entered`, source)
	known := make(map[string]bool, len(references))
	for _, reference := range references {
		known[reference] = true
	}
	return known, err
}

// SaveDecisions stores a source's decisions. If they are its whole list, any that it no longer has
// are taken off the cards; if not, a field that comes empty keeps its stored value.
func SaveDecisions(ctx context.Context, db pg.Writer, source press.SourceName, rulings []registers.SourceDecision, whole bool) error {
	return pg.ExecJSON(ctx, db, `
		WITH given AS (
			SELECT DISTINCT ON (reference) * FROM jsonb_populate_recordset(NULL::decisions, $1)
		), retracted AS (
			UPDATE decisions d SET retracted = true
			WHERE $3 AND source = $2 AND NOT entered AND NOT retracted AND NOT EXISTS (SELECT FROM given WHERE reference = d.reference)
			RETURNING id
		), saved AS (
			INSERT INTO decisions (source, reference, date, outcome, title, url, subject, excerpt, mentions)
			(SELECT $2, reference, coalesce(g.date, d.date), coalesce(nullif(g.outcome, ''), d.outcome, ''), g.title, g.url, g.subject,
					coalesce(nullif(d.excerpt, ''), g.excerpt),
					(SELECT coalesce(jsonb_agg(DISTINCT name), '[]') FROM jsonb_array_elements(coalesce(g.mentions, '[]') || coalesce(d.mentions, '[]')) AS name)
				FROM given g LEFT JOIN (SELECT * FROM decisions WHERE source = $2 AND NOT entered AND NOT $3) AS d USING (reference)
			EXCEPT SELECT source, reference, date, outcome, title, url, subject, excerpt, mentions FROM decisions WHERE NOT entered AND NOT retracted)
			ON CONFLICT (source, reference) WHERE NOT entered DO UPDATE
			SET (date, outcome, title, url, subject, excerpt, mentions, retracted) =
				(excluded.date, excluded.outcome, excluded.title, excluded.url, excluded.subject, excluded.excerpt, excluded.mentions, false)
			RETURNING id
		)
		SELECT log_card(slug, 'edited') FROM outlets WHERE id IN (
			SELECT outlet_id FROM attributions WHERE decision_id IN (TABLE saved UNION TABLE retracted))`,
		pg.NotNull(rulings), source, whole)
}

// StoredDecision is a source's decision with its id.
type StoredDecision struct {
	ID int64
	registers.SourceDecision
}

// SourceDecisions returns the decisions that are to be matched with outlets.
func SourceDecisions(ctx context.Context, db pg.Reader) ([]StoredDecision, error) {
	return pg.All[StoredDecision](ctx, db, `SELECT id, title, subject, excerpt, mentions FROM decisions WHERE NOT entered AND NOT retracted`)
}

// ReplaceFoundMatches stores the attributions that were worked out. Those that an editor has ruled on stay as they are.
func ReplaceFoundMatches(ctx context.Context, db pg.Writer, ties []registers.FoundMatch) error {
	return pg.ExecJSON(ctx, db, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::attributions, $1)),
		dropped AS (
			DELETE FROM attributions a WHERE state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, decision_id) = (a.outlet_id, a.decision_id))
		)
		INSERT INTO attributions AS a (outlet_id, decision_id, state, matched) SELECT outlet_id, decision_id, state, matched FROM given
		ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = excluded.state, matched = excluded.matched
		WHERE a.state IN ('exact', 'candidate') AND (a.state, a.matched) <> (excluded.state, excluded.matched)`, pg.NotNull(ties))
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
	return pg.All[press.DecisionMatch](ctx, db, `
		SELECT `+DecisionColumns+`, o.slug AS media, a.state, a.matched, coalesce(nullif(d.subject, ''), d.excerpt) AS excerpt
		FROM `+AttributedDecisions+` JOIN outlets o ON o.id = a.outlet_id
		WHERE $1 IN (0::bigint, a.outlet_id) AND $2 IN ('', a.state) AND ($3::bigint = 0 OR (d.id, o.slug) < ($3, $4))
		ORDER BY d.id DESC, o.slug DESC LIMIT nullif($5, 0)`, query.OutletID, query.State, query.After.ID, query.After.Media, query.Limit)
}

// RuleOnMatch records an editor's word on whether a decision concerns an outlet, and returns the decision.
func RuleOnMatch(ctx context.Context, db pg.Writer, outletID, decisionID int64, state press.Attribution, outcome string) (press.Decision, error) {
	decision, err := pg.One[press.Decision](ctx, db, `
		WITH ruled AS (
			INSERT INTO attributions SELECT $1, id, $3, '', $4 FROM decisions WHERE id = $2
			ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = $3, outcome = $4
		)
		SELECT id, source, reference FROM decisions WHERE id = $2`, outletID, decisionID, state, outcome)
	return decision, pg.NotFoundf(err, "no decision has the id %d", decisionID)
}

// EnterDecision stores a decision that an editor gives by hand, and returns its id.
func EnterDecision(ctx context.Context, db pg.Writer, d press.Decision) (int64, error) {
	return pg.One[int64](ctx, db, `
		INSERT INTO decisions (entered, source, reference, date, outcome, title, url) VALUES (true, $1, $2, $3, $4, $5, $6) RETURNING id`,
		d.Source, d.Reference, pg.NullTime(d.Date.Time), d.Outcome, d.Title, d.URL)
}
