package nn

import (
	"cmp"
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
)

// Guess returns the player network's guess at who holds the unseen cards, set
// right by a hand that was shown. It is nil if the move is forced.
func (d *Decision) Guess() *unseen.Guess {
	if d.Forced() {
		return nil
	}
	return d.known.guessFrom(d.firstChoice())
}

func (s *State) guessFrom(answer *answer) *unseen.Guess {
	var guess unseen.Guess
	shares, slots := make([]float64, s.cards.Rules.Seats()-1), slotsOf(s.cards.Rules)
	for rank := range engine.Rank(engine.NumRanks) {
		for i := range shares {
			shares[i] = float64(answer.holders[i*slots.count()+int(slots.of(rank))])
		}
		softmax(shares)
		for i, share := range shares {
			guess[s.seatAt(i+1)][rank] = share
		}
	}
	if s.history.shown != 0 && s.cards.Turn != s.cards.Landlord {
		s.fitToShownHand(&guess)
	}
	return &guess
}

// fitToShownHand gives the landlord its true shares. The other farmers divide the rest as was guessed.
func (s *State) fitToShownHand(guess *unseen.Guess) {
	cards, landlord := s.unseen(), s.cards.Landlord
	for rank := range engine.Rank(engine.NumRanks) {
		guess[landlord][rank] = 0
		farmers := 0.0
		for seat := range guess {
			farmers += guess[seat][rank]
		}
		held := float64(s.history.shown.Of(rank)) / float64(max(1, cards.Of(rank)))
		for seat := range guess {
			guess[seat][rank] *= (1 - held) / farmers
		}
		guess[landlord][rank] = held
	}
}

// Deals returns n states that the seat to move cannot tell from the real one,
// with the unseen cards dealt by [Decision.Guess]. A shown hand is the same in all.
func (d *Decision) Deals(random *rand.Rand, n int) []State {
	return d.known.deals(random, n, d.Guess())
}

func (s *State) deals(random *rand.Rand, n int, guess *unseen.Guess) []State {
	var holders [engine.MaxSeats]unseen.Holder
	for place := 1; place < s.cards.Rules.Seats(); place++ {
		seat := s.seatAt(place)
		holders[seat].Size = s.history.seats[seat].cardsLeft
		if seat == s.cards.Landlord {
			holders[seat].Known = cmp.Or(s.history.shown, s.history.kitty)
		}
	}
	dealer := unseen.NewDealer(s.unseen(), holders, guess)
	deal := dealer.Deal
	if s.cards.Rules.Clumped() {
		// The guess was trained on full shuffles.
		placed := s.cards.Hands
		for seat := range placed {
			placed[seat] += s.history.seats[seat].played
		}
		deal = dealer.ByRank(unseen.ClumpingOf(s.cards.Rules).OddsInPlay(placed, s.cards.Landlord, s.history.wholeKitty)).Deal
	}
	deals := make([]State, n)
	for i := range deals {
		deals[i] = *s
		for seat, hand := range deal(random) {
			deals[i].cards.Hands[seat] += hand
		}
	}
	return deals
}

// WinChances returns, for each deal, the judge's win chance for the side of the
// seat to move after it makes the play. Compare plays on the same deals.
func WinChances(deals []State, play engine.Play) []float64 {
	after := make([]State, len(deals))
	for i := range deals {
		after[i] = deals[i].After(play)
	}
	chances := make([]float64, len(deals))
	for i, value := range Judge(after...) {
		chances[i] = value.WinFor(deals[i].cards.Turn, deals[i].cards.Landlord)
	}
	return chances
}
