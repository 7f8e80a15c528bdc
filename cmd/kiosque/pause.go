package main

import "context"

// outletChange is the arguments of a command that changes one outlet.
type outletChange struct {
	Slug   string `arg:"" help:"The outlet's slug."`
	Reason string `help:"Why, for the record."`
}

type pauseCommand outletChange

func (c pauseCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.SetPaused(ctx, c.Slug, true, c.Reason) }, "Paused "+c.Slug+".")
}

type resumeCommand outletChange

func (c resumeCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.SetPaused(ctx, c.Slug, false, c.Reason) }, "Resumed "+c.Slug+".")
}
