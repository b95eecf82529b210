package arrange

import "github.com/doudizhu/doudizhu/engine"

// PlaysTried measures the work of [Fewest] without a clock's noise.
func PlaysTried(rules engine.Rules, hand engine.Counts) int {
	planner := NewPlanner(rules, hand, ByCount)
	planner.Price(hand, AnyBombs)
	tried := 0
	for left := range planner.solved {
		first, end := planner.offersFor(left.cards())
		tried += int(end - first)
	}
	return tried
}
