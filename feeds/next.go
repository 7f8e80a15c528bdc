package feeds

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mmcdole/gofeed/atom"
	ext "github.com/mmcdole/gofeed/extensions"

	"github.com/kiosque/kiosque/internal/text"
)

// nextPage returns the address of the page that follows the one at address, or "".
func (c channel) nextPage(base, address *url.URL) string {
	next, err := text.Address(base, c.next)
	switch {
	case err == nil && address != nil && text.Identity(next) == text.Identity(address.String()):
		return ""
	case err == nil:
		return next
	case address != nil && strings.Contains(strings.ToLower(c.generator), "wordpress"):
		return nextWordPressPage(*address)
	default:
		return ""
	}
}

// nextWordPressPage leaves the other parameters as they are written.
func nextWordPressPage(address url.URL) string {
	page, _ := strconv.ParseInt(address.Query().Get("paged"), 10, 32) // WordPress too takes nonsense for the first page.
	kept := slices.DeleteFunc(strings.Split(address.RawQuery, "&"), func(parameter string) bool {
		return parameter == "" || strings.HasPrefix(parameter, "paged=")
	})
	address.RawQuery = strings.Join(append(kept, "paged="+strconv.FormatInt(max(page, 1)+1, 10)), "&")
	address.Fragment = ""
	return address.String()
}

func atomNextLink(links []*atom.Link) string {
	for _, link := range links {
		if link.Rel == "next" {
			return link.Href
		}
	}
	return ""
}

// rssNextLink looks under every prefix: Atom's is written atom, atom10 or a10.
func rssNextLink(extensions ext.Extensions) string {
	for _, prefix := range slices.Sorted(maps.Keys(extensions)) {
		for _, link := range extensions[prefix]["link"] {
			if link.Attrs["rel"] == "next" {
				return link.Attrs["href"]
			}
		}
	}
	return ""
}
