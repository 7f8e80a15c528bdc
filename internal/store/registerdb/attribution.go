package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Parts of the statements that read decisions d with their attributions a to outlets.
const (
	// DecisionColumns has no fine where an editor gave the outlet another outcome, unless the editor gave that too.
	DecisionColumns = `d.id, d.source, d.reference, d.date, coalesce(nullif(a.outcome, ''), d.outcome) AS outcome, d.title, d.url,
		nullif(coalesce(a.fine_eur, CASE a.outcome WHEN '' THEN ` + decisionFine + ` END), 0) AS fine_eur`
	// AttributedDecisions leaves out a source's record of a decision that an editor has entered for the outlet.
	AttributedDecisions = `attributions a JOIN decisions d ON d.id = a.decision_id AND NOT d.retracted
		AND NOT EXISTS (SELECT FROM ` + confirmedTwins + ` AND ea.outlet_id = a.outlet_id)`

	confirmedTwins = `decisions e JOIN attributions ea ON ea.decision_id = e.id
		WHERE e.twins <> '{}' AND d.id = ANY(e.twins) AND ea.state = 'confirmed'`
	decisionFine    = `coalesce(d.fine_eur, (SELECT min(fine_eur) FROM decisions WHERE id = ANY(d.twins)))`
	decisionExcerpt = `concat_ws(' · ', nullif(d.subject, ''), nullif(left(coalesce(nullif(d.body, ''), d.excerpt), 2000), ''))`
)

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
		ColumnExpr("o.slug AS media, a.state, a.matched, d.entered, " + decisionExcerpt + " AS excerpt").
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
func ReviewMatch(ctx context.Context, db pg.Writer, outletID, decisionID int64, state press.Attribution) (press.Decision, error) {
	decision, err := pg.One[press.Decision](ctx, db, `
		WITH reviewed AS (
			INSERT INTO attributions (outlet_id, decision_id, state, matched) SELECT @outlet, id, @state, '' FROM decisions WHERE id = @decision
			ON CONFLICT (outlet_id, decision_id) DO UPDATE SET state = @state
		)
		SELECT id, source, reference FROM decisions WHERE id = @decision`,
		pg.Args{"outlet": outletID, "decision": decisionID, "state": state})
	return decision, pg.NotFoundf(err, "no decision has the id %d", decisionID)
}

// SetOutcome stores what a decision means for one outlet. What is empty, or is the decision's own, goes on following the decision.
func SetOutcome(ctx context.Context, db pg.Writer, outletID, decisionID int64, outcome string, fineEUR *int64) error {
	return pg.Exec(ctx, db, `
		UPDATE attributions a SET outcome = CASE @outcome::text WHEN d.outcome THEN '' ELSE @outcome END,
			fine_eur = CASE WHEN @outcome IN ('', d.outcome) THEN nullif(@fine::bigint, coalesce(`+decisionFine+`, 0)) ELSE @fine END
		FROM decisions d WHERE d.id = a.decision_id AND (a.outlet_id, a.decision_id) = (@outlet::bigint, @decision::bigint)`,
		pg.Args{"outlet": outletID, "decision": decisionID, "outcome": outcome, "fine": fineEUR})
}
