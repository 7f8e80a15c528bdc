package carddb

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

// CardQuery selects cards, which come in the order of their slugs.
type CardQuery struct {
	Slug  string
	Name  string // a part of a name, an alias or a host, whatever its case and accents
	Owner string // an owner's slug, or else whole words of a name in the ownership chain
	After string // the last slug of the page before
	Limit int    // 0 means all
}

// cardRow is a card with what its status is worked out from.
type cardRow struct {
	press.Card
	StatusInputs press.StatusInputs `bun:"embed:status_"`
	Observations []press.Observation
	Doubtful     []press.Observation
	Suppressed   press.Suppressed
	Lookups      []press.Lookup
	Awaiting     []press.SourceName

	Named            bool
	WaitingDecisions map[press.SourceName]int
}

// Card returns one outlet's card.
func Card(ctx context.Context, db pg.Reader, slug string) (press.Card, error) {
	cards, err := Cards(ctx, db, CardQuery{Slug: slug, Limit: 1})
	if err != nil {
		return press.Card{}, err
	}
	if len(cards) == 0 || slug == "" {
		return press.Card{}, press.NotFoundf("no outlet has the slug %q", slug)
	}
	return cards[0], nil
}

// selection returns the end of a statement over a query's outlets o and their profiles p, with its arguments.
func (query CardQuery) selection(ctx context.Context, db pg.Reader) (string, pg.Args, error) {
	sought, err := store.SlugAt(ctx, db, query.Name)
	// Two statements, so that neither is planned for the other's conditions.
	which, slug := `slug > @slug`, query.After
	if query.Slug != "" {
		which, slug = `slug = @slug`, query.Slug
	}
	statement := `
		FROM outlets o LEFT JOIN profiles p ON p.outlet_id = o.id WHERE ` + which + `
			AND (@owner = '' OR o.id IN (` + store.OutletsOfOwner("@owner", "@owner_words") + `))
			AND (@name = '' OR strpos(lower(fold(concat_ws(' ', name, slug, host, aliases))), lower(fold(@name))) > 0
				OR slug = @sought
				OR (@words <> '' AND strpos(regexp_replace(lower(fold(concat_ws(' ', name, aliases))), '[^a-z0-9]+', '-', 'g'), @words) > 0))
		ORDER BY slug LIMIT nullif(@limit, 0)`
	return statement, pg.Args{
		"slug": slug, "name": query.Name, "words": text.Slug(query.Name), "sought": sought,
		"owner": query.Owner, "owner_words": store.OwnerWords(query.Owner), "limit": query.Limit,
	}, err
}

// summaryColumns are what a card and its summary share, with what its status is worked out from.
const summaryColumns = `slug, name, site_url, to_json(aliases) AS aliases,
	(SELECT count(*) FROM articles a WHERE outlet_id = o.id AND ` + store.IsShown + `) AS article_count,
	` + CardTDM + ` AS tdm, ` + cardFeeds + ` AS feeds, ` + statusColumns

// Cards returns the cards that a query selects.
func Cards(ctx context.Context, db pg.Reader, query CardQuery) ([]press.Card, error) {
	selection, args, err := query.selection(ctx, db)
	if err != nil {
		return nil, err
	}
	maps.Copy(args, pg.Args{"now": db.Now(), "private_sources": catalogue.Private()})
	rows, err := pg.All[cardRow](ctx, db, `
		SELECT o.id, `+summaryColumns+`, `+cardPages+` AS pages,
			`+cardObservations+` AS observations, `+waitingReadings+` AS doubtful,
			`+suppressedFacts+` AS suppressed, `+decisionColumns+`, `+officialColumns+selection, args)
	if err != nil {
		return nil, fmt.Errorf("read cards: %w", err)
	}
	sources, err := registerdb.OfficialSources(ctx, db)
	if err != nil {
		return nil, err
	}
	cards := make([]press.Card, len(rows))
	for i, row := range rows {
		cards[i] = row.card(sources)
	}
	return cards, nil
}

func (row cardRow) card(sources []press.Source) press.Card {
	card := row.Card
	card.Checks = row.checks(sources)
	card.Status, card.StatusDetail = row.StatusInputs.Status(card.Feeds)
	if card.StatusDetail != nil && card.StatusDetail.Purged {
		forgetSite(&card)
	}
	card.Pages.Infer()
	row.Observations = append(row.Observations, press.Confirmed(row.Doubtful, row.Observations)...)
	card.Facts = press.Sheet(row.Observations)
	row.Suppressed.Redact(&card)
	card.DecisionSummaries = row.decisionSummaries(card, sources)
	fromNotice := func(o press.Observation) bool { return o.Source == string(press.KindLegal) }
	if card.Pages.Legal.State == press.PageRead || slices.ContainsFunc(row.Observations, fromNotice) {
		card.Mentions = press.FindMentions(row.Observations)
	}
	return card
}

// forgetSite takes off a purged outlet's card what the bot keeps only to know its way around the site.
func forgetSite(card *press.Card) {
	for _, kind := range press.OwnPages {
		card.Pages.Of(kind).URL = ""
	}
	for i := range card.Feeds {
		feed := &card.Feeds[i]
		feed.Title, feed.Warnings = "", []string{}
		feed.LastArticleAt, feed.NewestItemAt, feed.NextAt = press.Time{}, press.Time{}, press.Time{}
	}
	card.TDM.PolicyURL, card.TDM.Signals = "", []string{}
}

// checks says, for each source that speaks of outlets, whether the card has all that it says.
func (row cardRow) checks(sources []press.Source) map[press.SourceName]press.Check {
	onCards, perOutlet := catalogue.OnCards(), catalogue.PerOutlet()
	checks := map[press.SourceName]press.Check{}
	for _, source := range sources {
		if !slices.Contains(onCards, source.Name) {
			continue
		}
		var lookup *press.Lookup
		if slices.Contains(perOutlet, source.Name) {
			lookup = new(press.FindLookup(row.Lookups, source.Name))
		}
		checks[source.Name] = press.NewCheck(source, lookup, slices.Contains(row.Awaiting, source.Name))
	}
	return checks
}

const cardObservations = `(SELECT json_agg(f ORDER BY id) FROM facts f WHERE outlet_id = o.id AND ended_at IS NULL
	AND ` + factIsPublic + `)`

const cardFeeds = `coalesce((
	SELECT json_agg(health ORDER BY id) FROM (
		SELECT f.id, f.kind, url, title, CASE WHEN f.paused THEN 'paused' ELSE state END AS state, rule, detail, warnings,
			last_attempt_at, last_success_at, last_article_at, gap_at, completes, nullif(interval_ns, 0) / 1000000000 AS interval_s,
			newest_item_at, coalesce(dismissed_gap_at = gap_at, false) AS gap_dismissed,
			CASE WHEN NOT (f.paused OR o.paused) THEN t.due_at END AS next_at
		FROM feeds f JOIN tasks t ON t.feed_id = f.id WHERE f.outlet_id = o.id
	) AS health), '[]')`

// CardTDM is SQL for a JSON object that says whether outlet o reserves text and data mining.
const CardTDM = `(
	SELECT json_build_object(
		'state', ` + store.OutletTDM + `,
		'via', r.via, 'policy_url', r.policy_url, 'checked_at', greatest(r.seen_at, file.checked_at),
		'signals', ARRAY(SELECT DISTINCT signal FROM signals WHERE ` + store.BindsOutlet + ` ORDER BY signal LIMIT 20))
	FROM (SELECT max(checked_at) AS checked_at FROM policy_files WHERE ` + store.BindsOutlet + ` AND kind = 'tdmrep') AS file
	LEFT JOIN (SELECT * FROM reservations WHERE ` + store.BindsOutlet + ` ORDER BY via = 'file' DESC, seen_at DESC LIMIT 1) AS r ON true)`

const cardPages = `(
	SELECT json_object_agg(kind, json_build_object(
		'url', url, 'state', coalesce(state, 'not_checked'), 'rule', rule, 'detail', detail, 'checked_at', checked_at))
	FROM unnest(ARRAY['home', 'legal', 'charter', 'about']) AS kind
	LEFT JOIN (SELECT * FROM pages WHERE outlet_id = o.id) AS p USING (kind))`

// statusColumns are the press.StatusInputs of outlet o, at the time @now.
const statusColumns = `o.paused AS status_paused,
	(SELECT to_json(e) FROM exclusions e WHERE covers(domain, o.place) ORDER BY rule, purged DESC, withdrawn DESC LIMIT 1) AS status_exclusion,
	(SELECT json_agg(h ORDER BY until DESC) FROM (
		SELECT rule, scope, until FROM holds WHERE ` + store.BindsOutlet + ` AND scope IN ('site', 'pages')
		UNION ALL SELECT h.rule, 'feed', until FROM feeds f JOIN holds h USING (site)
		WHERE f.outlet_id = o.id AND site <> o.site AND h.rule = 'P4' AND NOT f.paused
	) AS h WHERE until > @now) AS status_holds,
	EXISTS (SELECT FROM pages WHERE outlet_id = o.id AND kind = 'home' AND rule = 'B3')
		OR EXISTS (SELECT FROM tasks WHERE outlet_id = o.id AND kind = 'policy' AND feed_id IS NULL AND article_id IS NULL AND held_by = 'B3')
		AS status_home_banned,
	EXISTS (
		SELECT FROM policy_files WHERE site = o.site AND host_of(origin) = o.host AND kind = 'robots' AND state = 'refused'
	) AS status_robots_refused`

// officialColumns are what official sources say of outlet o, whose profile is p.
const officialColumns = `p.registration, coalesce(p.ownership, '[]') AS ownership, coalesce(p.final_owners, '[]') AS final_owners,
	p.main_owner, coalesce(p.ownership_notes, '[]') AS ownership_notes,
	(SELECT coalesce(json_agg(company ORDER BY source), '[]') FROM lookups
	 WHERE outlet_id = o.id AND company IS NOT NULL AND is_public(source = ANY(@private_sources), source, o.host)) AS companies,
	(SELECT json_agg(l) FROM (SELECT source, subject, failure, checked_at FROM lookups WHERE outlet_id = o.id) AS l) AS lookups,
	(SELECT json_agg(source) FROM (
		SELECT d.source FROM ` + registerdb.AttributedDecisions + ` WHERE a.outlet_id = o.id AND a.state = 'candidate'
		UNION SELECT source FROM title_matches WHERE outlet_id = o.id AND state = 'candidate'
	) AS waiting) AS awaiting`
