package stories

// maxPostings bounds the time that an article costs: a term in more articles than this links none.
const maxPostings = 2000

// posting is a term's weight in one article.
type posting struct {
	article int32
	value   float32
}

// index lists the articles that have each term. Most terms are in one article and link nothing,
// so they are left out, and the others share one slice.
type index struct {
	postings []posting
	starts   []int32 // by term, with one more for the end
}

func indexOf(profiles []profile, terms int) index {
	articles := make([]int32, terms)
	for _, article := range profiles {
		for _, w := range article.terms {
			articles[w.term]++
		}
	}
	x := index{starts: make([]int32, terms+1)}
	for t, n := range articles {
		if n < 2 || n > maxPostings {
			articles[t] = 0
		}
		x.starts[t+1] = x.starts[t] + articles[t]
	}
	x.postings = make([]posting, x.starts[terms])
	for i, article := range profiles {
		for _, w := range article.terms {
			if left := articles[w.term]; left > 0 {
				x.postings[x.starts[w.term+1]-left] = posting{int32(i), w.value}
				articles[w.term]--
			}
		}
	}
	return x
}

func (x index) of(t term) []posting { return x.postings[x.starts[t]:x.starts[t+1]] }
