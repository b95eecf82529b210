// Package search thinks ahead for one seat. It deals the cards that the seat cannot
// see, and plays each likely move out on those deals with the policy at every seat.
// Its work is counted in runs of a network, so the same view always gives the same answer.
package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
)

// Search is one turn of the card play. It is not safe for concurrent use.
type Search struct {
	view          *engine.View
	decision      *nn.Decision
	doublingBombs int
	work          int
}

// New returns a search for the viewer, whose turn it must be in the card play.
func New(view *engine.View) *Search {
	s := &Search{view: view, decision: nn.Decide(view)}
	for _, move := range view.Moves {
		if view.Rules.Doubles(move.Play) {
			s.doublingBombs++
		}
	}
	return s
}

// Decision returns what the policy thinks of the turn.
func (s *Search) Decision() *nn.Decision { return s.decision }

// Each use of deals draws from a stream of its own.
const (
	rankingStream = iota
	comparingStream
)

func (s *Search) random(stream uint64) *rand.Rand {
	rules := s.view.Rules
	return rand.New(rand.NewPCG(uint64(rules.Count(s.view.Hand))+stream<<60, uint64(rules.Count(s.view.Unseen()))))
}

// Deals returns n states that the viewer cannot tell from the real one: those that [Search.Compare] plays on.
func (s *Search) Deals(n int) []nn.State { return s.decision.Deals(s.random(comparingStream), n) }

// Compare returns the outcome of each legal play on each of n deals. They are not the deals
// that [Search.Rank] chose on, which would flatter its choice.
func (s *Search) Compare(n int, plays ...engine.Play) [][]Outcome { return s.playOut(s.Deals(n), plays) }

// Option is a play that was considered.
type Option struct {
	nn.Choice
	// Outcome is the mean over the deals that it was played on, if any.
	Outcome Outcome
}

// Rank returns the policy's likely plays, best first, after about that much work at most.
func (s *Search) Rank(work int) []Option {
	var options []Option
	var plays []engine.Play
	for _, choice := range s.decision.Likeliest(3) {
		if choice.Probability > 0.002 || len(options) == 0 {
			options, plays = append(options, Option{Choice: choice}), append(plays, choice.Play)
		}
	}
	if len(options) == 1 {
		return options
	}
	n := max(work/len(plays)/(horizon+1), 1)
	for i, outcomes := range s.playOut(s.decision.Deals(s.random(rankingStream), n), plays) {
		for _, outcome := range outcomes {
			options[i].Outcome.Win += outcome.Win / float64(n)
			options[i].Outcome.Score += outcome.Score / float64(n)
		}
	}
	merit := func(o Option) float64 { return o.Outcome.Worth() + 0.015*math.Log(o.Probability) }
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(merit(b), merit(a)) })
	return options
}
