package nn

import (
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/engine"
	"github.com/doudizhu/doudizhu/internal/ai/unseen"
)

// Guess returns the player network's guess at who holds the unseen cards. It is
// nil if the move is forced.
func (d *Decision) Guess() *unseen.Guess {
	if d.Forced() {
		return nil
	}
	return d.known.guessFrom(d.firstChoice())
}

func (p *Position) guessFrom(answer *answer) *unseen.Guess {
	var guess unseen.Guess
	shares := make([]float64, p.cards.Rules.Seats()-1)
	for rank := range engine.NumRanks {
		for i := range shares {
			shares[i] = float64(answer.holders[i*engine.NumRanks+rank])
		}
		softmax(shares)
		for i, share := range shares {
			guess[p.seatAt(i+1)][rank] = share
		}
	}
	return &guess
}

// Deals returns n positions that the seat to move cannot tell from the real one,
// with the unseen cards dealt by [Decision.Guess].
func (d *Decision) Deals(random *rand.Rand, n int) []Position {
	return d.known.deals(random, n, d.Guess())
}

func (p *Position) deals(random *rand.Rand, n int, guess *unseen.Guess) []Position {
	var holders [engine.MaxSeats]unseen.Holder
	for place := 1; place < p.cards.Rules.Seats(); place++ {
		seat := p.seatAt(place)
		holders[seat].Size = p.history.seats[seat].cardsLeft
		if seat == p.cards.Landlord {
			holders[seat].Known = p.history.kitty
		}
	}
	dealer := unseen.NewDealer(p.unseen(), holders, guess)
	deals := make([]Position, n)
	for i := range deals {
		deals[i] = *p
		for seat, hand := range dealer.Deal(random) {
			deals[i].cards.Hands[seat] += hand
		}
	}
	return deals
}

// WinChances returns, for each deal, the judge's win chance for the side of the
// seat to move after it makes the play. Compare plays on the same deals.
func WinChances(deals []Position, play engine.Play) []float64 {
	after := make([]Position, len(deals))
	for i := range deals {
		after[i] = deals[i].After(play)
	}
	chances := make([]float64, len(deals))
	for i, value := range Judge(after...) {
		chances[i] = value.WinFor(deals[i].cards.Turn, deals[i].cards.Landlord)
	}
	return chances
}
