package review

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// effort is how hard a review looks at each play.
type effort struct {
	// searches is false if the strong bot's play is always taken as the best.
	searches bool
	// Two plays are compared on fewDeals, and on manyDeals if those leave the grade in doubt.
	fewDeals, manyDeals int
}

// full is the effort of every review but a test's.
var full = effort{searches: true, fewDeals: 16, manyDeals: 48}

// What was at stake is estimated from this many legal plays, on this many deals.
const stakePlays, stakeDeals = 6, 8

const (
	// searchedFrom is the least at stake for which the strong bot's play is not simply taken as the best.
	searchedFrom = 0.02
	// expertAskedFrom is the least cost that a play is not charged if the expert would make it.
	expertAskedFrom = 0.01
)

// comparison is how the best play and the one made end on the same sampled deals.
type comparison struct {
	deals                []nn.State
	afterBest, afterMade []search.Outcome
	// sureTimes is what the best play is sure to multiply the stake by, or 0 without a proof.
	sureTimes float64
}

func (v *verdict) assessPlay(e effort) {
	s, budget := search.New(v.view), tuning.For(v.view.Rules)
	atRandom := lossAtRandom(v.view, s)
	searches := e.searches && atRandom >= searchedFrom
	// The search only chooses among likely plays. Any other needs it only to be told which was best.
	likely := slices.ContainsFunc(s.Rank(0), func(option search.Option) bool { return option.Play == v.made.Play })
	if !likely || !searches {
		v.holdAgainstSearch(s, 0, e)
	}
	if searches && (likely || v.cost().grade().IsFault()) {
		v.holdAgainstSearch(s, budget.ReviewWork, e)
	}
	// Following a hint must cost nothing to speak of, so the expert has the last word.
	if e.searches && likely && v.cost().mean >= expertAskedFrom {
		if hint, _ := bot.Think(v.view, search.New(v.view), budget.SearchWork); hint.Play == v.made.Play {
			v.best, v.comparison = hint, comparison{}
		}
	}
	stake := search.StakeOf(v.view, v.Seat).Points(0)
	v.Loss, v.LossMargin = v.gapIn(func(o search.Outcome) float64 { return o.Win }).shown()
	v.ScoreLoss, v.ScoreLossMargin = v.gapIn(func(o search.Outcome) float64 { return o.Score }).times(stake).shown()
	v.charge(v.cost(), atRandom)
}

func (v *verdict) holdAgainstSearch(s *search.Search, work int, e effort) {
	best, proven := bot.Think(v.view, s, work)
	if best == v.best {
		return
	}
	switch v.best = best; {
	case best.Play == v.made.Play:
	case proven:
		v.compareToProof(s.Deals(e.manyDeals))
	default:
		v.compare(s, e)
	}
}

func (v *verdict) compare(s *search.Search, e effort) {
	deals := 0
	for _, deals = range []int{e.fewDeals, e.manyDeals} {
		outcomes := s.Compare(deals, v.best.Play, v.made.Play)
		v.afterBest, v.afterMade = outcomes[0], outcomes[1]
		if cost := v.cost(); cost.mean+cost.margin/2 < inaccuracyFrom || cost.mean-cost.margin >= mistakeFrom {
			break
		}
	}
	v.deals = s.Deals(deals)
}

func (c *comparison) cost() gap { return c.gapIn(search.Outcome.Worth) }

func (c *comparison) gapIn(measure func(search.Outcome) float64) gap {
	if c.afterBest == nil {
		return gap{}
	}
	differences := make([]float64, len(c.afterBest))
	for i := range differences {
		differences[i] = measure(c.afterBest[i]) - measure(c.afterMade[i])
	}
	return gapOf(differences)
}

// lossAtRandom is the win chance that a random play gives up. It grades nothing, so the
// judge's glance at the policy's play and at a few others, evenly spread, is enough.
func lossAtRandom(view *engine.View, s *search.Search) float64 {
	deals, plays := s.Deals(stakeDeals), view.AppendPlays(nil)
	chanceOf := func(play engine.Play) (mean float64) {
		for _, chance := range nn.WinChances(deals, play) {
			mean += chance / float64(len(deals))
		}
		return mean
	}
	highest, mean, n := 0.0, 0.0, min(len(plays), stakePlays)
	if n < len(plays) {
		highest = chanceOf(s.Decision().Best())
	}
	for i := range n {
		chance := chanceOf(plays[(2*i+1)*len(plays)/(2*n)])
		highest, mean = max(highest, chance), mean+chance/float64(n)
	}
	return highest - mean
}
