package feeds

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

// dates maps what feeds write to UTC, or to "" where it must stay unknown.
var dates = map[string]string{
	"Tue, 13 Sep 2022 10:00:00 +0200":         "2022-09-13 08:00:00",
	"Tue, 13 Sep 2022 10:00:00 GMT":           "2022-09-13 10:00:00",
	"Tue, 13 Sep 2022 10:00:00 CEST":          "2022-09-13 08:00:00",
	"Tue, 6 Dec 2022 10:00 EST":               "2022-12-06 15:00:00",
	"Tue, 13 Sep 22 10:00:00 -03:30":          "2022-09-13 13:30:00",
	"Mon, 13 Sep 99 10:00:00 Z":               "1999-09-13 10:00:00",
	"Tue Sep 13 2022 10:00:00 GMT+0900 (JST)": "2022-09-13 01:00:00",
	"Tue Sep 13 10:00:00 CEST 2022":           "2022-09-13 08:00:00",
	"September 13th, 2022 at 1:05 PM PDT":     "2022-09-13 20:05:00",
	"mar., 13 sept. 2022 10:00:00 +0200":      "2022-09-13 08:00:00",
	"mar., 13 sept. 2022":                     "2022-09-12 22:00:00",
	"Mardi 1er Février 2022 à 9h05":           "2022-02-01 08:05:00",
	"mar. 01/02/2022 - 09:05":                 "2022-02-01 08:05:00",
	"2022-09-13T10:00:00+0200":                "2022-09-13 08:00:00",
	"2022-09-13 10:00:00.250":                 "2022-09-13 08:00:00",
	"2022-12-13T10:00:00":                     "2022-12-13 09:00:00",
	"Tue, 13 Sep 2022 10:00:00 XYZ":           "",
	"mar, 13 set 2022 10:00:00 +0200":         "",
	"31/02/2022":                              "",
	"13/09/2022 25:00":                        "",
	"0001-01-01T00:00:00Z":                    "",
	"Thu, 01 Jan 1970 01:00:00 +0100":         "",
	"hier":                                    "",
}

func TestDates(t *testing.T) {
	for written, want := range dates {
		var got string
		if date, ok := parseDate(written); ok {
			got = date.Format(time.DateTime)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", written, got, want)
		}
	}
}

func TestHostZoneDoesNotMatter(t *testing.T) {
	for _, zone := range []string{"Europe/Paris", "America/New_York", "Asia/Tokyo"} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestDates$")
		cmd.Env = append(os.Environ(), "TZ="+zone)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("in %s: %v\n%s", zone, err, output)
		}
	}
}

func FuzzDate(f *testing.F) {
	for written := range dates {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		date, ok := parseDate(written)
		again, _ := parseDate(date.Format(time.RFC3339Nano))
		if ok == date.IsZero() || date.Location() != time.UTC || !again.Equal(date) {
			t.Errorf("%q gives %v, %t, which reads back as %v", written, date, ok, again)
		}
	})
}
