package press_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestParseSIREN(t *testing.T) {
	const siren = "123456782"
	for written, want := range map[string]string{
		"123 456 782": siren, "123\u00a0456\u00a0782 00010": siren, "123.456.782": siren, "123,456,782.00": siren, "123456782,0": siren,
		"123456789": "", "000000000": "", "1.23457E+08": "", "12345678": "",
	} {
		if got, err := press.ParseSIREN(written); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q and %v, want %q", written, got, err, want)
		}
	}
}
