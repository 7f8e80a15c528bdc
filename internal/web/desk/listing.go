package desk

import (
	"bytes"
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
		return show(v, "imported", imported)
	})
}

func exportCSV(v *visit) error { return export(v, "text/csv", listing.WriteCSV) }

func exportOPML(v *visit) error { return export(v, "text/x-opml", listing.WriteOPML) }

func export(v *visit, mediaType string, write func(io.Writer, []press.Draft) error) error {
	drafts, err := store.Drafts(v.ctx, v.Store)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := write(&file, drafts); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	v.w.Header().Set("Content-Disposition", "attachment")
	v.w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = file.WriteTo(v.w) // fails only if the editor has left
	return nil
}
