package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

const (
	// A turn is searched if the policy's second play has the probability leastDoubt. Up to
	// mostOptions plays of at least leastProbability then take part.
	leastDoubt       = 0.001
	leastProbability = 0.0001
	mostOptions      = 5

	// roundDeals is how many deals are played before losers are dropped again.
	roundDeals = 16
	// A play is dropped once it is behind by dropErrors standard errors, less a gap too small to matter.
	dropErrors = 1.3
	smallGap   = 0.002
	// unseenSpread, divided by the deals played, is the error left where all of them happened to agree.
	unseenSpread = 0.2
)

// Option is a play that was considered.
type Option struct {
	nn.Choice
	// worths has one for each deal that it was played on.
	worths []float64
	merit  float64
}

// Rank returns the policy's likely plays, best first, after about that much work at most.
// With too little for one round they stay in the policy's order.
func (s *Search) Rank(work int) []Option {
	options := s.options()
	playOutWork := s.tuned.SearchHorizon + 1
	if len(options) == 1 || work < 2*len(options)*roundDeals*playOutWork {
		return options
	}
	limit := s.work + work
	// A quarter of the work may go into the deals, and the rest can play three options out on each.
	deals := s.likelyDeals(max(work/4/playOutWork, roundDeals), work/4)

	rivals := options
	for played := 0; len(rivals) > 1; {
		round := min(roundDeals, len(deals)-played, (limit-s.work)/(len(rivals)*playOutWork))
		if round <= 0 {
			break
		}
		s.playRound(rivals, deals[played:][:round])
		played += round
		rivals = dropLosers(rivals, deals[:played], s.tuned.PriorWeight)
	}
	return options
}

// options has the policy's own play first.
func (s *Search) options() []Option {
	var options []Option
	for i, choice := range s.decision.LedBy(s.decision.Best(), mostOptions) {
		if i == 0 || choice.Probability >= leastProbability {
			options = append(options, Option{Choice: choice})
		}
	}
	if len(options) > 1 && options[1].Probability < leastDoubt {
		return options[:1]
	}
	return options
}

func (s *Search) playRound(rivals []Option, deals []deal) {
	states, plays := make([]nn.State, len(deals)), make([]engine.Play, len(rivals))
	for i := range deals {
		states[i] = deals[i].state
	}
	for i := range rivals {
		plays[i] = rivals[i].Play
	}
	for i, outcomes := range s.playOut(states, plays) {
		for _, outcome := range outcomes {
			rivals[i].worths = append(rivals[i].worths, outcome.Worth())
		}
	}
}

// dropLosers sorts the rivals in place, those that may still be the best first, and returns those.
func dropLosers(rivals []Option, played []deal, priorWeight float64) []Option {
	shares, total := make([]float64, len(played)), 0.0
	for i := range played {
		total += played[i].weight
	}
	for i := range played {
		shares[i] = played[i].weight / total
	}
	for i := range rivals {
		rivals[i].merit = rivals[i].mean(shares) + priorWeight*math.Log(rivals[i].Probability)
	}
	slices.SortStableFunc(rivals, func(a, b Option) int { return cmp.Compare(b.merit, a.merit) })

	leader, kept := &rivals[0], 1
	for i := 1; i < len(rivals); i++ {
		if leader.merit-rivals[i].merit+smallGap < dropErrors*leader.errorOfLead(&rivals[i], shares) {
			rivals[kept], rivals[i] = rivals[i], rivals[kept]
			kept++
		}
	}
	return rivals[:kept]
}

func (o *Option) mean(shares []float64) (worth float64) {
	for i, share := range shares {
		worth += share * o.worths[i]
	}
	return worth
}

// errorOfLead returns the standard error of the difference between two options' means.
func (o *Option) errorOfLead(other *Option, shares []float64) float64 {
	lead, variance := o.mean(shares)-other.mean(shares), math.Pow(unseenSpread/float64(len(shares)), 2)
	for i, share := range shares {
		deviation := share * (o.worths[i] - other.worths[i] - lead)
		variance += deviation * deviation
	}
	return math.Sqrt(variance)
}
