package listing_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookIsReadAsAnEditorKeepsIt(t *testing.T) {
	book := excelize.NewFile()
	write := func(sheet, cell string, values ...any) {
		_, err := book.NewSheet(sheet)
		if err := errors.Join(err, book.SetSheetRow(sheet, cell, &values)); err != nil {
			t.Fatal(err)
		}
	}
	write("Sheet1", "A1", "À lire d’abord")
	write("Médias", "B1", "Notre liste")
	write("Médias", "B3", "Média", "Site", "SIRET")
	write("Médias", "B4", "L’Écho\ndu Val", "echo.test", 35600000000048, "à rappeler")
	write("Médias", "B6", "Sans adresse")
	write("Anciens", "A1", "ancien.test")
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	got := read(t, file.String())
	if len(got.Outlets) != 1 || got.Outlets[0].Name != "L’Écho du Val" || got.Outlets[0].SIREN != "356000000" {
		t.Errorf("outlets: %+v", got.Outlets)
	}
	if len(got.Problems) != 2 || !strings.Contains(got.Problems[0].Reason, `"Anciens" was not read`) || got.Problems[1].Line != 6 {
		t.Errorf("problems: %+v", got.Problems)
	}
}
