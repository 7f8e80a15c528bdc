package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
)

type importCommand struct {
	File string `arg:"" help:"An Excel (.xlsx), CSV or OPML file, or - for standard input."`
}

func (c importCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	imported, err := a.importFile(ctx, c.File)
	if err != nil {
		return err
	}
	return show(a.out, imported, func(s *sheet) {
		s.line("%s in the file; added %s and %s.",
			plural(imported.Outlets, "outlet"), plural(imported.OutletsAdded, "outlet"), plural(imported.FeedsAdded, "feed"))
		for _, problem := range imported.Problems {
			s.line("Left out, line %d: %s", problem.Line, problem.Reason)
		}
	})
}

func (a *app) importFile(ctx context.Context, name string) (editor.Imported, error) {
	file, err := openInput(name)
	if err != nil {
		return editor.Imported{}, err
	}
	defer func() { _ = file.Close() }()
	imported, err := a.editor.Import(ctx, file)
	if errors.Is(err, press.ErrInvalid) {
		// Not wrapped: a bad file is a failure, not a misuse of the command.
		err = fmt.Errorf("%s: %s", name, err.Error())
	}
	return imported, err
}

func openInput(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	return os.Open(name)
}
