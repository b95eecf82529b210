package bot

import "github.com/doudizhu/doudizhu/engine"

// random picks uniformly among the legal moves, as a baseline.
type random struct{}

func (random) Move(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying {
		moves := view.LegalMoves()
		return moves[randFor(view).IntN(len(moves))]
	}
	plays := view.AppendPlays(make([]engine.Play, 0, 64))
	return view.MoveFor(plays[randFor(view).IntN(len(plays))])
}
