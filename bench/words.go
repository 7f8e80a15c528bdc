package main

import (
	"math/rand/v2"
	"strings"
)

const (
	vocabulary = 60_000
	// everywhere is in every description, to count the articles that a search can find.
	everywhere = "reportage"
)

var (
	smallWords = strings.Fields("de la le les des et en un une du à pour dans sur par au qui après")
	syllables  = strings.Fields("ba bé cho cri da dé fa fé gan gri la lè ma mon na né pa pré ra ré sa sou ta tri va vé")
	endings    = strings.Fields("tion ment teur lle que ble nce rd")
	tenses     = strings.Fields("er e ent é ée és ait era")
)

// word returns an invented French word. The lower its rank, the more often articles use it.
func word(rank int) string {
	ending := endings[rank%len(endings)]
	var stem strings.Builder
	for n := rank + len(syllables); n > 0; n /= len(syllables) {
		stem.WriteString(syllables[n%len(syllables)])
	}
	return stem.String() + ending
}

// verb returns the stem of an invented verb, which articles use in several tenses.
func verb(rank int) string { return word(rank) + "ill" }

// article returns a title of 12 words and a description of 36, whose words follow Zipf's law.
func article(seed int) (title, description string) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	ranks := rand.NewZipf(random, 1.05, 20, vocabulary)
	words := make([]string, 47)
	for i := range words {
		switch rank, kind := int(ranks.Uint64()), random.IntN(10); {
		case kind < 4:
			words[i] = smallWords[random.IntN(len(smallWords))]
		case kind < 5:
			words[i] = verb(rank) + tenses[random.IntN(len(tenses))]
		default:
			words[i] = word(rank)
		}
	}
	return strings.Join(words[:12], " "), strings.Join(words[12:], " ") + " " + everywhere + "."
}
