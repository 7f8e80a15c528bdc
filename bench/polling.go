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

// round is one poll of every feed.
type round struct {
	name  string
	first int // the number of each feed's oldest item
}

var rounds = []round{{"First read", 0}, {"5 new items per feed", 5}, {"Nothing new (304)", 5}}

// articles returns how many articles some sites have published by the end of the round.
func (r round) articles(sites int) int { return sites * (r.first + itemsPerFeed) }

// polling has Kiosque and Miniflux read the same feeds, and compares the CPU that they use.
func (b *bench) polling(ctx context.Context) error {
	press, err := listen(polledSites, 0)
	if err != nil {
		return err
	}
	defer press.close()
	kiosque, err := b.following(ctx, press)
	if err != nil {
		return err
	}
	defer kiosque.close()
	return b.compare(ctx, "Polling", press, func(r round) (cost, error) { return refreshAll(ctx, kiosque, polledSites, r) })
}

// following returns a Kiosque that has imported some sites, and hardly waits between two requests.
func (b *bench) following(ctx context.Context, press sites) (program, error) {
	kiosque, err := b.newKiosque(ctx, append(press.trust, "KIOSQUE_SPACING=1ms")...)
	if err != nil {
		return program{}, err
	}
	if err := press.addTo(ctx, kiosque); err != nil {
		kiosque.close()
		return program{}, err
	}
	return kiosque, nil
}

// compare sets what each round costs Kiosque beside what it costs Miniflux.
func (b *bench) compare(ctx context.Context, title string, press sites, poll func(round) (cost, error)) (err error) {
	var rival miniflux
	if b.miniflux != "" {
		if rival, err = b.newMiniflux(ctx, press.trust); err != nil {
			return err
		}
		defer rival.close()
		if err := rival.subscribe(ctx, press); err != nil {
			return err
		}
	}

	b.row("%s: %d feeds of %d items\tKiosque + PostgreSQL\tMiniflux + PostgreSQL\tRatio", title, polledSites, itemsPerFeed)
	for _, round := range rounds {
		press.publish(round.first, itemsPerFeed)
		ours, err := poll(round)
		if err != nil {
			return err
		}
		comparison := "not given\t"
		if b.miniflux != "" {
			theirs, err := rival.pollAll(ctx, round.articles(polledSites))
			if err != nil {
				return err
			}
			comparison = fmt.Sprintf("%s\t%.1f×", theirs, theirs.cpu().Seconds()/ours.cpu().Seconds())
		}
		b.row("%s\t%s\t%s", round.name, ours, comparison)
	}
	return nil
}

// refreshAll has Kiosque read every feed, and checks the result.
func refreshAll(ctx context.Context, kiosque program, feeds int, r round) (cost, error) {
	spent, err := kiosque.run(ctx, "refresh", "--all", "--only", "feeds")
	if err != nil {
		return spent, err
	}
	const justRead = `SELECT count(*) FROM feeds WHERE last_success_at >= (SELECT max(requested_at) FROM refreshes)`
	if err := kiosque.expect(ctx, justRead, feeds); err != nil {
		return spent, err
	}
	return spent, kiosque.expect(ctx, searchable, r.articles(feeds))
}
