package bot

import (
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/arrange"
)

// playCounter returns a function that gives the fewest plays that empty the
// hand after a play or a pass.
func (o *outlook) playCounter() func(engine.Play) int {
	planner := arrange.NewPlanner(o.view.Rules, o.hand, func(engine.Play) int { return 1 })
	return func(play engine.Play) int { return planner.Price(o.hand-play.Counts, o.bombsAfter(play)) }
}

// sparesBombs reports whether play leaves the seat all the bombs that it can play.
func (o *outlook) sparesBombs(play engine.Play) bool {
	return isOrdinary(play) && min(o.bombsIn(o.hand-play.Counts), o.bombsLeft) == min(o.bombsIn(o.hand), o.bombsLeft)
}

// rocketMayGoOut reports whether an opponent's last two cards could be the rocket.
func (o *outlook) rocketMayGoOut() bool {
	rocket := o.view.Rules.Rocket()
	return rocket.Size == 2 && o.opponents.Contains(rocket.Counts) && o.opponentHolds(2, 2)
}

func (o *outlook) isHighestOfItsShape(play engine.Play) bool {
	return !slices.ContainsFunc(o.view.Rules.AppendPlays(nil, o.hand, play), isOrdinary)
}
