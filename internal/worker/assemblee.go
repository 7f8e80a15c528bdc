package worker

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

// sourcePhotos is scheduled apart from the archives: at one every 30 s, the photos take hours.
const sourcePhotos press.SourceName = "assemblee photos"

func (r *reading) readAssemblee(ctx context.Context) error {
	var failures []error
	for _, part := range []struct {
		name, path string
		load       func(*pg.Tx, *assemblee.Archive) (int, error)
	}{
		{"deputies", assemblee.DeputiesPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) {
			return registerdb.LoadDeputies(ctx, tx, a.Deputies())
		}},
		{"votes", assemblee.VotesPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) { return registerdb.LoadVotes(ctx, tx, a.Votes()) }},
		{"laws", assemblee.LawsPath, func(tx *pg.Tx, a *assemblee.Archive) (int, error) { return registerdb.LoadLaws(ctx, tx, a.Laws()) }},
	} {
		err := r.loadArchive(ctx, strings.TrimRight(r.url(), "/")+"/"+part.path, part.load)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", part.name, err))
		}
		if _, stopped := errors.AsType[*gate.Stop](err); stopped {
			break
		}
	}
	return errors.Join(append(failures, gate.LedgerError(registerdb.WakeSources(ctx, r.Store, sourcePhotos)))...)
}

// loadArchive stores an archive whole, with its ETag, or not at all.
func (r *reading) loadArchive(ctx context.Context, address string, load func(*pg.Tx, *assemblee.Archive) (int, error)) error {
	etag, err := registerdb.ArchiveTag(ctx, r.Store, address)
	if err != nil {
		return gate.LedgerError(err)
	}
	archive, err := assemblee.Download(ctx, r.bulkClient(), address, etag)
	if errors.Is(err, assemblee.ErrUnchanged) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	err = r.Store.InTx(ctx, func(tx *pg.Tx) error {
		n, err := load(tx, archive)
		if r.run.Records += n; err != nil {
			return err
		}
		return registerdb.SaveArchiveTag(ctx, tx, address, archive.ETag)
	})
	if errors.Is(err, registers.ErrFormat) {
		return err
	}
	return gate.LedgerError(err)
}

// photoBudget is how long one reading of the photos may last.
const photoBudget = 45 * time.Second

// readPhotos fetches missing photos for as long as none needs a long wait, and leaves the rest to its next run.
func (r *reading) readPhotos(ctx context.Context) error {
	purpose := r.purpose(press.KindOpenData)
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
			if purpose.Trail = client.Resume(); len(purpose.Trail.Hops) == 0 {
				r.resumeIn = wait.Delay
				return nil
			}
			// A redirect is seen through, or its first hop would be all that is ever asked for.
			image, err = assemblee.Photo(ctx, r.gate.SourceClient(purpose), r.url(), deputy)
		}
		_, missing := errors.AsType[*registers.StatusError](err)
		if err != nil && !missing && !errors.Is(err, registers.ErrFormat) {
			return err
		}
		if r.idle = false; err == nil {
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
