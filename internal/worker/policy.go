package worker

import (
	"context"
	"errors"

	"github.com/kiosque/kiosque/internal/gate"
	"github.com/kiosque/kiosque/internal/press"
)

// checkPolicy reads an outlet's two policy files, even when no page calls for them (T1).
func (p *pass) checkPolicy(ctx context.Context, task press.Task) error {
	save := func(result press.Result) error { return p.Store.FinishTask(lasting(ctx), task, result) }
	err := p.gate.CheckPolicy(ctx, task.URL, task.UrgentSince)
	// On a closed site, robots.txt alone is the whole check.
	if stop, ok := errors.AsType[*gate.Stop](err); err != nil && (!ok || stop.Rule != press.RuleBan) {
		return p.settle(ctx, task, press.Trail{}, err, save)
	}
	result := p.routine(task, press.OutcomeRead)
	if err := save(result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}
