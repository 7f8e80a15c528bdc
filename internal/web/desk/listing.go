package desk

import (
	"bytes"
	"errors"
	"io"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

func importOutlets(v *visit) error {
	return v.ask(form{Key: "import", Back: outletsPath, Fields: []field{{Name: "file", Type: "file", Required: true}}}, func(input) error {
		file, _, err := v.r.FormFile("file")
		if err != nil {
			return press.Invalidf("choose a file")
		}
		defer func() { _ = file.Close() }()
		imported, err := v.editor.Import(v.ctx, file)
		if err != nil {
			return err
		}
		for i, problem := range imported.Problems {
			if fault, ok := errors.AsType[*press.UserError](problem.Cause); ok {
				imported.Problems[i].Reason = explainFault(v.pages.Locale(v.r).Language, fault)
			}
		}
		return show(v, "imported", imported)
	})
}

func exportWorkbook(v *visit) error {
	return export(v, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", listing.WriteWorkbook)
}

func exportCSV(v *visit) error { return export(v, "text/csv; charset=utf-8", listing.WriteCSV) }

func exportOPML(v *visit) error { return export(v, "text/x-opml; charset=utf-8", listing.WriteOPML) }

func export(v *visit, mediaType string, write func(io.Writer, []press.Draft) error) error {
	drafts, err := store.Drafts(v.ctx, v.Store)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := write(&file, drafts); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", mediaType)
	v.w.Header().Set("Content-Disposition", "attachment")
	v.w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = file.WriteTo(v.w) // fails only if the editor has left
	return nil
}
