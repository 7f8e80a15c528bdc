package reading

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func (r *reading) readAssemblee(ctx context.Context) error {
	var failures []error
	for _, part := range []struct {
		name, path string
		load       func(*pg.Tx, *assemblee.Archive) (int, error)
	}{
		{"deputies", assemblee.DeputiesPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) {
			return registerdb.LoadDeputies(ctx, tx, a.Deputies())
		}},
		{"votes", assemblee.VotesPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) {
			return registerdb.LoadVotes(ctx, tx, a.Votes())
		}},
		{"laws", assemblee.LawsPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) {
			return registerdb.LoadLaws(ctx, tx, a.Laws())
		}},
	} {
		err := r.loadArchive(ctx, strings.TrimRight(r.url(), "/")+"/"+part.path, part.load)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", part.name, err))
		}
		if _, stopped := errors.AsType[*gate.Stop](err); stopped {
			break
		}
	}
	return errors.Join(append(failures, gate.LedgerError(registerdb.WakeSources(ctx, r.Store, assemblee.Photos.Name)))...)
}

// loadArchive stores an archive whole, with its ETag, or not at all.
func (r *reading) loadArchive(ctx context.Context, address string, load func(*pg.Tx, *assemblee.Archive) (int, error)) error {
	etag, err := registerdb.ArchiveTag(ctx, r.Store, address)
	if err != nil {
		return gate.LedgerError(err)
	}
	archive, err := assemblee.Download(ctx, r.client(), address, etag)
	if errors.Is(err, assemblee.ErrUnchanged) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	var records int
	err = r.Store.InTx(ctx, func(tx *pg.Tx) (err error) {
		if records, err = load(tx, archive); err != nil {
			return err
		}
		return registerdb.SaveArchiveTag(ctx, tx, address, archive.ETag)
	})
	r.run.Records += records
	if errors.Is(err, registers.ErrFormat) {
		return err
	}
	return gate.LedgerError(err)
}

// photoBudget is how long one reading of the photos may last.
const photoBudget = 45 * time.Second

// readPhotos fetches missing photos for as long as none needs a long wait, and leaves the rest to its next run.
func (r *reading) readPhotos(ctx context.Context) error {
	purpose := r.purpose()
	r.idle = true
	for started := time.Now(); time.Since(started) < photoBudget; {
		deputy, err := registerdb.NextPhoto(ctx, r.Store, r.Store.Now().Add(-lookupEvery))
		if errors.Is(err, press.ErrNotFound) {
			return nil
		}
		if err != nil {
			return gate.LedgerError(err)
		}
		client := r.gate.Client(purpose)
		image, err := assemblee.Photo(ctx, client, r.url(), deputy)
		if wait, ok := errors.AsType[*gate.Wait](err); ok {
			purpose.Trail = client.Resume()
			if len(purpose.Trail.Hops) == 0 {
				r.resumeIn = wait.Delay
				return nil
			}
			// The wait came after a redirect. Waiting here keeps each run from starting over at the first address.
			image, err = assemblee.Photo(ctx, r.gate.SourceClient(purpose), r.url(), deputy)
		}
		_, missing := errors.AsType[*registers.StatusError](err)
		if err != nil && !missing && !errors.Is(err, registers.ErrFormat) {
			return err
		}
		r.idle = false
		if err == nil {
			r.run.Records++
		} else {
			image = nil
		}
		if err := registerdb.SavePhoto(ctx, r.Store, deputy, image); err != nil {
			return gate.LedgerError(err)
		}
	}
	r.resumeIn = time.Second
	return nil
}
