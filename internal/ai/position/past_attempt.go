package position

import (
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// attempt takes a past's cards back at random, the last play first. Going backwards, it
// always knows the shape of the play that has to have been beaten.
type attempt struct {
	past   // what is still to be taken back
	random *rand.Rand
	plays  []seatPlay
	legal  []engine.Play
	work   int
}

// run reports whether it got back to the landlord's first lead, and leaves the plays in their order.
func (a *attempt) run(whole *past) bool {
	a.past, a.plays, a.work = *whole, a.plays[:0], a.work+workOfACall
	next := a.last
	if !next.play.IsPass() {
		a.plays = append(a.plays, next)
	}
	// Some pasts need every seat to answer, and others a seat that keeps the lead.
	eagerness := a.random.Float64()
	for a.sizes != [engine.MaxSeats]int{} {
		var before seatPlay
		if !next.play.IsPass() && (a.sizes[next.seat] == 0 || a.random.Float64() < eagerness) {
			before = a.beatenBy(next)
		}
		if before.play.IsPass() {
			a.list(a.someCardsOf(next.seat))
			before = seatPlay{next.seat, a.choose()}
		}
		if before.play.IsPass() {
			return false
		}
		next, a.plays = before, append(a.plays, before)
		if a.sizes[next.seat] -= int(next.play.Size); a.pool != 0 {
			a.pool -= next.play.Counts
		} else {
			a.piles[next.seat] -= next.play.Counts
		}
	}
	slices.Reverse(a.plays)
	return next.seat == a.landlord
}

// beatenBy returns another seat's play that next beats, or the zero Play.
func (a *attempt) beatenBy(next seatPlay) seatPlay {
	seats := a.rules.Seats()
	first := a.random.IntN(seats)
	for i := range seats {
		seat := (first + i) % seats
		if seat == next.seat || a.sizes[seat] == 0 {
			continue
		}
		cards := a.someCardsOf(seat)
		if a.sizes[next.seat] == 0 && next.play.Size > 2 { // it must be an answer, and its shape is rare
			cards = a.pool + a.piles[seat]
		}
		a.list(cards)
		a.legal = slices.DeleteFunc(a.legal, func(play engine.Play) bool {
			return int(play.Size) > a.sizes[seat] || !next.play.Beats(play)
		})
		if len(a.legal) > 0 {
			return seatPlay{seat, a.choose()}
		}
	}
	return seatPlay{}
}

// workOfACall is what a listing costs besides its plays.
const workOfACall = 10

func (a *attempt) list(cards engine.Counts) {
	a.legal = a.rules.AppendPlays(a.legal[:0], cards, engine.Play{})
	a.work += workOfACall + len(a.legal)
}

// someCardsOf returns a seat's pile, or as many cards of the pool, drawn in runs of one rank.
func (a *attempt) someCardsOf(seat int) engine.Counts {
	cards := a.piles[seat]
	for pool, wanted := a.pool, a.sizes[seat]; pool != 0 && wanted > 0; {
		rank := engine.Rank(a.random.IntN(engine.NumRanks))
		drawn := min(pool.Of(rank), wanted, 1+a.random.IntN(4))
		cards, pool, wanted = cards+engine.CountsOf(rank, drawn), pool-engine.CountsOf(rank, drawn), wanted-drawn
	}
	return cards
}

// choose returns the longer or the higher of two legal plays drawn, or the zero Play if there is none.
func (a *attempt) choose() engine.Play {
	if len(a.legal) == 0 {
		return engine.Play{}
	}
	// Now and then one type is tried alone, or a bomb would be lost among the ways to attach cards to it.
	if only := engine.Type(1 + a.random.IntN(3*int(engine.Shuttle))); slices.ContainsFunc(a.legal, func(play engine.Play) bool { return play.Type == only }) {
		a.legal = slices.DeleteFunc(a.legal, func(play engine.Play) bool { return play.Type != only })
	}
	one, other := a.legal[a.random.IntN(len(a.legal))], a.legal[a.random.IntN(len(a.legal))]
	if other.Size > one.Size || other.Size == one.Size && other.Rank > one.Rank {
		return other
	}
	return one
}
