// Package unseen deals the cards that a seat cannot see, so that its position
// can be judged over many deals that might be the real one.
package unseen

import (
	"math/rand/v2"

	"github.com/doudizhu/doudizhu/engine"
)

// Holder is what is certain of one hand. The zero Holder gets no cards.
type Holder struct {
	Size  int           // the number of its cards
	Known engine.Counts // those of them that are known, such as a shown kitty
}

// Guess is, for each holder and rank, the chance that it has any one unseen card
// of that rank.
type Guess [engine.MaxSeats][engine.NumRanks]float64

// leastShare keeps every deal possible, however sure a guess is.
const leastShare = 1e-4

// Dealer deals one set of cards again and again. It is safe for concurrent use.
type Dealer struct {
	known [engine.MaxSeats]engine.Counts
	room  [engine.MaxSeats]int
	pile  []engine.Rank // the cards whose holder is not known
	// pull is how strongly one free place in a hand draws a card of each rank.
	pull [engine.NumRanks][engine.MaxSeats]float64
}

// NewDealer returns a dealer of cards, which must include the holders' known
// cards and fill their hands exactly. With a nil guess, every deal of the actual
// cards is as likely as any other.
func NewDealer(cards engine.Counts, holders [engine.MaxSeats]Holder, guess *Guess) *Dealer {
	d := &Dealer{}
	free := cards
	for i, holder := range holders {
		d.known[i], d.room[i] = holder.Known, holder.Size-holder.Known.Len()
		free -= holder.Known
	}
	for rank := range engine.Rank(engine.NumRanks) {
		for range free.Of(rank) {
			d.pile = append(d.pile, rank)
		}
		for i, room := range d.room {
			d.pull[rank][i] = 1
			if guess != nil && room > 0 {
				// The outer float64 forbids a fused multiply-add, which rounds differently.
				expected := float64(guess[i][rank]*float64(cards.Of(rank))) - float64(d.known[i].Of(rank))
				d.pull[rank][i] = max(expected, leastShare) / float64(room)
			}
		}
	}
	return d
}

// Deal returns the holders' hands. It allocates nothing.
func (d *Dealer) Deal(random *rand.Rand) [engine.MaxSeats]engine.Counts {
	var buffer [108]engine.Rank
	pile := append(buffer[:0], d.pile...)
	hands, room := d.known, d.room
	for left := len(pile); left > 0; left-- {
		drawn := random.IntN(left)
		rank := pile[drawn]
		pile[drawn] = pile[left-1]

		holder := d.choose(random, rank, &room)
		hands[holder] += engine.CountsOf(rank, 1)
		room[holder]--
	}
	return hands
}

// choose picks one of the free places for a card, and returns whose it is.
func (d *Dealer) choose(random *rand.Rand, rank engine.Rank, room *[engine.MaxSeats]int) int {
	var upTo [engine.MaxSeats]float64
	total := 0.0
	for i, places := range room {
		total += float64(d.pull[rank][i] * float64(places))
		upTo[i] = total
	}
	point := random.Float64() * total
	holder := 0
	for point >= upTo[holder] {
		holder++
	}
	return holder
}
