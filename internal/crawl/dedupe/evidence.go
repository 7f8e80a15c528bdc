package dedupe

import (
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

const (
	// editionGap is the least time between two editions of a daily column. A live page moves faster.
	editionGap = 20 * time.Hour
	// editableFor is how long an article may still be rewritten from top to bottom.
	editableFor = 30 * press.Day
)

// entry is an item or a stored article, ready to be compared.
type entry struct {
	crawl.Item
	guid, link locator
	feedID     int64
	// sharedGUID and sharedLink say that several articles carry that key, which so identifies none.
	sharedGUID, sharedLink bool
}

func newEntry(item crawl.Item, feedID int64) entry {
	return entry{Item: item, guid: locate(item.GUID), link: locate(item.Link), feedID: feedID}
}

// hasOwnGUID reports whether the GUID says anything that the link does not.
func (e *entry) hasOwnGUID() bool {
	return e.guid.name != "" && e.guid.name != e.link.name && !e.sharedGUID
}

func (e *entry) hasOwnAddress() bool {
	return e.link.anchor != "" || namesOneArticle(e.link.afterHost())
}

func (e *entry) isLive() bool {
	return liveLink.MatchString(e.link.path()) || liveTitle.MatchString(e.Title)
}

// evidence is all that bears on whether an item is a stored article.
type evidence struct {
	item, article *entry
	titles        likeness
	dated         bool // both have a date
	// gap is the time between the two dates or, without them, since the article last changed.
	gap time.Duration
}

func weigh(item, article *entry, sinceChange time.Duration) evidence {
	e := evidence{item: item, article: article, titles: compareTitles(item.Title, article.Title), gap: sinceChange}
	if e.dated = !item.Published.IsZero() && !article.Published.IsZero(); e.dated {
		e.gap = item.Published.Sub(article.Published).Abs()
	}
	return e
}

func (e evidence) sameLink() bool {
	return e.item.link.name != "" && e.item.link.name == e.article.link.name
}
func (e evidence) sameHost() bool { return e.item.link.host() == e.article.link.host() }
func (e evidence) sameFeed() bool { return e.item.feedID == e.article.feedID }
func (e evidence) sameDate() bool { return e.dated && e.gap == 0 }

// sameMoment is sameDate, but for dates that name only a day.
func (e evidence) sameMoment() bool {
	isMidnight := func(t time.Time) bool { return t.Hour() == 0 && t.Minute() == 0 && t.Second() == 0 }
	return e.sameDate() && !isMidnight(e.item.Published.UTC()) && !isMidnight(e.item.Published.In(press.Paris))
}

func (e evidence) sameGUID() bool {
	return e.item.guid.name != "" && !e.item.sharedGUID && e.item.guid.name == e.article.guid.name
}

// otherGUID reports whether the publisher tells the two apart. Two feeds may each number in their own way.
func (e evidence) otherGUID() bool {
	return e.sameFeed() && e.item.hasOwnGUID() && e.article.hasOwnGUID() && !e.sameGUID()
}

func (e evidence) sameDescription() bool {
	return e.item.Description != "" && e.item.Description == e.article.Description
}

func (e evidence) otherDescription() bool {
	return e.item.Description != "" && e.article.Description != "" && !Resemble(e.item.Description, e.article.Description)
}

// sameArticle decides. No key is proof when all else differs, and none is needed when all else agrees.
func (e evidence) sameArticle() bool {
	switch {
	case e.sameLink() && e.sameGUID() && e.item.hasOwnGUID():
		return e.titles >= renumbered || e.gap < editableFor
	case e.sameLink() && e.item.sharedLink:
		return e.sameOnSharedPage()
	case e.sameLink() && e.otherGUID():
		return e.sameUnderNewGUID()
	case e.sameLink():
		return e.sameByLinkAlone()
	case e.sameGUID():
		return e.sameAtNewLink()
	default:
		return !e.otherDescription() && e.sameWithoutKeys()
	}
}

// sameOnSharedPage judges briefs and episodes, whose link is that of all the others.
func (e evidence) sameOnSharedPage() bool {
	switch {
	case e.titles == identical && e.otherGUID():
		return (e.sameDate() || !e.dated) && !e.otherDescription()
	case e.titles == identical:
		return !e.dated || e.sameDate() || (e.gap < editionGap && !e.otherDescription())
	default:
		return e.titles == reworded && !e.otherGUID() && (e.sameDate() || !e.dated)
	}
}

func (e evidence) sameUnderNewGUID() bool {
	corrected := e.titles >= reworded && !e.otherDescription()
	switch {
	case !e.dated:
		return e.titles >= reworded || e.gap < editionGap
	case e.sameMoment():
		return true
	case e.gap < editionGap:
		return corrected || e.item.hasOwnAddress() || e.item.isLive()
	default:
		return corrected && e.item.hasOwnAddress()
	}
}

func (e evidence) sameByLinkAlone() bool {
	switch {
	case e.gap < editionGap:
		return true
	case e.item.hasOwnAddress() || e.item.isLive():
		return e.titles >= renumbered || e.gap < editableFor
	default:
		return e.titles >= reworded && (!e.dated || !e.otherDescription())
	}
}

func (e evidence) sameAtNewLink() bool {
	const rankDigits, counterDigits = 3, 6
	guid := e.item.guid.name
	isNumber := strings.Trim(guid, "0123456789") == ""
	switch {
	case isNumber && len(guid) <= counterDigits && !e.sameFeed() && e.item.Link != "" && !e.sameDate():
		return false // two of an outlet's systems may both count from 1
	case e.titles >= reworded:
		return !e.dated || e.gap < editableFor
	case isNumber && len(guid) <= rankDigits && e.item.Link != "":
		return e.sameMoment() && e.sameHost() // the number may be a rank in the feed
	case !e.sameHost() && !e.sameFeed():
		return false
	case e.item.Link == "" || e.item.isLive() || e.sameArticleNumber():
		return e.gap < editableFor
	default:
		return e.gap < editionGap
	}
}

func (e evidence) sameArticleNumber() bool {
	number := articleNumber.FindString(e.item.link.slug())
	return number != "" && strings.Contains(e.article.link.slug(), number)
}

// sameWithoutKeys covers a new domain, parameters that change at every request, and a rebuilt site.
func (e evidence) sameWithoutKeys() bool {
	const tellingWords = 4
	link, former := e.item.link, e.article.link
	ownPath := namesOneArticle(link.path())
	switch {
	case link.afterHost() == former.afterHost() && link.name != "":
		return (e.titles == identical && (!e.dated || e.gap < editionGap || ownPath)) ||
			(e.sameDate() && (e.titles == reworded || ownPath))
	case link.name == "" && former.name == "":
		return e.titles == identical && (e.sameDate() || (!e.otherGUID() && (!e.dated || e.gap < editionGap)))
	case link.path() == former.path() && (ownPath || !e.otherGUID() || !e.sameHost()):
		return e.sameBesideParameters(ownPath && link.anchor == former.anchor)
	default:
		telling := len(wordsOf(e.item.Title)) >= tellingWords && (!e.otherGUID() || !e.sameHost())
		return e.titles == identical && e.sameMoment() && (telling || (link.slug() != "" && link.slug() == former.slug()))
	}
}

func (e evidence) sameBesideParameters(ownAddress bool) bool {
	switch {
	case e.titles != identical:
		return e.titles == reworded && e.sameMoment() && (ownAddress || e.sameDescription())
	case e.dated:
		return e.sameDate() || ownAddress
	default:
		return ownAddress || e.gap < editionGap || e.sameDescription()
	}
}

// strength ranks the articles that an item could be, and the items that an article could be.
func (e evidence) strength() int {
	strength := int(e.titles)
	for _, sign := range []struct {
		holds  bool
		weight int
	}{
		{e.sameLink(), 4},
		{e.sameGUID() && e.item.hasOwnGUID(), 3},
		{e.sameDate(), 2},
		{e.item.link.identity == e.article.link.identity, 1},
	} {
		if sign.holds {
			strength += sign.weight
		}
	}
	return strength
}
