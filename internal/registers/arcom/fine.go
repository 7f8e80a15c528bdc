package arcom

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

var (
	sentenceEnd = regexp.MustCompile(`\n|\. \p{Lu}`)
	quoted      = regexp.MustCompile(`«[^»]*»|“[^”]*”|"[^"]*"`)

	// The rest are matched against folded text.
	isFine  = regexp.MustCompile(`\bsanctions? (pecuniaire|financiere)`)
	penalty = regexp.MustCompile(`\b(sanction|amende)`)
	sum     = regexp.MustCompile(`(?:\b(?:de |a |d['’])|\()(\d{1,3}(?:[ .]\d{3}){1,2}|\d{1,9}(?:,\d{1,2})?|un)\)? ?(millions? d['’])?(?:euros?\b|€)`)
	// otherSum announces an earlier fine, a ceiling, a proposal or a turnover.
	otherSum = regexp.MustCompile(`\b(deja|preceden\w+|anterieur\w*|avait|pouvant|peut|pourrait|maxim\w+|plafond|exceder|encour\w+|` +
		`proposee?|proposait|chiffre d['’]affaires|capital)\b`)
	severalFines = regexp.MustCompile(`\b(chacune?|respectivement|(deux|trois|quatre) (sanctions|amendes))\b`)
)

// fineIn returns the amount of the fine that a text imposes. It returns nil unless the text gives
// exactly one, since an editor can add an amount that is missing but may not notice a wrong one.
func fineIn(body string) *int64 {
	var fine *int64
	spaced := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ").Replace(body)
	for _, sentence := range sentences(quoted.ReplaceAllString(spaced, " ")) {
		from := 0
		for _, at := range sum.FindAllStringSubmatchIndex(sentence, -1) {
			lead := sentence[from:at[0]]
			from = at[1]
			if !penalty.MatchString(sentence[:at[0]]) || otherSum.MatchString(lead) {
				continue
			}
			amount := euros(sentence[at[2]:at[3]], at[4] >= 0)
			if amount == 0 || (fine != nil && *fine != amount) || severalFines.MatchString(sentence) {
				return nil
			}
			fine = &amount
		}
	}
	return fine
}

// sentences returns a text's sentences, folded.
func sentences(body string) []string {
	marked := sentenceEnd.ReplaceAllStringFunc(body, func(end string) string { return "\n" + end[1:] })
	return strings.Split(text.Fold(marked), "\n")
}

// euros reads a number as French writes it. It returns 0 unless that makes whole euros.
func euros(written string, millions bool) int64 {
	n, _ := strconv.ParseFloat(strings.NewReplacer("un", "1", " ", "", ".", "", ",", ".").Replace(written), 64) // sum matches only numbers
	if millions {
		n = math.Round(n * 1e6)
	}
	if n != math.Trunc(n) {
		return 0
	}
	return int64(n)
}
