package nn

import (
	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
)

// clumpedOdds corrects a guess, which was trained on full shuffles, for a clumped one.
// It returns the odds that the seats not to move hold so many cards of a rank.
func (s *State) clumpedOdds() func(engine.Rank, unseen.Split) float64 {
	clumping, landlord := unseen.ClumpingOf(s.cards.Rules), s.cards.Landlord
	return func(rank engine.Rank, held unseen.Split) float64 {
		held[s.cards.Turn] = s.cards.Hands[s.cards.Turn].Of(rank)
		for seat := range held {
			held[seat] += s.history.seats[seat].played.Of(rank)
		}
		if s.history.wholeKitty == 0 {
			return clumping.OddsWithKitty(held, landlord)
		}
		inKitty := s.history.wholeKitty.Of(rank)
		held[landlord] -= inKitty
		return clumping.Odds(held, inKitty)
	}
}
