package fakepress

import (
	"math/rand/v2"
	"strings"
)

// wireEvent is something that happened, with the words that its articles draw on.
type wireEvent struct {
	kicker string   // its subject's name, or ""
	words  []string // a few names, and words of middling frequency
}

// Newswire returns an endless source of articles in an invented language, with the statistics that
// make grouping costly. Words, names and subjects follow Zipf's law. Half of the articles take up
// the event of a recent one, so most events have one article and a few have hundreds. Links are paths.
func Newswire() (next func() Item) {
	const remembered = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	common, names, subjects := rand.NewZipf(random, 1.2, 30, 40_000), rand.NewZipf(random, 1.1, 100, 100_000), rand.NewZipf(random, 1.1, 5, 3000)
	name := func(number uint64) string { return "Z" + spell(number) }
	newEvent := func() *wireEvent {
		event := &wireEvent{words: []string{name(names.Uint64()), name(names.Uint64())}}
		for range 8 {
			event.words = append(event.words, spell(100+common.Uint64()))
		}
		if random.IntN(5) < 2 {
			subject := name(200_000 + subjects.Uint64())
			event.kicker, event.words = subject+" : ", append(event.words, subject)
		}
		return event
	}
	// passage leaves out grammar, which is about half of a real text and which grouping skips.
	passage := func(event *wireEvent, length int) string {
		words := make([]string, length)
		for i := range words {
			if words[i] = spell(common.Uint64()); random.IntN(5) < 2 {
				words[i] = event.words[random.IntN(len(event.words))]
			}
		}
		return strings.Join(words, " ")
	}
	var recent []*wireEvent
	return func() Item {
		event := newEvent()
		if len(recent) > 0 && random.IntN(2) == 0 {
			event = recent[random.IntN(len(recent))]
		}
		recent = append(recent[max(0, len(recent)-remembered):], event)
		title := event.kicker + passage(event, 8)
		link := strings.ToLower(strings.NewReplacer(" : ", "-", " ", "-").Replace(title))
		return Item{Title: title, Description: passage(event, 20), Link: link}
	}
}

// spell writes a number as a short word that has no French ending.
func spell(number uint64) string {
	const letters = "bcdfghjkmpqvw"
	word := []byte("ko")
	for ; number > 0; number /= uint64(len(letters)) {
		word = append(word, letters[number%uint64(len(letters))])
	}
	return string(append(word, 'k'))
}
