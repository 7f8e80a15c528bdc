package fakepress

import (
	"math/rand/v2"
	"strings"
)

// NewsDay returns articles in an invented language, with the statistics that make grouping costly:
// words follow Zipf's law, and so do events, of which the biggest has hundreds of articles and most
// have one. An article's GUID names its event. The result depends on n alone.
func NewsDay(n int) []Item {
	random := rand.New(rand.NewPCG(1, 2))
	common, events := rand.NewZipf(random, 1.05, 20, 30_000), rand.NewZipf(random, 1.01, 5, uint64(n))
	passage := func(event uint64, length int) string {
		words := make([]string, length)
		for i := range words {
			if words[i] = spell(common.Uint64()); random.IntN(5) < 2 {
				words[i] = spell(100_000 + 8*event + random.Uint64N(8))
			}
		}
		return strings.Join(words, " ")
	}
	items := make([]Item, n)
	for i := range items {
		event := events.Uint64()
		if i%2 == 0 {
			event = uint64(n + 1 + i)
		}
		items[i] = Item{GUID: spell(event), Title: passage(event, 9), Description: passage(event, 25)}
	}
	return items
}

// spell writes a number as a short word that has no French ending.
func spell(number uint64) string {
	const letters = "bcdfghjkmpqvw"
	var word []byte
	for ; number > 0; number /= uint64(len(letters)) {
		word = append(word, letters[number%uint64(len(letters))])
	}
	return string(append(word, 'k'))
}
