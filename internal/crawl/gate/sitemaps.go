package gate

import (
	"context"
	"net/url"

	"github.com/kiosque/kiosque/internal/press"
)

// Sitemaps returns the sitemaps that an origin's robots.txt lists. It asks for that file only if
// our copy is stale, and returns a *Stop if the file cannot be read.
func (c *Client) Sitemaps(ctx context.Context, address *url.URL) ([]string, error) {
	robots, err := c.policyFile(ctx, fileKey{press.OriginOf(address), press.KindRobots})
	if err != nil {
		return nil, err
	}
	if stop := c.judgeUnread(press.KindSitemap, robots); stop != nil {
		return nil, stop
	}
	return robots.rules.Sitemaps(), nil
}
