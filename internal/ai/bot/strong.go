package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// strong plays the player network's best move, unless it can prove a win. It
// bids and doubles by [StakeOptions], and shows by [WeighShow].
type strong struct{}

func (strong) Move(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying {
		return StakeOptions(view)[0].Move
	}
	if show, _, pays := showIfItPays(view); pays {
		return show
	}
	move, _ := strongPlay(view, nn.Decide(view))
	return move
}

func strongPlay(view *engine.View, decision *nn.Decision) (move engine.Move, proven bool) {
	if move, ok := provenWin(view); ok {
		return move, true
	}
	return view.MoveFor(decision.Best()), false
}
