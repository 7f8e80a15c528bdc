package feeds

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/testkit/seeded"
)

func TestEverySpellingOfAnInstantGivesThatInstant(t *testing.T) {
	months := strings.Fields("janvier février mars avril mai juin juillet août septembre octobre novembre décembre")
	seeded.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", rapid.IntRange(-24, 28).Draw(t, "half hours east")*1800)
		instant := time.Unix(rapid.Int64Range(1e9, 2e9).Draw(t, "seconds"), 0).In(zone)
		french := fmt.Sprint(instant.Day(), " ", months[instant.Month()-1], instant.Format(" 2006 15:04:05 -0700"))
		for _, written := range []string{
			instant.Format(time.RFC1123Z), instant.Format(time.RFC3339), instant.Format("2006-01-02 15:04:05-0700"),
			instant.Format("January 2, 2006 3:04:05 PM -07:00"), instant.Format("02/01/2006 15:04:05 -0700"), french, strings.ToUpper(french),
		} {
			if got, ok := parseDate(written); !ok || !got.Equal(instant) {
				t.Errorf("%q gives %v, want %v", written, got, instant.UTC())
			}
		}
	})
}
