package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/search"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// expert searches the card play. It bids, doubles and shows as strong does.
type expert struct{}

func (expert) Move(view *engine.View) engine.Move {
	if view.Phase != engine.PhasePlaying {
		return strong{}.Move(view)
	}
	if show, _, pays := showIfItPays(view); pays {
		return show
	}
	move, _ := Think(view, search.New(view), tuning.For(view.Rules).SearchWork)
	return move
}

// Think returns the expert's play after a search of the view with that much work.
// A win that the view proves needs no search.
func Think(view *engine.View, s *search.Search, work int) (move engine.Move, proven bool) {
	if move, ok := provenWin(view); ok {
		return move, true
	}
	return view.MoveFor(s.Rank(work)[0].Play), false
}
