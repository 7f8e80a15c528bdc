package grouping

import "math"

// Signs are what is measured of two groups to decide whether they are one.
type Signs [32]float32

// Weights turn signs into the log-odds that two groups are one.
type Weights = Signs

// Model has the weights of each level.
type Model [levels]Weights

func (w *Weights) odds(signs *Signs) (sum float32) {
	for i, sign := range signs {
		sum += w[i] * sign
	}
	return sum
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }

func (e *Engine) signs(g, h *group) Signs {
	if len(g.articles) > len(h.articles) {
		g, h = h, g
	}
	p, q := e.profileOf(g), e.profileOf(h)
	own, context := multiply(p.own, q.own), multiply(p.context, q.context)
	cosine := func(product, a, b float32) float32 { return sqrt(ratio(max(product, 0), sqrt(a*b))) }
	whole := func(product float32) float32 { return cosine(product, p.ownLength.all, q.ownLength.all) }
	var sameOutlet float32
	if p.outlet != 0 && p.outlet == q.outlet {
		sameOutlet = 1
	}
	toH, toG := p.pullTo(h), q.pullTo(g)
	small, large := float32(min(len(g.articles), len(h.articles))), float32(max(len(g.articles), len(h.articles)))
	var best, first float32
	for _, a := range g.sample(16) {
		for i, n := range a.neighbours {
			if n.in[h.level] == h {
				best = max(best, n.likeness)
				first += 1 / float32(i+1) / float32(min(len(g.articles), 16))
			}
		}
	}
	covered := ratio(own.inB, p.ownLength.inB)
	holds := ratio(own.inA, q.ownLength.inA)
	if len(g.articles) == len(h.articles) {
		covered, holds = (covered+holds)/2, (covered+holds)/2
	}
	return Signs{
		1,
		sqrt(own.all),
		whole(own.all),
		whole(own.all - own.heaviest),
		cosine(own.title, p.ownLength.title, q.ownLength.title),
		cosine(own.names, p.ownLength.names, q.ownLength.names),
		whole(own.common),
		whole(own.pairs),
		sqrt(own.kicker),
		cosine(context.all, p.contextLength.all, q.contextLength.all),
		cosine(context.names, p.contextLength.names, q.contextLength.names),
		sqrt(toH + toG),
		sqrt(toH * toG),
		p.crowding + q.crowding,
		log(small),
		log(large),
		log(1 + max(p.hour-q.hour, q.hour-p.hour)/12),
		sameOutlet,
		whole(own.names),
		ratio(p.ownLength.names, p.ownLength.all) + ratio(q.ownLength.names, q.ownLength.all),
		cosine(multiply(p.own, q.context).all, p.ownLength.all, q.contextLength.all),
		log(min(p.ownLength.all, q.ownLength.all) + 0.01),
		sqrt(ratio(min(toH, toG), max(toH, toG))),
		log(float32(len(p.own))+1) / 3,
		sqrt(best),
		sqrt(first),
		sqrt(covered),
		sqrt(holds),
		sqrt(ratio(own.titleInB, p.ownLength.titleInB)),
		whole(own.all) * log(small),
		whole(own.all) * log(large),
		whole(own.all) * (p.crowding + q.crowding),
	}
}

// pullTo returns the share of a group's pull toward its neighbours that goes to another group.
func (p *profile) pullTo(other *group) float32 {
	var toOther, total float32
	for _, n := range p.pull {
		total += n.likeness
		if n.in[other.level] == other {
			toOther += n.likeness
		}
	}
	return ratio(toOther, total)
}

// Fitted is the model that production uses.
var Fitted = Model{
	{-5.59, 3.06, -0.56, 2.55, -0.13, -0.39, 1.04, -3.50, 2.01, 5.68, -1.55, 0.42, 0.08, 0.43, -0.03, 0.66, -1.14, -0.39, 0.61, -0.91, 0.08, 0.34, 0.06, -0.96, 1.52, -0.30, 0.63, 0.92, 0.70, 0.01, -0.84, 1.40},
	{-6.09, -2.10, -3.73, 4.66, -1.32, 4.26, 8.36, -7.91, 5.90, 3.13, 0.15, 0.72, -2.44, 1.56, -0.47, -0.08, -0.43, 0.02, -1.48, 1.00, -3.47, -0.41, -0.39, -0.79, 2.21, -0.86, 3.37, 3.15, -0.04, -0.08, -0.07, -0.45},
}
