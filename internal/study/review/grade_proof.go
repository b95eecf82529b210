package review

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/bot"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/search"
)

// compareToProof holds the play made against a proven win. Whatever is proven counts
// exactly. The rest is played to the very end, since a spring is among the doublings.
func (v *verdict) compareToProof(deals []nn.State) {
	best, made := sureTimes(v.view, v.best.Play), sureTimes(v.view, v.made.Play)
	best = max(best, 1) // the bot has proved the win, whether or not this proof's work was enough
	if made >= best {
		return
	}
	v.deals, v.sureTimes = deals, best
	for _, deal := range deals {
		outcome := outcomeOf(v.view, search.Line(deal, v.made.Play))
		if made > 0 {
			outcome = search.Outcome{Win: 1, Score: max(outcome.Score, made)}
		}
		// An opponent's futile bomb would have doubled the proven win too.
		outcome.Score = min(outcome.Score, best)
		v.afterBest, v.afterMade = append(v.afterBest, search.Outcome{Win: 1, Score: best}), append(v.afterMade, outcome)
	}
}

func sureTimes(view *engine.View, play engine.Play) float64 {
	if doublings, proven := bot.SureDoublings(view, play); proven {
		return search.StakeOf(view, view.Seat).Times(doublings)
	}
	return 0
}

// outcomeOf scores for the viewer's side a line of plays that ends the game.
func outcomeOf(view *engine.View, line []engine.Play) search.Outcome {
	playsBy := map[bool]int{} // the landlord, or not
	for _, move := range view.Moves {
		if move.Action == engine.ActionPlay {
			playsBy[move.Seat == view.Landlord]++
		}
	}
	doublings, landlordWon := 0, false
	for i, play := range line {
		if landlordWon = (view.Seat+i)%view.Rules.Seats() == view.Landlord; !play.IsPass() {
			playsBy[landlordWon]++
		}
		doublings += view.Rules.Doublings(play)
	}
	if spring := playsBy[false] == 0 || !landlordWon && playsBy[true] == 1; spring && *view.Rules.Options().Spring {
		doublings++
	}
	score := search.StakeOf(view, view.Seat).Times(doublings)
	if landlordWon == (view.Seat == view.Landlord) {
		return search.Outcome{Win: 1, Score: score}
	}
	return search.Outcome{Score: -score}
}
