package table

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/wire"
	"github.com/doudizhu/doudizhu/replay"
)

// Include chooses the lists to add to a view.
type Include struct{ LegalMoves, Moves bool }

func (s *Service) view(game *state, seat int, include Include) *wire.View {
	known := game.known(seat)
	view := wire.ViewOf(&game.row, game.seats, &known, game.move, s.now())
	if deadline, ok := game.deadline(); ok {
		view.Deadline = &deadline
	}
	for i := range view.Seats {
		if at, ok := s.standInAt(game, i); ok {
			view.Seats[i].StandInAt = new(at)
		}
	}
	if include.LegalMoves {
		view.LegalMoves = legalMoves(&known)
	}
	if include.Moves {
		view.Moves = game.moves(0, len(known.Moves))
	}
	return view
}

func legalMoves(known *engine.View) []replay.Move {
	legal := known.LegalMoves()
	moves := make([]replay.Move, len(legal))
	for i, move := range legal {
		moves[i] = replay.MoveOf(len(known.Moves), move)
	}
	return moves
}
