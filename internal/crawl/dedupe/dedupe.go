// Package dedupe decides which stored article, if any, each item of a feed is. It weighs all the
// evidence (GUID, link, title, date and age), since publishers both change keys and reuse them.
// Where that leaves a doubt it answers "new": an article shown twice is better than one overwritten.
package dedupe

import (
	"cmp"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
)

// Article is a stored article. Its Description is the one that a feed gave, if any did.
type Article struct {
	crawl.Item
	ID     int64
	FeedID int64 // 0 if the feed that brought it is removed or gone
	Keys   crawl.ItemKeys
	Digest int64

	FirstSeenAt, ChangedAt time.Time
}

// Archive is what an outlet has stored under a document's [Clues].
type Archive struct {
	Articles []Article
	// Deleted has the keys of deleted articles, with the time of their deletion.
	Deleted map[int64]time.Time
}

// Clues are the values under which the articles of a document may be stored.
type Clues struct {
	GUIDKeys, LinkKeys []int64
	Titles             []string
	Dates              []time.Time
}

// Outcome is what an item turned out to be.
type Outcome int

// The outcomes.
const (
	New      Outcome = iota
	Stored           // it is Verdict.Article
	Skipped          // it has not changed since the last poll
	Repeated         // the document lists it twice
	Deleted          // it was stored once, and must not come back
)

// Verdict is the decision on one item.
type Verdict struct {
	crawl.Item
	Outcome Outcome
	Article *Article
	// Keys and Digest are to be stored with the item.
	Keys   crawl.ItemKeys
	Digest int64
	// OwnPage says that no other article has its link, so that the page's preview would be its own.
	OwnPage bool
	// Unambiguous says that its keys alone identify it, so that the next poll may skip it.
	Unambiguous bool
}

// Recognized reports whether the item is beyond doubt one that the outlet has published.
func (v Verdict) Recognized() bool {
	return v.Outcome == Skipped || (v.Outcome == Stored && compareTitles(v.Title, v.Article.Title) >= reworded)
}

// Document is one reading of a feed.
type Document struct {
	items []entry
	known crawl.KnownItems
}

// NewDocument prepares a feed's items. known has the keys of those that were skipped.
func NewDocument(feedID int64, items []crawl.Item, known crawl.KnownItems) Document {
	d := Document{items: make([]entry, len(items)), known: known}
	for i, item := range items {
		d.items[i] = newEntry(item, feedID)
	}
	return d
}

// Clues returns what to look up. They are empty if every item was skipped.
func (d Document) Clues() Clues {
	var clues Clues
	for _, item := range d.items {
		if item.Skipped {
			continue
		}
		clues.GUIDKeys = append(append(clues.GUIDKeys, item.guid.keys("guid")...), contentKey(item.Item))
		clues.LinkKeys = append(clues.LinkKeys, item.link.keys("link")...)
		if item.Title != "" {
			clues.Titles = append(clues.Titles, item.Title)
		}
		if !item.Published.IsZero() {
			clues.Dates = append(clues.Dates, item.Published)
		}
	}
	return clues
}

// Resolve returns a verdict for each item, in order. No two items get the same article.
func (d Document) Resolve(archive Archive, now time.Time) []Verdict {
	stored := newIndex(archive.Articles)
	items := d.withSkippedRestored(stored)
	repeated := markSharedKeys(items, stored)
	matches := assign(items, repeated, stored, now)

	verdicts := make([]Verdict, len(items))
	for i := range items {
		item, verdict := &items[i], &verdicts[i]
		*verdict = Verdict{Item: d.items[i].Item, Article: matches[i], Keys: item.storedKeys()}
		verdict.Digest = contentDigest(item.Item, verdict.Keys.Link)
		verdict.Unambiguous = !item.sharedGUID && !item.sharedLink && verdict.Keys.GUID != contentKey(item.Item)
		verdict.OwnPage = item.Link != "" && !item.sharedLink && item.link.anchor == "" && !stored.hasOtherAt(item, matches[i])
		switch {
		case repeated[i]:
			verdict.Outcome = Repeated
		case item.Skipped:
			verdict.Outcome, verdict.Keys, verdict.Unambiguous = Skipped, d.known[item.Fingerprint], !item.sharedGUID && !item.sharedLink
		case matches[i] != nil:
			verdict.Outcome = Stored
		case wasDeleted(item, archive.Deleted, stored):
			verdict.Outcome = Deleted
		}
	}
	return verdicts
}

// withSkippedRestored gives skipped items their articles' values, where another item might claim those articles.
func (d Document) withSkippedRestored(stored *index) []entry {
	items := slices.Clone(d.items)
	for i, item := range items {
		if !item.Skipped {
			continue
		}
		if article, ok := stored.withKeys(d.known[item.Fingerprint], item.feedID); ok {
			article.Skipped, article.Fingerprint = true, item.Fingerprint
			items[i] = article
		}
	}
	return items
}

// storedKeys leaves out a GUID that others share, and gives an item with no key of its own one from its content.
func (e *entry) storedKeys() crawl.ItemKeys {
	keys := crawl.ItemKeys{GUID: keyOf("guid", e.guid.identity), Link: keyOf("link", e.link.identity)}
	if e.sharedGUID {
		keys.GUID = 0
	}
	if e.lacksOwnKey() {
		keys.GUID = contentKey(e.Item)
	}
	return keys
}

// lacksOwnKey reports whether neither of an item's keys, which ignore anchors, would be its alone.
func (e *entry) lacksOwnKey() bool {
	return (e.Link == "" || e.sharedLink || e.link.anchor != "") && (!e.hasOwnGUID() || e.guid.anchor != "")
}

// assign pairs items with articles, the best supported pairs first.
func assign(items []entry, repeated []bool, stored *index, now time.Time) []*Article {
	type pair struct{ item, article, strength int }
	var pairs []pair
	for i := range items {
		if repeated[i] {
			continue
		}
		for _, j := range stored.near(&items[i]) {
			if e := weigh(&items[i], &stored.entries[j], now.Sub(stored.articles[j].ChangedAt)); e.sameArticle() {
				pairs = append(pairs, pair{i, j, e.strength()})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.strength, a.strength) })
	matches, taken := make([]*Article, len(items)), make([]bool, len(stored.articles))
	for _, p := range pairs {
		if matches[p.item] == nil && !taken[p.article] {
			matches[p.item], taken[p.article] = &stored.articles[p.article], true
		}
	}
	return matches
}
