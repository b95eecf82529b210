package position

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// past is the cards that were played before the play to beat, in an order that nobody knows.
type past struct {
	rules    engine.Rules
	landlord int
	// sizes is how many each seat played. They are in piles if it is known which, and else in pool.
	sizes [engine.MaxSeats]int
	piles [engine.MaxSeats]engine.Counts
	pool  engine.Counts
	// last is the play to beat, or on a lead the zero Play of the seat that leads.
	last seatPlay
}

type seatPlay struct {
	seat int
	play engine.Play
}

// The search ends with enoughOrders to choose from, after enoughWork if it has any, and else after
// mostWork. Work is counted in plays listed, so that the answer depends on no clock.
const enoughOrders, enoughWork, mostWork = 20, 50_000, 3_000_000

// order returns plays that could have been made one after another, if the other seats passed,
// with the play to beat last. The same past always gets the same order.
func (p *past) order() (best []seatPlay, found bool) {
	random := rand.New(rand.NewPCG(uint64(p.pool+p.piles[p.landlord]), uint64(p.last.play.Counts)))
	least, orders := math.MaxInt, 0
	attempt := attempt{random: random}
	for orders < enoughOrders && attempt.work < mostWork && (orders == 0 || attempt.work < enoughWork) {
		if !attempt.run(p) {
			continue
		}
		orders++
		if claims := p.claims(attempt.plays); claims < least {
			least, best = claims, slices.Clone(attempt.plays)
		}
	}
	return best, orders > 0
}

// claims counts what a bot would wrongly learn from an order: that a seat which passed
// on an opponent's single or pair may hold nothing higher, and that bombs were played.
func (p *past) claims(plays []seatPlay) (claims int) {
	var declined [engine.MaxSeats][engine.Pairs + 1]int
	for i, made := range plays {
		next := p.last.seat
		if i+1 < len(plays) {
			next = plays[i+1].seat
		} else if !p.last.play.IsPass() {
			break // whoever has passed on it really has
		}
		if made.play.Type == engine.Bomb {
			claims++
		}
		for seat := p.after(made.seat); seat != next && made.play.Type <= engine.Pairs && made.play.Chain == 1; seat = p.after(seat) {
			if seat == p.landlord || made.seat == p.landlord {
				most := &declined[seat][made.play.Type]
				ranks := max(*most, int(engine.NumRanks-made.play.Rank))
				claims, *most = claims+ranks-*most, ranks
			}
		}
	}
	return claims
}

func (p *past) after(seat int) int { return (seat + 1) % p.rules.Seats() }
