package table

import (
	"cmp"
	"context"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/replay"
)

// Attempt is a move as a client asks for it.
type Attempt struct {
	Action engine.Action
	Bid    int
	Cards  engine.Selection
	// Unreadable, if set, is why there are no Cards.
	Unreadable error
	// Seq, if set, is how many moves the client has seen. It makes a retry safe.
	Seq *int
	// Seat, if set, must be the token's.
	Seat *int
}

// Move makes a seat's move, then waits as asked, and returns the seat's view. A
// repeat of a move at its seq succeeds and changes nothing.
func (s *Service) Move(ctx context.Context, id, token string, attempt Attempt, wait Wait, include Include) (*View, error) {
	e := s.acquire(id)
	defer s.release(e)
	latest, _, err := s.updateSeat(ctx, e, token, func(d *draft, seat int) error {
		if attempt.Seq == nil || *attempt.Seq == d.row.Seq {
			return d.attempt(seat, attempt)
		}
		if d.wasMade(seat, attempt) {
			return nil
		}
		return problem.New(problem.StaleMove, "the game is at seq %d, not %d; read it again, then move", d.row.Seq, *attempt.Seq)
	})
	if err != nil {
		return nil, err
	}
	return s.viewAfterWait(ctx, e, latest, token, wait, include)
}

func (d *draft) attempt(seat int, attempt Attempt) error {
	if d.phase() == engine.PhaseWaiting {
		return problem.New(problem.NotYourTurn, "the cards are dealt once every seat is ready")
	}
	if err := d.game.CheckTurn(seat); err != nil {
		return err
	}
	if attempt.Seat != nil && *attempt.Seat != seat {
		return problem.New(problem.Forbidden, "this token is seat %d's, and cannot move for seat %d", seat, *attempt.Seat)
	}
	if err := d.game.CheckPhase(attempt.Action); err != nil {
		return err
	}
	cards, err := d.game.Rules().FromHand(d.game.Hand(seat), attempt.Cards)
	if err = cmp.Or(attempt.Unreadable, err); err != nil {
		return err
	}
	d.seats[seat].AutoPlay, d.seats[seat].MissedTurns = false, 0
	return d.apply(engine.Move{Seat: seat, Action: attempt.Action, Bid: attempt.Bid, Cards: cards}, replay.ByPlayer)
}

// wasMade reports whether the seat made this very move at the attempt's seq.
func (s *state) wasMade(seat int, attempt Attempt) bool {
	moves, seq := s.game.Moves(), *attempt.Seq
	if seq < 0 || seq >= len(moves) || attempt.Seat != nil && *attempt.Seat != seat {
		return false
	}
	handThen := s.game.Hand(seat)
	for _, later := range moves[seq:] {
		if later.Seat == seat {
			handThen = handThen.Union(later.Cards)
		}
	}
	cards, err := s.game.Rules().FromHand(handThen, attempt.Cards)
	made := moves[seq]
	return err == nil && attempt.Unreadable == nil && made.Seat == seat && made.Action == attempt.Action && made.Bid == attempt.Bid && made.Cards == cards
}

// Moves returns the moves so far.
func (s *Service) Moves(ctx context.Context, id, token string) ([]replay.Move, error) {
	latest, _, err := s.look(ctx, id, token)
	if err != nil {
		return nil, err
	}
	return latest.moves(0, latest.row.Seq), nil
}

// LegalMoves returns what the caller may do now: nothing, out of turn.
func (s *Service) LegalMoves(ctx context.Context, id, token string) ([]replay.Move, error) {
	latest, seat, err := s.look(ctx, id, token)
	if err != nil {
		return nil, err
	}
	sight := latest.sight(seat)
	return legalMoves(&sight), nil
}

func legalMoves(sight *engine.View) []replay.Move {
	legal := sight.LegalMoves()
	moves := make([]replay.Move, len(legal))
	for i, move := range legal {
		moves[i] = replay.MoveOf(len(sight.Moves), move)
	}
	return moves
}
