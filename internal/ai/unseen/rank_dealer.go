package unseen

import (
	"math/rand/v2"
	"slices"

	"github.com/doudizhu/doudizhu/engine"
)

// RankDealer deals all cards of a rank at once, so that they can keep together.
// It is safe for concurrent use.
type RankDealer struct {
	known  [engine.MaxSeats]engine.Counts
	start  places
	splits [engine.NumRanks][]weightedSplit
	// fillings[rank][places.index] is the weight of all the ways to fill those places
	// with the cards from that rank up.
	fillings [engine.NumRanks + 1][]float64
}

// places is a number of places in each hand.
type places struct {
	packed uint32 // a byte for each holder
	index  int32
}

type weightedSplit struct {
	places
	weight float64
}

// less takes other's places away, and reports whether every hand had as many.
func (p places) less(other places) (left places, fits bool) {
	const topBits = 0x80808080 // a hand that has too few sets its own
	left = places{p.packed - other.packed, p.index - other.index}
	return left, left.packed&topBits == 0
}

// ByRank returns a dealer under which each deal is likelier by the product of odds over
// the ranks. odds gets the holders' cards of a rank, the known ones included, and must be positive.
func (d *Dealer) ByRank(odds func(rank engine.Rank, held Split) float64) *RankDealer {
	// The room in the largest hand follows from that in the others, so no index needs it.
	var strides Split
	indices, largest := 1, slices.Index(d.room[:], slices.Max(d.room[:]))
	for holder, room := range d.room {
		if holder != largest {
			strides[holder], indices = indices, indices*(room+1)
		}
	}
	placesOf := func(split Split) (p places) {
		for holder, cards := range split {
			p.packed, p.index = p.packed|uint32(cards)<<(8*holder), p.index+int32(cards*strides[holder])
		}
		return p
	}

	r := &RankDealer{known: d.known, start: placesOf(d.room)}
	var free [engine.NumRanks]int
	for _, rank := range d.pile {
		free[rank]++
	}
	for rank := range engine.Rank(engine.NumRanks) {
		for _, split := range splitsOf(free[rank], d.room) {
			weight, held := 1/split.orders(), split
			for holder, cards := range split {
				held[holder] += d.known[holder].Of(rank)
				for range cards {
					weight *= d.pull[rank][holder]
				}
			}
			r.splits[rank] = append(r.splits[rank], weightedSplit{placesOf(split), weight * odds(rank, held)})
		}
		r.fillings[rank] = make([]float64, indices)
	}
	r.fillings[engine.NumRanks] = []float64{1}
	r.fill(0, r.start)
	return r
}

// splitsOf returns every way to share out some cards that fits the room.
func splitsOf(cards int, room Split) (splits []Split) {
	for first := range min(cards, room[0]) + 1 {
		for second := range min(cards-first, room[1]) + 1 {
			for third := range min(cards-first-second, room[2]) + 1 {
				if fourth := cards - first - second - third; fourth <= room[3] {
					splits = append(splits, Split{first, second, third, fourth})
				}
			}
		}
	}
	return splits
}

// fill works out one of the fillings, and those that it rests on.
func (r *RankDealer) fill(rank int, room places) {
	total, next := 0.0, r.fillings[rank+1]
	for _, split := range r.splits[rank] {
		if left, fits := room.less(split.places); fits {
			if next[left.index] == 0 {
				r.fill(rank+1, left)
			}
			total += float64(split.weight * next[left.index]) // never fused
		}
	}
	r.fillings[rank][room.index] = total
}

// Deal returns the holders' hands.
func (r *RankDealer) Deal(random *rand.Rand) [engine.MaxSeats]engine.Counts {
	hands, room := r.known, r.start
	for rank := range engine.Rank(engine.NumRanks) {
		var chosen places
		point := float64(random.Float64() * r.fillings[rank][room.index])
		for _, split := range r.splits[rank] {
			if left, fits := room.less(split.places); fits {
				chosen = split.places
				if point -= float64(split.weight * r.fillings[rank+1][left.index]); point < 0 {
					break
				}
			}
		}
		room, _ = room.less(chosen)
		for holder := range hands {
			hands[holder] += engine.CountsOf(rank, int(uint8(chosen.packed>>(8*holder))))
		}
	}
	return hands
}
