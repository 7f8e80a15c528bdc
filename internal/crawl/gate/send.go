package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"code.dny.dev/ssrf"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/tdmrep"
)

// exchange is one admitted request, from connection to release. It is also the response's body.
type exchange struct {
	client  *Client
	hop     hop
	lease   lease
	ctx     context.Context // ends at the lease's deadline
	cancel  context.CancelFunc
	started time.Time

	conn    *http.ClientConn
	body    io.ReadCloser
	rest    io.ReadCloser // the end of a large body, once set aside
	scanner challengeScanner
	answer  crawl.Answer
	err     error // what the reader is told from now on
	closed  bool

	sightings []crawl.Sighting // recorded once the request has ended, so as to take none of its time
}

func (c *Client) send(original *http.Request, next hop, granted lease) (*http.Response, error) {
	// A request that has begun runs to its end even during a shutdown: it is short, and an
	// article has no second visit.
	ctx := original.Context()
	if !c.purpose.Bulk {
		ctx = context.WithoutCancel(ctx)
	}
	ctx, cancel := context.WithDeadline(ctx, granted.deadline)
	x := &exchange{client: c, hop: next, lease: granted, ctx: ctx, cancel: cancel, started: time.Now()}
	c.pass.requests++

	resp, err := x.roundTrip(c.newRequest(ctx, original, next))
	if err == nil {
		x.noteReservation(resp)
		err = x.judgeAnswer(resp)
	}
	if err != nil {
		x.err = err
		return nil, errors.Join(err, x.Close())
	}
	resp.Body = x
	return resp, nil
}

func (c *Client) newRequest(ctx context.Context, original *http.Request, next hop) *http.Request {
	req := original.Clone(ctx)
	req.URL, req.Host = next.url, ""
	req.Header.Set("User-Agent", c.pass.gate.conduct.UserAgent())
	for _, cookie := range c.pass.cookies.Cookies(next.url) {
		req.AddCookie(cookie)
	}
	return req
}

func (x *exchange) roundTrip(req *http.Request) (*http.Response, error) {
	g := x.client.pass.gate
	if g.sign != nil {
		if err := g.sign(req); err != nil {
			return nil, &Failure{Err: fmt.Errorf("sign the request: %w", err)}
		}
	}
	var err error
	if x.conn, err = g.network.connect(x.ctx, x.hop.Kind, req.URL); err != nil {
		return nil, x.failure(err)
	}
	resp, err := x.conn.RoundTrip(req)
	if err != nil {
		return nil, x.failure(err)
	}
	resp.Request = req
	x.body, x.answer.Status = resp.Body, resp.StatusCode
	x.client.pass.cookies.SetCookies(req.URL, resp.Cookies())
	return resp, nil
}

// failure names the cause of a network error.
func (x *exchange) failure(err error) error {
	if failed, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Failure{Transient: true, Err: certificateFault(failed)}
	}
	switch {
	case errors.Is(err, ssrf.ErrProhibitedIP):
		return &Failure{Err: privateAddressError(x.hop.Host)}
	case errors.Is(x.ctx.Err(), context.Canceled):
		err = errors.New("the bot stopped before the end of the answer")
	case x.ctx.Err() != nil || !time.Now().Before(x.lease.deadline):
		err = fmt.Errorf("timeout: no complete answer within %s (rule P3)", x.client.timeout())
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		// Not wrapped: a reader must not take a dropped connection for the end of a document.
		err = errors.New("the connection closed before the end of the answer")
	}
	return &Failure{Transient: true, Err: err}
}

// noteReservation notes the tdm-reservation header, which counts on any response (T1).
func (x *exchange) noteReservation(resp *http.Response) {
	c := x.client
	signal := tdmrep.FromHeader(resp.Header)
	reserved := signal.Reservation == tdmrep.Reserved
	// A page reached by a redirect may be a consent wall, so its lack of the header lifts no reservation (T4).
	readWithout := resp.StatusCode == http.StatusOK && (!isPage(x.hop.Kind) || len(c.trail.Hops) == 1)
	if !reserved && (!c.reserved || !readWithout) {
		return
	}
	hosts := []string{x.hop.Host}
	// The header of a feed that is hosted elsewhere also counts for its outlet's own site.
	home := x.hop.Home
	isFeed := slices.Contains(press.PartFeeds.Kinds(), x.hop.Kind)
	if isFeed && home != "" && press.SiteOfHost(home) != x.hop.Site {
		hosts = append(hosts, home)
	}
	for _, host := range hosts {
		x.sightings = append(x.sightings, crawl.Sighting{
			Site: press.SiteOfHost(host), Host: host, Via: crawl.ViaHeader, Source: string(x.hop.Kind),
			Reserved: reserved, PolicyURL: signal.Policy,
		})
	}
	c.reserved = c.reserved || reserved
}

func (x *exchange) recordSightings() error {
	g := x.client.pass.gate
	for _, sighting := range x.sightings {
		if err := g.Record(x.ctx, sighting); err != nil {
			// Readers may drop the error of a Close.
			g.logger.Error("cannot record a reservation", "site", sighting.Site, "error", err)
			return err
		}
	}
	return nil
}

// receive counts what the site sends, and turns a challenge page into a refusal.
func (x *exchange) receive(p []byte) (int, error) {
	n, err := x.body.Read(p)
	x.answer.Bytes += int64(n)
	if vendor := x.scanner.scan(p[:n]); vendor != "" {
		x.err = x.refuse("anti-bot challenge (" + vendor + ")")
		return 0, x.err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		x.err = x.failure(err)
		return n, x.err
	}
	return n, err
}

// Close ends the request, and drops what was set aside.
func (x *exchange) Close() error {
	if x.rest != nil {
		_ = x.rest.Close() // it has no name, and nobody will read it again
	}
	return x.end()
}

// end cuts the connection, and only then releases the site.
func (x *exchange) end() error {
	if x.closed {
		return nil
	}
	x.closed = true
	x.cancel()
	// Neither can fail in a way that matters: the connection is gone either way.
	if x.conn != nil {
		_ = x.conn.Close()
	}
	if x.body != nil {
		_ = x.body.Close()
	}
	x.answer.Duration = time.Since(x.started)
	x.countFailure()
	return errors.Join(x.recordSightings(), x.release())
}

func (x *exchange) countFailure() {
	pass := x.client.pass
	if x.hop.Site != pass.site {
		return
	}
	// A resumed download that is cut again has still advanced.
	advanced := x.answer.Status == http.StatusPartialContent && x.client.purpose.Bulk && x.answer.Bytes > 0
	if failure, ok := errors.AsType[*Failure](x.err); ok && failure.Transient && !advanced {
		pass.failures++
	} else if !isRedirect(x.answer.Status) {
		pass.failures = 0
	}
}

func (x *exchange) release() error {
	g := x.client.pass.gate
	if stop, ok := errors.AsType[*Stop](x.err); ok {
		x.answer.Rule, x.answer.Detail = stop.Rule, stop.Reason
	} else if x.err != nil {
		x.answer.Detail = text.Truncate(text.Clean(x.err.Error()), 300)
	}
	if x.succeeded() {
		x.answer.Served = x.asked()
	}
	write := func(ctx context.Context) error { return g.ledger.Release(ctx, x.lease.Ticket, x.answer) }
	err := write(context.WithoutCancel(x.ctx))
	if err != nil && len(x.answer.Holds) > 0 {
		err = persist(x.ctx, write)
	}
	if err != nil {
		// Readers may drop the error of a Close. The lease runs out by itself.
		g.logger.Error("cannot release a site", "site", x.hop.Site, "error", err)
		return LedgerError(err)
	}
	return nil
}
