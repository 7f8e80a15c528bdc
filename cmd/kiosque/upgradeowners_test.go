package main

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestReleasedLinksJoinOneGraph(t *testing.T) {
	t.Parallel()
	url := blankDatabase(t)
	loadReleasedDatabase(t, url)
	execSQL(t, url, `
		INSERT INTO entered_stakes
		SELECT id, owner, owned, jsonb_build_object('relation', 'holds', 'percent', percent, 'source', 'editor')
		FROM outlets JOIN (VALUES
			('gazette', 'Groupe Sablier', '', 100), ('phare', 'Groupe Sablier', '', 100),
			('gazette', 'Fonds du Val', 'Groupe Sablier', 60),
			('gazette', 'Ambrelle', 'Groupe Sablier', 10), ('phare', 'AMBRELLE', 'groupe sablier', 20)
		) AS entry (slug, owner, owned, percent) USING (slug)`)
	s, _ := shellAndDatabase(t, url)
	for _, slug := range []string{"gazette", "phare"} {
		links := map[string]press.Stake{}
		for _, stake := range runJSON[press.Card](s, "show", slug).Ownership {
			links[stake.OwnerSlug] = stake
		}
		if shared := links["fonds-du-val"]; shared.Percent == nil || *shared.Percent != 60 {
			t.Errorf("%s has %+v for the link that one card had", slug, shared)
		}
		if disputed := links["ambrelle"]; !disputed.Disputed || disputed.Percent != nil {
			t.Errorf("%s has %+v for the link on which the cards disagreed", slug, disputed)
		}
	}
}
