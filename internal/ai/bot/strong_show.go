package bot

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/search"
)

const (
	// showDeals is how many deals the judge weighs for a show.
	showDeals = 48
	// showFrom is the least win chance at which the bots show. The judge cannot tell how much
	// better farmers play against an open hand, and this leaves room for 15 points.
	showFrom = 0.8
)

// Show is what showing its hand is worth to the landlord, if the farmers play no better for it.
type Show struct {
	WinChance float64
	// Gains has what the show adds to the score on each of some sampled deals.
	Gains []float64
}

// WeighShow weighs the show of a viewer who may make one.
func WeighShow(view *engine.View) Show {
	stake := search.StakeOf(view, view.Seat)
	_, proven := provenWin(view)
	var show Show
	for _, value := range nn.Judge(nn.Decide(view).Deals(randFor(view), showDeals)...) {
		if proven {
			value = nn.Value{Win: 1, Reward: max(value.Reward, 1)}
		}
		hidden, shown := stake.Outcome(value, 1, 0), stake.Outcome(value, 1, 1)
		show.WinChance += value.Win
		show.Gains = append(show.Gains, stake.Points(0)*(shown.Score-hidden.Score))
	}
	show.WinChance /= showDeals
	return show
}

// showIfItPays returns the show of a landlord who is likely to win, unless the ceiling leaves no room.
func showIfItPays(view *engine.View) (move engine.Move, winChance float64, pays bool) {
	if !mayGainByShowing(view) {
		return engine.Move{}, 0, false
	}
	show := WeighShow(view)
	return engine.Move{Seat: view.Seat, Action: engine.ActionShow}, show.WinChance, show.WinChance >= showFrom && mean(show.Gains) > 0
}
