package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// TransferReviews gives an outlet what editors said of the decisions, the titles and the owners of
// one that is merged into it. Where editors have spoken of both, it keeps its own.
func TransferReviews(ctx context.Context, tx *pg.Tx, from, to press.Outlet) error {
	for _, statement := range []string{transferDecisions, transferDoubts, transferTitles, transferOwners} {
		if err := pg.Exec(ctx, tx, statement, pg.Args{"from": from.ID, "to": to.ID}); err != nil {
			return err
		}
	}
	return nil
}

// transferDecisions leaves out a decision that editors entered for both outlets, which would count twice.
const transferDecisions = `
	INSERT INTO attributions AS own (outlet_id, decision_id, state, matched, outcome, fine_eur)
	SELECT @to, d.id, a.state, a.matched, a.outcome, a.fine_eur FROM attributions a JOIN decisions d ON d.id = a.decision_id
	WHERE a.outlet_id = @from AND a.state IN ('confirmed', 'rejected') AND NOT EXISTS (
		SELECT FROM attributions JOIN decisions same ON same.id = decision_id
		WHERE outlet_id = @to AND d.entered AND same.entered AND (lower(same.reference), same.date) = (lower(d.reference), d.date))
	ON CONFLICT (outlet_id, decision_id) DO UPDATE SET (state, outcome, fine_eur) = (excluded.state, excluded.outcome, excluded.fine_eur)
	WHERE own.state = 'candidate' OR (own.state = 'exact' AND excluded.state = 'confirmed')`

// transferDoubts sees to it that a match which needed an editor before the merger still needs one.
const transferDoubts = `
	WITH shared AS (INSERT INTO shared_names SELECT @to, key FROM shared_names WHERE outlet_id = @from ON CONFLICT DO NOTHING)
	INSERT INTO title_matches SELECT @to, title, state, source FROM title_matches WHERE outlet_id = @from AND state = 'rejected'
	ON CONFLICT DO NOTHING`

// transferTitles does not let a supplement's title replace that of the paper which takes it in.
const transferTitles = `
	INSERT INTO title_matches AS own SELECT @to, title, state, source FROM title_matches m
	WHERE outlet_id = @from AND state = 'confirmed' AND NOT EXISTS (
		SELECT FROM title_matches WHERE outlet_id = @to AND source = m.source AND state IN ('exact', 'confirmed') AND title <> m.title)
	ON CONFLICT (outlet_id, source, title) DO UPDATE SET state = excluded.state WHERE own.state <> 'rejected'`

const transferOwners = `
	WITH copied_stakes AS (
		INSERT INTO entered_stakes SELECT @to, owner, owned, stake FROM entered_stakes e WHERE outlet_id = @from
			AND NOT EXISTS (SELECT FROM entered_stakes WHERE outlet_id = @to AND lower(fold(owner)) = lower(fold(e.owner)))
	)
	UPDATE ownership_notes SET outlet_id = @to
	WHERE outlet_id = @from AND text NOT IN (SELECT text FROM ownership_notes WHERE outlet_id = @to)`
