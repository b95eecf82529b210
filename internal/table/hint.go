package table

import (
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// Hint is a suggested move. It can be sent as a move just as it is.
type Hint struct {
	replay.Move
	Reason HintReason `json:"reason"`
	// How likely the strong bot's policy is to make this play; null for bids and doubles.
	Probability *float64 `json:"probability" example:"0.82" extensions:"x-nullable"`
	// The chance that this seat's side wins after it, as far as the seat can see.
	WinChance *float64 `json:"win_chance" example:"0.61" extensions:"x-nullable"`
}

// HintReason is why a move is worth making.
type HintReason struct {
	// Stable, for a client to translate. docs/bots.md lists the codes.
	Code string `json:"code" example:"strong_hand"`
	Text string `json:"text"`
}

// Hints returns the caller's best moves, best first: none, out of turn.
func (s *Service) Hints(ctx context.Context, id, token string) ([]Hint, error) {
	latest, seat, err := s.look(ctx, id, token)
	if err != nil {
		return nil, err
	}
	if !latest.row.Hints {
		return nil, problem.New(problem.HintsOff, "this game was made with hints off")
	}
	return s.Advise(ctx, latest.sight(seat))
}

// Advise returns the hints for a seat's view of any game.
func (s *Service) Advise(ctx context.Context, sight engine.View) ([]Hint, error) {
	hints := []Hint{}
	if !sight.MyTurn() {
		return hints, nil
	}
	err := s.config.BotPool.Offer(ctx, func() error {
		for _, hint := range bot.Hints(&sight) {
			hints = append(hints, Hint{replay.MoveOf(len(sight.Moves), hint.Move), HintReason(hint.Reason), hint.Probability, hint.WinChance})
		}
		return nil
	})
	return hints, err
}
