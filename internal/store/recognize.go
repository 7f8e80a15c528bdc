package store

import (
	"context"
	"strings"
	"time"
)

// knownArticle is a stored article that an item may be, or a tombstone if it has no ID.
type knownArticle struct {
	ID                       int64
	FeedID                   int64 // 0 if the feed that brought it is removed or gone
	GUIDKey, LinkKey, Digest key
	HasImage, HasDescription bool      // from a feed
	At                       time.Time // its declared date, or when it was buried
}

// archive holds what an outlet has stored under the keys of one document.
type archive map[key]knownArticle

func (s *Store) archiveFor(ctx context.Context, outletID int64, items []keyedItem) (archive, error) {
	var guids, links []key
	listed := make(map[key]bool, len(items))
	for _, item := range items {
		listed[item.linkKey] = item.linkKey != 0
		if !item.Skipped {
			guids, links = append(guids, item.guidKey), append(links, item.linkKey)
		}
	}
	if len(guids) == 0 {
		return nil, nil
	}
	const articles = `SELECT id, (SELECT id FROM feeds WHERE id = a.feed_id AND state <> 'gone') AS feed_id, guid_key, link_key, digest,
		image_from = 'feed' AS has_image, description_from = 'feed' AS has_description, published_at AS at
		FROM articles a WHERE outlet_id = $1`
	rows, err := all[knownArticle](ctx, s, articles+` AND guid_key = ANY((SELECT $2::bigint[])::bigint[])
		UNION ALL `+articles+` AND link_key = ANY((SELECT $3::bigint[])::bigint[])
		UNION ALL
		SELECT 0, 0, key, NULL, 0, false, false, buried_at FROM tombstones WHERE outlet_id = $1 AND key = ANY((SELECT $2 || $3)::bigint[])
		ORDER BY id -- so that the newest holder of a key is the one kept`,
		outletID, guids, links)
	known := make(archive, len(rows))
	for _, row := range rows {
		known[row.LinkKey] = row
		// An article whose link is still in the document goes by that: its GUID may have been given to another.
		if !listed[row.LinkKey] {
			known[row.GUIDKey] = row
		}
	}
	delete(known, 0)
	return known, err
}

// find returns an item's article or tombstone: by link, or else by GUID.
func (a archive) find(item keyedItem, feedID int64) (knownArticle, bool) {
	byLink, linkKnown := a[item.linkKey]
	byGUID, guidKnown := a[item.guidKey]
	// Addresses and numbers get reused: an item with one new key, dated after the burial, is another article.
	partlyNew := item.linkKey != 0 && item.guidKey != 0 && linkKnown != guidKnown
	switch {
	case linkKnown && byLink.ID == 0:
		return byLink, !partlyNew || !item.Published.After(byLink.At)
	case linkKnown:
		return byLink, true
	case guidKnown && byGUID.ID == 0:
		return byGUID, !partlyNew || !item.Published.After(byGUID.At)
	default:
		sameDate := !byGUID.At.IsZero() && byGUID.At.Equal(item.Published)
		return byGUID, guidKnown && (byGUID.FeedID == feedID || item.linkKey == 0 || travels(item.GUID) || sameDate)
	}
}

// travels reports whether a GUID means the same in another of the outlet's feeds. A mere
// number may not: two of its systems can both count from 1.
func travels(guid string) bool { return len(guid) >= 7 || strings.Trim(guid, "0123456789") != "" }
