package bot

import "github.com/doudizhu/doudizhu/engine"

// easy plays by rules of thumb.
type easy struct{}

func (easy) Move(view *engine.View) engine.Move {
	moves := view.LegalMoves()
	for _, move := range moves {
		if move.Cards == view.Hand {
			return move
		}
	}
	return moves[0]
}
