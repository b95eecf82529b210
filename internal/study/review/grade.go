package review

import (
	"math"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// The least costs that earn each fault.
const (
	inaccuracyFrom = 0.05
	mistakeFrom    = 0.10
	blunderFrom    = 0.15
)

// verdict is a graded move, with what went into its grade.
type verdict struct {
	wire.ReviewedMove
	view       *engine.View
	made, best engine.Move
	// comparison is empty for a bid, a double or a show.
	comparison
}

// assess grades a legal move. It has only the mover's view, and so no hindsight.
func (e effort) assess(view *engine.View, made engine.Move) *verdict {
	v := &verdict{ReviewedMove: wire.ReviewedMove{Seq: len(view.Moves), Seat: made.Seat, Grade: wire.Forced}, view: view, made: made}
	switch {
	case view.Phase != engine.PhasePlaying:
		v.assessStake()
	case made.Action == engine.ActionShow:
		v.assessShow()
	case len(view.AppendPlays(nil)) > 1:
		v.assessPlay(e)
	default:
		return v
	}
	v.Best = new(replay.MoveOf(v.Seq, v.best))
	return v
}

func (v *verdict) assessStake() {
	options := bot.StakeOptions(v.view)
	made := options[slices.IndexFunc(options, func(option bot.StakeOption) bool { return option.Move == v.made })]
	atRandom := 0.0
	for _, option := range options {
		atRandom += max(options[0].Score-option.Score, 0) / float64(len(options))
	}
	score, scale := gap{options[0].Score - made.Score, made.Margin}, 1/swing(v.view)
	v.best = options[0].Move
	v.ScoreLoss, v.ScoreLossMargin = score.shown()
	v.charge(score.times(scale), atRandom*scale)
}

// assessShow charges only what the doubling is expected to lose, and not the use
// that the farmers can make of an open hand.
func (v *verdict) assessShow() {
	gain, scale := gapOf(bot.WeighShow(v.view).Gains), 1/swing(v.view)
	var score gap
	if v.best = strong.Move(v.view); v.best != v.made {
		score = gap{-gain.mean, gain.margin}
	}
	v.ScoreLoss, v.ScoreLossMargin = score.shown()
	v.charge(score.times(scale), math.Abs(gain.mean)/2*scale)
}

// swing is the score between the landlord's win and loss at the highest bid, or
// at the stake to which grabs have raised it. It puts scores on the scale of win chances.
func swing(view *engine.View) float64 {
	farmers := view.Rules.Seats() - 1
	return float64(2 * farmers * max(engine.MaxBid, view.Rules.Payment(view.Bid, view.Doublings)))
}

// charge grades the move by its cost. atRandom is that of a move chosen at random.
func (v *verdict) charge(cost gap, atRandom float64) {
	v.Cost, _ = cost.shown()
	v.Grade, v.AtStake = cost.grade(), new(max(*v.Cost, rounded(atRandom)))
	if v.made.Play == v.best.Play && v.made.Action == v.best.Action && v.made.Bid == v.best.Bid {
		v.Grade = wire.Best
	}
}

// gap is how much more the best move gets than another, with its sampling error at 95%.
type gap struct{ mean, margin float64 }

// gapOf takes the difference on each of at least two deals.
func gapOf(differences []float64) gap {
	n, mean, squares := float64(len(differences)), 0.0, 0.0
	for _, difference := range differences {
		mean += difference / n
	}
	for _, difference := range differences {
		squares += (difference - mean) * (difference - mean)
	}
	studentsT := 1.96 + 2.5/(n-1) // to two decimals, from 16 deals on
	return gap{mean, studentsT * math.Sqrt(squares/(n-1)/n)}
}

func (g gap) times(factor float64) gap { return gap{g.mean * factor, g.margin * factor} }

// shown returns the gap as a loss, which is never below 0.
func (g gap) shown() (loss, margin *float64) {
	return new(rounded(max(g.mean, 0))), new(rounded(g.margin))
}

// grade is that of a move which costs this much, and is not the best.
func (g gap) grade() wire.Grade {
	switch cost := rounded(g.mean); {
	case cost < inaccuracyFrom || cost <= rounded(g.margin):
		return wire.Good
	case cost < mistakeFrom:
		return wire.Inaccuracy
	case cost < blunderFrom:
		return wire.Mistake
	}
	return wire.Blunder
}
