package search

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// Outcome is how a game is expected to end for the side of the seat that searches.
type Outcome struct {
	// Win is the chance to win.
	Win float64
	// Score is what it wins or loses, the stake so far counting as 1.
	Score float64
}

// stakeShare is how much the doublings to come count. At 1 only the score would matter, and at 0 only the win.
const stakeShare = 0.25

// Worth is what the search makes as large as it can: the chance to win, and some of what doublings add or cost.
func (o Outcome) Worth() float64 { return o.Win + stakeShare*(o.Score-(2*o.Win-1))/2 }

// Mean returns the mean of some outcomes.
func Mean(outcomes []Outcome) Outcome {
	var sum Outcome
	for _, outcome := range outcomes {
		sum.Win, sum.Score = sum.Win+outcome.Win, sum.Score+outcome.Score
	}
	return Outcome{sum.Win / float64(len(outcomes)), sum.Score / float64(len(outcomes))}
}

// playOut returns the outcomes of each play on each deal.
func (s *Search) playOut(deals []nn.State, plays []engine.Play) [][]Outcome {
	states := make([]nn.State, 0, len(plays)*len(deals))
	for _, play := range plays {
		for i := range deals {
			states = append(states, deals[i].After(play))
		}
	}
	before := s.players.Runs
	s.players.PlayOn(states, s.tuned.SearchHorizon)
	s.work += s.players.Runs - before + len(states)
	outcomes := make([][]Outcome, len(plays))
	for i, value := range nn.Judge(states...) {
		doublings := states[i].Cards().DoublingBombs - s.decision.DoublingBombs()
		outcomes[i/len(deals)] = append(outcomes[i/len(deals)], s.stake.Outcome(value, states[i].RewardSoFar(), doublings))
	}
	return outcomes
}

// Line returns a first play, and what the policy plays at every seat from there to the end.
func Line(state nn.State, first engine.Play) []engine.Play {
	return append([]engine.Play{first}, nn.Line(state.After(first))...)
}
