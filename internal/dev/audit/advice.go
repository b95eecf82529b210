package audit

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/arena"
	"github.com/doudizhu/doudizhu/internal/wire"
)

// Advice holds one bot's faults of one kind against how the games then go. From each, strong
// bots play on with the real cards: once from the best move, and once from the move made.
type Advice struct {
	Faults int `json:"faults"`
	// Specific is the share whose reason says more than how the sampled deals ended.
	Specific *arena.Estimate `json:"specific"`
	// WinsCharged is the mean loss, and WinsGained how much more often the mover's
	// side won from the best move. Both are nil for bids, which choose the sides.
	WinsCharged *arena.Estimate `json:"wins_charged"`
	WinsGained  *arena.Estimate `json:"wins_gained"`
	// ScoreCharged is the mean score_loss, and ScoreGained how much more the mover scored.
	ScoreCharged *arena.Estimate `json:"score_charged"`
	ScoreGained  *arena.Estimate `json:"score_gained"`
}

// advice has the sums for an [Advice]. plays counts the faults that were not bids, doubles or shows.
type advice struct {
	faults, plays, specific   float64
	winsCharged, winsGained   float64
	scoreCharged, scoreGained float64
}

func (a *advice) merge(b advice) {
	*a = advice{
		a.faults + b.faults, a.plays + b.plays, a.specific + b.specific,
		a.winsCharged + b.winsCharged, a.winsGained + b.winsGained, a.scoreCharged + b.scoreCharged, a.scoreGained + b.scoreGained,
	}
}

// follow plays on from one fault, and from the best move in its place.
func follow(fault *wire.ReviewedMove, setup engine.Setup, moves []engine.Move) (advice, error) {
	cards, err := setup.Rules.FromPack(engine.Indices(fault.Best.Cards...))
	if err != nil {
		return advice{}, err
	}
	reading, err := fault.Best.Play.Reading(setup.Rules)
	if err != nil {
		return advice{}, err
	}
	best := engine.Move{Seat: fault.Seat, Action: fault.Best.Action, Bid: fault.Best.Bid, Cards: cards, As: reading}
	var scores [2]float64
	for i, tried := range []engine.Move{best, moves[fault.Seq]} {
		game, err := arena.SelfPlay(setup, "strong", append(moves[:fault.Seq:fault.Seq], tried)...)
		if err != nil {
			return advice{}, err
		}
		scores[i] = float64(game.Result().Scores[fault.Seat])
	}
	found := advice{
		faults: 1, specific: oneIf(fault.Reason.Code != wire.WinsLess && fault.Reason.Code != wire.ScoresLess),
		scoreCharged: *fault.ScoreLoss, scoreGained: scores[0] - scores[1],
	}
	if fault.Loss != nil {
		found.plays, found.winsCharged, found.winsGained = 1, *fault.Loss, oneIf(scores[0] > 0)-oneIf(scores[1] > 0)
	}
	return found, nil
}

func (s *sample) advice(of func(*findings) advice) Advice {
	mean := func(figure func(advice) float64) *arena.Estimate {
		return s.estimate(func(f *findings) float64 { return figure(of(f)) })
	}
	return Advice{
		Faults:       int(of(&s.total).faults),
		Specific:     mean(func(a advice) float64 { return a.specific / a.faults }),
		WinsCharged:  mean(func(a advice) float64 { return a.winsCharged / a.plays }),
		WinsGained:   mean(func(a advice) float64 { return a.winsGained / a.plays }),
		ScoreCharged: mean(func(a advice) float64 { return a.scoreCharged / a.faults }),
		ScoreGained:  mean(func(a advice) float64 { return a.scoreGained / a.faults }),
	}
}
