package table

import (
	"cmp"
	"context"

	"github.com/doudizhu/doudizhu/internal/store"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/platform/problem"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Move makes a seat's checked move, then waits as asked, and returns the seat's view. A
// repeat of a move at its seq succeeds and changes nothing.
func (s *Service) Move(ctx context.Context, id string, caller store.Caller, attempt *wire.NewMove, wait Wait, include Include) (*wire.View, error) {
	e := s.acquire(id)
	defer s.release(e)
	latest, _, err := s.updateSeat(ctx, e, caller, func(d *draft, seat int) error {
		if attempt.Seq == nil || *attempt.Seq == d.row.Seq {
			return d.attempt(seat, attempt)
		}
		if d.wasMade(seat, attempt) {
			return nil
		}
		return problem.New(problem.StaleMove, "stale_move", "seq", d.row.Seq, "given", *attempt.Seq).At("seq")
	})
	if err != nil {
		return nil, err
	}
	return s.viewAfterWait(ctx, e, latest, caller, wait, include)
}

func (d *draft) attempt(seat int, attempt *wire.NewMove) error {
	if d.phase() == engine.PhaseWaiting {
		return problem.New(problem.NotYourTurn, "not_dealt")
	}
	if err := d.game.CheckTurn(seat); err != nil {
		return err
	}
	if attempt.Seat != nil && *attempt.Seat != seat {
		return problem.New(problem.Forbidden, "not_your_seat", "seat", seat, "given", *attempt.Seat).At("seat")
	}
	move, err := attempt.For(d.game)
	if err != nil {
		return err
	}
	d.seats[seat].AutoPlay, d.seats[seat].StoodIn, d.seats[seat].MissedTurns = false, false, 0
	return d.apply(move, replay.ByPlayer)
}

// wasMade reports whether the seat made this very move at the attempt's seq.
func (s *state) wasMade(seat int, attempt *wire.NewMove) bool {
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
	cards, err := s.game.Rules().FromHand(handThen, attempt.Cards.Selection)
	as, unreadableAs := attempt.Reading(s.game.Rules())
	made := moves[seq]
	return cmp.Or(err, attempt.Cards.Unreadable, unreadableAs) == nil && made.Seat == seat && made.Action == attempt.Action &&
		made.Bid == attempt.BidOrZero() && made.Cards == cards && (as == 0 || as == made.Play.Reading())
}

// Moves returns the moves so far.
func (s *Service) Moves(ctx context.Context, id string, caller store.Caller) ([]replay.Move, error) {
	latest, _, err := s.look(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	return latest.moves(0, latest.row.Seq), nil
}

// LegalMoves returns what the caller may do now: nothing, out of turn.
func (s *Service) LegalMoves(ctx context.Context, id string, caller store.Caller) ([]replay.Move, error) {
	latest, seat, err := s.look(ctx, id, caller)
	if err != nil {
		return nil, err
	}
	known := latest.known(seat)
	return legalMoves(&known), nil
}

// KnownForHints returns what the caller knows, unless the game has hints off.
func (s *Service) KnownForHints(ctx context.Context, id string, caller store.Caller) (engine.View, error) {
	latest, seat, err := s.look(ctx, id, caller)
	if err != nil {
		return engine.View{}, err
	}
	if !latest.row.Hints {
		return engine.View{}, problem.New(problem.HintsOff, "hints_off")
	}
	return latest.known(seat), nil
}
