package crawl

import (
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Validators are what a server gave to recognise a version of a document.
type Validators struct {
	ETag         string `json:"etag"`
	LastModified string `json:"last_modified"`
}

// SitemapPoll is a poll of a sitemap. It takes one document at a time, and is stored in between so that
// it can wait for the site's turn. Between two polls only Known is set.
type SitemapPoll struct {
	// Known has the validators of the news sitemaps that the last poll read.
	Known map[string]Validators `json:"known"`

	Queue        []string              `json:"queue"`
	Asked        []string              `json:"asked"`
	Read         map[string]Validators `json:"read"` // the news sitemaps among those asked
	Changed      bool                  `json:"changed"`
	Added        int                   `json:"added"`
	Overlap      bool                  `json:"overlap"` // some article was known already
	NewestItemAt time.Time             `json:"newest_item_at,omitzero"`
	Warnings     []string              `json:"warnings"`
}

// Enqueue puts documents at the head of the queue, within the number of requests that one poll
// may make, and reports whether any had to be left out.
func (p *SitemapPoll) Enqueue(addresses []string) (full bool) {
	var queue []string
	for _, address := range slices.Concat(addresses, p.Queue) {
		if slices.Contains(p.Asked, address) || slices.Contains(queue, address) {
			continue
		}
		if len(p.Asked)+len(queue) >= press.MaxSitemapRequests {
			full = true
			break
		}
		queue = append(queue, address)
	}
	p.Queue = queue
	return full
}
