package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/press"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist."`
}

func (c backupCommand) Run(ctx context.Context, a *app) error {
	err := createFile(c.File, func(w io.Writer) error {
		if err := a.open(ctx); err != nil {
			return err
		}
		return a.db.Backup(ctx, w)
	})
	if errors.Is(err, errTaken) {
		return press.Conflictf("%s already exists, and was left as it is: choose another name", c.File)
	}
	if err != nil {
		return err
	}
	// A mistyped data folder gives a new, empty database: say which one was saved.
	source := "of DATABASE_URL"
	if a.settings.DatabaseURL == "" {
		source = "in " + cmp.Or(a.settings.DataDir, db.DefaultDataDir())
	}
	return a.out.confirm("Saved the database %s to %s.", source, c.File)
}

type restoreCommand struct {
	File string `arg:"" help:"A file written by backup."`
}

func (c restoreCommand) Run(ctx context.Context, a *app) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", c.File)
	}
	config, err := a.databaseConfig()
	if err != nil {
		return err
	}
	if err := db.Restore(ctx, config, file, info.Size()); err != nil {
		return fmt.Errorf("restore %s: %w", c.File, err)
	}
	return a.out.confirm("Restored %s. No page will be requested for an article published before now.\n"+
		"Before the bot runs, record again any exclusion or limitation received since that backup.", c.File)
}
