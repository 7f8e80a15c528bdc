package main

import "context"

type removeCommand outletChange

func (c removeCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.Remove(ctx, c.Slug, c.Reason) }, "Removed "+c.Slug+", with its feeds and articles.")
}
