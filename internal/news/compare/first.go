package compare

import (
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

// span is when an article may have been published: from since, and before until.
type span struct {
	since, until time.Time
	timed        bool // its feed gave a believable time of day
}

// firstOf names every outlet with an article that no other is known to precede.
func firstOf(articles []news.CoveredArticle, gaps []news.Gap) *news.First {
	spans := make([]span, len(articles))
	for i, article := range articles {
		spans[i] = spanOf(article.Article, gaps)
	}
	surelyOut := slices.MinFunc(spans, func(a, b span) int { return a.until.Compare(b.until) }).until
	first := &news.First{Precedence: news.FirstTied, At: articles[0].ListedAt}
	for i, article := range articles {
		if !spans[i].since.Before(surelyOut) {
			continue
		}
		if !spans[i].timed {
			first.Precedence = news.FirstUndecided
		}
		if !slices.Contains(first.Media, article.Media) {
			first.Media = append(first.Media, article.Media)
		}
	}
	if len(first.Media) == 1 {
		first.Precedence = news.FirstAlone
	}
	return first
}

func spanOf(article press.Article, gaps []news.Gap) span {
	published, seen := article.PublishedAt.Time, article.FirstSeenAt.Time
	switch {
	case published.IsZero(), published.After(seen):
		return span{since: unseenSince(article, gaps), until: seen}
	case isMidnight(published.In(press.Paris)), isMidnight(published.UTC()): // a day with no time
		return span{since: published, until: slices.MinFunc([]time.Time{published.Add(press.Day), seen.Add(time.Second)}, time.Time.Compare)}
	default:
		// Some feeds leave out the seconds, so these decide nothing.
		minute := published.Truncate(time.Minute)
		return span{minute, minute.Add(time.Minute), true}
	}
}

// unseenSince is how early an article with no date may have come out. Feeds are read several times a
// day, but the reading that ends a gap may bring anything published during it.
func unseenSince(article press.Article, gaps []news.Gap) time.Time {
	since := article.FirstSeenAt.Add(-press.Day)
	for _, gap := range gaps {
		if gap.Media == article.Media && gap.Until.Sub(article.FirstSeenAt.Time).Abs() < time.Minute && gap.Since.Before(since) {
			since = gap.Since.Time
		}
	}
	return since
}

func isMidnight(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 && t.Second() == 0 }
