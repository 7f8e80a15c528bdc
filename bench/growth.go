package main

import "context"

const manyPolledSites = 10 * polledSites

// growth compares what a site costs in each round of polling, among few sites and among many.
func (b *bench) growth(ctx context.Context) error {
	few, err := b.millisecondsPerSite(ctx, polledSites)
	if err != nil {
		return err
	}
	many, err := b.millisecondsPerSite(ctx, manyPolledSites)
	if err != nil {
		return err
	}
	b.row("CPU per site\tAmong %d\tAmong %d\tChange", polledSites, manyPolledSites)
	for i, round := range rounds {
		b.row("%s\t%.2f ms\t%.2f ms\t%+.0f%%", round.name, few[i], many[i], 100*(many[i]/few[i]-1))
	}
	return nil
}

func (b *bench) millisecondsPerSite(ctx context.Context, n int) (byRound []float64, err error) {
	press, err := listen(n, 0)
	if err != nil {
		return nil, err
	}
	defer press.close()
	kiosque, err := b.following(ctx, press)
	if err != nil {
		return nil, err
	}
	defer kiosque.close()
	for _, round := range rounds {
		press.publish(round.first, itemsPerFeed)
		spent, err := refreshAll(ctx, kiosque, n, round)
		if err != nil {
			return nil, err
		}
		byRound = append(byRound, 1000*spent.cpu().Seconds()/float64(n))
	}
	return byRound, nil
}
