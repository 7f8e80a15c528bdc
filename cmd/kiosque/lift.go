package main

import "context"

type liftCommand struct {
	Domain string `arg:"" help:"The site that refused the bot, or asked it to wait."`
	Reason string `required:"" help:"Why it may be asked again, for the record."`
}

func (c liftCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.Lift(ctx, c.Domain, c.Reason) }, "Lifted the refusals and pauses of "+c.Domain+".")
}
