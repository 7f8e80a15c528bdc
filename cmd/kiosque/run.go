package main

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, a *app) error {
	if err := a.openGate(ctx); err != nil {
		return err
	}
	done, err := a.drain(ctx, press.Selection{})
	if err != nil {
		return err
	}
	return show(a.out, done, done.describe)
}
