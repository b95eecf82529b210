// Package search thinks ahead for one seat. It deals the cards that the seat cannot
// see, and plays each likely move out on those deals with the policy at every seat.
// Its work is counted in runs of a network, so the same view always gives the same answer.
package search

import (
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/nn"
	"github.com/doudizhu/doudizhu/internal/ai/tuning"
)

// Search is one turn of the card play. It is not safe for concurrent use.
type Search struct {
	view     *engine.View
	decision *nn.Decision
	players  nn.Players
	stake    Stake
	tuned    *tuning.Game
	work     int // done so far
}

// New returns a search for the viewer, whose turn it must be in the card play.
func New(view *engine.View) *Search {
	return &Search{view: view, decision: nn.Decide(view), stake: StakeOf(view, view.Seat), tuned: tuning.For(view.Rules)}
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
func (s *Search) Compare(n int, plays ...engine.Play) [][]Outcome {
	return s.playOut(s.Deals(n), plays)
}
