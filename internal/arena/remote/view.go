package remote

import (
	"errors"
	"fmt"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/outside"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

var errNoSeat = errors.New("the token has no seat in the game")

func isSeated(view *wire.View) bool {
	return view.You != nil && view.You.Seat >= 0 && view.You.Seat < len(view.Seats) &&
		(view.Result == nil || len(view.Result.Scores) == len(view.Seats))
}

// history is a game's moves so far. Each seat's last move is in every view, so a
// seat that misses no turn never has to ask for them all.
type history []replay.Move

// follow adds a view's moves, and reports whether none is now missing.
func (h *history) follow(view *wire.View) bool {
	if view.Moves != nil {
		*h = view.Moves
	}
	for len(*h) < view.Seq {
		mover := slices.IndexFunc(view.Seats, func(seat wire.SeatView) bool { return seat.LastMove != nil && seat.LastMove.Seq == len(*h) })
		if mover < 0 {
			break
		}
		*h = append(*h, *view.Seats[mover].LastMove)
	}
	return len(*h) == view.Seq
}

// rulesOf fails for a game that no program can be seated in.
func rulesOf(name string, options engine.Options) (engine.Rules, error) {
	rules, err := engine.NewRules(name, options)
	if err != nil {
		return rules, fmt.Errorf("the server plays by rules that this version does not know: %w", err)
	}
	return rules, outside.CheckRules(rules)
}

// viewOf is the engine's form of a view at the seat's turn.
func viewOf(view *wire.View, moves history) (*engine.View, error) {
	rules, err := rulesOf(view.Rules, view.Options)
	if err != nil {
		return nil, err
	}
	if len(view.Seats) != rules.Seats() {
		return nil, fmt.Errorf("the server's view has %d seats", len(view.Seats))
	}
	known := &engine.View{
		Rules: rules, Seat: view.You.Seat, Hand: setOf(view.You.Hand), Phase: view.Phase, Turn: view.You.Seat,
		DealNumber: view.DealNumber, Landlord: valueOr(view.Landlord, engine.NoSeat), Bid: valueOr(view.Bid, 0),
		Doublings: view.Doublings, Kitty: setOf(view.Kitty), Seats: make([]engine.SeatView, len(view.Seats)), Moves: make([]engine.Move, len(moves)),
	}
	var bombs [engine.MaxSeats]int
	for seq, made := range moves {
		move := engine.Move{Seat: made.Seat, Action: made.Action, Bid: made.Bid, Cards: setOf(made.Cards)}
		if move.Action == engine.ActionPlay {
			if move.Play, err = rules.Classify(rules.Count(move.Cards)); err != nil {
				return nil, fmt.Errorf("the server's move %d: %w", seq, err)
			}
		}
		if move.Play.Type == engine.Bomb {
			bombs[move.Seat]++
		}
		if view.ToBeat != nil && view.ToBeat.Seq == seq {
			known.ToBeat, known.ToBeatSeq = move, seq
		}
		known.Moves[seq] = move
	}
	for i, seat := range view.Seats {
		known.Seats[i] = engine.SeatView{
			Spoke: seat.Bid != nil, Bid: valueOr(seat.Bid, 0), Doubled: seat.Doubled,
			CardsLeft: seat.CardsLeft, Played: setOf(seat.Played), BombsPlayed: bombs[i], Shown: seat.Shown != nil, Hand: setOf(seat.Shown),
		}
		if seat.BombsLeft != nil {
			known.Seats[i].BombLimit = bombs[i] + *seat.BombsLeft
		}
	}
	return known, nil
}

func setOf(indices []int) (set engine.CardSet) {
	for _, index := range indices {
		set = set.With(engine.Card(index))
	}
	return set
}

func valueOr(number *int, otherwise int) int {
	if number == nil {
		return otherwise
	}
	return *number
}
