package desk

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

const importPath = outletsPath + "/-/import"

func showImport(v *visit) error {
	imported, err := v.Editors.Report(v.ctx, v.id())
	if err != nil {
		return err
	}
	return show(v, "imported", imported)
}

// importOutlets leads to a stored report, which a second sending or a reload then shows as it was.
func importOutlets(v *visit) error {
	return v.ask(form{Key: "import", Back: outletsPath, Fields: []field{{Name: fileField, Type: "file", Required: true}}}, func(in input) error {
		if in.file == nil {
			return press.Invalidf("choose a file")
		}
		imported, err := v.editor.Import(v.ctx, bytes.NewReader(in.file))
		if err != nil {
			return err
		}
		for i, problem := range imported.Problems {
			if fault, ok := errors.AsType[*press.UserError](problem.Cause); ok {
				imported.Problems[i].Reason = explainFault(v.pages.Locale(v.r).Language, fault)
			}
		}
		id, err := v.Editors.KeepReport(v.ctx, imported)
		if err != nil {
			return err
		}
		return v.redirect(fmt.Sprint(importPath, "/", id))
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
