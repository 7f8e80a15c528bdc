package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kiosque/kiosque/internal/press"
)

// A document takes several times its size to parse and store, and hundreds of passes run at once,
// so the passes of a process share one budget of bytes. None waits for it with a request open, since
// the wait would count against the request's time (P3): the answer goes to a temporary file first.
// A pass then asks once, for a known size, while it holds nothing, so no two can block each other.
const (
	// byteBudget is the total size of the documents in memory. One that is larger has it all to itself.
	byteBudget = 12 << 20
	// freeBytes is how much a pass may read without the budget, so that ordinary feeds never queue.
	freeBytes = 128 << 10
)

// wholeLimit returns the most that the reader of a whole document accepts. It returns 0 for what
// must be read as it arrives: a preview stops at the end of the head, a policy file keeps the
// lease until it is saved, and a source's reader has its own limits.
func (x *exchange) wholeLimit() int64 {
	switch kind := x.hop.Kind; {
	case x.client.purpose.Source != "", kind == press.KindPreview, kind == press.KindRobots, kind == press.KindTDMRep:
		return 0
	case kind == press.KindFeed, kind == press.KindSitemap:
		return 20 << 20
	default:
		return 5 << 20
	}
}

// Read gives the reader the answer, once there is room for it.
func (x *exchange) Read(p []byte) (int, error) {
	if limit := x.wholeLimit(); x.err == nil && x.rest == nil && limit > 0 && x.answer.Bytes > freeBytes {
		x.err = x.setAside(limit)
	}
	if x.err != nil {
		return 0, x.err
	}
	if x.rest == nil {
		return x.receive(p)
	}
	n, err := x.rest.Read(p)
	if limit := x.wholeLimit(); errors.Is(err, io.EOF) && x.answer.Bytes > limit {
		err = &Failure{Err: fmt.Errorf("the document is larger than the limit of %d MiB", limit>>20)}
	}
	return n, err
}

// setAside receives the rest of the answer, up to one byte past limit, ends the request and waits for room.
func (x *exchange) setAside(limit int64) error {
	if err := x.receiveRest(limit + 1 - x.answer.Bytes); err != nil {
		return err
	}
	if err := x.end(); err != nil {
		return err
	}
	share := min(x.answer.Bytes, byteBudget)
	if bytes.HasPrefix(x.scanner.seen, []byte("\x1f\x8b")) {
		share = byteBudget // a gzip file may unpack to any size
	}
	// Even during a shutdown, what was received is stored.
	return x.client.pass.take(context.WithoutCancel(x.ctx), share)
}

func (x *exchange) receiveRest(most int64) error {
	held := newSpool()
	_, err := io.Copy(held, io.LimitReader(readerFunc(x.receive), most))
	x.rest = held.content()
	if g := x.client.pass.gate; held.fault != nil {
		g.logger.Error("a large document waits in memory: set TMPDIR to a writable folder that has room", "error", held.fault)
		if g.observeFault != nil {
			g.observeFault(held.fault)
		}
	}
	return err
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

// take waits for a share of the budget, in place of any that the pass had.
func (p *Pass) take(ctx context.Context, share int64) error {
	p.Done()
	if err := p.gate.budget.Acquire(ctx, share); err != nil {
		return err
	}
	p.share = share
	return nil
}

// Done says that the pass no longer holds the document that it last fetched. Its next request says so too.
func (p *Pass) Done() {
	if p.share > 0 {
		p.gate.budget.Release(p.share)
		p.share = 0
	}
}
