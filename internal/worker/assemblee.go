package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/gate"
	"github.com/kiosque/kiosque/internal/official"
	"github.com/kiosque/kiosque/internal/official/assemblee"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// sourcePhotos is scheduled apart from the archives: at one every 30 s, the photos take hours.
const sourcePhotos press.SourceName = "assemblee photos"

func (r *reading) readAssemblee(ctx context.Context) error {
	var failures []error
	for _, part := range []struct {
		name, path string
		load       func(*store.Store, *assemblee.Archive) (int, error)
	}{
		{"deputies", assemblee.DeputiesPath, func(tx *store.Store, a *assemblee.Archive) (int, error) { return tx.LoadDeputies(ctx, a.Deputies()) }},
		{"votes", assemblee.VotesPath, func(tx *store.Store, a *assemblee.Archive) (int, error) { return tx.LoadVotes(ctx, a.Votes()) }},
		{"laws", assemblee.LawsPath, func(tx *store.Store, a *assemblee.Archive) (int, error) { return tx.LoadLaws(ctx, a.Laws()) }},
	} {
		err := r.loadArchive(ctx, strings.TrimRight(r.url(), "/")+"/"+part.path, part.load)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", part.name, err))
		}
		if _, stopped := errors.AsType[*gate.Stop](err); stopped {
			break
		}
	}
	return errors.Join(append(failures, ourFault(r.Store.WakeSources(ctx, sourcePhotos)))...)
}

// loadArchive stores an archive whole, with its ETag, or not at all.
func (r *reading) loadArchive(ctx context.Context, address string, load func(*store.Store, *assemblee.Archive) (int, error)) error {
	etag, err := r.Store.ArchiveTag(ctx, address)
	if err != nil {
		return ourFault(err)
	}
	archive, err := assemblee.Download(ctx, r.bulkClient(), address, etag)
	if errors.Is(err, assemblee.ErrUnchanged) {
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	err = r.Store.InTx(ctx, func(tx *store.Store) error {
		n, err := load(tx, archive)
		if r.run.Records += n; err != nil {
			return err
		}
		return tx.SaveArchiveTag(ctx, address, archive.ETag)
	})
	if errors.Is(err, official.ErrFormat) {
		return err
	}
	return ourFault(err)
}

// readPhotos fetches missing photos for as long as none needs a long wait, and leaves the rest to its next run.
func (r *reading) readPhotos(ctx context.Context) error {
	purpose := r.purpose(press.KindOpenData)
	r.idle = true
	for started := time.Now(); time.Since(started) < passBudget; {
		deputy, err := r.Store.NextPhoto(ctx, r.Store.Now().Add(-lookupEvery))
		if errors.Is(err, press.ErrNotFound) {
			return nil
		}
		if err != nil {
			return ourFault(err)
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
		_, missing := errors.AsType[*official.StatusError](err)
		if err != nil && !missing && !errors.Is(err, official.ErrFormat) {
			return err
		}
		if r.idle = false; err == nil {
			r.run.Records++
		} else {
			image = nil
		}
		if err := r.Store.SavePhoto(ctx, deputy, image); err != nil {
			return ourFault(err)
		}
	}
	r.resumeIn = time.Second
	return nil
}
