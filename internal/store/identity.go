package store

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// key is the digest of a GUID or a link, or 0 for none. Keys are only compared within an
// outlet, where 64 bits leave collisions out of reach. They are stored, so they can never change.
type key = int64

func keyOf(parts ...string) key {
	hash := fnv.New64a()
	for _, part := range parts {
		_, _ = hash.Write([]byte(part)) // a hash takes anything
		_, _ = hash.Write([]byte{0})
	}
	return key(hash.Sum64() | 1)
}

// keyedItem is a feed's item with what identifies it.
type keyedItem struct {
	press.Item
	guidKey, linkKey key
	digest           key
	doubtful         bool // its keys are not simply those of its GUID and link
}

func withKeys(item press.Item, settled press.Settled) keyedItem {
	if item.Skipped {
		keys := settled[item.Fingerprint]
		return keyedItem{Item: item, guidKey: keys.GUID, linkKey: keys.Link}
	}
	k := keyedItem{Item: item, guidKey: guidKey(item.GUID)}
	if item.Link != "" {
		k.linkKey = keyOf("link", text.Identity(item.Link))
	}
	k.digest = keyOf(item.Title, strconv.FormatInt(k.linkKey, 36), strconv.FormatInt(item.Published.Unix(), 36), item.Image, item.Description)
	return k
}

// A link shared by this many GUIDs is a show's or a section's page, not an article's.
// Two are more likely one article under a corrected headline.
const sharedLinkGUIDs = 3

// identify gives the items of one document their keys, and drops repeats. It distrusts a GUID
// that several links share, and a link that many GUIDs share.
func identify(items []press.Item, settled press.Settled) []keyedItem {
	keyed := make([]keyedItem, len(items))
	pairs := make(map[[2]key]bool, len(items))
	linksOf, guidsOf := make(map[key]int, len(items)), make(map[key]int, len(items))
	for i, item := range items {
		k := withKeys(item, settled)
		if pair := [2]key{k.guidKey, k.linkKey}; k.guidKey != 0 && k.linkKey != 0 && !pairs[pair] {
			pairs[pair] = true
			linksOf[k.guidKey]++
			guidsOf[k.linkKey]++
		}
		keyed[i] = k
	}
	seen := make(map[key]bool, 2*len(items))
	distinct := keyed[:0]
	for _, k := range keyed {
		if linksOf[k.guidKey] > 1 {
			k.guidKey, k.doubtful = 0, true
		} else if k.guidKey != 0 && guidsOf[k.linkKey] >= sharedLinkGUIDs {
			k.linkKey, k.doubtful = 0, true
		}
		if k.guidKey == 0 && k.linkKey == 0 {
			k.guidKey, k.doubtful = keyOf("untitled", k.Title, strconv.FormatInt(k.Published.Unix(), 36)), true
		}
		if !seen[k.guidKey] && !seen[k.linkKey] {
			distinct = append(distinct, k)
		}
		seen[k.guidKey], seen[k.linkKey], seen[0] = true, true, false
	}
	return distinct
}

func guidKey(guid string) key {
	switch {
	case guid == "":
		return 0
	case strings.HasPrefix(guid, "http://"), strings.HasPrefix(guid, "https://"):
		return keyOf("guid", text.Identity(guid))
	default:
		return keyOf("guid", guid)
	}
}
