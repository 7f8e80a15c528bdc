package gate

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// Client fetches one document under the rules. Its errors, and those of the body that it
// returns, are a *Stop, a *Wait, a *Failure or an ErrLedger. The site stays leased until the
// body is closed.
type Client struct {
	pass    *Pass
	purpose Purpose

	trail       crawl.Trail
	unsent      bool // the last hop of trail has not been requested
	robots      *policy.Robots
	tdmKnown    bool
	reserved    bool
	formerHomes []string
	cookieSite  string            // a site that set a cookie in a redirect; the cookie lasts only as long as the pass
	bounced     bool              // the last redirect led back to an address already requested
	replaces    *crawl.PolicyFile // the stale copy, when the document is a policy file
}

// hop is one address on the way to a document.
type hop struct {
	crawl.Attempt
	url *url.URL
}

// Do sends req, following redirects itself so that every rule applies at every hop.
func (c *Client) Do(req *http.Request) (*http.Response, error) {
	c.pass.Done()
	c.trail = c.purpose.Trail
	if len(c.trail.Hops) == 0 || c.trail.Hops[0] != req.URL.String() {
		c.trail = crawl.Trail{Hops: []string{req.URL.String()}}
	}
	for {
		next, err := c.nextHop()
		if err != nil {
			return nil, err
		}
		c.unsent = true
		lease, err := c.admit(req.Context(), next)
		if err != nil {
			return nil, err
		}
		c.unsent = false
		resp, err := c.send(req, next, lease)
		if err != nil || !isRedirect(resp.StatusCode) {
			return resp, err
		}
		if err := resp.Body.Close(); err != nil {
			return nil, err
		}
		if err := c.follow(next, resp); err != nil {
			return nil, &Failure{Err: err}
		}
	}
}

// Resume returns the trail to give to a later Purpose, if Do stopped between two hops.
func (c *Client) Resume() crawl.Trail {
	if c.unsent && len(c.trail.Hops) > 1 {
		return c.trail
	}
	return crawl.Trail{}
}

// Address returns where the last request ended, after its redirects.
func (c *Client) Address() string { return c.trail.Hops[len(c.trail.Hops)-1] }

// MovedTo returns where the document was found, if only permanent redirects led there.
func (c *Client) MovedTo() string {
	if len(c.trail.Hops) < 2 || c.trail.Temporary {
		return ""
	}
	return c.Address()
}

// Evidence returns what the gate knows of the last page's origin, for deciding what a preview may keep.
func (c *Client) Evidence(page *url.URL) policy.Evidence {
	conduct := c.pass.gate.conduct
	evidence := policy.Evidence{
		BotName: conduct.BotName, URL: page, Now: c.pass.gate.now(), Robots: c.robots,
		TDM: policy.TDMUnknown, Stops: policy.StopsDescription,
	}
	if conduct.StopsImages {
		evidence.Stops = policy.StopsPreview
	}
	if c.reserved {
		evidence.TDM = policy.TDMReserved
	} else if c.tdmKnown {
		evidence.TDM = policy.TDMNone
	}
	return evidence
}

func (c *Client) nextHop() (hop, error) {
	earlier, address := c.trail.Hops[:len(c.trail.Hops)-1], c.Address()
	u, err := url.Parse(address)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" {
		return hop{}, &Failure{Err: fmt.Errorf("%.100q is not an http or https address", address)}
	}
	u.Fragment, u.RawFragment = "", ""
	host, home := press.CanonicalHost(u.Hostname()), press.PlaceOf(c.purpose.Home)
	next := hop{url: u, Attempt: crawl.Attempt{
		Kind: c.purpose.Kind, URL: u.String(), Host: host, Site: press.SiteOfHost(host),
		Home: home.Host(), HomePath: home.Path(), Start: cmp.Or(c.purpose.Feed, c.trail.Hops[0]),
	}}
	if c.purpose.Kind == press.KindPreview || c.purpose.Once {
		next.Visit = text.Identity(address)
		// A redirect to https, or off a tracking parameter, continues the visit. It is recorded
		// under its exact spelling, so that not even a crash can send it twice.
		if slices.ContainsFunc(earlier, func(a string) bool { return text.Identity(a) == next.Visit }) {
			next.Visit = next.URL
		}
	}
	return next, nil
}

func isRedirect(status int) bool {
	return isPermanentRedirect(status) ||
		status == http.StatusFound || status == http.StatusSeeOther || status == http.StatusTemporaryRedirect
}

func isPermanentRedirect(status int) bool {
	return status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect
}

// follow adds a redirect's target to the trail.
func (c *Client) follow(from hop, resp *http.Response) error {
	location := resp.Header.Get("Location")
	if location == "" {
		return errors.New("redirect with no Location")
	}
	target, err := text.Address(from.url, location)
	if err != nil {
		return fmt.Errorf("unusable redirect: %w", err)
	}
	if c.purpose.Kind == press.KindKeyedAPI {
		return fmt.Errorf("redirect to %s not followed, since the request carries credentials", press.HostOf(target))
	}
	// Some sites set a cookie and redirect to the same address. That is followed, except for an
	// article, which is asked for only once.
	bounce := len(resp.Cookies()) > 0 && c.purpose.Kind != press.KindPreview
	revisit := target == from.URL || slices.Contains(c.trail.Hops, target)
	if revisit && (!bounce || len(c.trail.Hops) > press.MaxRedirects) {
		return fmt.Errorf("redirect loop through %s", target)
	}
	if len(c.trail.Hops) > press.MaxRedirects {
		return fmt.Errorf("more than %d redirects, or a redirect loop, ending at %s", press.MaxRedirects, target)
	}
	c.bounced = revisit
	if bounce {
		c.cookieSite = from.Site
	}
	c.trail = crawl.Trail{
		Hops:      append(slices.Clip(c.trail.Hops), target),
		Temporary: c.trail.Temporary || !isPermanentRedirect(resp.StatusCode),
	}
	return nil
}
