package review

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// The least losses of win chance that earn each fault.
const (
	inaccuracyFrom = 0.05
	mistakeFrom    = 0.10
	blunderFrom    = 0.15
)

const (
	// sampledDeals is how many deals of the unseen cards a loss is averaged over.
	sampledDeals = 24
	// marginErrors is Student's t for a 95% interval from that many.
	marginErrors = 2.07
	// halvingLoss is the loss that halves a move's accuracy.
	halvingLoss = 0.10
)

// verdict is a graded move, with what went into its grade.
type verdict struct {
	wire.ReviewedMove
	view       *engine.View
	made, best engine.Move
	// lost is in win chance, for a bid or a double too.
	lost  float64
	deals []nn.State
}

// assess grades a legal move. It has only the mover's view, and so no hindsight.
func assess(view *engine.View, made engine.Move) *verdict {
	v := &verdict{ReviewedMove: wire.ReviewedMove{Seq: len(view.Moves), Seat: made.Seat, Grade: wire.Forced}, view: view, made: made}
	switch {
	case view.Phase != engine.PhasePlaying:
		v.assessStake()
	case len(view.AppendPlays(nil)) > 1:
		v.assessPlay()
	default:
		return v
	}
	v.Best = new(replay.MoveOf(v.Seq, v.best))
	return v
}

func (v *verdict) assessPlay() {
	strong, err := bot.New("strong")
	if err != nil {
		panic(err) // it is built in
	}
	v.best = strong.Move(v.view)
	if v.best.Play == v.made.Play {
		v.Grade, v.Loss, v.LossMargin = wire.Best, new(0.0), new(0.0)
		v.ScoreLoss, v.ScoreLossMargin = new(0.0), new(0.0)
		return
	}
	// Seeded from the view alone, so that a review can be repeated.
	random := rand.New(rand.NewPCG(uint64(v.view.Rules.Count(v.view.Hand)), uint64(v.view.Rules.Count(v.view.Unseen()))))
	v.deals = nn.Decide(v.view).Deals(random, sampledDeals)
	loss, margin := meanGap(nn.WinChances(v.deals, v.best.Play), nn.WinChances(v.deals, v.made.Play))
	v.lost, margin = rounded(max(loss, 0)), rounded(margin)
	v.Grade, v.Loss, v.LossMargin = gradeOf(v.lost, margin), new(v.lost), &margin
	v.ScoreLoss, v.ScoreLossMargin = new(rounded(v.lost*swing(v.view))), new(rounded(margin*swing(v.view)))
}

// meanGap returns the mean of a − b, pair by pair, and its margin of error.
func meanGap(a, b []float64) (mean, margin float64) {
	n, squares := float64(len(a)), 0.0
	for i := range a {
		mean += (a[i] - b[i]) / n
	}
	for i := range a {
		deviation := a[i] - b[i] - mean
		squares += deviation * deviation
	}
	return mean, marginErrors * math.Sqrt(squares/(n-1)/n)
}

func (v *verdict) assessStake() {
	options := bot.StakeOptions(v.view)
	made := slices.IndexFunc(options, func(option bot.StakeOption) bool { return option.Move == v.made })
	v.best, v.ScoreLoss = options[0].Move, new(rounded(max(options[0].Score-options[made].Score, 0)))
	v.lost, v.ScoreLossMargin = *v.ScoreLoss/swing(v.view), new(0.0)
	if v.Grade = gradeOf(v.lost, 0); made == 0 {
		v.Grade = wire.Best
	}
}

// swing is the score between the landlord's win and loss at the highest bid, or
// at the stake to which grabs have raised it. It puts scores on the scale of win chances.
func swing(view *engine.View) float64 {
	farmers := view.Rules.Seats() - 1
	return float64(2 * farmers * max(engine.MaxBid, view.Bid<<view.Doublings))
}

// gradeOf grades a move other than the best.
func gradeOf(loss, margin float64) wire.Grade {
	switch {
	case loss < inaccuracyFrom || loss <= margin:
		return wire.Good
	case loss < mistakeFrom:
		return wire.Inaccuracy
	case loss < blunderFrom:
		return wire.Mistake
	}
	return wire.Blunder
}

// accuracy is what the move adds to its seat's sum.
func (v *verdict) accuracy() float64 {
	if v.Grade == wire.Forced {
		return 0
	}
	return 100 * math.Exp2(-v.lost/halvingLoss)
}
