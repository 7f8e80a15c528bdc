package main

import (
	"context"
	"fmt"
)

const (
	polledSites  = 300
	itemsPerFeed = 50
	searchable   = `SELECT count(*) FROM articles WHERE words @@ '` + everywhere + `'::tsquery`
)

var pollFeeds = []string{"refresh", "--all", "--only", "feeds"}

// polling has Kiosque and Miniflux read the same feeds, and compares the CPU that they use.
func (b *bench) polling(ctx context.Context) error {
	press, err := listen(polledSites, 0)
	if err != nil {
		return err
	}
	defer press.close()
	kiosque, err := b.newKiosque(ctx, "KIOSQUE_SPACING=1ms")
	if err != nil {
		return err
	}
	defer kiosque.close()
	if err := press.addTo(ctx, kiosque); err != nil {
		return err
	}
	var rival miniflux
	if b.miniflux != "" {
		if rival, err = b.newMiniflux(ctx); err != nil {
			return err
		}
		defer rival.close()
		if err := rival.subscribe(ctx, press); err != nil {
			return err
		}
	}

	b.row("Polling %d feeds of %d items\tKiosque + PostgreSQL\tMiniflux + PostgreSQL\tRatio", polledSites, itemsPerFeed)
	for _, round := range []struct {
		name  string
		first int
	}{{"First read", 0}, {"5 new items per feed", 5}, {"Nothing new (304)", 5}} {
		press.publish(round.first, itemsPerFeed)
		articles := polledSites * (round.first + itemsPerFeed)
		ours, err := pollAll(ctx, kiosque, polledSites, articles)
		if err != nil {
			return err
		}
		comparison := "not given\t"
		if b.miniflux != "" {
			theirs, err := rival.pollAll(ctx, articles)
			if err != nil {
				return err
			}
			comparison = fmt.Sprintf("%s\t%.1f×", theirs, theirs.cpu().Seconds()/ours.cpu().Seconds())
		}
		b.row("%s\t%s\t%s", round.name, ours, comparison)
	}
	return nil
}

// pollAll has Kiosque read every feed, and checks the result.
func pollAll(ctx context.Context, kiosque program, feeds, articles int) (cost, error) {
	spent, err := kiosque.run(ctx, pollFeeds...)
	if err != nil {
		return spent, err
	}
	const justRead = `SELECT count(*) FROM feeds WHERE last_success_at >= (SELECT max(requested_at) FROM refreshes)`
	if err := kiosque.expect(ctx, justRead, feeds); err != nil {
		return spent, err
	}
	return spent, kiosque.expect(ctx, searchable, articles)
}
