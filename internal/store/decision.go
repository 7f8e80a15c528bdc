package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	decisionColumns     = `d.id, d.source, d.reference, d.date, coalesce(nullif(a.outcome, ''), d.outcome) AS outcome, d.title, d.url`
	attributedDecisions = `attributions a JOIN decisions d ON d.id = a.decision_id AND NOT d.retracted`
)

// KnownRulings returns the references of a source's stored decisions.
func (s *Store) KnownRulings(ctx context.Context, source press.SourceName) (map[string]bool, error) {
	references, err := all[string](ctx, s, `SELECT reference FROM decisions WHERE source = $1 AND NOT entered`, source)
	known := make(map[string]bool, len(references))
	for _, reference := range references {
		known[reference] = true
	}
	return known, err
}

// SaveRulings stores a source's decisions. If they are its whole list, any that it no longer has
// are taken off the cards; if not, a field that comes empty keeps its stored value.
func (s *Store) SaveRulings(ctx context.Context, source press.SourceName, rulings []press.Ruling, whole bool) error {
	return s.execJSON(ctx, `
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
		list(rulings), source, whole)
}

// StoredRuling is a source's decision with its id.
type StoredRuling struct {
	ID int64
	press.Ruling
}

// Rulings returns the decisions that are to be matched with outlets.
func (s *Store) Rulings(ctx context.Context) ([]StoredRuling, error) {
	return all[StoredRuling](ctx, s, `SELECT id, title, subject, excerpt, mentions FROM decisions WHERE NOT entered AND NOT retracted`)
}

// ReplaceTies stores the attributions that were worked out. Those that an editor has ruled on stay as they are.
func (s *Store) ReplaceTies(ctx context.Context, ties []press.Tie) error {
	return s.execJSON(ctx, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::attributions, $1)),
		dropped AS (
			DELETE FROM attributions a WHERE state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, decision_id) = (a.outlet_id, a.decision_id))
		)
		INSERT INTO attributions AS a (outlet_id, decision_id, state, matched) SELECT outlet_id, decision_id, state, matched FROM given
		ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = excluded.state, matched = excluded.matched
		WHERE a.state IN ('exact', 'candidate') AND (a.state, a.matched) <> (excluded.state, excluded.matched)`, list(ties))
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
func (s *Store) Matches(ctx context.Context, query MatchQuery) ([]press.Match, error) {
	return all[press.Match](ctx, s, `
		SELECT `+decisionColumns+`, o.slug AS media, a.state, a.matched, coalesce(nullif(d.subject, ''), d.excerpt) AS excerpt
		FROM `+attributedDecisions+` JOIN outlets o ON o.id = a.outlet_id
		WHERE $1 IN (0::bigint, a.outlet_id) AND $2 IN ('', a.state) AND ($3::bigint = 0 OR (d.id, o.slug) < ($3, $4))
		ORDER BY d.id DESC, o.slug DESC LIMIT nullif($5, 0)`, query.OutletID, query.State, query.After.ID, query.After.Media, query.Limit)
}

// RuleOnMatch records an editor's word on whether a decision concerns an outlet, and returns the decision.
func (s *Store) RuleOnMatch(ctx context.Context, outletID, decisionID int64, state press.Attribution, outcome string) (press.Decision, error) {
	decision, err := one[press.Decision](ctx, s, `
		WITH ruled AS (
			INSERT INTO attributions SELECT $1, id, $3, '', $4 FROM decisions WHERE id = $2
			ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = $3, outcome = $4
		)
		SELECT id, source, reference FROM decisions WHERE id = $2`, outletID, decisionID, state, outcome)
	return decision, named(err, "no decision has the id %d", decisionID)
}

// EnterDecision stores a decision that an editor gives by hand, and returns its id.
func (s *Store) EnterDecision(ctx context.Context, d press.Decision) (int64, error) {
	return one[int64](ctx, s, `
		INSERT INTO decisions (entered, source, reference, date, outcome, title, url) VALUES (true, $1, $2, $3, $4, $5, $6) RETURNING id`,
		d.Source, d.Reference, nullTime(d.Date.Time), d.Outcome, d.Title, d.URL)
}
