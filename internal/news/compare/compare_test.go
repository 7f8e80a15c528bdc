package compare_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/compare"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// at is a time of March 2040 in Paris, such as "24 08:00:00". The 25th has 23 hours. "" is no time.
func at(when string) press.Time {
	t, _ := time.ParseInLocation(time.DateTime, "2040-03-"+when, press.Paris)
	return press.Time{Time: t}
}

// articles reads lines of "outlet: title", a minute apart and with ids from 1.
func articles(lines ...string) []news.CoveredArticle {
	var list []news.CoveredArticle
	for i, line := range lines {
		media, title, _ := strings.Cut(line, ": ")
		when := at(fmt.Sprintf("24 08:%02d:00", i))
		list = append(list, news.CoveredArticle{MediaName: media, Article: press.Article{
			ID: int64(i + 1), Media: media, Title: title, PublishedAt: when, ListedAt: when, FirstSeenAt: at("24 12:00:00"),
		}})
	}
	return list
}

func TestOwnWords(t *testing.T) {
	for _, c := range []struct{ name, own, other, want string }{
		{"grammar and figures are no angle", "Pourquoi il y a déjà 600 sinistrés lundi", "La crue", "sinistrés"},
		{"another number, gender or tense", "Les journaux élisent une directrice contestée", "Un journal a élu son directeur", "contestée"},
		{"a noun of the same verb", "Le village évacué dans la panique", "Évacuation du village", "panique"},
		{"a participle, and an adjective", "L’Europe s’opposant au diktat", "Les Européens s’y opposent", "diktat"},
		{"accents and capitals", "GREVE SURPRISE A L'ECOLE", "Grève à l’école", "SURPRISE"},
		{"decomposed accents", "La gre\u0300ve du de\u0301sespoir", "La grève", "désespoir"},
		{"a first name", "Maëlle Dorvanne triomphe devant Firmin Aubrelac", "Le prix va à Dorvanne", "triomphe|Firmin Aubrelac"},
		{"compounds", "Saint-Elvan : le plan anti-crue échoue-t-il au porte-à-porte ?", "Plan anticrue à Elvan", "échoue|porte-à-porte"},
		{"one word in two forms", "Une digue, des digues", "La crue", "digue"},
	} {
		t.Run(c.name, func(t *testing.T) {
			rows := compare.Outlets(articles("a: "+c.own, "b: "+c.other), false, nil).Owners[0].Outlets
			expect.Equal(t, "words", strings.Join(rows[0].OwnWords, "|"), c.want)
		})
	}
	t.Run("every title counts, and the commonest word comes first", func(t *testing.T) {
		list := articles("b: La digue cède", "a: Un scandale", "a: Colère, digue et scandale", "b: La crue")
		expect.Equal(t, "words", strings.Join(compare.Outlets(list, false, nil).Owners[0].Outlets[1].OwnWords, "|"), "scandale|Colère")
	})
	t.Run("an outlet alone is compared with nobody", func(t *testing.T) {
		alone := compare.Outlets(articles("a: La digue cède"), false, nil)
		expect.Equal(t, "words", len(alone.Owners[0].Outlets[0].OwnWords), 0)
		expect.Equal(t, "first", alone.First, nil)
	})
}

func TestFirst(t *testing.T) {
	for _, c := range []struct{ name, published, seen, want string }{
		{"a minute later", "24 08:01:00", "24 12:00:00", "alone [a]"},
		{"in the same minute", "24 08:00:40", "24 12:00:00", "tied [a b]"},
		{"no date, seen soon after", "", "24 12:00:00", "undecided [a b]"},
		{"no date, seen days after", "", "27 12:00:00", "alone [a]"},
		{"no date, seen before", "", "24 07:00:00", "alone [b]"},
		{"a date in the future", "24 14:00:00", "24 12:00:00", "undecided [a b]"},
		{"a day with no time", "24 00:00:00", "24 12:00:00", "undecided [a b]"},
		{"the day before, with no time", "23 00:00:00", "24 12:00:00", "alone [b]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			list := articles("a: La crue", "b: La crue")
			list[1].PublishedAt, list[1].FirstSeenAt = at(c.published), at(c.seen)
			first := compare.Outlets(list, false, nil).First
			expect.Equal(t, "first", fmt.Sprint(first.Precedence, " ", first.Media), c.want)
		})
	}
	list := articles("a: La crue", "b: La crue")
	expect.Equal(t, "with older articles left out", compare.Outlets(list, true, nil).First, nil)
	list[1].PublishedAt, list[1].FirstSeenAt = at(""), at("27 12:00:00")
	unread := []news.Gap{{Media: "b", Cause: news.GapNotFollowed, Until: at("27 12:00:00")}}
	expect.Equal(t, "no date, at a feed's first reading", compare.Outlets(list, false, unread).First.Precedence, news.FirstUndecided)
}

func TestAWireStoryIsOneText(t *testing.T) {
	list := articles("a: Notre enquête", "b: La dépêche", "c: La dépêche", "a: La dépêche", "d: La dépêche")
	// The first copy's original is not among them, and the last is a copy of a copy.
	list[1].CopyOf, list[2].CopyOf, list[3].CopyOf, list[4].CopyOf = new(int64(99)), new(int64(99)), new(int64(2)), new(int64(3))
	got := compare.Outlets(list, false, nil)
	expect.Equal(t, "articles, texts, newsrooms", [3]int{got.ArticleCount, got.TextCount, got.NewsroomCount}, [3]int{5, 2, 2})
	expect.Equal(t, "shared texts", fmt.Sprint(got.SharedTexts), "[{La dépêche [b c a d] [2 3 4 5]}]")
	var rows []string
	for _, row := range got.Owners[0].Outlets {
		rows = append(rows, fmt.Sprintf("%s: %s, as %q, %d copied", row.Media, row.Headline.Title, row.SameTextAs, row.CopyCount))
	}
	expect.Equal(t, "rows", strings.Join(rows, "; "),
		`a: Notre enquête, as "", 1 copied; b: La dépêche, as "", 0 copied; c: La dépêche, as "b", 1 copied; d: La dépêche, as "b", 1 copied`)
}

func TestRowsAreGroupedByOwner(t *testing.T) {
	list := articles("u: Un", "a: Deux", "b: Trois", "c: Quatre", "c: Cinq", "c: En direct")
	for i, owner := range []string{"Groupe Été", "Fonds du Val", "GROUPE ETE", "GROUPE ETE", "GROUPE ETE"} {
		list[i+1].FinalOwner = &press.FinalOwner{Slug: press.OwnerSlug(owner), Name: owner}
	}
	list[5].Genre = press.GenreLive
	var rows []string
	for _, owner := range compare.Outlets(list, false, nil).Owners {
		for _, row := range owner.Outlets {
			rows = append(rows, fmt.Sprintf("%s/%s %s+%d", owner.Name, row.Media, row.Headline.Title, len(row.Others)))
		}
	}
	expect.Equal(t, "rows", strings.Join(rows, ", "), "Groupe Été/a Deux+0, Groupe Été/c Cinq+2, Fonds du Val/b Trois+0, /u Un+0")
}

func TestGapsThatTouchAreOne(t *testing.T) {
	gap := func(since, until string) news.Gap {
		return news.Gap{Media: "a", Cause: news.GapOverflow, Since: at("24 " + since + ":00:00"), Until: at("24 " + until + ":00:00")}
	}
	got := compare.Outlets(nil, false, []news.Gap{gap("16", "20"), gap("08", "12"), gap("04", "08"), gap("05", "06")}).Gaps
	expect.Equal(t, "gaps", fmt.Sprint(got), fmt.Sprint([]news.Gap{gap("04", "12"), gap("16", "20")}))
}

func TestAnOwnersShareCountsAllItsOutlets(t *testing.T) {
	owner := &press.FinalOwner{Slug: "sablier", Name: "Sablier"}
	series := compare.Series(news.ByOwner, news.Period{Since: at("24 09:00:00"), Until: at("27 00:00:00")}, []compare.Output{
		{Media: "a", FinalOwner: owner, Articles: map[string]int{"2040-03-24": 2, "2040-03-26": 1}, Total: map[string]int{"2040-03-24": 4, "2040-03-26": 1}},
		{Media: "b", FinalOwner: owner, Total: map[string]int{"2040-03-24": 4, "2040-03-26": 1}},
		{Media: "c", FinalOwner: &press.FinalOwner{Slug: "val", Name: "Val"}, Total: map[string]int{"2040-03-24": 9}},
	}, []news.Gap{{Media: "b", Since: at("25 23:00:00"), Until: at("26 00:00:00")}})
	expect.Equal(t, "lines", len(series.Lines), 1)
	var points []string
	for _, point := range series.Lines[0].Points {
		points = append(points, fmt.Sprintf("%s %d/%d %t", point.Day, point.Articles, point.Total, point.Incomplete))
	}
	expect.Equal(t, "points", strings.Join(points, ", "), "2040-03-24 2/8 false, 2040-03-25 0/0 true, 2040-03-26 1/2 false")
	expect.Equal(t, "the share", *series.Lines[0].Share, 0.3)
	expect.Equal(t, "the share of nothing", series.Lines[0].Points[1].Share, nil)
}
