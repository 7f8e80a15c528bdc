package main

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestReleasedDecisionsAreReadAgainAndKeepEditorsOutcomes(t *testing.T) {
	t.Parallel()
	url := blankDatabase(t)
	loadReleasedDatabase(t, url)
	conn, err := pgx.Connect(t.Context(), url)
	noError(t, err)
	_, err = conn.Exec(t.Context(), `
		INSERT INTO decisions (source, entered, reference, outcome, title, url) VALUES
			('arcom', false, 'frozen', 'Intervention', '', ''), ('arcom', false, 'overruled', 'Intervention', '', ''), ('Cour', true, 'entered', '', '', '');
		INSERT INTO attributions SELECT (SELECT min(id) FROM outlets), id, 'confirmed', '', CASE reference WHEN 'frozen' THEN outcome ELSE 'relaxe' END
		FROM decisions WHERE title = ''`)
	noError(t, err)
	noError(t, conn.Close(t.Context()))

	_, database := shellAndDatabase(t, url)
	for _, want := range []string{
		`reference = 'frozen' AND unread AND a.outcome = ''`,
		`reference = 'overruled' AND unread AND a.outcome = 'relaxe'`,
		`reference = 'entered' AND NOT unread AND d.outcome = 'relaxe' AND a.outcome = ''`,
	} {
		expect.Equal(t, want, countRows(t, database, "decisions d JOIN attributions a ON a.decision_id = d.id WHERE "+want), 1)
	}
}
