package dedupe

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/text"
)

// digest returns a key that is never 0. Keys are only compared within an outlet, where 64 bits
// leave collisions out of reach. They are stored, so this function can never change.
func digest(parts ...string) int64 {
	hash := fnv.New64a()
	for _, part := range parts {
		_, _ = hash.Write([]byte(part)) // a hash takes anything
		_, _ = hash.Write([]byte{0})
	}
	return int64(hash.Sum64() | 1)
}

func keyOf(kind, identity string) int64 {
	if identity == "" {
		return 0
	}
	return digest(kind, identity)
}

// contentKey stands in for the GUID of an item that has no key of its own.
func contentKey(item crawl.Item) int64 {
	return digest("untitled", item.Title, strconv.FormatInt(item.Published.Unix(), 36))
}

// contentDigest changes whenever something that readers see of an item does.
func contentDigest(item crawl.Item, linkKey int64) int64 {
	return digest(item.Title, strconv.FormatInt(linkKey, 36), strconv.FormatInt(item.Published.Unix(), 36), item.Image, item.Description)
}

// locator is a link or a GUID, taken apart.
type locator struct {
	identity string // what its key is made from
	isURL    bool
	name     string // the identity without "www.", and with the anchor
	anchor   string // the fragment, unless it only tracks
}

func locate(value string) locator {
	if !strings.HasPrefix(value, "http://") && !strings.HasPrefix(value, "https://") {
		return locator{identity: value, name: value}
	}
	l := locator{identity: text.Identity(value), isURL: true}
	l.name = strings.TrimPrefix(l.identity, "www.")
	if _, fragment, _ := strings.Cut(value, "#"); fragment != "" && !tracks(fragment) {
		l.anchor, l.name = fragment, l.name+"#"+fragment
	}
	return l
}

// tracks reports whether a fragment holds any of the tracking parameters that a query may.
func tracks(fragment string) bool {
	parameters := strings.FieldsFunc(fragment, func(r rune) bool { return strings.ContainsRune("&;#?", r) })
	probe := "fragment/?" + strings.Join(parameters, "&")
	return text.Identity("http://"+probe) != probe
}

// keys returns the keys under which a locator may be stored: with and without "www.".
func (l locator) keys(kind string) []int64 {
	switch bare := strings.TrimPrefix(l.identity, "www."); {
	case l.identity == "":
		return nil
	case l.isURL:
		return []int64{digest(kind, bare), digest(kind, "www."+bare)}
	default:
		return []int64{digest(kind, l.identity)}
	}
}

func (l locator) host() string {
	host, _, _ := strings.Cut(l.name, "/")
	return host
}

// afterHost returns the path, query and anchor.
func (l locator) afterHost() string { return l.name[len(l.host()):] }

func (l locator) path() string {
	path := l.afterHost()
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return strings.TrimSuffix(path, "/")
}

// slug returns the last segment of the path.
func (l locator) slug() string {
	path := l.path()
	return path[strings.LastIndexByte(path, '/')+1:]
}
