package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// easy plays by rules of thumb, on the split of its hand that is easiest to shed.
type easy struct{}

func (easy) Move(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying {
		return easyStake(view)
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
