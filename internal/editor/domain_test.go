package editor_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func TestAPurgeDeletesWhatWasReadToAddTheOutlet(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	site := r.Site()
	site.Handle("/", fakepress.HTML(`<title>La Gazette</title><link rel="alternate" type="application/rss+xml" title="Les marées" href="/rss.xml">`))
	proposal, err := r.Editor.Propose(ctx, survey.Surveyor{Gate: r.Gate}, site.URL("/"))
	r.Must(err)
	chosen := proposal.Draft
	chosen.Feeds = nil
	_, err = r.Editor.Confirm(ctx, chosen, proposal.Feeds)
	r.Must(err)
	kept := func() int {
		n, err := pg.One[int](ctx, r.Store, `
			SELECT count(*) FROM (SELECT found FROM surveys UNION ALL SELECT found FROM feed_choices) AS read WHERE found::text LIKE '%marées%'`, nil)
		r.Must(err)
		return n
	}
	expect.Equal(t, "the rows that quote the site", kept(), 2)
	_, err = r.Editor.Exclude(ctx, site.Host(), true, "")
	r.Must(err)
	expect.Equal(t, "the rows that quote it after the purge", kept(), 0)
}
