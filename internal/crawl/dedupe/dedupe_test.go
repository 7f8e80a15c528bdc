package dedupe_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
)

var monday = time.Date(2026, time.March, 2, 7, 30, 0, 0, time.UTC)

// parse reads "GUID | link | title | time after monday | description". Any may be empty.
func parse(t testing.TB, line string) crawl.Item {
	t.Helper()
	fields := append(strings.Split(line, "|"), "", "")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	item := crawl.Item{GUID: fields[0], Link: fields[1], Title: fields[2], Description: fields[4]}
	if strings.HasPrefix(item.Link, "/") {
		item.Link = "https://www.gazette.test" + item.Link
	}
	if item.GUID == "=" {
		item.GUID = item.Link
	}
	if fields[3] != "" {
		after, err := time.ParseDuration(fields[3])
		if err != nil {
			t.Fatal(err)
		}
		item.Published = monday.Add(after)
	}
	return item
}

// outlet stores verdicts as the database does, and finds articles only by a document's clues.
type outlet struct {
	articles []dedupe.Article
	deleted  map[int64]time.Time
	now      time.Time
}

func (o *outlet) poll(feedID int64, items []crawl.Item) []dedupe.Verdict {
	document := dedupe.NewDocument(feedID, items, nil)
	clues := document.Clues()
	found := slices.DeleteFunc(slices.Clone(o.articles), func(a dedupe.Article) bool {
		return !slices.Contains(clues.GUIDKeys, a.Keys.GUID) && !slices.Contains(clues.LinkKeys, a.Keys.Link) &&
			!slices.Contains(clues.Titles, a.Title) && !slices.ContainsFunc(clues.Dates, a.Published.Equal)
	})
	verdicts := document.Resolve(dedupe.Archive{Articles: found, Deleted: o.deleted}, o.now)
	for _, v := range verdicts {
		article := dedupe.Article{Item: v.Item, ID: int64(len(o.articles) + 1), FeedID: feedID, Keys: v.Keys, Digest: v.Digest, ChangedAt: o.now}
		if v.Outcome == dedupe.New {
			o.articles = append(o.articles, article)
		} else if v.Outcome == dedupe.Stored && v.Article.FeedID == feedID {
			article.ID = v.Article.ID
			o.articles[article.ID-1] = article
		}
	}
	return verdicts
}

func parseAll(t testing.TB, document string) (items []crawl.Item) {
	t.Helper()
	for line := range strings.SplitSeq(document, ";") {
		items = append(items, parse(t, line))
	}
	return items
}

const longSlug = "/societe/le-vieux-pont-de-valmore-rouvre-enfin"

func TestHowManyArticlesSuccessivePollsLeave(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		polls []string // items are parted by ";", and a poll of a second feed starts with "+"
		every time.Duration
		want  int
	}{
		"a corrected headline":                {polls: []string{"g1|/pont|Le pont rouvre|0h", "g1|/pont|Réouverture à Valmore|0h"}, want: 1},
		"corrected and redated days later":    {polls: []string{"=|/pont|Le vieux pont rouvre|0h", "=|/pont|Le vieux pont rouvre enfin|72h"}, want: 1},
		"a new headline in link and GUID":     {polls: []string{"=|/a/pont_481234|Le pont rouvre|0h", "=|/a/pont_481234?v=2|Le pont rouvre enfin|0h"}, want: 1},
		"a new link under the same GUID":      {polls: []string{"g1|/pont|Le pont rouvre|0h", "g1|/viaduc|Valmore respire|2h"}, want: 1},
		"a live page, over days":              {polls: []string{"g1|/crue|La rivière déborde|0h", "g1|/crue|Le quai est évacué|30h", "g1|/crue|La décrue|80h"}, want: 1},
		"a live page with no GUID":            {polls: []string{"|/direct/crue|La rivière déborde|0h", "|/direct/crue|Le quai est évacué|26h"}, want: 1},
		"a live page whose link follows it":   {polls: []string{"g1|/live/deborde|La rivière déborde|0h", "g1|/live/quai|Le quai est évacué|26h"}, want: 1},
		"a live page with a GUID per version": {polls: []string{"v1|" + longSlug + "|La rivière déborde|0h", "v2|" + longSlug + "|Le quai est évacué|4h"}, want: 1},
		"www comes and goes":                  {polls: []string{"=|/pont|Le pont rouvre|", "=|https://gazette.test/pont|Valmore respire|"}, want: 1},
		"a new domain":                        {polls: []string{"=|/pont|Le pont rouvre|0h", "=|https://nouvelle.test/pont|Le pont rouvre|0h"}, want: 1},
		"a new domain, undated":               {polls: []string{"=|/pont|Le pont rouvre|", "=|https://nouvelle.test/pont|Le pont rouvre|"}, every: 72 * time.Hour, want: 1},
		"a new domain and a correction":       {polls: []string{"=|/pont|Le vieux pont rouvre|0h", "=|https://nouvelle.test/pont|Le vieux pont rouvre enfin|0h"}, want: 1},
		"a rebuilt site":                      {polls: []string{"12|/spip.php?article12|Le vieux pont rouvre|0h", "x-9|https://nouvelle.test/2026/pont|Le vieux pont rouvre|0h"}, want: 1},
		"the GUID changes, then the link":     {polls: []string{"g1|/pont|Le pont rouvre|0h", "g2|/pont|Le pont rouvre|0h", "g2|/viaduc|Valmore respire|1h"}, want: 1},
		"a parameter at every request":        {polls: []string{"=|/pont?t=1|Le pont|0h", "=|/pont?t=2|Le pont|0h", "=|/pont?t=3|Le pont|0h"}, want: 1},
		"the same, undated":                   {polls: []string{"|/pont?sid=a|Le pont|", "|/pont?sid=b|Le pont|"}, want: 1},
		"a GUID and a date at every request":  {polls: []string{"r1|/pont|Le pont rouvre|0h", "r2|/pont|Le pont rouvre|4h"}, want: 1},
		"a tracking fragment":                 {polls: []string{"=|/pont#xtor=RSS-1|Le pont|0h", "=|/pont#xtor=RSS-2|Valmore respire|1h"}, want: 1},
		"a campaign's fragment":               {polls: []string{"g1|/pont#xtor=RSS-1|Le pont|0h; g2|/pont#dossier=4&xtor=RSS-1|Le pont|0h"}, want: 1},
		"listed twice":                        {polls: []string{"g1|/pont|Le pont|0h; g2|/pont?utm_source=une|Le pont|0h"}, want: 1},
		"listed with its former headline":     {polls: []string{"g2|" + longSlug + "|Valmore respire|1h; g1|" + longSlug + "|Le pont rouvre|0h"}, want: 1},
		"two feeds, each with its own GUID":   {polls: []string{"g1|/pont|Le pont rouvre|0h", "+une-7|/pont|Valmore respire|1h"}, want: 1},
		"a corrected edition":                 {polls: []string{"e1|/edito|Le cap|0h", "e2|/edito|La dette|24h", "e2|/edito|Les comptes|25h"}, want: 2},

		"daily editorials at one link": {polls: []string{"e1|/edito|Le cap|0h", "e2|/edito|La dette|24h", "e3|/edito|L'école|48h", "e4|/edito|La mer|72h"}, want: 4},
		"the same, with no GUID":       {polls: []string{"|/edito|Le cap|0h", "|/edito|La dette|24h", "|/edito|L'école|48h"}, want: 3},
		"editions under one title":     {polls: []string{"e1|/journal|Le journal|0h", "e2|/journal|Le journal|24h"}, want: 2},
		"editions named by their day":  {polls: []string{"=|/journal|Le journal du 2 mars|0h", "=|/journal|Le journal du 3 mars|24h"}, want: 2},
		"editions of one day":          {polls: []string{"e1|/flash|Le journal national de 8 h|0h", "e2|/flash|Le journal national de 12 h|4h"}, want: 2},
		"undated editions":             {polls: []string{"e1|/edito|Le cap|", "e2|/edito|La dette|"}, every: 24 * time.Hour, want: 2},
		"a GUID used again a year on":  {polls: []string{"https://www.gazette.test/?p=12|/pont|Le pont|0h", "https://www.gazette.test/?p=12|/port|Le port|8760h"}, want: 2},
		"the same, with no date":       {polls: []string{"g12|/pont|Le pont|", "g12|/port|Le port|"}, every: 365 * press.Day, want: 2},
		"GUIDs that are ranks":         {polls: []string{"1|/pont|Le pont|0h", "1|/port|Le port|3h"}, want: 2},
		"entries of a live page":       {polls: []string{"=|/direct#p1|La rivière déborde|0h", "=|/direct#p2|Le quai|1h", "=|/direct#p3|La décrue|2h; =|/direct#p2|Le quai|1h"}, want: 3},
		"briefs on one page":           {polls: []string{"|/breves|Accident rocade nord|; |/breves|Accident rocade sud|", "|/breves|Le marché|; |/breves|Accident rocade nord|"}, want: 3},
		"episodes on a show's page":    {polls: []string{"a|" + longSlug + "|Les loups|0h; b|" + longSlug + "|La mer|1h; c|" + longSlug + "|Le feu|2h", "d|" + longSlug + "|Le vent|3h"}, want: 4},
		"a column reuses its title":    {polls: []string{"=|/1|La météo du jour à Valmore|0h", "=|/2|La météo du jour à Valmore|24h"}, want: 2},
		"two towns, one batch":         {polls: []string{"a|/brest|Le conseil municipal se réunit|0h", "b|/morlaix|Le conseil municipal se réunit|0h"}, want: 2},
		"two editions' weather": {polls: []string{
			"=|https://lyon.gazette.test/meteo|La météo|0h|Orages violents attendus", "+=|https://nice.gazette.test/meteo|La météo|0h|Grand soleil partout",
		}, want: 2},
		"a parameter names the article": {polls: []string{"=|/lire?id=1|Édito|0h", "=|/lire?id=2|Édito|24h"}, want: 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := outlet{now: monday}
			for _, poll := range c.polls {
				feedID := int64(1)
				if document, ok := strings.CutPrefix(poll, "+"); ok {
					poll, feedID = document, 2
				}
				// Reading one document again never adds anything.
				o.poll(feedID, parseAll(t, poll))
				o.poll(feedID, parseAll(t, poll))
				o.now = o.now.Add(max(c.every, 4*time.Hour))
			}
			if len(o.articles) != c.want {
				t.Errorf("got %d articles, want %d: %+v", len(o.articles), c.want, o.articles)
			}
		})
	}
}

func TestOnlyAnArticleWithAPageOfItsOwnMayBePreviewed(t *testing.T) {
	t.Parallel()
	o := outlet{now: monday}
	o.poll(1, parseAll(t, "e1|/edito|Le cap|0h"))
	for i, verdict := range o.poll(1, parseAll(t, "g|/pont|Le pont|0h; e2|/edito|La dette|24h; |/breves|Un|; |/breves|Deux|; =|/direct#p1|Point|0h")) {
		if verdict.OwnPage != (i == 0) {
			t.Errorf("%s: OwnPage is %t", verdict.Title, verdict.OwnPage)
		}
	}
}

func TestWhatADeletionKeepsOut(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		deleted, kept, item string
		want                dedupe.Outcome
	}{
		"the article":           {"g1|/pont|Le pont|0h", "", "g1|/pont|Le pont|900h", dedupe.Deleted},
		"without its www":       {"=|/pont|Le pont|0h", "", "=|https://gazette.test/pont|Le pont|0h", dedupe.Deleted},
		"a brief":               {"|/breves|Un|; |/breves|Deux|", "", "|/breves|Un|; |/breves|Trois|", dedupe.Deleted},
		"not a later brief":     {"|/breves|Un|; |/breves|Deux|", "", "|/breves|Trois|; |/breves|Un|", dedupe.New},
		"not a later edition":   {"|/edito|Le cap|0h", "", "|/edito|La mer|900h", dedupe.New},
		"not this morning's":    {"e1|/edito|Le cap|0h", "e9|/edito|La dette|216h", "e10|/edito|La mer|239h", dedupe.New},
		"not a later live post": {"=|/direct#p1|Un|0h", "", "=|/direct#p2|Deux|900h", dedupe.New},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := outlet{now: monday.Add(240 * time.Hour), deleted: map[int64]time.Time{}}
			var keys []int64
			for _, verdict := range o.poll(1, parseAll(t, c.deleted)) {
				keys = append(keys, verdict.Keys.GUID, verdict.Keys.Link)
			}
			if o.articles = nil; c.kept != "" {
				o.poll(1, parseAll(t, c.kept))
			}
			for _, key := range slices.DeleteFunc(keys, func(key int64) bool { return key == 0 }) {
				o.deleted[key] = o.now
			}
			if got := o.poll(1, parseAll(t, c.item))[0].Outcome; got != c.want {
				t.Errorf("got outcome %d, want %d", got, c.want)
			}
		})
	}
}

func BenchmarkALargeFeedWhoseItemsShareALinkAndADate(b *testing.B) {
	items := make([]crawl.Item, 10000)
	var archive dedupe.Archive
	for i := range items {
		items[i] = parse(b, fmt.Sprintf("|/breves|Brève numéro %d|0h", i))
		archive.Articles = append(archive.Articles, dedupe.Article{Item: items[i], ID: int64(i + 1), FeedID: 1})
	}
	for b.Loop() {
		dedupe.NewDocument(1, items, nil).Resolve(archive, monday)
	}
}
