package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
)

// easy plays by rules of thumb, on the split of its hand that is easiest to shed.
type easy struct{}

func (easy) Move(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying {
		return easyStake(view)
	}
	if move, proven := openWin(view); proven {
		return move
	}
	plays := view.AppendPlays(make([]engine.Play, 0, 32))
	if len(plays) == 1 {
		return view.MoveFor(plays[0])
	}
	// Of several readings the last is taken, since it may be a bomb that doubles the win.
	for _, play := range slices.Backward(plays) {
		if int(play.Size) == view.Hand.Len() {
			return view.MoveFor(play)
		}
	}
	outlook := newOutlook(view)
	if view.ToBeat.Play.IsPass() {
		return view.MoveFor(outlook.lead(plays))
	}
	return view.MoveFor(outlook.answer(everyPlay(view)))
}

// openWin shows a hand that is proven to win, and then follows the proof. Otherwise easy looks for no proofs.
func openWin(view *engine.View) (move engine.Move, proven bool) {
	shows := mayGainByShowing(view)
	if !shows && !view.Seats[view.Seat].Shown {
		return engine.Move{}, false
	}
	if move, proven = provenWin(view); proven && shows {
		move = engine.Move{Seat: view.Seat, Action: engine.ActionShow}
	}
	return move, proven
}

// mayGainByShowing reports whether the viewer may show, and the stake is still below the ceiling.
func mayGainByShowing(view *engine.View) bool {
	return view.MayShow() && search.StakeOf(view, view.Seat).Grows(1)
}
