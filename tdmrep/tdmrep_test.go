package tdmrep_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/tdmrep"
)

const terms = "https://journal.test/terms"

var (
	unset     = tdmrep.Signal{}
	open      = tdmrep.Signal{Reservation: tdmrep.NotReserved}
	reserved  = tdmrep.Signal{Reservation: tdmrep.Reserved}
	withTerms = tdmrep.Signal{Reservation: tdmrep.Reserved, Policy: terms}
)

func TestFromHeader(t *testing.T) {
	for name, tc := range map[string]struct {
		values []string
		policy string
		want   tdmrep.Signal
	}{
		"absent":           {nil, "", unset},
		"reserved":         {[]string{" 1 "}, terms, withTerms},
		"0 has no policy":  {[]string{"0"}, terms, open},
		"protocol error":   {[]string{"10"}, "", unset},
		"repeated":         {[]string{"0", "1", "0"}, "", reserved},
		"joined by proxy":  {[]string{"0, 1"}, "", reserved},
		"script as policy": {[]string{"1"}, "javascript:void(0)", reserved},
		"endless policy":   {[]string{"1"}, terms + strings.Repeat("s", 3000), reserved},
	} {
		got := tdmrep.FromHeader(http.Header{"Tdm-Reservation": tc.values, "Tdm-Policy": {tc.policy}})
		if got != tc.want {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

func TestResolve(t *testing.T) {
	for _, tc := range []struct{ file, header, meta, want tdmrep.Signal }{
		{withTerms, unset, unset, withTerms},
		{withTerms, open, unset, open},
		{withTerms, unset, reserved, withTerms},
		{unset, open, reserved, reserved},
		{unset, reserved, open, open},
		{reserved, unset, tdmrep.FromMeta("", terms), withTerms},
	} {
		if got := tdmrep.Resolve(tc.file, tc.header, tc.meta); got != tc.want {
			t.Errorf("Resolve(%v, %v, %v) = %v, want %v", tc.file, tc.header, tc.meta, got, tc.want)
		}
	}
}

func TestMatch(t *testing.T) {
	const one, zero = `"tdm-reservation":1`, `"tdm-reservation":0`
	for name, tc := range map[string]struct {
		body string
		want tdmrep.Signal
		some bool
	}{
		"no rules":           {`[]`, unset, false},
		"not reserved":       {`[{"location":"/",` + zero + `}]`, open, false},
		"policy":             {`[{"location":"/",` + one + `,"tdm-policy":"` + terms + `"}]`, withTerms, true},
		"first, not longest": {`[{"location":"/",` + zero + `},{"location":"/sport/",` + one + `}]`, open, true},
		"another path":       {`[{"location":"/Sport/",` + one + `}]`, unset, true},
		"wildcard":           {`[{"location":"/*.html$",` + one + `}]`, reserved, true},
		"regular expression": {`[{"location":"/sport/.*","tdm-reservation":"1"}]`, reserved, true},
		"absolute location":  {`[{"location":"https://journal.test/sport",` + one + `}]`, reserved, true},
		"lone rule":          {`{"TDM_reservation":true}`, reserved, true},
		"wrapper":            {`{"rules":[{"location":"/sport",` + one + `}]}`, reserved, true},
		"among bad rules":    {`[7,{"location":"/"},{"location":"/",` + one + `}]`, reserved, true},
		"byte-order mark":    {"\ufeff[{" + one + `}]`, reserved, true},
		"all rights":         {`{"policy":"https://journal.test/#all-rights-reserved"}`, reserved, true},
	} {
		file, err := tdmrep.Parse(strings.NewReader(tc.body))
		_, some := file.AnyReservation()
		if got := file.Match(&url.URL{Path: "/sport/voile.html"}); err != nil || got != tc.want || some != tc.some {
			t.Errorf("%s: got %v, %t, %v; want %v, %t", name, got, some, err, tc.want, tc.some)
		}
	}
}

func TestT3UnknownShapeIsNeverNoReservation(t *testing.T) {
	for _, body := range []string{
		``, `null`, `{}`, `1`, `<html></html>`, `[{"location":"/","tdm-res`, `{"mining":"forbidden"}`,
		`[{"location":"/"}]`, `[{"location":"/","tdm-reservation":2}]`, `[{"tdm-reservation":[1]}]`,
		`[{"location":"/a","tdm-reservation":0},{"location":"/","tdm-reservation":"oui"}]`,
		`{"hotel":{"reservation":0}}`,
	} {
		if _, err := tdmrep.Parse(strings.NewReader(body)); !errors.Is(err, tdmrep.ErrUnknownShape) {
			t.Errorf("Parse(%q): got %v, want ErrUnknownShape", body, err)
		}
	}
}

func TestParseLimitAndReadError(t *testing.T) {
	largest := "[]" + strings.Repeat(" ", tdmrep.MaxBytes-2)
	for want, r := range map[error]io.Reader{
		nil:                strings.NewReader(largest),
		tdmrep.ErrTooLarge: strings.NewReader(largest + " "),
		io.ErrClosedPipe:   iotest.ErrReader(io.ErrClosedPipe),
	} {
		if _, err := tdmrep.Parse(r); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestCorpus(t *testing.T) {
	dir := realfiles.Root(t)
	data, err := os.ReadFile(filepath.Join(dir, "tdmrep-files.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var tc struct{ Repo, Shape, Body string }
		if err := json.Unmarshal([]byte(line), &tc); err != nil {
			t.Fatal(err)
		}
		file, err := tdmrep.Parse(strings.NewReader(tc.Body))
		if _, got := file.AnyReservation(); err != nil || got == strings.Contains(tc.Shape, "not reserved") {
			t.Errorf("%s (%s): reserved = %t, error %v", tc.Repo, tc.Shape, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`[{"location":"/a*b$","tdm-reservation":1,"tdm-policy":"https://a.test/"}]`, "/a/b")
	f.Add(`{"rules":[{"tdm_reservation":"0"},null]}`, "/%")
	f.Fuzz(func(t *testing.T, body, path string) {
		file, err := tdmrep.Parse(strings.NewReader(body))
		if err != nil && !errors.Is(err, tdmrep.ErrUnknownShape) && !errors.Is(err, tdmrep.ErrTooLarge) {
			t.Fatalf("unexpected kind of error: %v", err)
		}
		if _, found := file.AnyReservation(); !found && file.Match(&url.URL{Path: path}).Reservation == tdmrep.Reserved {
			t.Fatal("a path is reserved, but AnyReservation finds nothing")
		}
	})
}
